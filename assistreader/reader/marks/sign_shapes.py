"""A small network that knows the shapes of signs that recognisers misread. Its card is models/signs.md."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.layout.pieces import Box, around
from assistreader.learned.arrays import Arrays, load_arrays
from assistreader.photo import Photo
from assistreader.reader.marks.ink import Patch, cut
from assistreader.reading import Polygon

MODEL = "signs"
NO_SIGN = ""
SOME_FRACTION = "?"  # a rare one, or one that touches its neighbour
RUPEE = "₹"
SIGNS = (NO_SIGN, SOME_FRACTION, RUPEE, *"½⅓⅔¼¾⅛")
ROWS = 64
SIDE = 24  # of a shape, as the network sees it
MOST_BLOBS = 5  # thin print comes apart
LIKELY = 0.6
CERTAIN = 0.99


class Seen(NamedTuple):
    sign: str
    chance: float
    box: Box


def patch_for(photo: Photo, line: Polygon) -> Patch:
    """With room at each end for a sign that was dropped."""
    return Patch.of(photo, line, (1.0, 1.0), 0.25, ROWS)


def runs_of(blobs: Sequence[Box]) -> list[Box]:
    """Neighbouring blobs that together are about as tall as a capital, and not much wider."""
    heights = sorted(blob.height for blob in blobs)
    least = max(0.8 * heights[len(heights) * 2 // 3], ROWS / 4) if blobs else 0
    runs = []
    for start, run in enumerate(blobs):
        for blob in blobs[start : start + MOST_BLOBS]:
            run = around((run, blob))
            if run.width > ROWS:
                break
            if run.height >= least and 0.4 < run.width / run.height < 1.9:
                runs.append(run)
    return list(dict.fromkeys(runs))


def shapes_of(patch: Patch, runs: Sequence[Box]) -> NDArray[np.float32]:
    rows = np.empty((len(runs), SIDE * SIDE + 1), np.float32)
    for row, run in zip(rows, runs, strict=True):
        row[:-1] = cv2.resize(cut(patch.ink, run), (SIDE, SIDE), interpolation=cv2.INTER_AREA).ravel()
        row[-1] = 510 * run.width / run.height
    return (rows / 255 - 0.4).astype(np.float32)


def chances(arrays: Arrays, shapes: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each shape, of each of `SIGNS`."""
    layers = sum(name.startswith("weights") for name in arrays)
    for layer in range(layers):
        shapes = (shapes.clip(0) if layer else shapes) @ arrays[f"weights{layer}"] + arrays[f"biases{layer}"]
    odds = np.exp(shapes - shapes.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def signs_in(patch: Patch, blobs: Sequence[Box]) -> list[Seen]:
    """From left to right."""
    runs = runs_of(blobs)
    odds = chances(_arrays(), shapes_of(patch, runs))
    likely = [
        Seen(SIGNS[row[1:].argmax() + 1], float(row[1:].max()), run)
        for row, run in zip(odds, runs, strict=True)
        if 1 - row[0] > LIKELY
    ]
    found: list[Seen] = []
    for seen in sorted(likely, key=lambda seen: (seen.sign == SOME_FRACTION, -seen.chance)):
        if all(seen.box.shared_width(other.box) < 0.2 * seen.box.height for other in found):
            found.append(seen)
    return sorted(found, key=lambda seen: seen.box)


@cache
def _arrays() -> Arrays:
    return {name: array.astype(np.float32) for name, array in load_arrays(MODEL).items()}
