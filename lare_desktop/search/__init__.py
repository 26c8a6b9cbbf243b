"""The query language, ranking and highlighting."""
