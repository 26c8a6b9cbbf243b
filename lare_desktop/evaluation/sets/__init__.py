"""Labelled photo sets, and their files."""
