"""Choose a word's translation in context."""
