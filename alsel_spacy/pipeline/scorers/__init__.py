"""The registered scorers."""
