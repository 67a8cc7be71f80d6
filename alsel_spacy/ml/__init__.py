"""Arrays, caches, kernels and thinc layers."""
