"""A small neural network that labels words in context, from features that are strings."""
