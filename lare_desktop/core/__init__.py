"""Value types, errors, settings and paths that every other package shares."""
