"""The inside of words."""
