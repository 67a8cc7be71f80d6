"""Plumbing: errors, progress, versioned state, safe writing, and sharing work out."""
