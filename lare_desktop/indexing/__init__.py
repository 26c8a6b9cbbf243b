"""Scanning, watching, the work queue and the encoding pipeline."""
