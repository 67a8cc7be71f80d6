"""Measurements that the docs report. These modules run from the checkout, and are not installed."""
