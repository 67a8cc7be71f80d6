"""The registered components, tokenizers, readers and scorers: thin adapters between spaCy and the algorithms."""
