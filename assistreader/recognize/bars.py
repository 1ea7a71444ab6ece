"""Finds patches of parallel bars, and makes clean scan lines of those that are small, blurred or askew."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.reading import Image

Grey = NDArray[np.uint8]

_CELL = 8  # pixels
_LEAST_COHERENCE = 0.8
_LEAST_GRADIENT = 24
_LEAST_CELLS = 16
_MOST_PATCHES = 4
_SCAN_WIDTH = 1000  # pixels, of which the bars take about two thirds
_WIDEST_STRIP = 3000
_BANDS = 9
_LEAST_EDGES = 30  # the shortest code has 34
_SHARPENINGS = ((1, 0), (3, 1.5), (5, 2), (5, 5), (7, 4))  # radius in pixels of the scan, and amount
_LEVELS = (0.5, 0.42, 0.58)  # between bar and space: ink spreads, and so does glare


class Patch(NamedTuple):
    x: float
    y: float
    across: float  # the bars
    along: float
    angle: float  # of the direction across the bars, in radians

    def holds_middle_of(self, other: "Patch") -> bool:
        offset = complex(other.x - self.x, other.y - self.y) * cmath.rect(1, -self.angle)
        return abs(offset.real) < self.across / 2 and abs(offset.imag) < self.along / 2


def bar_patches(grey: Grey, scale: float) -> Iterator[Patch]:
    """Where strong gradients all lie along one axis, the strongest first, in pixels `scale` times finer."""
    rows, columns = (side // _CELL for side in grey.shape)
    if min(rows, columns) < 3:
        return
    grey = grey[: rows * _CELL, : columns * _CELL]
    # Every other pixel is enough for an average over a cell.
    dx, dy = (cv2.Sobel(grey, cv2.CV_16S, *axis)[::2, ::2].astype(np.float32) for axis in ((1, 0), (0, 1)))
    x, y, xx, yy, xy = (
        cv2.blur(cv2.resize(values, (columns, rows), interpolation=cv2.INTER_AREA), (3, 3))
        for values in (dx, dy, dx * dx, dy * dy, dx * dy)
    )
    aligned = np.hypot(xx - yy, 2 * xy)
    # The gradients of a lone edge are aligned too, but those of bars also cancel out.
    barred = (aligned > _LEAST_COHERENCE * (xx + yy)) & (aligned > _LEAST_GRADIENT**2 + 8 * (x * x + y * y))
    barred = cv2.morphologyEx(barred.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    count, labels = cv2.connectedComponents(barred, connectivity=4)
    strengths = np.bincount(labels.ravel(), np.sqrt(aligned).ravel(), count)
    for label in np.argsort(-strengths[1:])[:_MOST_PATCHES] + 1:
        ys, xs = np.nonzero(labels == label)
        angle = math.atan2(2 * xy[ys, xs].sum(), (xx - yy)[ys, xs].sum()) / 2
        points = (xs + 0.5 + 1j * (ys + 0.5)) * cmath.rect(1, -angle)
        left, right, top, bottom = points.real.min(), points.real.max(), points.imag.min(), points.imag.max()
        if len(xs) >= _LEAST_CELLS and right - left >= 6:
            cell = _CELL * scale
            middle = complex(left + right, top + bottom) * cmath.rect(cell / 2, angle)
            yield Patch(middle.real, middle.imag, (right - left + 1) * cell, (bottom - top + 1) * cell, angle)


def scan_lines(profiles: NDArray[np.float32]) -> list[Grey]:
    """For each band across a patch, black and white rows that guess differently at its blur and ink."""
    if not len(profiles):
        return []
    rows = np.stack([row for sharpening in _SHARPENINGS for row in _spaces(profiles, *sharpening)], axis=1)
    return list(np.pad(rows, ((0, 0), (0, 0), (80, 80)), constant_values=True).view(np.uint8))


def profiles_of(image: Image, patch: Patch) -> NDArray[np.float32]:
    """Brightness across the bars, in each band that has enough of them for a code.

    Averaging along the bars takes out noise, and finds detail between pixels.
    """
    profiles = (
        _strip(image, patch, _SCAN_WIDTH).reshape(_BANDS, -1, _SCAN_WIDTH).mean(axis=1, dtype=np.float32)
    )
    edges = np.count_nonzero(np.diff(_spaces(profiles, *_SHARPENINGS[2])[0]), axis=1)
    barred = profiles[edges >= _LEAST_EDGES]
    return barred if len(barred) >= 2 else barred[:0]


def straightened(image: Image, patch: Patch) -> Grey:
    """With its bars upright, at about the photo's own detail."""
    return _strip(image, patch, min(round(2 * patch.across), _WIDEST_STRIP))


def _strip(image: Image, patch: Patch, width: int) -> Grey:
    rows = _BANDS * 5
    across = cmath.rect(1, patch.angle)
    step, down = across * patch.across * 1.5 / width, 1j * across * patch.along / rows
    corner = complex(patch.x, patch.y) - step * width / 2 - down * rows / 2
    matrix = np.array([[step.real, down.real, corner.real], [step.imag, down.imag, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    strip = cv2.warpAffine(image, matrix, (width, rows), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY)


def _spaces(profiles: NDArray[np.float32], radius: int, amount: float) -> list[NDArray[np.bool_]]:
    """Where the sharpened profiles are light, by each level between their local extremes."""
    sharp = profiles + amount * (profiles - cv2.GaussianBlur(profiles, (6 * radius + 1, 1), radius))
    window = np.ones((1, _SCAN_WIDTH // 20), np.uint8)
    dark, light = (
        cv2.blur(extreme(sharp, window), window.shape[::-1]) for extreme in (cv2.erode, cv2.dilate)
    )
    contrast = light - dark
    blank = contrast < 0.2 * contrast.max(axis=1, keepdims=True)
    return [blank | (sharp > dark + level * contrast) for level in _LEVELS]
