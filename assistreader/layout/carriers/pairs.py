"""The signs that two lines are printed on different objects."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from assistreader.layout.carriers.placed import Placed
from assistreader.layout.carriers.surfaces import Places, Surfaces, pixels, sample
from assistreader.text.figures import signature
from assistreader.text.tokens import Text
from assistreader.text.units import Measure

Indices = NDArray[np.intp]
Column = NDArray[np.floating] | NDArray[np.integer] | NDArray[np.bool_]

_AROUND = np.tile(np.linspace(-0.45, 0.45, 7), 2), np.repeat((-0.5, 0.5), 7)
_INSIDE = np.linspace(-0.45, 0.45, 96), np.resize((-0.25, 0.1, -0.1, 0.25, 0), 96)
_PATH = np.linspace(0, 1, 56)
_FAR = 9
_ALIKE = 75  # percent of letters
_TELLING = 4  # letters: fewer match by chance


class Print:
    """How each line looks, what it stands on, and what kind of thing it says."""

    def __init__(self, placed: Placed, surfaces: Surfaces) -> None:
        self.placed, self.surfaces = placed, surfaces
        pixel = 1 / max(surfaces.detail.shape[:2])
        self.grounds = np.median(sample(surfaces.detail, placed.at(*_AROUND)), axis=1)
        inside = placed.at(*_INSIDE)
        colours = sample(surfaces.detail, inside).astype(float)
        depths = np.abs(colours - self.grounds[:, None]).sum(2)
        self.inks = colours[np.arange(len(colours)), depths.argsort(1)[:, -5]]
        self.contrasts = np.abs(self.inks - self.grounds).sum(1) + 1
        rises = np.abs(sample(surfaces.detail, inside + pixel * placed.ways[:, None]) - colours).sum(2)
        self.sharpness = (np.sort(rises)[:, -10:].mean(1) + 1) / self.contrasts

        around = placed.at(*_AROUND, beyond=3 * pixel)
        self.stands_on = [_commonest(sample(labels, around)) for labels in surfaces.labels]
        corners = placed.corners()
        room = np.minimum(
            np.minimum(corners.real, placed.frame.real - corners.real),
            np.minimum(corners.imag, placed.frame.imag - corners.imag),
        )
        self.room = room.min(1)
        self._bare = np.ones_like(surfaces.edges)
        for outline in pixels(self._bare, corners):
            cv2.fillConvexPoly(self._bare, outline, 0)
        self._bare = cv2.erode(self._bare, np.ones((3, 3), np.uint8))
        self._edges = cv2.dilate(surfaces.edges * self._bare, np.ones((3, 3), np.uint8))

        texts = [line.parsed for line in placed.lines]
        self.words = ["".join(word.printed for word in text.words).casefold() for text in texts]
        self.letters = np.array([len(words) for words in self.words])
        self.doses = _numbered([signature(text) if _is_strength(text) else () for text in texts])

    def likeness(self, first: Indices, second: Indices) -> NDArray[np.floating]:
        """Of the words of each pair of lines, from 0 to 100."""
        left, right = ([self.words[line] for line in side] for side in (first, second))
        telling = np.minimum(self.letters[first], self.letters[second]) >= _TELLING
        return process.cpdist(left, right, scorer=fuzz.ratio) * telling

    def signs(self, first: Indices, second: Indices) -> NDArray[np.float32]:
        """A row for each pair, the same whichever line is given first."""
        swap = self.placed.sizes[first] < self.placed.sizes[second]
        large, small = np.where(swap, second, first), np.where(swap, first, second)
        columns = [
            *self._placing(large, small),
            *self._looks(large, small),
            *self._footing(large, small),
            *self._ground_between(large, small),
            *self._wording(large, small),
            *self._rivalry(large, small),
        ]
        return np.array(columns, np.float32).T

    def _placing(self, large: Indices, small: Indices) -> list[Column]:
        placed = self.placed
        heights, lengths = placed.heights, placed.lengths
        apart = (placed.centres[small] - placed.centres[large]) / placed.ways[large]
        turn = np.abs(np.angle(placed.ways[small] / placed.ways[large]))
        along = np.abs(apart.real) - (lengths[large] + lengths[small]) / 2
        across = np.abs(apart.imag) - (heights[large] + heights[small]) / 2
        starts = np.abs(apart.real - (lengths[small] - lengths[large]) / 2)
        off_centre = placed.off_centre(placed.centres)
        return [
            np.abs(apart),
            np.abs(apart) / heights[large],
            np.abs(apart) / np.maximum(lengths[large], lengths[small]),
            along / heights[large],
            across / heights[large],
            apart.imag / heights[large],
            np.minimum(starts, np.abs(apart.real)) / lengths[large],
            turn,
            np.abs((turn + np.pi / 4) % (np.pi / 2) - np.pi / 4),
            heights[small] / heights[large],
            placed.sizes[large] / placed.sizes.max(),
            *(each[side] for each in (heights, lengths, off_centre, self.room) for side in (large, small)),
        ]

    def _looks(self, large: Indices, small: Indices) -> list[Column]:
        grounds, inks = self.grounds[large] - self.grounds[small], self.inks[large] - self.inks[small]
        return [
            grounds[:, 0],
            np.abs(grounds[:, 1:]).sum(1),
            np.abs(inks).sum(1),
            np.abs(self.inks[large] - self.grounds[small]).sum(1),
            np.abs(self.inks[small] - self.grounds[large]).sum(1),
            self.contrasts[small] / self.contrasts[large],
            self.sharpness[small] / self.sharpness[large],
        ]

    def _footing(self, large: Indices, small: Indices) -> list[Column]:
        columns: list[Column] = []
        for on, areas, rims in zip(self.stands_on, self.surfaces.areas, self.surfaces.rims, strict=True):
            shared = np.where((on[large] == 0) | (on[small] == 0), 0.5, on[large] == on[small])
            columns += [shared, areas[on[large]], areas[on[small]], rims[on[large]], rims[on[small]]]
        return columns

    def _ground_between(self, large: Indices, small: Indices) -> list[Column]:
        """Along three paths: a picture or a finger may cross one, but an object's outline crosses all."""
        stops = self.placed.at((-0.4, 0, 0.4), (0, 0, 0))
        starts, ends = stops[large, :, None], stops[small, :, None]
        paths: Places = starts + (ends - starts) * _PATH
        surfaces, bare = self.surfaces, sample(self._bare, paths)
        colours, edges = sample(surfaces.colours, paths).astype(np.int16), sample(self._edges, paths)
        grounds = [self.grounds[side, None, None].astype(np.int16) for side in (large, small)]
        from_large, from_small = (np.abs(colours - ground) @ np.ones(3, np.int16) for ground in grounds)
        foreign = np.minimum(from_large, from_small) * bare
        shade = (np.minimum(*grounds)[..., 0] - colours[..., 0]) * bare
        outside = sample(surfaces.outside, paths) * bare
        like_rim = surfaces.rim_likeness(colours) * (foreign > 24)
        peaks = [each.max(2) for each in (edges, foreign, shade, outside, like_rim)]
        return [
            *(extreme(peak, axis=1) for peak in peaks for extreme in (np.min, np.max)),
            *(each.mean((1, 2)) for each in (edges, foreign > 24, outside, like_rim, bare)),
            *(surfaces.rim_likeness(self.grounds[side]) for side in (large, small)),
        ]

    def _wording(self, large: Indices, small: Indices) -> list[Column]:
        doses = self.doses
        both = (doses[large] > 0) & (doses[small] > 0)
        return [
            self.likeness(large, small),
            both * np.where(doses[large] == doses[small], -1, 1),
            doses[large] > 0,
            doses[small] > 0,
            self.letters[large],
            self.letters[small],
            np.full(len(large), len(doses)),
        ]

    def _rivalry(self, large: Indices, small: Indices) -> list[Column]:
        """A strength belongs to the nearer of two copies of a name, or to the one on its own surface."""
        centres, on = self.placed.centres, self.stands_on[1]
        columns: list[Column] = []
        for one, other in (large, small), (small, large):
            apart = np.abs(centres[one] - centres[other]) + 1e-3
            for sibling in self._siblings(one):
                nearness = np.abs(centres[sibling] - centres[other]) / apart
                loyalty = (on[sibling] == on[other]).astype(int) - (on[one] == on[other])
                columns += [np.where(sibling == one, _FAR, nearness), loyalty]
        return columns

    def _siblings(self, lines: Indices) -> Iterator[Indices]:
        """For each, the nearest line with the same words, then with another strength. Itself, where none."""
        lines, again = np.unique(lines, return_inverse=True)
        centres, doses, words = self.placed.centres, self.doses, [self.words[line] for line in lines]
        twins = (process.cdist(words, self.words, scorer=fuzz.ratio) >= _ALIKE) & (self.letters >= _TELLING)
        twins[np.arange(len(lines)), lines] = False
        rivals = (doses != doses[lines, None]) & (doses > 0) & (doses[lines, None] > 0)
        distances = np.abs(centres - centres[lines, None])
        for each in twins, rivals:
            yield np.where(each.any(1), np.where(each, distances, np.inf).argmin(1), lines)[again]


def _is_strength(text: Text) -> bool:
    return bool(text.figures) and len(text.words) <= 3 and text.measures(Measure.DOSE)


def _numbered(figures: list[tuple[str, ...]]) -> Indices:
    """The same number for the same figures, and 0 for none."""
    numbers: dict[tuple[str, ...], int] = {(): 0}
    return np.array([numbers.setdefault(each, len(numbers)) for each in figures])


def _commonest(labels: Indices) -> Indices:
    """Of each row, but for 0 where there is any other."""
    votes = (labels[:, :, None] == labels[:, None]).sum(2) * (labels > 0)
    return labels[np.arange(len(labels)), votes.argmax(1)]
