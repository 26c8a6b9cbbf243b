"""The measurements, and their arithmetic."""
