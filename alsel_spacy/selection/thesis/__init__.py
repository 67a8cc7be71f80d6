"""The thesis's model, which counts co-occurrences."""
