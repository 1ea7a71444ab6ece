"""A table's row as one statement, in which each value has the headings that say what it is."""

import math
from collections.abc import Iterator, Sequence

from assistreader import geometry
from assistreader.label.sentences import Context
from assistreader.layout.tables import Cell, Row, Table
from assistreader.reading import Polygon
from assistreader.text.cues import NO_CUES, Cue, Cues
from assistreader.text.spelling import WRAP
from assistreader.text.tokens import Amount, Gap, Mark, Money, Text, Token

_PAUSE, _STOP, _COLON = (Token("", mark, spaced=False) for mark in (Mark.PAUSE, Mark.STOP, Mark.COLON))
# What a heading can tell of the meaning of its cells.
_LEADING = frozenset(
    {
        *(Cue.EXPIRY, Cue.MADE, Cue.OTHER_DATE, Cue.BIRTH, Cue.IDENTIFIER, Cue.CLOCK, Cue.NET, Cue.NUTRIENT),
        *(Cue.WHO, Cue.WHEN, Cue.DIRECTIONS_TITLE, Cue.BALANCE),
    }
)


def rows_of(table: Table, context: Context, blanks: Sequence[Polygon]) -> Iterator[Text]:
    """Headings that are not said with their cells come first, as a row of their own."""
    header = [_parsed(cell, context) for cell in table.header or ()]
    with_cells = [_goes_with_cells(table, column) for column in range(len(header))]
    if once := [
        text for text, repeated in zip(header, with_cells, strict=True) if text.tokens and not repeated
    ]:
        yield Text(tuple(token for text in once for token in (_PAUSE, *text.tokens))[1:])
    headings = [text if repeated else Text() for text, repeated in zip(header, with_cells, strict=True)]
    # After "per 100 g" the ear needs more than a comma to tell a heading from the value before it.
    between = _STOP if any(text.figures for text in headings) else _PAUSE
    for row in table.rows:
        tokens: list[Token] = []
        for column, value in _values(table, row, header, context, blanks):
            heading = headings[column].tokens if len(row) == len(headings) else ()
            if tokens and (heading or column > 1 or not table.has_stub or not value[0].is_figure):
                tokens.append(between if column > table.has_stub else _PAUSE)
            tokens += (*heading, _COLON, *value) if heading and between is _STOP else (*heading, *value)
        yield Text(tuple(tokens))


def _parsed(cell: Cell, context: Context, lead: Cues = NO_CUES) -> Text:
    return context.parse(cell.strips, [WRAP] * (len(cell.strips) - 1), lead) if cell.strips else Text()


def _lead(text: Text) -> Cues:
    """A cue counts only where it ends the heading: "Account balance" announces no account number."""
    last = next((token.cues for token in reversed(text.content) if Cue.FILLER not in token.cues), NO_CUES)
    return _LEADING & (text.cues - {Cue.IDENTIFIER} | last)


def _values(
    table: Table, row: Row, header: Sequence[Text], context: Context, blanks: Sequence[Polygon]
) -> Iterator[tuple[int, tuple[Token, ...]]]:
    gaps = table.gaps(row)
    for column, cell in enumerate(row):
        lead = _lead(header[column]) if len(row) == len(header) else NO_CUES
        if column:
            lead |= _lead(row[0].text if table.has_stub and table.header else row[column - 1].text)
        tokens = _parsed(cell, context, lead).tokens
        if len(tokens) > 1 and column < len(row) - 1 and tokens[-1].meaning is Mark.STOP:
            tokens = tokens[:-1]  # it would part a heading from its value
        if tokens:
            yield column, (tokens[0]._replace(spaced=True), *tokens[1:])
        elif cell in gaps:
            centre = geometry.centre(cell.box.outline(table.direction))
            is_blank = any(
                math.dist(centre, geometry.centre(blank)) < cell.box.height / 2 for blank in blanks
            )
            yield column, (Token("", Gap.EMPTY if is_blank else Gap.UNREAD),)


def _goes_with_cells(table: Table, column: int) -> bool:
    """With one column of values its heading is heard once, unless it holds their unit."""
    assert table.header
    is_stub = table.has_stub and column == 0
    if not is_stub and len(table.header) - table.has_stub > 1:
        return True
    heading = table.header[column].text
    has_unit = heading.has(Cue.UNIT) or any(
        isinstance(token.meaning, Amount | Money) for token in heading.tokens
    )
    texts = [row[column].text for row in table.rows if len(row) > 1 and row[column].strips]
    return has_unit and any(text.figures and not (text.words or text.holds(Amount, Money)) for text in texts)
