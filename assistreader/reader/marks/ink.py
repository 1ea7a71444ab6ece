"""A straightened stretch of the photo, as ink on its ground, and the blobs that the ink makes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from assistreader import geometry
from assistreader.layout.direction import agrees
from assistreader.layout.pieces import Box
from assistreader.photo import Photo
from assistreader.reading import Image, Polygon

_INKED = 128
_LEAST_CONTRAST = 16
_LEAST_PIXELS = 4


@dataclass(frozen=True)
class Patch:
    window: Polygon
    ink: Image  # one plane, from 0 for the ground to 255

    @classmethod
    def of(cls, photo: Photo, line: Polygon, ends: tuple[float, float], sides: float, rows: int) -> Self:
        """With these margins, in line heights. The line alone shows which colour is the ink's."""
        window = geometry.grown(line, ends, sides)
        crop = photo.straighten(window, rows)
        tall = rows / (1 + 2 * sides)
        wide = crop.shape[1] / (geometry.aspect(line) + sum(ends))
        own = Box(ends[0] * wide, sides * tall, crop.shape[1] - ends[1] * wide, rows - sides * tall)
        pixels = cut(crop, widened(own, 1, 0.15 * tall))[::2, ::2].reshape(-1, 3).astype(np.float32)
        axis = np.linalg.eigh(np.cov(pixels.T))[1][:, -1]
        low, ground, high = np.percentile(pixels @ axis, (2, 50, 98))
        step = high - ground if high - ground > ground - low else low - ground
        gain = 255 / np.copysign(max(abs(step), _LEAST_CONTRAST), step)
        return cls(window, np.asarray(cv2.transform(crop, gain * np.append(axis, -ground)[None]), np.uint8))

    def outline(self, box: Box) -> Polygon:
        """In the photo's pixels. It bends as the window does."""
        rows, columns = self.ink.shape
        stops = max(round(box.width / columns * len(self.window) / 2), 2)
        top, bottom = geometry.along(self.window, np.linspace(box.left, box.right, stops) / columns)
        return geometry.between(*(top + (bottom - top) * row / rows for row in (box.top, box.bottom)))

    def place(self, polygon: Polygon) -> Box:
        """Where something of the photo lies in a straight patch."""
        origin, right, _, down = np.array(self.window)
        shares = (np.array(polygon) - origin) @ np.linalg.pinv(np.array([right - origin, down - origin]))
        points = shares * self.ink.shape[::-1]
        return Box(*points.min(0).tolist(), *points.max(0).tolist())

    def blobs(self, level: int = _INKED) -> list[Box]:
        """From left to right. What touches the top or the bottom belongs to another line."""
        return [box for box in blobs_in(self.ink > level) if box.top > 0 and box.bottom < len(self.ink)]

    def blobs_at(self, box: Box) -> list[Box]:
        """Those of the deepest ink in the box."""
        ink, x, y = cut(self.ink, box), max(round(box.left), 0), max(round(box.top), 0)
        blobs = blobs_in(ink > max(ink.max() / 2, 2 * _LEAST_CONTRAST)) if ink.size else []
        return [Box(x + blob.left, y + blob.top, x + blob.right, y + blob.bottom) for blob in blobs]


def blobs_in(mask: np.ndarray) -> list[Box]:
    stats = cv2.connectedComponentsWithStats(mask.astype(np.uint8))[2][1:].tolist()
    return sorted(Box(x, y, x + wide, y + tall) for x, y, wide, tall, area in stats if area >= _LEAST_PIXELS)


def cut(picture: np.ndarray, box: Box) -> np.ndarray:
    left, top, right, bottom = (max(round(side), 0) for side in box)
    return picture[top:bottom, left:right]


def middle(box: Box) -> tuple[float, float]:
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2


def is_within(box: Box, others: Iterable[Box]) -> bool:
    """Whether its middle lies in any of them."""
    x, y = middle(box)
    return any(other.left <= x <= other.right and other.top <= y <= other.bottom for other in others)


def widened(box: Box, ends: float, sides: float) -> Box:
    return Box(box.left - ends, box.top - sides, box.right + ends, box.bottom + sides)


def levelled(polygon: Polygon, up: float | None) -> Polygon:
    """A straight outline along the label's lines: a short line's own direction is rough."""
    own = geometry.direction(polygon)
    is_short = geometry.aspect(polygon) < 4
    return geometry.box_along(polygon, up if up is not None and is_short and agrees(own, up) else own)


def depths(crop: Image, *, light_print: bool, reach: int) -> Image:
    """How far each pixel stands out from the ground within `reach`, so that shading counts for nothing."""
    grey = cv2.GaussianBlur(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    step = cv2.MORPH_TOPHAT if light_print else cv2.MORPH_BLACKHAT
    return np.asarray(cv2.morphologyEx(grey, step, np.ones((reach | 1, reach | 1), np.uint8)), np.uint8)


def is_light_print(photo: Photo, polygon: Polygon) -> bool:
    grey = cv2.cvtColor(photo.straighten(geometry.grown(polygon, 0, 0.25), 18), cv2.COLOR_BGR2GRAY)
    return bool(grey[5:-5].mean() > np.median(grey[[0, 1, -2, -1]]))


def printed(ink: np.ndarray) -> Photo:
    """Black on white, for a recogniser. The ink runs from 0 to 1."""
    grey = (255 - 255 * ink.clip(0, 1)).astype(np.uint8)
    return Photo(np.asarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), np.uint8))
