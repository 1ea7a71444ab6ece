"""The Stroke Color Transform: each stroke grows over its own colour, and stays if it stops growing soon."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.localize.classic.components import sizes
from assistreader.localize.stroke_color.glyphs import Box, Glyph, Ink, Scale, inks
from assistreader.localize.stroke_color.widths import Strokes

SMALLEST = 6  # pixels on the longer side
FEWEST_RAYS = 8
FAINTEST = 15  # levels between ink and ground, in the channel where they differ most
MOST_ELONGATED = 12
GROWTH = 0.8  # on each side, as a share of the component's longer side
GROWTH_PIXELS = 4, 30  # the least and the most that this allows
LEAST_SHARED = 4  # pixels


@dataclass(frozen=True)
class Seed:
    """A component of the Stroke Width Transform."""

    labels: NDArray[np.int32]
    label: int
    box: Box
    ink: Ink

    def mask(self, window: Box) -> NDArray[np.bool_]:
        left, top, right, bottom = window
        return self.labels[top:bottom, left:right] == self.label


def find_seeds(scale: Scale, strokes: Strokes) -> list[Seed]:
    """The components that could be print. Ink is sampled mid-ray, as a stroke's rim is half ground."""
    parts = strokes.components()
    rows, columns = parts.labels.shape
    (start_x, start_y), (end_x, end_y) = strokes.starts.T, strokes.ends.T
    middles = (start_y + end_y) // 2 * columns + (start_x + end_x) // 2
    outside_x = (start_x + 2 * np.sign(start_x - end_x)).clip(0, columns - 1)
    outside_y = (start_y + 2 * np.sign(start_y - end_y)).clip(0, rows - 1)
    owners = parts.labels.take(middles).astype(np.intp)
    rays = np.bincount(owners, minlength=len(parts.boxes) + 1)[1:]

    def mean_colours(places: NDArray, power: int = 1) -> NDArray:
        samples = (channel.take(places).astype(float) ** power for channel in scale.channels)
        sums = np.stack([np.bincount(owners, sample, len(rays) + 1)[1:] for sample in samples], axis=1)
        return sums / np.maximum(rays, 1)[:, None]

    means, grounds = mean_colours(middles), mean_colours(outside_y * columns + outside_x)
    deviations = np.sqrt(np.maximum(mean_colours(middles, 2) - means**2, 0))
    shorter, longer = np.sort(sizes(parts.boxes), axis=0)
    kept = np.flatnonzero(
        (longer >= SMALLEST)
        & (longer <= MOST_ELONGATED * (shorter + 2))
        & (rays >= FEWEST_RAYS)
        & (np.abs(means - grounds).max(axis=1) > FAINTEST)
    )
    colours = inks(strokes.dark, means[kept], deviations[kept], grounds[kept])
    return [
        Seed(parts.labels, row + 1, tuple(box), ink)
        for row, box, ink in zip(kept.tolist(), parts.boxes[kept].tolist(), colours, strict=True)
    ]


def grown(scale: Scale, seeds: Sequence[Seed]) -> list[Glyph]:
    """The candidates. Pieces of one character grow into the same box, which counts once."""
    glyphs = {glyph.box: glyph for seed in seeds for glyph in _grow(scale, seed)}
    return list(glyphs.values())


def _grow(scale: Scale, seed: Seed) -> Iterator[Glyph]:
    """What the seed grows into: nothing if it outgrows its limit, or several where it spanned letters."""
    left, top, right, bottom = seed.box
    rows, columns = seed.labels.shape
    room = min(max(int(GROWTH * max(right - left, bottom - top)), GROWTH_PIXELS[0]), GROWTH_PIXELS[1])
    limit = left - room, top - room, right + room, bottom + room
    x, y, *_ = window = max(limit[0], 0), max(limit[1], 0), min(limit[2], columns), min(limit[3], rows)
    count, labels = cv2.connectedComponents(seed.ink.cover(scale, window), connectivity=4)
    shared = np.bincount(labels[seed.mask(window)], minlength=count).tolist()
    for label in range(1, count):
        if shared[label] < LEAST_SHARED:
            continue
        mask = labels == label
        left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
        box = x + left, y + top, x + left + width, y + top + height
        within = box[0] > limit[0] and box[1] > limit[1] and box[2] < limit[2] and box[3] < limit[3]
        if within and height >= SMALLEST:
            yield Glyph(scale, box, mask[top : top + height, left : left + width].copy(), seed.ink)
