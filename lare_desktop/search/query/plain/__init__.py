"""Plain words that mean a filter or a negative. Each rule reads them only where that is plain."""
