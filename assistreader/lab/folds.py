"""Splitting labelled images, so that no model is scored on an image that it trained on."""

import zlib

from assistreader.lab.truth import Sample


def fold_of(sample: Sample, folds: int) -> int:
    """Images with the same words share a fold, as a set often has several photos of one sign."""
    words = sorted(word.text.casefold() for word in sample.words if word.text and not word.ignored)
    longest = max(words, key=len, default=sample.path.name)
    return zlib.crc32(longest.encode()) % folds
