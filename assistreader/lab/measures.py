"""How well boxes match the truth: Yi and Tian's area measure and hit counts, and ICDAR's DetEval."""

from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from assistreader.geometry import bounds
from assistreader.lab.truth import Box, Sample
from assistreader.reading import Polygon, Region

Figures = dict[str, float]

# DetEval's limits: how much of a word is covered, and how much of a box is word.
_COVERED, _INSIDE = 0.8, 0.4
_SPLIT_CREDIT = 0.8


def figures(precision: float, recall: float) -> Figures:
    total = precision + recall
    return {"p": precision, "r": recall, "f": 2 * precision * recall / total if total else 0.0}


def word_boxes(regions: Iterable[Region]) -> list[Box]:
    """A box for each word, or for the whole line where its words are not known."""
    boxes = []
    for region in regions:
        for polygon in region.words or (region.polygon,):
            left, top, right, bottom = map(round, bounds(polygon))
            boxes.append((left, top, right, bottom))
    return boxes


def areas(boxes: Sequence[Sequence[float]] | NDArray) -> NDArray[np.float64]:
    return (np.diff(np.reshape(boxes, (-1, 2, 2)), axis=1)[:, 0] + 1.0).prod(axis=1)


def overlaps(
    first: Sequence[Sequence[float]] | NDArray, second: Sequence[Sequence[float]] | NDArray
) -> NDArray[np.float64]:
    """The pixels that each box of `first` (rows) shares with each of `second` (columns)."""
    a, b = np.reshape(first, (-1, 1, 4)), np.reshape(second, (1, -1, 4))
    sides = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2]) + 1.0
    return sides.clip(0).prod(axis=2)


def counts(sample: Sample, outline: Polygon) -> bool:
    """Whether the outline lies outside the regions that the labels mark as unreadable."""
    return _outside_ignored(sample, bounds(outline))


def _outside_ignored(sample: Sample, box: Sequence[float]) -> bool:
    ignored = [word.box for word in sample.words if word.ignored]
    return not (overlaps(ignored, [box]) > _INSIDE * areas([box])).any()


def localization_figures(pairs: Iterable[tuple[Sample, Sequence[Box]]]) -> dict[str, Figures]:
    """`area` is averaged over images. `deteval` and `hits` pool the boxes of all images."""
    by_area, deteval, hits, totals = [], np.zeros(2), np.zeros(2), np.zeros(2)
    for sample, boxes in pairs:
        wanted = [word.box for word in sample.words if not word.ignored]
        found = [box for box in dict.fromkeys(boxes) if _outside_ignored(sample, box)]
        totals += len(found), len(wanted)
        if wanted:
            cells = _Cells(wanted, found)
            by_area.append(cells.area_figures())
            hits += cells.hits()
            deteval += _deteval_credit(wanted, found)
    return {
        "area": {key: fmean([row[key] for row in by_area] or [0]) for key in "prf"},
        "hits": figures(*(hits / totals.clip(1)).tolist())
        | {
            "found_hit": int(hits[0]),
            "found": int(totals[0]),
            "truth_hit": int(hits[1]),
            "truth": int(totals[1]),
        },
        "deteval": figures(*(deteval / totals.clip(1)).tolist()),
    }


class _Cells:
    """The plane cut along every box's sides, so that unions are measured without drawing pixels."""

    def __init__(self, wanted: Sequence[Box], found: Sequence[Box]) -> None:
        boxes = np.array([*wanted, *found]).clip(0) + np.array([0, 0, 1, 1])
        xs, ys = np.unique(boxes[:, ::2]), np.unique(boxes[:, 1::2])
        self.sizes = np.outer(np.diff(ys), np.diff(xs))
        spans = [
            (slice(*np.searchsorted(ys, box[1::2])), slice(*np.searchsorted(xs, box[::2]))) for box in boxes
        ]
        self.wanted, self.found = spans[: len(wanted)], spans[len(wanted) :]
        self.in_wanted, self.in_found = np.zeros((2, *self.sizes.shape), bool)
        for union, members in ((self.in_wanted, self.wanted), (self.in_found, self.found)):
            for span in members:
                union[span] = True

    def area_figures(self) -> Figures:
        shared = self.sizes[self.in_wanted & self.in_found].sum()
        return figures(
            *(float(shared / max(self.sizes[union].sum(), 1)) for union in (self.in_found, self.in_wanted))
        )

    def hits(self) -> tuple[int, int]:
        """Boxes that lie half within the truth, and true boxes of which three quarters were found."""
        return (
            sum(self._share(span, self.in_wanted) >= 0.5 for span in self.found),
            sum(self._share(span, self.in_found) >= 0.75 for span in self.wanted),
        )

    def _share(self, span: tuple[slice, slice], union: NDArray[np.bool_]) -> float:
        return float(np.average(union[span], weights=self.sizes[span]))


def _deteval_credit(wanted: Sequence[Box], found: Sequence[Box]) -> tuple[float, float]:
    """Credit to precision and to recall, from one-to-one matches, then split words, then merged words."""
    shared = overlaps(wanted, found)
    covered, inside = shared / areas(wanted)[:, None], shared / areas(found)
    good = (covered >= _COVERED) & (inside >= _INSIDE)
    pairs = good & (good.sum(axis=0, keepdims=True) == 1) & (good.sum(axis=1, keepdims=True) == 1)
    words, boxes = (set(np.flatnonzero(~pairs.any(axis=axis)).tolist()) for axis in (1, 0))
    precision = recall = float(pairs.sum())
    for word in sorted(words):
        parts = [box for box in sorted(boxes) if inside[word, box] >= _INSIDE]
        if covered[word, parts].sum() >= _COVERED:
            precision += _SPLIT_CREDIT * len(parts)
            recall += _SPLIT_CREDIT
            words.remove(word)
            boxes.difference_update(parts)
    for box in sorted(boxes):
        parts = [word for word in sorted(words) if covered[word, box] >= _COVERED]
        if inside[parts, box].sum() >= _INSIDE:
            precision += 1
            recall += len(parts)
            words.difference_update(parts)
    return precision, recall
