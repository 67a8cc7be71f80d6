"""A parallel corpus: cleaning it, and holding it as integers."""
