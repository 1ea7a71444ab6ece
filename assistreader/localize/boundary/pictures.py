"""A picture of each stage, for `locate --draw`."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.assignment import Mask
from assistreader.localize.boundary.fragments import Fragments
from assistreader.localize.boundary.layers import Layer
from assistreader.localize.classic.edges import Edges
from assistreader.reading import Image

_HUES = (
    (0, 159, 230),
    (233, 180, 86),
    (115, 158, 0),
    (66, 228, 240),
    (178, 114, 0),
    (0, 94, 213),
    (167, 121, 204),
)
_GREEN, _RED = (0, 200, 0), (0, 0, 255)


def _grey(values: NDArray) -> Image:
    return np.dstack([values.astype(np.uint8)] * 3)


def edges(found: Edges) -> Image:
    return _grey(found.mask * 255)


def layers(image: Image, found: Sequence[Layer]) -> Image:
    """Each layer's edge pixels in a hue of its own."""
    picture = np.zeros_like(image)
    for layer, hue in zip(found, _HUES, strict=False):
        picture[layer.boundary.points[:, 1], layer.boundary.points[:, 0]] = hue
    return picture


def assignment(darker: Mask, lighter: Mask) -> Image:
    """Skipped pixels are grey."""
    return _grey(np.select([darker, lighter], [0, 255], 128))


def fragments(image: Image, found: Fragments, accepted: NDArray[np.bool_]) -> Image:
    """Accepted fragments in green, over the rejected in red."""
    picture = image.copy()
    for rows, colour in ((~accepted, _RED), (accepted, _GREEN)):
        for left, top, right, bottom in found.boxes[rows].round().astype(int).tolist():
            cv2.rectangle(picture, (left, top), (right, bottom), colour)
    return picture


def patches(found: NDArray[np.uint8], interest: NDArray[np.bool_], across: int = 6) -> Image:
    """The patches in rows, with their points of interest in red."""
    tiles = np.stack([found] * 3, axis=-1)
    tiles[interest] = _RED
    tiles = np.pad(tiles, ((0, -len(tiles) % across), (1, 1), (1, 1), (0, 0)))
    return np.vstack([np.hstack(row) for row in tiles.reshape(-1, across, *tiles.shape[1:])])
