"""Make sentence pairs fit to learn from."""
