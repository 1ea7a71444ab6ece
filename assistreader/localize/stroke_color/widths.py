"""The Stroke Width Transform of Epshtein et al., and its components."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.localize.classic.components import Components, find_components
from assistreader.localize.classic.edges import find_edges
from assistreader.localize.classic.rays import Walls, ray_pixels
from assistreader.reading import Image

CANNY = 30, 70
BLUR = 0.7
WIDEST = 16  # pixels; a wider stroke is found at a coarser scale
OPPOSITE_WITHIN = math.radians(60)
WIDTH_RATIO = 3  # between neighbouring pixels of one component
NO_STROKE = 255


@dataclass(frozen=True)
class Strokes:
    """The strokes of one polarity, and the rays that cross them."""

    dark: bool
    widths: NDArray[np.uint8]
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]

    def components(self) -> Components:
        """Pixels join their neighbours unless the width jumps between them."""
        narrowest_near = cv2.erode(self.widths, np.ones((3, 3), np.uint8))
        even = cv2.convertScaleAbs(self.widths, alpha=1 / WIDTH_RATIO) <= narrowest_near
        return find_components(even & (self.widths != NO_STROKE), connectivity=4)


def find_strokes(image: Image) -> list[Strokes]:
    """Dark strokes, then light ones."""
    edges = find_edges(np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8), *CANNY, BLUR)
    walls, points = Walls(edges.mask), edges.points()
    uphill, _ = edges.gradients(points)
    found = []
    for dark in (True, False):
        lengths, ends = walls.cast(points, -uphill if dark else uphill, WIDEST, start=2)
        # A ray that missed ends where it began, so it faces the same way and is dropped too.
        facing = np.einsum("ij,ij->i", edges.gradients(ends)[0], uphill)
        kept = np.flatnonzero(facing < -math.cos(OPPOSITE_WITHIN))
        starts, ends = points.take(kept, axis=0), ends.take(kept, axis=0)
        widths = _widths(starts, ends, np.rint(lengths[kept]).astype(np.uint8), *edges.mask.shape)
        found.append(Strokes(dark, widths, starts, ends))
    return found


def _widths(starts: NDArray, ends: NDArray, lengths: NDArray, rows: int, columns: int) -> NDArray[np.uint8]:
    widths = np.full(rows * columns, NO_STROKE, np.uint8)
    # The last value written stays, so with the longest first each pixel keeps its shortest ray.
    order = np.argsort(lengths, kind="stable")[::-1]
    pixels, counts = ray_pixels(starts.take(order, axis=0), ends.take(order, axis=0), columns)
    widths[pixels] = lengths[order].repeat(counts)

    # Rays that run into a corner overstate its width, so each is capped at its median.
    along = widths.take(pixels)
    by_ray = np.sort((np.arange(len(counts), dtype=np.int32) << 8).repeat(counts) | along)
    caps = by_ray[counts.cumsum() - (counts + 1) // 2].astype(np.uint8).repeat(counts)
    over = np.flatnonzero(along > caps)
    over = over[np.argsort(caps[over], kind="stable")[::-1]]
    widths[pixels[over]] = caps[over]
    return widths.reshape(rows, columns)
