"""Fetch the corpora and convert them. These modules run from the checkout, and are not installed."""
