"""The `lare` command."""
