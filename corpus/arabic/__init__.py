"""Build the data that the shipped Arabic analyser learns from."""
