"""Build the general lexicon."""
