"""Character candidates, and the scales and colours that they are found by."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.images import shrink
from assistreader.localize.classic.components import Boxes
from assistreader.reading import Image

Box = tuple[int, int, int, int]

PIXELS = 640 * 480, 1024 * 768  # the fewest and the most that the finest scale has
MOST_ENLARGED = 2
SCALES = 4  # each half the size of the last
SPREADS = 3  # standard deviations, in the paper's equation 1
LEAST_SPREAD = 0.25  # of the contrast, as flat ink has next to no deviation
GROUND_TONE, INK_TONE = 64, 192
TONE_MARGIN = 0.15  # of the height


@dataclass(frozen=True, eq=False)
class Scale:
    """The image at one size."""

    image: Image
    factors: tuple[float, float]  # from its x and y to those of the finest scale

    @cached_property
    def channels(self) -> Sequence[NDArray]:
        return cv2.split(self.image)


def working_size(image: Image) -> Image:
    pixels = image.shape[0] * image.shape[1]
    zoom = min(math.sqrt(np.clip(pixels, *PIXELS) / pixels), MOST_ENLARGED)
    if zoom > 1.2:
        return np.asarray(cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC), np.uint8)
    return shrink(image, round(zoom * max(image.shape[:2])))


def pyramid(image: Image) -> list[Scale]:
    rows, columns = image.shape[:2]
    scales = []
    for _ in range(SCALES):
        scales.append(Scale(image, (columns / image.shape[1], rows / image.shape[0])))
        image = shrink(image, max(image.shape[:2]) // 2)
    return scales


@dataclass(frozen=True, eq=False)
class Ink:
    """The colour of a stroke, and of the ground beside it."""

    dark: bool
    mean: NDArray[np.float64]
    tolerance: NDArray[np.float64]
    ground: NDArray[np.float64]
    toning: NDArray[np.float64]  # the affine map from a colour to its tone

    def tones(self, scale: Scale, window: Box) -> NDArray:
        """Each pixel's place on the way from the ground's colour to the ink's."""
        left, top, right, bottom = window
        return cv2.transform(scale.image[top:bottom, left:right], self.toning)

    def matches(self, scale: Scale, window: Box, widened: float = 0) -> list[NDArray]:
        """For each channel, a mask of the pixels that satisfy equation 1."""
        left, top, right, bottom = window
        return [
            cv2.inRange(channel[top:bottom, left:right], mean - reach - widened, mean + reach + widened)
            for channel, mean, reach in zip(
                scale.channels, self.mean.tolist(), self.tolerance.tolist(), strict=True
            )
        ]

    def cover(self, scale: Scale, window: Box) -> NDArray:
        """The pixels that match in two channels or more, and are nearer the ink than the ground."""
        blue, green, red = self.matches(scale, window)
        inky = self.tones(scale, window) > (GROUND_TONE + INK_TONE) // 2
        return ((blue & green) | (red & (blue | green))) & inky.view(np.uint8)


def inks(dark: bool, means: NDArray, deviations: NDArray, grounds: NDArray) -> list[Ink]:
    """One for each row of colours."""
    steps = means - grounds
    tolerances = np.maximum(SPREADS * deviations, LEAST_SPREAD * np.abs(steps).max(axis=1, keepdims=True))
    gains = steps * (INK_TONE - GROUND_TONE) / np.maximum((steps**2).sum(axis=1, keepdims=True), 1)
    tonings = np.hstack([gains, GROUND_TONE - (gains * grounds).sum(axis=1, keepdims=True)])[:, None]
    return [Ink(dark, *row) for row in zip(means, tolerances, grounds, tonings, strict=True)]


@dataclass(frozen=True, eq=False)
class Glyph:
    """A character candidate."""

    scale: Scale
    box: Box  # in its scale's pixels
    mask: NDArray[np.bool_]  # as large as the box
    ink: Ink

    def surroundings(self) -> NDArray:
        """The tones of the box and a little around it."""
        left, top, right, bottom = self.box
        margin = round(TONE_MARGIN * (bottom - top))
        window = max(left - margin, 0), max(top - margin, 0), right + margin, bottom + margin
        return self.ink.tones(self.scale, window)

    @cached_property
    def stroke_width(self) -> float:
        """Twice the area over the outline's length, in pixels of the finest scale."""
        mask, area = self.mask, np.count_nonzero(self.mask)
        joins = np.count_nonzero(mask[1:] & mask[:-1]) + np.count_nonzero(mask[:, 1:] & mask[:, :-1])
        return float(area / (2 * area - joins) * self.scale.factors[1])


def boxes_of(glyphs: Sequence[Glyph]) -> Boxes:
    """In pixels of the finest scale."""
    boxes = np.array([glyph.box for glyph in glyphs], float).reshape(-1, 4)
    return boxes * np.array([glyph.scale.factors * 2 for glyph in glyphs]).reshape(-1, 4)
