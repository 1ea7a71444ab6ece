"""A table's rows and headings, from print that stands in columns. Rules between the cells are not needed."""

import itertools
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from assistreader.layout import cells
from assistreader.layout.grids import OVERLAPPING, Band, Grid
from assistreader.layout.paragraphs import is_unfinished, reads_as_prose, runs_on
from assistreader.layout.pieces import Box, Piece, Strip, around
from assistreader.text.cues import Cue
from assistreader.text.tokens import Text
from assistreader.text.units import Measure

_CLEARLY_TIGHTER = 0.4  # line heights: a wrapped line's gap, against that between rows
_WIDEST_WRAP = 0.8


@dataclass(frozen=True, eq=False)
class Cell:
    strips: tuple[Strip, ...]  # none where no text was found
    box: Box

    @cached_property
    def text(self) -> Text:
        return Text(tuple(token for strip in self.strips for token in strip.text.tokens))


Row = tuple[Cell, ...]
"""One cell for each column, or a single one that spans them."""


@dataclass(frozen=True, eq=False)
class Table:
    header: Row | None
    rows: tuple[Row, ...]
    has_stub: bool  # whether the first column names the rows
    direction: float

    @cached_property
    def box(self) -> Box:
        return around(cell.box for row in self._all_rows for cell in row)

    @property
    def groups(self) -> Iterator[list[Piece]]:
        for row in self._all_rows:
            yield [piece for cell in row for strip in cell.strips for piece in strip.pieces]

    @property
    def _all_rows(self) -> tuple[Row, ...]:
        return (self.header, *self.rows) if self.header else self.rows

    @cached_property
    def is_muddled(self) -> bool:
        """Whether some dose in it lacks a heading of its own, so that any could be under the wrong one."""
        if not self.header or not any(cells.occasion_of(cell.text) for cell in self.header[self.has_stub :]):
            return False
        pairs = (pair for row in self.rows if len(row) > 1 for pair in zip(self.header, row, strict=True))
        return any(
            len([piece for piece in strip.pieces if piece.text.figures]) > 1
            or (not heading.strips and cell.box.left > self.box.left and cells.is_value(cell.text))
            for heading, cell in pairs
            for strip in cell.strips
        )

    def gaps(self, row: Row) -> list[Cell]:
        """The cells without text that must be heard as such, or a neighbour's value would pass for theirs."""
        if len(row) == 1:
            return []
        values = row[self.has_stub :]
        missing = [cell for cell in values if not cell.strips]
        stub = row[0].text
        if len(missing) == len(values):
            is_a_row = cells.occasion_of(stub) or stub.is_only(Cue.NUTRIENT) or self._is_one_of_a_list(row)
            return missing if is_a_row else []
        if not self.header or stub.opens_with(Cue.FIELD, Cue.BALANCE):
            return []  # a total has no quantity
        return [
            cell for cell, heading in zip(row, self.header, strict=True) if cell in missing and heading.strips
        ]

    def _is_one_of_a_list(self, row: Row) -> bool:
        """Not a heading for the rows below it, nor the first line of each item."""
        valued = [other for other in self.rows if any(cell.strips for cell in other[1:])]
        stands_out = row[0].text.printed.endswith(":") or (
            row[0].text.printed.isupper() and not any(other[0].text.printed.isupper() for other in valued)
        )
        return len(valued) >= 0.7 * len(self.rows) and row is not self.rows[0] and not stands_out


def table_of(grid: Grid, direction: float) -> Table | None:
    """None where the columns are only text side by side."""
    columns = [
        [cell for band in grid.bands if (cell := band.cells.get(index))] for index in range(len(grid.columns))
    ]
    if not _is_table(grid.bands, columns):
        return None
    aligned = grid.under_headings()
    if headed := _header_bands(aligned.bands, len(aligned.columns)):
        grid = aligned
    head, body = grid.bands[:headed], grid.bands[headed:]
    firsts = [band.cells[0].text for band in body if 0 in band.cells]
    is_named = _most([not cells.is_value(text) or bool(cells.occasion_of(text)) for text in firsts])
    heads_all = bool(head) and all(_names_occasion(_text(head, index)) for index in range(len(grid.columns)))
    has_stub = not head or not _text(head, 0).tokens or (is_named and not heads_all)
    rows = tuple(_row(bands, grid) for bands in _logical_rows(body, has_stub))
    return Table(_row(head, grid) if head else None, rows, has_stub, direction)


def _most(truths: Sequence[bool]) -> bool:
    return bool(truths) and 2 * sum(truths) >= len(truths)


def _text(bands: Sequence[Band], column: int) -> Text:
    return Text(
        tuple(token for band in bands if column in band.cells for token in band.cells[column].text.tokens)
    )


def _names_occasion(text: Text) -> bool:
    return cells.is_key(text) and bool(cells.occasion_of(text))


def _is_table(bands: Sequence[Band], columns: Sequence[Sequence[Strip]]) -> bool:
    top = [strip.text for strip in bands[0].cells.values()]
    is_titled = len(top) > 1 and sum(map(cells.is_title, top)) >= min(2, len(top) - 1)
    if is_titled and len(bands) > 1 and not any(text.figures or cells.is_value(text) for text in top):
        return False
    if len(top) > 1 and all(map(_names_occasion, top)):
        return len(bands) > 1 and not any(text.has(Cue.INSTRUCTION, Cue.WARNING) for text in top)
    stubs = [strip.text for strip in columns[0]]
    is_for_whom = any(text.opens_with(Cue.WHO, Cue.WHEN) for text in stubs)
    if not is_for_whom and any(reads_as_prose([strip.text for strip in column]) for column in columns[1:]):
        return False
    firsts, *others = (_starts([strip.text for strip in column]) for column in columns)
    # The top cell may be a heading.
    if any(_most([cells.is_value(text) for text in column[len(column) > 1 :]]) for column in others):
        return True
    if _most([cells.is_key(text) for text in firsts]):
        return True
    return len(columns) > 2 and len(bands) > 1 and _most([text.has(Cue.FIELD) for text in top])


def _starts(texts: Sequence[Text]) -> list[Text]:
    """Less the further lines of wrapped cells."""
    return [text for above, text in zip([Text(), *texts], texts, strict=False) if not _wraps(above, text)]


def _header_bands(bands: Sequence[Band], count: int) -> int:
    """How many of the printed lines at the top are the columns' headings."""
    if len(bands) < 2 or not _heads(bands[0], bands[1:], count):
        return 0
    first, second = bands[:2]
    if len(bands) == 2 or not second.cells or second.gap_under(first) > 0.5:
        return 1
    wrapped = any(
        _wraps(first.cells[index].text, strip.text)
        for index, strip in second.cells.items()
        if index in first.cells
    )
    has_values = any(not cells.can_head_values(strip.text) for strip in second.cells.values())
    return (
        2
        if (wrapped and not has_values) or _ends_headings(first, second) or _is_wordy(second, bands[2:])
        else 1
    )


def _ends_headings(first: Band, second: Band) -> bool:
    """As "100 g" does under "Per"."""
    return any(
        is_unfinished(strip.text) and strip.text.has(Cue.PER) for strip in first.cells.values()
    ) and any(index for index in second.cells)


def _is_wordy(band: Band, below: Sequence[Band]) -> bool:
    """Whether it has only words, over columns of values."""
    over_values = [
        not strip.text.figures and not cells.is_value(strip.text) and _column_of_values(below, index)
        for index, strip in band.cells.items()
        if index
    ]
    return bool(over_values) and all(over_values)


def _column_of_values(bands: Sequence[Band], index: int) -> bool:
    return _most([cells.is_value(band.cells[index].text) for band in bands if index in band.cells])


def _heads(band: Band, below: Sequence[Band], count: int) -> bool:
    """A wrong heading says something false of every cell under it, so doubt counts against it."""
    corner = band.cells[0].text if 0 in band.cells else Text()
    texts = {index: strip.text for index, strip in band.cells.items() if index}
    if not texts or not all(cells.can_head_values(text, alone=not corner.tokens) for text in texts.values()):
        return False
    if all(map(_names_occasion, (corner, *texts.values()))):
        # Unless they are the days and hours of a row: Monday, 9 am, 5 pm.
        return not any(0 in other.cells and _names_occasion(other.cells[0].text) for other in below)
    all_nutrients = all(text.is_only(Cue.NUTRIENT) for text in texts.values())
    is_a_row = (
        _names_occasion(corner)
        or cells.is_value(corner)
        or (corner.is_only(Cue.NUTRIENT) and not all_nutrients)
    )
    is_a_field = corner.printed.endswith(":") and not all(
        text.printed.endswith(":") for text in texts.values()
    )
    has_figures = any(map(cells.is_value, texts.values()))
    if (
        is_a_row
        or is_a_field
        or (has_figures and corner.tokens and (count == 2 or corner.has(Cue.OTHER_DATE)))
    ):
        return False
    # Each stands over values, or is a word that forms and tables use.
    over_values = [_column_of_values(below, index) for index in texts]
    is_known = [text.has(Cue.FIELD) or cells.is_key(text) for text in texts.values()]
    return all(is_known) or (
        any(over_values) and _most([a or b for a, b in zip(over_values, is_known, strict=True)])
    )


def _logical_rows(bands: Sequence[Band], has_stub: bool) -> list[list[Band]]:
    """A cell may wrap over several printed lines."""
    gaps = [lower.gap_under(upper) for upper, lower in itertools.pairwise(bands)]
    between_rows = statistics.median_high(sorted(gaps)[len(gaps) // 2 :]) if gaps else 0
    rows = [[bands[0]]]
    for band, gap in zip(bands[1:], gaps, strict=True):
        if _continues(rows[-1], band, gap, gap < between_rows - _CLEARLY_TIGHTER, has_stub):
            rows[-1].append(band)
        else:
            rows.append([band])
    return rows


def _continues(row: Sequence[Band], band: Band, gap: float, tighter: bool, has_stub: bool) -> bool:
    if not (band.cells and row[-1].cells) or gap > _WIDEST_WRAP:
        return False
    above = {index: text for index in band.cells if (text := _text(row, index)).tokens}
    wraps = {index: _wraps(text, band.cells[index].text) for index, text in above.items()}
    if any(
        _clash(text, band.cells[index].text) and not wraps[index]
        for index, text in above.items()
        if index >= has_stub
    ):
        return False
    if gap < OVERLAPPING or not has_stub:
        return gap < OVERLAPPING or tighter or (bool(wraps) and all(wraps.values()))
    if 0 not in above:
        return 0 not in band.cells or tighter
    stub = band.cells[0].text
    if _adds_an_age(above[0], stub):
        return True
    if cells.is_key(stub) and cells.is_key(above[0]) and not wraps[0]:
        return False
    return tighter or all(wraps.values())


def _wraps(upper: Text, lower: Text) -> bool:
    return runs_on(upper, lower) and not upper.printed.endswith(":")


def _clash(upper: Text, lower: Text) -> bool:
    """Two values are two rows, but for energy, which is printed in two units."""
    both_energy = upper.measures(Measure.ENERGY) and lower.measures(Measure.ENERGY)
    return bool(upper.figures) and bool(lower.figures) and cells.is_value(lower) and not both_energy


def _adds_an_age(upper: Text, lower: Text) -> bool:
    """As "6-12 years" does under "Children"."""
    return (
        upper.has(Cue.WHO)
        and not upper.figures
        and bool(lower.figures)
        and not lower.is_only(Cue.WHEN)
        and (lower.content[0].is_figure or lower.opens_with(Cue.COMPARISON))
    )


def _row(bands: Sequence[Band], grid: Grid) -> Row:
    box = around(band.box for band in bands)
    if not bands[0].cells:
        return (Cell(bands[0].strips, box),)
    return tuple(
        Cell(
            tuple(band.cells[index] for band in bands if index in band.cells),
            Box(left, box.top, right, box.bottom),
        )
        for index, (left, right) in enumerate(grid.columns)
    )
