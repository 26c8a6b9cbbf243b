"""Gathering the evidence for a query, and ranking by it."""
