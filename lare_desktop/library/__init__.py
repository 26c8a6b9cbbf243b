"""Looking after a library: its settings, status, folders and health."""
