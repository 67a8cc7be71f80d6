"""Spelling, transliteration, words and sentences."""
