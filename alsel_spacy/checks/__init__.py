"""Checks on a translation, one to a file."""
