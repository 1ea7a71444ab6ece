"""Where to look again, more closely: at the normal size, small print runs together."""

import math
from dataclasses import dataclass

import numpy as np

from assistreader.geometry import bounds, height
from assistreader.localize.boundary.normalise import PIXELS
from assistreader.reading import Region

SMALL = 18  # pixels of a line's height, at the normal size
ZOOMS = 1.4, 2.2  # less is not worth the time, and more shows nothing new
MOST_PIXELS = 2.5 * PIXELS
_SURROUND = 60  # pixels at the normal size: smaller print may lie unseen beside what was found


@dataclass(frozen=True)
class CloseUp:
    left: int
    top: int
    right: int
    bottom: int
    factor: float  # by which to resize the window


def closer_look(
    shape: tuple[int, ...], normal_shape: tuple[int, ...], regions: list[Region]
) -> CloseUp | None:
    """At the print, if some of it is small; at the middle, where a held object is, if none was found."""
    size = np.array(shape[1::-1])
    factor = max(normal_shape[:2]) / size.max()
    if not regions:
        corners = np.array([0.2 * size, 0.8 * size])
    elif min(height(region.polygon) for region in regions) * factor < SMALL:
        boxes = np.array([bounds(region.polygon) for region in regions])
        corners = np.array(
            [boxes[:, :2].min(axis=0) - _SURROUND / factor, boxes[:, 2:].max(axis=0) + _SURROUND / factor]
        )
    else:
        return None
    (left, top), (right, bottom) = corners.clip(0, size).round().astype(int).tolist()
    pixels = (right - left) * (bottom - top) * factor**2
    zoom = min(math.sqrt(MOST_PIXELS / max(pixels, 1)), ZOOMS[1], 2.5 / factor)
    return CloseUp(left, top, right, bottom, zoom * factor) if pixels >= 1 and zoom >= ZOOMS[0] else None
