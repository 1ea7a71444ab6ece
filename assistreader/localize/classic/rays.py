"""Rays cast across an edge map, all at once."""

import cv2
import numpy as np
from numpy.typing import NDArray


class Walls:
    """The edges that stop rays."""

    def __init__(self, mask: NDArray[np.bool_]) -> None:
        walls = np.pad(mask, 1, constant_values=True)
        # A slanting ray would slip between two edge pixels that touch only at a corner.
        inner = walls[1:-1, 1:-1]
        inner[:-1, 1:] |= mask[:-1, :-1] & mask[1:, 1:] & ~mask[1:, :-1]
        inner[:-1, :-1] |= mask[:-1, 1:] & mask[1:, :-1] & ~mask[1:, 1:]
        self._height, self._width = mask.shape
        self._clearance = cv2.distanceTransform((~walls).view(np.uint8), cv2.DIST_L1, 3, dstType=cv2.CV_8U)

    def cast(
        self, origins: NDArray, directions: NDArray, reach: float, start: float = 1.0
    ) -> tuple[NDArray[np.float32], NDArray[np.intp]]:
        """How far each ray runs to the first edge at or beyond `start`, and that edge's x and y.

        Directions are unit vectors. A ray that leaves the image or passes `reach` has length 0, and
        ends where it began. A ray that starts on an edge needs a `start` of 2 to clear it.
        """
        dx, dy = np.array(directions.T, np.float32, order="C")
        x, y = np.array(origins.T, np.float32, order="C") + np.float32(1.5)
        x = np.clip(x + dx * np.float32(start), 0.5, self._width + 1.5)
        y = np.clip(y + dy * np.float32(start), 0.5, self._height + 1.5)
        stride = 1 / np.maximum(np.abs(dx) + np.abs(dy), np.float32(1))
        run = np.full(len(origins), start, np.float32)
        flying = np.arange(len(origins))
        lengths, stops = np.zeros_like(run), np.zeros_like(flying)
        while len(flying):
            places = y.astype(np.int32) * (self._width + 2) + x.astype(np.int32)
            clearance = self._clearance.take(places)
            hit = np.flatnonzero((clearance == 0) & (run <= reach))
            lengths[flying[hit]], stops[flying[hit]] = run[hit], places[hit]
            going = np.flatnonzero((clearance > 0) & (run < reach))
            flying = flying.take(going)
            x, y, dx, dy, stride, run = (each.take(going) for each in (x, y, dx, dy, stride, run))
            # No wall is nearer than the clearance, so the ray can leap that far.
            leap = clearance.take(going) * stride
            x, y, run = x + dx * leap, y + dy * leap, run + leap
        ys, xs = np.divmod(stops, self._width + 2)
        lost = np.flatnonzero((xs < 1) | (xs > self._width) | (ys < 1) | (ys > self._height))
        ends = np.stack([xs - 1, ys - 1], axis=1)
        lengths[lost], ends[lost] = 0, origins[lost]
        return lengths, ends


def ray_pixels(starts: NDArray, ends: NDArray, width: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Every pixel from each start to its end, as places in the flattened image, and each ray's count."""
    dx, dy = (ends - starts).T
    counts = np.maximum(np.abs(dx), np.abs(dy)).astype(np.intp) + 1
    steps = ranks(counts).astype(np.float32)

    def along(start: NDArray, change: NDArray) -> NDArray[np.int32]:
        pace = (change / np.maximum(counts - 1, 1)).astype(np.float32)
        return ((start + 0.5).astype(np.float32).repeat(counts) + pace.repeat(counts) * steps).astype(
            np.int32
        )

    return (along(starts[:, 1], dy) * width + along(starts[:, 0], dx)).astype(np.intp), counts


def ranks(counts: NDArray[np.intp]) -> NDArray[np.intp]:
    """0 to count - 1 for each count, end to end."""
    return np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
