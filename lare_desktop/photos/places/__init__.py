"""Place names for positions, with no network."""
