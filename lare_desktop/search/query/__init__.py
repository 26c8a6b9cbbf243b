"""Understanding a query: its words, filters and dates."""
