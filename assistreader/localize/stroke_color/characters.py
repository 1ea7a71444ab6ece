"""The character filter: a support vector machine over the gradient features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistreader.learned.arrays import Arrays
from assistreader.localize.classic.components import box_areas, shared_areas
from assistreader.localize.classic.lines import neighbours
from assistreader.localize.stroke_color.features import features_of, half_turned
from assistreader.localize.stroke_color.glyphs import Glyph, boxes_of

LEAST_MARGIN = -0.7  # lenient, as a line needs only one sure character and is judged again as a whole
COVERED = 0.7  # of a character's box, by a likelier one that then stands for it
BATCH = 256


@dataclass(frozen=True, eq=False)
class Character:
    glyph: Glyph
    upright: float  # the filter's margin
    inverted: float  # the same, were the picture upside down
    recovered: bool = False

    @property
    def margin(self) -> float:
        return max(self.upright, self.inverted)


class CharacterFilter:
    """A machine with a Gaussian kernel, run with NumPy alone."""

    def __init__(self, model: Arrays) -> None:
        vectors, self._gamma = model["character_vectors"].astype(np.float32), float(model["character_gamma"])
        self._vectors = 2 * self._gamma * vectors.T
        self._offsets = self._gamma * (vectors**2).sum(axis=1)
        self._weights, self._bias = model["character_weights"], float(model["character_bias"])

    def margins(self, features: NDArray[np.float32]) -> NDArray[np.float32]:
        """Above 0 for what looks like an upright character."""
        margins = np.empty(len(features), np.float32)
        for start in range(0, len(features), BATCH):
            rows = features[start : start + BATCH]
            exponents = rows @ self._vectors
            exponents -= self._offsets
            exponents -= self._gamma * (rows**2).sum(axis=1, keepdims=True)
            margins[start : start + BATCH] = np.exp(exponents, out=exponents) @ self._weights + self._bias
        return margins

    def judge(self, glyphs: Sequence[Glyph], recovered: bool = False) -> list[Character]:
        judged = []
        for start in range(0, len(glyphs), BATCH):
            batch = glyphs[start : start + BATCH]
            features = features_of(batch)
            both = self.margins(features).tolist(), self.margins(half_turned(features)).tolist()
            judged += [Character(*verdict, recovered) for verdict in zip(batch, *both, strict=True)]
        return judged


def glyphs_of(characters: Sequence[Character]) -> list[Glyph]:
    return [character.glyph for character in characters]


def likely(characters: Sequence[Character]) -> list[Character]:
    """Those that pass the filter."""
    return distinct([character for character in characters if character.margin > LEAST_MARGIN])


def distinct(characters: Sequence[Character]) -> list[Character]:
    """Each character once, in its likeliest form, though several scales and strokes may have found it."""
    boxes = boxes_of(glyphs_of(characters))
    dark, margins = np.reshape([(one.glyph.ink.dark, one.margin) for one in characters], (-1, 2)).T
    left, right = neighbours(boxes, 0)
    worse = np.where(margins[left] < margins[right], left, right)
    covered = shared_areas(boxes[left], boxes[right]) > COVERED * box_areas(boxes[worse])
    repeats = set(worse[covered & (dark[left] == dark[right])].tolist())
    return [character for row, character in enumerate(characters) if row not in repeats]
