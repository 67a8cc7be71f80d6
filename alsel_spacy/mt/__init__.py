"""Preparing text for machine translation: segmentation schemes and phrase tables."""
