"""Lines and readings laid out for tests, with no picture behind them."""

from assistreader.geometry import box_polygon
from assistreader.label.facts import find_facts
from assistreader.reading import Line, Reading, Summary


def line(text, row=0, column=0, **fields):
    """A line in a grid of rows, and of columns one letter wide. By default each row is a block."""
    left, top = 100 + column * 20, 100 + row * 45
    polygon = box_polygon(left, top, left + 20 * max(len(text), 1), top + 36)
    return Line(text, polygon, **{"block": round(row * 10)} | fields)


def lines(*texts, **fields):
    return [line(text, row, **fields) if isinstance(text, str) else text for row, text in enumerate(texts)]


def reading(*texts, name=(), barcodes=(), **fields):
    printed = tuple(lines(*texts, **fields))
    phrases = (name,) if isinstance(name, str) else name
    return Reading((1280, 960), Summary(phrases), printed, find_facts(printed, barcodes), tuple(barcodes))
