"""Print to spoken words, and words to samples."""
