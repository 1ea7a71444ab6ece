"""Lines and readings laid out for tests, with no picture behind them."""

from assistreader.geometry import box_polygon
from assistreader.label.meaning import understood
from assistreader.layout.order import lay_out
from assistreader.reading import Line, Reading, Summary
from assistreader.speech.wording import Wording
from assistreader.text.conventions import conventions_of
from assistreader.text.parser import parse


def line(text, row=0, column=0, tight=False, **fields):
    """A line in a grid of rows, and of columns one letter wide. Only `tight` rows make one paragraph."""
    left, top = 100 + column * 20, 100 + row * (45 if tight else 63)
    return Line(text, box_polygon(left, top, left + 20 * max(len(text), 1), top + 36), **fields)


def lines(*texts, **fields):
    return [line(text, row, **fields) if isinstance(text, str) else text for row, text in enumerate(texts)]


def table(*rows, tight=False, first_row=0, **fields):
    """Lines from rows such as "Morning | 2 tablets"."""
    cells = [[cell.strip() for cell in row.split("|")] for row in rows]
    widths = [max((len(row[at]) for row in cells if len(row) > max(at, 1)), default=0) + 4 for at in range(9)]
    return [
        line(text, first_row + row, sum(widths[:column]), tight, **fields)
        for row, texts in enumerate(cells)
        for column, text in enumerate(texts)
        if text
    ]


def understand(printed, name=(), barcodes=(), size=(1280, 960), seen_empty=True, up=0, **fields):
    layout = lay_out(printed, up)
    summary = Summary((name,) if isinstance(name, str) else name)
    blanks = tuple(layout.gaps) if seen_empty else ()
    return understood(Reading(size, summary, barcodes=tuple(barcodes), blanks=blanks, **fields), layout)


def reading(*texts, name=(), barcodes=(), **fields):
    return understand(lines(*texts, **fields), name, barcodes)


def say(printed, rest_of_label="", spelling=False):
    """One line's words."""
    conventions = conventions_of([parse(printed), parse(rest_of_label)])
    return Wording(spelling=spelling).say(parse(printed, conventions).tokens)
