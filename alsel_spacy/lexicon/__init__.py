"""The learned entries and terms, and the user's glossaries."""
