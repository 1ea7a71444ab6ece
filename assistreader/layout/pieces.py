"""Print in the label's own frame, where its rows are level."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from assistreader import geometry
from assistreader.reading import Line, Polygon
from assistreader.text.cues import Cue
from assistreader.text.parser import parse
from assistreader.text.tokens import Date, Text

# In line heights.
_COLUMN_GAP = 1.0  # wider than any space between words
_NARROW_GUTTER = 0.55
_WIDEST_SPACE = 0.65  # a typewriter's
_SAME_ROW = 0.45

_WIDER = 1.3  # times: a narrow gutter, against the spaces beside it
_MOST_LINES_FOR_THE_ANGLE = 120


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def shared_width(self, other: "Box") -> float:
        return min(self.right, other.right) - max(self.left, other.left)

    def outline(self, direction: float) -> Polygon:
        """In the picture's pixels."""
        return geometry.as_polygon(geometry.turned_back(geometry.box_polygon(*self), -direction))


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def along(boxes: Sequence[Box]) -> Box:
    """Of boxes side by side: as wide as them all, but only as tall as one."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), sum(tops) / len(tops), max(rights), sum(bottoms) / len(bottoms))


@dataclass(eq=False)
class Piece:
    """A line, or the part of one that lies in one column."""

    place: int  # of its line
    line: Line
    text: Text
    box: Box
    words: tuple[tuple[str, Box], ...]

    @cached_property
    def gaps(self) -> list[float]:
        """After each word but the last, in line heights."""
        pairs = itertools.pairwise(box for _, box in self.words)
        return [(following.left - box.right) / self.box.height for box, following in pairs]

    def parted_at(self, gaps: Sequence[int]) -> list["Piece"]:
        """But never between a number and its unit: glare may have taken the digits between them."""
        units = {
            token.printed.rpartition(" ")[2]
            for token in self.text.figures
            if token.measure and " " in token.printed
        }
        # Nor inside a date: a stamp's spaces are as wide as its characters.
        dates = (token.printed.split() for token in self.text.figures if isinstance(token.meaning, Date))
        bonds = {pair for date in dates for pair in itertools.pairwise(date)}

        def may_part(before: str, after: str) -> bool:
            return after not in units and not any(
                before.endswith(a) and after.startswith(b) for a, b in bonds
            )

        gaps = [at for at in gaps if may_part(self.words[at][0], self.words[at + 1][0])]
        if not gaps:
            return [self]
        ends = [0, *(at + 1 for at in gaps), len(self.words)]
        parts = (self.words[start:end] for start, end in itertools.pairwise(ends))
        return [
            Piece(
                self.place,
                self.line,
                parse(" ".join(text for text, _ in words)),
                around(box for _, box in words),
                words,
            )
            for words in parts
        ]


@dataclass(frozen=True, eq=False)
class Strip:
    """Pieces that follow each other along one printed line."""

    pieces: tuple[Piece, ...]

    @cached_property
    def box(self) -> Box:
        return along([piece.box for piece in self.pieces])

    @cached_property
    def text(self) -> Text:
        first, *others = (piece.text for piece in self.pieces)
        return (
            Text(first.tokens + tuple(token for text in others for token in text.tokens)) if others else first
        )


def row_direction(lines: Sequence[Line], direction: float) -> float:
    """Short lines give only a rough direction, and across a table two degrees is half a row."""
    lines = lines[:_MOST_LINES_FOR_THE_ANGLE]
    middles = np.array([geometry.centre(line.polygon) for line in lines])
    heights = np.array([max(geometry.height(line.polygon), 1) for line in lines])

    def alignment(degrees: float) -> float:
        across = geometry.turned_back(middles, direction + math.radians(degrees))[:, 1]
        apart = (across[:, None] - across) / np.minimum(heights[:, None], heights)
        return float(np.exp(-8 * apart**2).sum() - len(middles)) * (1 - abs(degrees) / 20) - abs(degrees) / 10

    return direction + math.radians(max(np.arange(-4, 4.1, 0.5), key=alignment))


def pieces_of(lines: Mapping[int, Line], direction: float) -> list[Piece]:
    """A localizer may run one line across several cells. It is parted at wide gaps, and over gutters."""
    pieces: list[Piece] = []
    for place, line in lines.items():
        words = tuple((word.text, level_box(word.polygon, direction)) for word in line.words)
        whole = Piece(place, line, line.parsed, level_box(line.polygon, direction), words)
        # Times of day in a row are a chart's headings.
        least = (
            _NARROW_GUTTER if all(Cue.WHEN in token.opens for token in line.parsed.content) else _COLUMN_GAP
        )
        pieces += whole.parted_at([at for at, gap in enumerate(whole.gaps) if gap > least])
    rows = [[pieces[at] for at in row] for row in side_by_side([piece.box for piece in pieces], math.inf)]
    rows.sort(key=lambda row: row[0].box.top)
    return [
        part
        for index, row in enumerate(rows)
        for piece in row
        for part in piece.parted_at(_over_gutters(piece, rows[max(index - 1, 0) : index + 2]))
    ]


def _over_gutters(piece: Piece, rows: Sequence[Sequence[Piece]]) -> list[int]:
    """Its widest gaps, where each lies between two cells of a neighbouring row."""
    if max(piece.gaps, default=0) < _NARROW_GUTTER:
        return []
    for row in rows:
        under = [other.box for other in row if other is not piece and other.box.shared_width(piece.box) > 0]
        if not 1 < len(under) <= len(piece.words) or abs(under[0].top - piece.box.top) > 3 * piece.box.height:
            continue
        # A title has a size of its own, and need not reach over all the columns.
        own = around(other.box for each in rows if piece in each for other in each)
        covers = all(other.box.shared_width(own) > 0 for other in row)
        if max(piece.box.height, under[0].height) > (1.35 if covers else 1.1) * min(
            piece.box.height, under[0].height
        ):
            continue
        widest = sorted(range(len(piece.gaps)), key=lambda at: -piece.gaps[at])
        cuts, spaces = sorted(widest[: len(under) - 1]), widest[len(under) - 1 :]
        least = max(
            _NARROW_GUTTER,
            _WIDER * (piece.gaps[spaces[0]] if spaces else _WIDEST_SPACE * (not piece.text.figures)),
        )
        ends = [0, *(at + 1 for at in cuts), len(piece.words)]
        parts = (around(box for _, box in piece.words[start:end]) for start, end in itertools.pairwise(ends))
        if all(piece.gaps[at] >= least for at in cuts) and all(map(_are_aligned, parts, under)):
            return cuts
    return []


def _are_aligned(first: Box, second: Box) -> bool:
    """To the left, the middle or the right."""
    left, right = first.left - second.left, first.right - second.right
    return min(abs(left), abs(left + right) / 2, abs(right)) < 0.7 * max(first.height, second.height)


def level_box(polygon: Polygon, direction: float) -> Box:
    """Of its own length and height, so that a bend does not make it taller."""
    x, y = geometry.turned_back(geometry.centre(polygon), direction).tolist()
    length, height = geometry.length(polygon) / 2, max(geometry.height(polygon), 1) / 2
    return Box(x - length, y - height, x + length, y + height)


def side_by_side(boxes: Sequence[Box], widest_gap: float, walls: Sequence[Box] = ()) -> list[list[int]]:
    """The boxes' places in rows, each from left to right. No row crosses a wall."""
    if not boxes:
        return []
    left, top, right, bottom = np.array(boxes).T
    height, middle = bottom - top, (top + bottom) / 2
    rows: list[list[int]] = []
    ends = np.zeros(len(boxes), int)
    for place in np.argsort(left, kind="stable").tolist():
        last = ends[: len(rows)]
        lower, taller = np.minimum(height[last], height[place]), np.maximum(height[last], height[place])
        gap, offset = (left[place] - right[last]) / taller, np.abs(middle[last] - middle[place]) / taller
        beside = np.flatnonzero(
            (offset < _SAME_ROW) & (gap > -0.6) & (gap < widest_gap) & (taller < 2.2 * lower)
        )
        row = int(beside[np.argmin(gap[beside] + 10 * offset[beside])]) if len(beside) else len(rows)
        if row < len(rows) and any(
            wall.top < middle[place] < wall.bottom
            and right[ends[row]] < (wall.left + wall.right) / 2 < left[place]
            for wall in walls
        ):
            row = len(rows)
        if row == len(rows):
            rows.append([])
        rows[row].append(place)
        ends[row] = place
    return rows


def strips_of(pieces: Sequence[Piece], widest_gap: float) -> list[Strip]:
    rows = side_by_side([piece.box for piece in pieces], widest_gap)
    return [Strip(tuple(pieces[place] for place in row)) for row in rows]
