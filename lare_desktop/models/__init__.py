"""The model catalogue, downloads and towers. The only importer of torch."""
