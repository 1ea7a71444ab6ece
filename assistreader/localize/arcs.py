"""Print set in an arc, which a detector marks only as one fat, straight box.

Along an arc of letters the picture changes quickly, stroke after stroke; along the rings just inside and
outside it, it hardly changes at all. The circle that shows this contrast best is the print's own.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.photo import Photo
from assistreader.reading import Polygon, Region

PIXELS = 7000  # of the box, as searched
THICKNESSES = (0.16, 0.22, 0.3, 0.4, 0.52, 0.66)  # of the box's height
MARGIN = 0.2
STRAIGHT = 0.85  # of the best ring's contrast: print that fits an arch and a dip so alike is not bent
LONGEST_SPACE = 1.0  # line heights
LONGEST_SWEEP = 5.4  # radians


class _Ring(NamedTuple):
    contrast: float
    centre: complex
    radius: float
    thickness: float


def arc_through(photo: Photo, region: Region) -> Region | None:
    """The likeliest arc of print, unless the region is as well taken for straight."""
    window = geometry.grown(region.polygon, MARGIN, MARGIN)
    rows = round(math.sqrt(PIXELS / geometry.aspect(window)))
    crop = photo.straighten(window, rows)
    ring, other_way = _rings(crop)
    if other_way.contrast >= STRAIGHT * ring.contrast:
        return None
    scale = geometry.height(window) / rows
    [centre] = geometry.mapped(((ring.centre.real, ring.centre.imag),), crop.shape[1::-1], window)
    middle = complex(*geometry.centre(window))
    band = _band(photo, complex(*centre), ring.radius * scale, ring.thickness * scale, middle)
    return replace(region, polygon=band, words=()) if band else None


def _rings(crop: NDArray[np.uint8]) -> list[_Ring]:
    """The best arch and the best dip, the better first."""
    rows, columns = crop.shape[:2]
    dx, dy = (cv2.Scharr(crop, cv2.CV_32F, axis, 1 - axis).reshape(-1, 3) for axis in (1, 0))
    strongest = np.arange(len(dx)), (dx**2 + dy**2).argmax(1)
    # The root keeps one hard edge from outweighing many soft strokes.
    slope = dx[strongest] + 1j * dy[strongest]
    slope /= np.sqrt(np.abs(slope)) + 1e-3
    places = (np.arange(columns) + 0.5 + 1j * (np.arange(rows)[:, None] + 0.5)).ravel().astype(np.complex64)
    box = rows / (1 + 2 * MARGIN)
    thick = np.maximum(np.rint(np.array(THICKNESSES) * box), 4).astype(np.intp)[:, None]
    rim = np.maximum(thick // 4, 2)

    def best_around(centre: complex) -> _Ring:
        offsets = places - np.complex64(centre)
        radii = np.abs(offsets) + 1e-3
        aligned = slope * offsets.conjugate() / radii
        bins = radii.astype(np.intp)
        # Each sum is of all the pixels within a radius.
        totals = np.bincount(bins + 1, np.abs(aligned.imag)).cumsum()
        pixels = np.bincount(bins + 1).cumsum()

        def mean(inner: NDArray[np.intp], outer: NDArray[np.intp]) -> tuple[NDArray, NDArray]:
            area, total = (
                sums.take(outer, mode="clip") - sums.take(inner, mode="clip") for sums in (pixels, totals)
            )
            return total / np.maximum(area, 1), area

        # Smaller rings do not reach the crop.
        inner = np.arange(max(bins.min() - thick.max(), 0), len(pixels) - 1)
        (first, _), (second, _) = mean(inner, inner + thick // 2), mean(inner + thick // 2, inner + thick)
        (below, below_area), (above, above_area) = (
            mean(inner - rim, inner),
            mean(inner + thick, inner + thick + rim),
        )
        _, area = mean(inner, inner + thick)
        contrast = (np.minimum(first, second) - (below + above + np.maximum(below, above)) / 3) * np.sqrt(
            area
        )
        contrast[(np.minimum(below_area, above_area) * thick < 0.25 * area * rim) | (inner < 0.8 * thick)] = 0
        size, start = np.unravel_index(contrast.argmax(), contrast.shape)
        return _Ring(
            float(contrast[size, start]), centre, inner[start] + thick[size, 0] / 2, float(thick[size, 0])
        )

    def climbed(ring: _Ring) -> _Ring:
        for step in (0.08, 0.08, 0.04, 0.02):
            reach = step * ring.radius
            ring = max(
                [ring, *(best_around(ring.centre + reach * way) for way in (1, -1, 1.5j, -1.5j))],
                key=_contrast,
            )
        return ring

    middle = complex(columns, rows) / 2
    starts = [
        [
            best_around(middle + side * 1j * (radius * columns - box / 3))
            for radius in (0.25, 0.35, 0.45, 0.6, 0.8, 1.1, 1.6)
        ]
        for side in (1, -1)
    ]
    return sorted((climbed(max(side, key=_contrast)) for side in starts), key=_contrast, reverse=True)


def _contrast(ring: _Ring) -> float:
    return ring.contrast


def _band(photo: Photo, centre: complex, radius: float, thickness: float, near: complex) -> Polygon | None:
    """The stretch of the ring, around the point nearest to `near`, along which the strokes go on."""
    facing = np.angle(near - centre)
    sweep = min(LONGEST_SWEEP, 24 * thickness / radius)

    def between(first: float, last: float, stops: int) -> Polygon:
        rays = np.exp(1j * np.linspace(facing + first, facing + last, stops))
        outer, inner = (centre + rays * (radius + side * 0.58 * thickness) for side in (1, -1))
        return geometry.between(
            np.column_stack([outer.real, outer.imag]), np.column_stack([inner.real, inner.imag])
        )

    rows = 20
    strip = photo.straighten(between(-sweep / 2, sweep / 2, 40), rows)
    strokes = np.abs(cv2.Scharr(strip, cv2.CV_32F, 1, 0)).max(2).mean(0)
    half = len(strokes) // 2
    inked = np.flatnonzero(
        strokes > 0.4 * np.percentile(strokes[max(half - 2 * rows, 0) : half + 2 * rows], 85)
    )
    runs = np.split(inked, np.flatnonzero(np.diff(inked) > LONGEST_SPACE * rows) + 1)
    run = max(runs, key=lambda run: np.sum(np.abs(run - half) < 3 * rows))
    if len(run) < rows:
        return None
    first, last = (np.array([run[0], run[-1] + 1]) / len(strokes) - 0.5) * sweep
    return between(first, last, max(round((last - first) / 0.22), 3) + 1)
