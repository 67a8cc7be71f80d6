"""Prepare a corpus for machine translation, and look through it."""
