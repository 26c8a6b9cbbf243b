"""What the user makes. It cannot be made again, so it is kept apart from the library's file."""
