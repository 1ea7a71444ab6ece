"""Accepted fragments, from all layers and scales, to lines and words."""

import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.characters import Characters
from assistreader.localize.boundary.fragments import Fragments
from assistreader.localize.boundary.grouping import same_print
from assistreader.localize.classic.components import Boxes, box_areas, enclosing, shared_areas, sizes
from assistreader.localize.classic.words import line_region
from assistreader.reading import Region

Rows = NDArray[np.intp]

GAP = 1.2  # heights between two fragments of one line
LETTER_GAP = 0.7  # heights between a line and a spare character that joins it


def merge(fragments: Fragments, chances: NDArray, spare: Characters | None = None) -> list[Region]:
    """Lines, from the surest fragment down. A line takes in what continues it, and shuts out what crosses it.

    It is then completed from the `spare` characters that lie along it and are printed like it.
    """
    table = Characters.joined([fragments.characters, spare]) if spare else fragments.characters
    order = np.argsort(-(chances**3) * sizes(fragments.boxes)[0] ** 0.4, kind="stable")
    lines = _united(
        [
            _Line(table, fragments.starts[row] + np.arange(fragments.counts[row]), float(chances[row]))
            for row in order
        ]
    )
    if spare:
        for line in lines:
            line.complete(np.arange(len(fragments.characters), len(table)))
        lines = _united(lines)
    return [line.region() for line in lines]


def _united(pieces: list["_Line"]) -> list["_Line"]:
    lines: list[_Line] = []
    for piece in pieces:
        reach = piece.box + GAP * sizes(piece.boxes)[1].max() * np.array([-1, 0, 1, 0])
        touching = shared_areas(np.reshape([line.box for line in lines], (-1, 4)), reach)
        near = [lines[index] for index in np.flatnonzero(touching)]
        fellows = [line for line in near if line.runs_into(piece)]
        if sum(piece.share_under(line) for line in near if line not in fellows) > 0.3:
            continue
        if not fellows:
            lines.append(piece)
            continue
        for other in [*fellows[1:], piece]:
            fellows[0].add(other.rows)
        lines = [line for line in lines if line not in fellows[1:]]
    return lines


class _Line:
    """Rows of a table of characters, from left to right."""

    def __init__(self, table: Characters, rows: Rows, score: float) -> None:
        self._table, self._score = table, score
        self._hold(rows)

    def _hold(self, rows: Rows) -> None:
        self.rows = rows[np.argsort(self._table.boxes[rows, 0], kind="stable")]
        self.boxes = self._table.boxes[self.rows]
        self.box = enclosing(self.boxes)
        self.light = self._table.light[rows[0]]

    def add(self, rows: Rows) -> None:
        """Adds the characters whose places the line does not already fill."""
        boxes = self._table.boxes[rows]
        across = np.minimum(boxes[:, None, 2], self.boxes[:, 2]) - np.maximum(
            boxes[:, None, 0], self.boxes[:, 0]
        )
        self._hold(np.append(self.rows, rows[across.clip(0).sum(axis=1) < 0.6 * sizes(boxes)[0]]))

    def band_at(self, xs: NDArray) -> Boxes:
        """For each x, the box around the three nearest characters."""
        apart = np.abs(xs[:, None] - self.boxes[:, ::2].mean(axis=1))
        nearest = self.boxes[np.argsort(apart, axis=1, kind="stable")[:, :3]]
        return np.hstack([nearest[..., :2].min(axis=1), nearest[..., 2:].max(axis=1)])

    def runs_into(self, other: "_Line") -> bool:
        """Whether the two are printed alike, and share a band where they meet."""
        if self.light != other.light:
            return False
        meeting = np.array([max(self.box[0], other.box[0]) + min(self.box[2], other.box[2])]) / 2
        bands = np.vstack([self.band_at(meeting), other.band_at(meeting)])
        level = bands[:, 3].min() - bands[:, 1].max() > 0.6 * sizes(bands)[1].max()
        return bool(level and same_print(self._table, self.rows[:, None], other.rows).mean() >= 0.15)

    def share_under(self, other: "_Line") -> float:
        cells = self._cells()
        return float(shared_areas(cells[:, None], other._cells()).sum() / box_areas(cells).sum())

    def _cells(self) -> Boxes:
        """The characters' boxes, each stretched to the next."""
        cells = self.boxes.copy()
        cells[:-1, 2] = cells[1:, 0]
        return cells

    def complete(self, spare: Rows) -> None:
        """Letters that only another layer caught, and short words, join the line one by one."""
        table, tall = self._table, float(np.median(sizes(self.boxes)[1]))
        widths, heights = sizes(table.boxes)
        likely = (
            (table.light == self.light)
            & (heights > 0.6 * tall)
            & (heights < 1.6 * tall)
            & (widths < 2.5 * heights)
            & (table.supports > 0.55)
            & (table.boxes[:, 1] < self.box[3])
            & (table.boxes[:, 3] > self.box[1])
        )
        spare = spare[likely[spare]]
        while len(spare):
            boxes = table.boxes[spare]
            gaps = np.maximum(boxes[:, None, 0] - self.boxes[:, 2], self.boxes[:, 0] - boxes[:, None, 2])
            gap, nearest = gaps.min(axis=1), self.rows[gaps.argmin(axis=1)]
            free = gap > -0.3 * np.minimum(widths[spare], tall / 2)
            off_band = np.abs(boxes - self.band_at(boxes[:, ::2].mean(axis=1)))[:, 1::2]
            off_nearest = np.abs(boxes - table.boxes[nearest])[:, 1::2]
            level = (np.minimum(off_band, off_nearest).min(axis=1) < 0.15 * tall + 1) & (
                off_band.max(axis=1) < 0.6 * tall
            )
            fitting = spare[free & level & (gap < LETTER_GAP * tall) & same_print(table, spare, nearest)]
            if not len(fitting):
                return
            best = fitting[table.supports[fitting].argmax()]
            self.add(np.array([best]))
            spare = spare[free & (spare != best)]

    def region(self) -> Region:
        ink, ground = (
            tuple(np.median(side[self.rows], axis=0).tolist())
            for side in (self._table.inks, self._table.grounds)
        )
        return line_region(self.boxes, self._score, (ink, ground))
