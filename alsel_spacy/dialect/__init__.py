"""Tell dialects apart, and analyse them through standard Arabic."""
