"""Layout analysis: characters to string fragments (section IV A)."""

import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.characters import Characters
from assistreader.localize.classic.components import Boxes, sizes
from assistreader.localize.classic.lines import Pairs, chains, neighbours, ratio

Fragment = NDArray[np.intp]
"""Rows of `Characters`, from left to right."""

SMALL = 12  # pixels of height


def siblings(characters: Characters, alike: bool = True) -> Pairs:
    """Adjacent character grouping's pairs: of a like height, near each other and level.

    With `alike`, stroke width and colour must agree in place of area, which parts an "i" from an "m".
    """
    boxes = characters.boxes
    widths, heights = sizes(boxes)
    left, right = neighbours(boxes, 2 * heights)
    taller, wider = np.maximum(heights[left], heights[right]), np.maximum(widths[left], widths[right])
    gaps = boxes[right, 0] - boxes[left, 2]
    good = (
        (ratio(heights[left], heights[right]) <= 2)
        & (gaps <= 3 * wider)
        & (np.abs(characters.centroids[left, 1] - characters.centroids[right, 1]) <= taller / 2)
    )
    if not alike:
        areas = characters.fills * widths * heights
        good &= ratio(areas[left], areas[right]) <= 2
        return left[good], right[good]
    misfit = np.abs(boxes[left, 1::2] - boxes[right, 1::2]).min(axis=1)
    good &= (gaps <= 1.2 * taller) & (gaps > -0.6 * np.minimum(widths[left], widths[right]))
    good &= misfit <= 0.15 * taller + 0.15 * gaps.clip(0) + 1
    left, right = left[good], right[good]
    good = same_print(characters, left, right)
    return left[good], right[good]


def same_print(
    characters: Characters, first: NDArray[np.intp], second: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """Whether the two have much the same stroke width and colour pair."""
    inks, grounds, strokes = characters.inks, characters.grounds, characters.strokes
    contrast = sum(np.linalg.norm(inks[rows] - grounds[rows], axis=-1) for rows in (first, second)) / 2
    drift = sum(np.linalg.norm(colours[first] - colours[second], axis=-1) for colours in (inks, grounds))
    return (ratio(strokes[first], strokes[second]) <= 2) & (drift <= contrast)


def is_couple(characters: Characters, left: NDArray[np.intp], right: NDArray[np.intp]) -> NDArray[np.bool_]:
    """The paper's stricter rule for a fragment of only two components."""
    boxes, (x, y) = characters.boxes, characters.centroids.T
    widths, heights = sizes(boxes)

    def in_middle_third(one: NDArray[np.intp], other: NDArray[np.intp]) -> NDArray[np.bool_]:
        return np.abs(y[one] - (boxes[other, 1] + boxes[other, 3]) / 2) <= heights[other] / 6

    return (
        (in_middle_third(left, right) | in_middle_third(right, left))
        & (ratio(heights[left], heights[right]) < 1.2)
        & (ratio(widths[left], widths[right]) < 2)
        & (boxes[right, 0] - boxes[left, 2] <= 2 * np.maximum(widths[left], widths[right]))
        & (x[right] - x[left] >= 12)
    )


def is_small_text(boxes: Boxes) -> NDArray[np.bool_]:
    """A word of print so small that its letters have run together."""
    widths, heights = sizes(boxes)
    return (heights < SMALL) & (widths > 4 * heights)


def string_fragments(
    characters: Characters, small_text: bool = False, alike: bool = True, joined: bool = True
) -> list[Fragment]:
    """Chains of three or more siblings, couples, and with `small_text` long low components.

    With `joined`, one or two components also count where they are as wide as a word whose letters touch.
    """
    widths, heights = sizes(characters.boxes)
    groups = chains(characters.boxes, siblings(characters, alike), at_least=2)
    twos = np.array([group for group in groups if len(group) == 2], np.intp).reshape(-1, 2)
    couples = is_couple(characters, *twos.T)
    singles = is_small_text(characters.boxes) & small_text
    if joined:
        couples |= (heights[twos].min(axis=1) >= 8) & (
            widths[twos].sum(axis=1) > 1.1 * heights[twos].max(axis=1)
        )
        singles |= (
            (heights >= 8)
            & (widths > 1.6 * heights)
            & (characters.strokes < 0.45 * heights)
            & (characters.fills > 0.25)
            & (characters.supports > 0.6)
        )
    fragments = [group for group in groups if len(group) > 2] + list(twos[couples])
    if fragments:
        singles[np.concatenate(fragments)] = False
    return fragments + list(np.flatnonzero(singles)[:, None])
