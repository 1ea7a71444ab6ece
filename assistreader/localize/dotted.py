"""Finds print made of separate dots, which the detector often takes for texture."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.images import shrink
from assistreader.photo import Photo
from assistreader.reading import Polygon

SIDE = 1400
SMALLEST_SIDE = 32
LEAST_CONTRAST = 14  # grey levels between a dot and its surroundings
MOST_DOTS = 6000  # the strongest
WIDEST_PITCH = 9  # pixels: wider ones are found at half the size
FEWEST_IN_STROKES = 16
LEAST_SHARE = 0.25  # of a patch's dots that lie in strokes
ROWS = 4, 36  # of dots: more than a dotted rule has, and fewer than a weave
LEAST_ASPECT = 2
CELL = 8  # pixels
_RING = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)


class Dotted(NamedTuple):
    box: Polygon  # it runs along the lines, from either end
    pitch: float
    dots: int  # in strokes


def dotted_print(photo: Photo) -> list[Dotted]:
    """The likeliest first."""
    grey = cv2.cvtColor(photo.coarsest(0.6 * SIDE), cv2.COLOR_BGR2GRAY)
    if min(grey.shape) < SMALLEST_SIDE:
        return []
    found: list[Dotted] = []
    for level in (fine := shrink(grey, SIDE)), cv2.pyrDown(fine):
        smooth = cv2.GaussianBlur(level, (3, 3), 0.7)
        for plane in smooth, 255 - smooth:
            found += _patches(_dots(plane), level.shape, max(photo.size) / max(level.shape))
    return sorted(found, key=lambda patch: -patch.dots)


def _dots(grey: NDArray[np.uint8]) -> NDArray[np.complex64]:
    """Each is darker than all of its neighbours."""
    depth = cv2.subtract(cv2.blur(grey, (7, 7)), grey)
    lowest = grey < cv2.erode(grey, _RING)
    ys, xs = np.divmod(np.flatnonzero(lowest & (depth >= LEAST_CONTRAST)), grey.shape[1])
    strongest = np.argsort(depth[ys, xs])[-MOST_DOTS:]
    return (xs + 1j * ys)[strongest].astype(np.complex64)


def _patches(dots: NDArray[np.complex64], shape: tuple[int, ...], scale: float) -> Iterator[Dotted]:
    if len(dots) < FEWEST_IN_STROKES:
        return
    points = dots.view(np.float32).reshape(-1, 2)
    nearest = cv2.flann.Index(points, {"algorithm": 4}).knnSearch(points, 3, params={})[0]
    first, second = (dots[nearest[:, rank]] - dots for rank in (1, 2))
    pitch = np.abs(first - second) / 2
    # In a stroke, a dot lies midway between its two nearest neighbours.
    in_stroke = (
        (np.abs(first + second) < np.maximum(0.3 * pitch, 1.1)) & (pitch < WIDEST_PITCH) & (pitch > 2.4)
    )
    cells = (points[:, 1] // CELL).astype(int), (points[:, 0] // CELL).astype(int)
    counts = np.zeros((shape[0] // CELL + 1, shape[1] // CELL + 1), np.float32)
    np.add.at(counts, cells, np.where(in_stroke, 1, -0.15))
    dense = cv2.boxFilter(counts, -1, (7, 7), normalize=False) > 1.5
    # A point or a space would otherwise part a stamp.
    bridged = cv2.dilate(dense.astype(np.uint8), np.ones((5, 5), np.uint8))
    labels = (cv2.connectedComponents(bridged)[1] * dense)[cells]
    totals, strokes = np.bincount(labels), np.bincount(labels, in_stroke)
    for label in np.flatnonzero((strokes >= FEWEST_IN_STROKES) & (strokes >= LEAST_SHARE * totals)):
        if label:
            own = in_stroke & (labels == label)
            axis = np.angle(((dots[own] - dots[own].mean()) ** 2).sum()) / 2
            box = geometry.box_along((points[own] + 0.5) * scale, float(axis))
            usual = float(np.median(pitch[own])) * scale
            if ROWS[0] < geometry.height(box) / usual < ROWS[1] and geometry.aspect(box) > LEAST_ASPECT:
                yield Dotted(box, usual, int(own.sum()))
