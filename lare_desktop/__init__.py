"""LARE Desktop: offline photo search that finds small things and shows where they are."""

__version__ = "1.0.0"
