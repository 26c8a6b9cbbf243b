"""Setting up and following the library: folders, models, indexing and preferences."""
