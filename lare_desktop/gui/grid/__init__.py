"""The grid of photos: what it lists, where each tile lies, and what is drawn on it."""
