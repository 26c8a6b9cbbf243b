"""Reading the words in a photo."""
