"""Running the installed models."""
