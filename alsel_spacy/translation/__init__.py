"""Learning a lexicon and choosing translations."""
