"""Accepted fragments, from all layers and scales, to lines and words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.characters import Characters
from assistreader.localize.boundary.fragments import Fragments
from assistreader.localize.boundary.grouping import same_print
from assistreader.localize.classic.components import Boxes, box_areas, enclosing, shared_areas, sizes
from assistreader.localize.classic.words import line_region
from assistreader.reading import Region

GAP = 1.2  # heights


@dataclass
class Line:
    """Rows of a table of characters, from left to right."""

    rows: NDArray[np.intp]
    score: float


def merge(fragments: Fragments, chances: NDArray, spare: Characters | None = None) -> list[Region]:
    """Lines, from the surest fragment down. A line takes in what continues it, and shuts out what crosses it.

    It is then completed from the `spare` characters that lie along it and are printed like it.
    """
    table = Characters.joined([fragments.characters, spare]) if spare else fragments.characters
    lengths, heights = sizes(fragments.bands)
    lines: list[Line] = []
    for index in np.argsort(-(chances**2) * np.sqrt(lengths * heights) ** 0.5, kind="stable"):
        rows = fragments.starts[index] + np.arange(fragments.counts[index])
        _place(Line(rows, float(chances[index])), lines, table)
    if spare:
        for line in lines:
            _complete(line, lines, table, len(fragments.characters))
        lines, pieces = [], lines
        for line in pieces:
            _place(line, lines, table)
    return [_region(line, table) for line in lines]


def _place(new: Line, lines: list[Line], table: Characters) -> None:
    boxes = table.boxes[new.rows]
    reach = enclosing(boxes) + GAP * sizes(boxes)[1].max() * np.array([-1, 0, 1, 0])
    near = [line for line in lines if shared_areas(table.boxes[line.rows], reach).any()]
    fellows = [line for line in near if _continues(line, new, table)]
    rivals = [
        _cells(table.boxes[line.rows]) for line in near if not any(line is fellow for fellow in fellows)
    ]
    if rivals:
        cells = _cells(boxes)
        if shared_areas(cells[:, None], np.vstack(rivals)).sum() > 0.3 * box_areas(cells).sum():
            return
    if not fellows:
        lines.append(new)
        return
    for other in [*fellows[1:], new]:
        _add(fellows[0], other.rows, table)
    lines[:] = [line for line in lines if not any(line is fellow for fellow in fellows[1:])]


def _cells(boxes: Boxes) -> Boxes:
    """The boxes, each stretched to the next."""
    cells = boxes.copy()
    cells[:-1, 2] = boxes[1:, 0]
    return cells


def _beside(boxes: Boxes, others: Boxes) -> Boxes:
    """For each of `others`, the box around the three of `boxes` that are nearest across."""
    apart = np.abs((others[:, None, 0] + others[:, None, 2]) - (boxes[:, 0] + boxes[:, 2]))
    nearest = boxes[np.argsort(apart, axis=1, kind="stable")[:, :3]]
    return np.hstack([nearest[..., :2].min(axis=1), nearest[..., 2:].max(axis=1)])


def _continues(line: Line, new: Line, table: Characters) -> bool:
    """Whether the two share a band where they meet."""
    if table.light[line.rows[0]] != table.light[new.rows[0]]:
        return False
    old, boxes = table.boxes[line.rows], table.boxes[new.rows]
    meeting = (max(old[0, 0], boxes[0, 0]) + min(old[-1, 2], boxes[-1, 2])) / 2
    first, second = (_beside(side, np.full((1, 4), meeting))[0] for side in (old, boxes))
    return bool(
        min(first[3], second[3]) - max(first[1], second[1]) > 0.6 * max(sizes(first)[1], sizes(second)[1])
    )


def _add(line: Line, rows: NDArray[np.intp], table: Characters) -> None:
    """Adds the characters that the line does not already hold."""
    boxes, old = table.boxes[rows], table.boxes[line.rows]
    across = (
        (np.minimum(boxes[:, None, 2], old[:, 2]) - np.maximum(boxes[:, None, 0], old[:, 0]))
        .clip(0)
        .sum(axis=1)
    )
    rows = np.append(line.rows, rows[across < 0.6 * sizes(boxes)[0]])
    line.rows = rows[np.argsort(table.boxes[rows, 0], kind="stable")]


def _complete(line: Line, lines: list[Line], table: Characters, first_spare: int) -> None:
    """Letters that another layer caught, and short words, join the line one by one."""
    boxes = table.boxes[line.rows]
    tall = float(np.median(sizes(boxes)[1]))
    _, top, _, bottom = enclosing(boxes)
    widths, heights = sizes(table.boxes)
    pool = np.flatnonzero(
        (table.light == table.light[line.rows[0]])
        & (heights > 0.6 * tall)
        & (heights < 1.8 * tall)
        & (widths < 2.5 * heights)
        & (table.supports > 0.55)
        & (table.boxes[:, 1] < bottom)
        & (table.boxes[:, 3] > top)
    )
    pool = pool[pool >= first_spare]
    while len(pool):
        boxes, spare = table.boxes[line.rows], table.boxes[pool]
        gaps = np.maximum(spare[:, None, 0] - boxes[:, 2], boxes[:, 0] - spare[:, None, 2])
        nearest, gap = gaps.argmin(axis=1), gaps.min(axis=1)
        free = gap > -0.3 * np.minimum(widths[pool], tall / 2)
        misfit = np.sort(np.abs(spare[:, 1::2] - _beside(boxes, spare)[:, 1::2]), axis=1)
        step = np.minimum(misfit[:, 0], np.abs(spare[:, 1::2] - boxes[nearest, 1::2]).min(axis=1))
        fits = (
            free
            & (gap < tall)
            & (step < 0.15 * tall + 1)
            & (misfit[:, 1] < 0.6 * tall)
            & same_print(table, pool, line.rows[nearest])
        )
        if not fits.any():
            return
        best = np.flatnonzero(fits)[table.supports[pool[fits]].argmax()]
        _add(line, pool[best : best + 1], table)
        free[best] = False
        pool = pool[free]


def _region(line: Line, table: Characters) -> Region:
    ink, ground = (tuple(np.median(side[line.rows], axis=0).tolist()) for side in (table.inks, table.grounds))
    return line_region(table.boxes[line.rows], line.score, (ink, ground))
