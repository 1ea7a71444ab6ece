"""Characters to lines. Each localizer has its own rule for which neighbours belong together."""

import numpy as np
from numpy.typing import NDArray

from assistreader.localize.classic.components import Boxes
from assistreader.localize.classic.rays import ranks

Pairs = tuple[NDArray[np.intp], NDArray[np.intp]]
BAND = 16  # pixels


def neighbours(boxes: Boxes, reach: NDArray | float) -> Pairs:
    """Every pair of boxes that share a row of pixels, with a gap of at most the left one's `reach`.

    The left box of each pair comes first. Boxes are compared only within bands of rows, so a page of
    small print costs no more for each character than a sign does.
    """
    if not len(boxes):
        return np.empty(0, np.intp), np.empty(0, np.intp)
    first_band, last_band = (boxes[:, 1] // BAND).astype(np.intp), (boxes[:, 3] // BAND).astype(np.intp)
    counts = last_band - first_band + 1
    owners = np.arange(len(boxes)).repeat(counts)
    bands = first_band[owners] + ranks(counts)
    limits = boxes[:, 2] + np.maximum(reach, 0.0)
    offsets = bands * (limits.max() - boxes[:, 0].min() + 1.0)
    keys = offsets + boxes[owners, 0]
    order = np.argsort(keys, kind="stable")
    owners, bands = owners[order], bands[order]
    following = np.searchsorted(keys[order], offsets[order] + limits[owners], "right")
    following -= np.arange(len(owners)) + 1
    entries = np.arange(len(owners)).repeat(following)
    left, right = owners[entries], owners[entries + 1 + ranks(following)]
    first_met = bands[entries] == np.maximum(first_band[left], first_band[right])
    wanted = first_met & (boxes[left, 1] < boxes[right, 3]) & (boxes[right, 1] < boxes[left, 3])
    return left[wanted], right[wanted]


def chains(boxes: Boxes, pairs: Pairs, at_least: int = 1) -> list[NDArray[np.intp]]:
    """The groups that the pairs link, each as rows of `boxes` from left to right."""
    groups = linked(len(boxes), pairs)
    kept = np.flatnonzero(np.bincount(groups)[groups] >= at_least)
    order = kept[np.lexsort((boxes[kept, 0], groups[kept]))]
    return np.split(order, np.flatnonzero(np.diff(groups[order])) + 1) if len(order) else []


def linked(count: int, pairs: Pairs) -> NDArray[np.intp]:
    """For each of `count` items, the lowest item that the pairs connect it to."""
    roots = np.arange(count)
    first, second = pairs
    while (apart := first != second).any():
        first, second = first[apart], second[apart]
        roots[np.maximum(first, second)] = np.minimum(first, second)
        while not np.array_equal(roots, higher := roots[roots]):
            roots = higher
        first, second = roots[first], roots[second]
    return roots


def ratio(first: NDArray, second: NDArray) -> NDArray:
    """The larger over the smaller."""
    return np.maximum(first, second) / np.minimum(first, second)
