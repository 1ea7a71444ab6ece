"""The Stroke Width Transform of Epshtein et al., and its components."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.localize.classic.components import Components, find_components
from assistreader.localize.classic.edges import Edges, find_edges
from assistreader.localize.classic.rays import Walls, ray_pixels
from assistreader.reading import Image

CANNY = 30, 70
BLUR = 0.7
WIDEST = 16  # pixels; a wider stroke is found at a coarser scale
OPPOSITE_WITHIN = math.radians(60)
WIDTH_RATIO = 3  # between neighbouring pixels of one component
NO_STROKE = 255
BATCH = 16_000  # rays at a time, which bounds the working memory


@dataclass(frozen=True)
class Strokes:
    """The strokes of one polarity, and the rays that cross them."""

    dark: bool
    widths: NDArray[np.uint8]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]

    def components(self) -> Components:
        """Pixels join their neighbours unless the width jumps between them."""
        narrowest_near = cv2.erode(self.widths, np.ones((3, 3), np.uint8))
        even = cv2.convertScaleAbs(self.widths, alpha=1 / WIDTH_RATIO) <= narrowest_near
        return find_components(even & (self.widths != NO_STROKE), connectivity=4)


def find_strokes(image: Image) -> list[Strokes]:
    """Dark strokes, then light ones."""
    edges = find_edges(np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8), *CANNY, BLUR)
    walls, points = Walls(edges.mask), edges.points()
    found = []
    for dark in (True, False):
        rays = [_crossings(edges, walls, batch, dark) for batch in _batches(points)]
        starts, ends, lengths = map(np.concatenate, zip(*rays, strict=True))
        found.append(Strokes(dark, _widths(starts, ends, lengths, *edges.mask.shape), starts, ends))
    return found


def _batches(rows: NDArray) -> list[NDArray]:
    return np.array_split(rows, len(rows) // BATCH + 1)


def _crossings(edges: Edges, walls: Walls, points: NDArray, dark: bool) -> tuple[NDArray, NDArray, NDArray]:
    """The starts, ends and lengths of the rays that meet an edge facing the other way."""
    uphill, _ = edges.gradients(points)
    lengths, ends = walls.cast(points, -uphill if dark else uphill, WIDEST, start=2)
    # A ray that missed ends where it began, so it faces the same way and is dropped too.
    facing = np.einsum("ij,ij->i", edges.gradients(ends)[0], uphill)
    kept = np.flatnonzero(facing < -math.cos(OPPOSITE_WITHIN))
    starts, stops = (each.take(kept, axis=0).astype(np.int32) for each in (points, ends))
    return starts, stops, np.rint(lengths[kept]).astype(np.uint8)


def _widths(starts: NDArray, ends: NDArray, lengths: NDArray, rows: int, columns: int) -> NDArray[np.uint8]:
    widths = np.full(rows * columns, NO_STROKE, np.uint8)
    rays = []
    # The last value written stays, so with the longest first each pixel keeps its shortest ray.
    for batch in _batches(np.argsort(lengths, kind="stable")[::-1]):
        pixels, counts = ray_pixels(starts.take(batch, axis=0), ends.take(batch, axis=0), columns)
        widths[pixels] = lengths[batch].repeat(counts)
        rays.append((pixels.astype(np.int32), counts))

    # Rays that run into a corner overstate its width, so each is capped at its median.
    capped = widths.copy()
    for places, counts in rays:
        by_ray = np.sort((np.arange(len(counts), dtype=np.int32) << 8).repeat(counts) | widths.take(places))
        caps = by_ray[counts.cumsum() - (counts + 1) // 2].astype(np.uint8).repeat(counts)
        over = np.flatnonzero(capped.take(places) > caps)
        over = over[np.argsort(caps[over], kind="stable")[::-1]]
        capped[places[over]] = caps[over]
    return capped.reshape(rows, columns)
