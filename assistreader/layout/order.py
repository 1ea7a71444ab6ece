"""The blocks of a label in reading order: columns one after another, and tables row by row."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.layout.cells import is_value
from assistreader.layout.direction import agrees
from assistreader.layout.grids import grids_of
from assistreader.layout.paragraphs import Paragraph, paragraphs_of, reads_as_prose
from assistreader.layout.pieces import (
    Piece,
    Strip,
    level_box,
    pieces_of,
    row_direction,
    side_by_side,
    strips_of,
)
from assistreader.layout.tables import Table, table_of
from assistreader.reading import Line, Polygon
from assistreader.text.cues import Cue
from assistreader.text.units import Measure

Block = Paragraph | Table
Boxes = NDArray[np.float64]  # left, top, right, bottom

# In line heights. Cells may stand closer than the pieces of a line do.
_WITHIN_A_CELL = 0.5
_WITHIN_A_LINE = 0.8


@dataclass(frozen=True)
class Layout:
    lines: tuple[Line, ...]  # in reading order, with their blocks numbered
    blocks: tuple[Block, ...]

    @property
    def gaps(self) -> list[Polygon]:
        """The held object's cells in which no text was found, which will be heard as empty or as not read."""
        tables = (block for block in self.blocks if isinstance(block, Table) and _is_held(block))
        return [
            cell.box.outline(table.direction)
            for table in tables
            for row in table.rows
            for cell in table.gaps(row)
        ]


def lay_out(lines: Sequence[Line], up: float | None) -> Layout:
    """One object after another, the held one first. No block has lines of two."""
    blocks = [
        block
        for carrier in sorted({line.carrier for line in lines})
        for block in _by_direction({at: line for at, line in enumerate(lines) if line.carrier == carrier}, up)
    ]
    ordered: dict[int, tuple[int, Line]] = {}
    for number, group in enumerate(group for block in blocks for group in block.groups):
        for piece in group:
            piece.place, _ = ordered.setdefault(
                piece.place, (len(ordered), replace(piece.line, block=number))
            )
    return Layout(tuple(line for _, line in ordered.values()), tuple(blocks))


def in_rows(lines: Sequence[Line], direction: float) -> list[int]:
    """The places of a few neighbouring lines, as of one name, from the top and from the left."""
    boxes = [level_box(line.polygon, direction) for line in lines]
    rows = side_by_side(boxes, math.inf)
    return [
        place
        for row in sorted(rows, key=lambda row: boxes[row[0]].top + boxes[row[0]].bottom)
        for place in row
    ]


def _is_held(block: Block) -> bool:
    return not any(piece.line.carrier for group in block.groups for piece in group)


def _by_direction(rest: dict[int, Line], up: float | None) -> Iterator[Block]:
    """Print that runs another way than `up` comes after the rest."""
    direction = up or 0.0
    while rest:
        along = {
            place: line for place, line in rest.items() if agrees(geometry.direction(line.polygon), direction)
        }
        rest = {place: line for place, line in rest.items() if place not in along}
        if along:
            yield from _blocks(along, row_direction(list(along.values()), direction))
        if rest:
            direction = geometry.direction(max((line.polygon for line in rest.values()), key=geometry.area))


def _blocks(lines: dict[int, Line], direction: float) -> list[Block]:
    pieces = pieces_of(lines, direction)
    tables = list(_tables(pieces, direction))
    taken = {piece for table in tables for group in table.groups for piece in group}
    others = strips_of([piece for piece in pieces if piece not in taken], _WITHIN_A_LINE)
    blocks: list[Block] = [*tables, *paragraphs_of(others)]
    slack = float(np.median([piece.box.height for piece in pieces])) / 4
    return [blocks[place] for place in _cut(np.array([block.box for block in blocks]), slack)]


def _tables(pieces: Sequence[Piece], direction: float) -> Iterator[Table]:
    paragraphs = paragraphs_of(
        [cell for strip in strips_of(pieces, _WITHIN_A_CELL) for cell in _cells(strip)]
    )
    # Whom a dose is for may stand in a column beside a paragraph of directions.
    stubs = [each.box for each in paragraphs if each.strips[0].text.opens_with(Cue.WHO, Cue.WHEN)]

    def is_beside_a_stub(paragraph: Paragraph) -> bool:
        box = paragraph.box
        return box in stubs or any(
            stub.right < box.left and stub.top < box.bottom and box.top < stub.bottom for stub in stubs
        )

    prose = [
        Paragraph(each.strips[start:])
        for each in paragraphs
        if (start := _prose_from(each)) is not None and not is_beside_a_stub(each)
    ]
    taken = {strip for each in prose for strip in each.strips}
    strips = [strip for each in paragraphs for strip in each.strips if strip not in taken]
    for grid in grids_of(strips, [each.box for each in prose]):
        if table := table_of(grid, direction):
            yield table


def _prose_from(paragraph: Paragraph) -> int | None:
    """The line from which it is running text, as a list of ingredients always is."""
    texts = [strip.text for strip in paragraph.strips]
    titles = (at for at, text in enumerate(texts) if text.opens_with(Cue.INGREDIENTS) and ":" in text.printed)
    return 0 if reads_as_prose(texts) else next(titles, None)


def _cells(strip: Strip) -> Iterator[Strip]:
    """Two values that were found apart stay apart, however close they stand."""
    start = 0
    for end, (piece, following) in enumerate(itertools.pairwise(strip.pieces), 1):
        if all(is_value(each.text) and each.text.measures(*Measure) for each in (piece, following)):
            yield Strip(strip.pieces[start:end])
            start = end
    yield Strip(strip.pieces[start:])


def _cut(boxes: Boxes, slack: float) -> list[int]:
    """Splits the page again and again at its widest clear gap, across or down."""
    ordered: list[int] = []
    pending = [np.arange(len(boxes))]
    while pending:
        part = pending.pop()
        cuts = []
        for axis in (1, 0) if len(part) > 1 else ():
            by_start = part[np.argsort(boxes[part, axis], kind="stable")]
            gaps = boxes[by_start[1:], axis] - np.maximum.accumulate(boxes[by_start[:-1], axis + 2])
            widest = int(gaps.argmax())
            first, second = by_start[: widest + 1], by_start[widest + 1 :]
            if gaps[widest] > -2 * slack * axis and (axis or _are_level(boxes[first], boxes[second])):
                cuts.append((gaps[widest], first, second))
        if cuts:
            _, first, second = max(cuts, key=lambda cut: cut[0])
            pending += [second, first]
        else:
            ordered += part[np.argsort(boxes[part, 1], kind="stable")].tolist()
    return ordered


def _are_level(first: Boxes, second: Boxes) -> bool:
    return bool(max(first[:, 1].min(), second[:, 1].min()) < min(first[:, 3].max(), second[:, 3].max()))
