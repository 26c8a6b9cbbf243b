"""Decoding, orientation, metadata and thumbnails. The only importer of Pillow."""
