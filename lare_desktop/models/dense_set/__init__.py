"""The networks that build a Dense-Set. They are here because they need torch."""
