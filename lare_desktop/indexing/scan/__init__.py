"""Finding out which files there are, and when to look again."""
