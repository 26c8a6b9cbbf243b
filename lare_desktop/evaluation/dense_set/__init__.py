"""Building a Dense-Set from any photos."""
