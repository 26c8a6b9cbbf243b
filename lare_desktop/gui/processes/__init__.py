"""The processes that do all the work that could make the window wait."""
