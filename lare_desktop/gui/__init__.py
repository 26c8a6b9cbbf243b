"""The window's view-models. The only importer of PySide6."""
