"""String fragments as one table, so that all of an image's fragments are measured at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.characters import Characters
from assistreader.localize.classic.components import Boxes, sizes
from assistreader.localize.classic.rays import ranks

STEEPEST = 0.4


@dataclass(frozen=True)
class Fragments:
    characters: Characters  # each fragment's in turn, from left to right
    counts: NDArray[np.intp]

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def starts(self) -> NDArray[np.intp]:
        return self.counts.cumsum() - self.counts

    def part(self, rows: NDArray[np.intp]) -> "Fragments":
        counts = self.counts[rows]
        return Fragments(self.characters.part(self.starts[rows].repeat(counts) + ranks(counts)), counts)

    def mean(self, values: NDArray) -> NDArray:
        """Of one value or row for each character, over each fragment."""
        return (np.add.reduceat(values, self.starts, dtype=float).T / self.counts).T

    def least(self, values: NDArray) -> NDArray:
        return np.minimum.reduceat(values, self.starts)

    def most(self, values: NDArray) -> NDArray:
        return np.maximum.reduceat(values, self.starts)

    def each(self, values: NDArray) -> NDArray:
        """A fragment's value, for each of its characters."""
        return values.repeat(self.counts, axis=0)

    def centred(self, values: NDArray) -> NDArray:
        return values - self.each(self.mean(values))

    @cached_property
    def boxes(self) -> Boxes:
        boxes = self.characters.boxes
        return np.hstack([self.least(boxes[:, :2]), self.most(boxes[:, 2:])])

    @cached_property
    def light(self) -> NDArray[np.bool_]:
        return self.characters.light[self.starts]

    @cached_property
    def slopes(self) -> NDArray:
        """By least squares, held towards level where the fragment is short."""
        boxes = self.characters.boxes
        x, y = self.centred((boxes[:, :2] + boxes[:, 2:]) / 2).T
        steadiness = 0.3 * self.mean(sizes(boxes)[1]) ** 2
        return (self.mean(x * y) / (self.mean(x * x) + steadiness)).clip(-STEEPEST, STEEPEST)

    @cached_property
    def levelled(self) -> Boxes:
        """The characters' boxes, each moved up or down to take out its fragment's slope."""
        boxes = self.characters.boxes
        rises = self.each(self.slopes) * ((boxes[:, 0] + boxes[:, 2]) / 2 - self.each(self.boxes[:, 0]))
        return boxes - rises[:, None] * np.array([0, 1, 0, 1])

    @cached_property
    def bands(self) -> Boxes:
        """Each fragment's left, top, right and bottom, with the top and bottom taken at its left end."""
        return np.hstack([self.least(self.levelled[:, :2]), self.most(self.levelled[:, 2:])])
