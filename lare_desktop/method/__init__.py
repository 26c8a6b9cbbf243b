"""The LARE method on plain arrays: windows, regions, scores and boxes."""
