"""Dependency arcs from patterns over tags."""
