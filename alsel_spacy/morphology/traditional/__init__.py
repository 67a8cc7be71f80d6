"""A word's pattern and its classes in traditional grammar. `tokens.py` is the way in, and `data/` has the tables."""
