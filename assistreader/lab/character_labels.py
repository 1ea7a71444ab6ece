"""Which of the stroke-color localizer's candidates are text, by an image's labelled words and characters."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from assistreader.lab.truth import Label, Sample
from assistreader.localize.classic.components import Boxes, box_areas, enclosing, shared_areas
from assistreader.localize.stroke_color.characters import glyphs_of
from assistreader.localize.stroke_color.glyphs import Glyph, boxes_of
from assistreader.localize.stroke_color.grouping import Chain

TEXT, OTHER, UNSURE = 1, 0, -1


class Truth:
    """A sample's labels, after the affine map that made a view of its image."""

    def __init__(self, sample: Sample, warp: NDArray) -> None:
        def boxes(labels: Iterable[Label], roundness: int) -> Boxes:
            """A word turns like the rectangle in its box (1), and a letter more like the ellipse (2)."""
            corners = np.reshape([label.box for label in labels], (-1, 2, 2)) + np.array([[0], [1]])
            centres = corners.mean(axis=1) @ warp[:, :2].T + warp[:, 2]
            halves = np.linalg.norm(np.diff(corners, axis=1) / 2 * warp[:, :2], roundness, axis=2)
            return np.hstack([centres - halves, centres + halves])

        self.words = boxes(sample.words, 1)
        self.ignored = np.array([word.ignored for word in sample.words], bool)
        letters = boxes((label for label in sample.characters if label.text.isalnum()), 2)
        self.letters = letters[np.argsort(letters[:, 0], kind="stable")]

    def of_glyphs(self, glyphs: Sequence[Glyph]) -> NDArray[np.int_]:
        """Text fits one letter, or several that touch. Other pieces of a word's ink teach nothing."""
        boxes, dark = boxes_of(glyphs), np.array([glyph.ink.dark for glyph in glyphs], bool)
        text, unsure = np.zeros((2, len(glyphs)), bool)
        for word in self.words:
            inside = shared_areas(boxes, word) > 0.6 * box_areas(boxes)
            fitting = self._fitting(boxes, word)
            # The holes in letters and the gaps between them have the other polarity.
            inked = dark == (dark[fitting].mean() >= 0.5) if fitting.any() else True
            text |= fitting & inked
            unsure |= inside & inked
        return np.select([text, unsure], [TEXT, UNSURE], OTHER)

    def _fitting(self, boxes: Boxes, word: NDArray) -> NDArray[np.bool_]:
        letters = self.letters[shared_areas(self.letters, word) > 0.7 * box_areas(self.letters)]
        ends = range(1, len(letters) + 1)
        runs = np.reshape([enclosing(letters[start:end]) for end in ends for start in range(end)], (-1, 4))
        shared = shared_areas(boxes[:, None], runs)
        return (shared > 0.65 * (box_areas(boxes)[:, None] + box_areas(runs) - shared)).any(axis=1)

    def of_line(self, chain: Chain) -> int:
        """Text lies mostly within words, and spans most of the word that it shares most with."""
        boxes = boxes_of(glyphs_of(chain))
        shares = shared_areas(boxes[:, None], self.words).sum(axis=0) / box_areas(boxes).sum()
        if shares[self.ignored].sum() > 0.4:
            return UNSURE
        if shares.sum() < 0.5:
            return OTHER
        word = self.words[shares.argmax()]
        return TEXT if shared_areas(enclosing(boxes), word) > 0.55 * box_areas(word) else OTHER
