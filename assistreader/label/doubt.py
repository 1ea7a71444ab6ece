"""Reasons to doubt a line that need no picture: where it lies, and whether its readings agree."""

import re

import numpy as np

from assistreader import geometry
from assistreader.reading import Edge, Polygon

# A decimal point or a thin space may stand between a number and its lost digit.
CLEAR_END = 0.45  # line heights

# A number with all that changes its meaning: points, fraction strokes, signs and its unit.
NUMBER = re.compile(
    r"(?:(?<![\w.])\.|[<>$£€¥])?[\d½¼¾]+(?: ?[./:-] ?\d+)*(?: ?(?:%|(?:[mkµμu]?g|mcg|[mcd]?l|iu|oz)(?![a-z])))?"
)


def numbers_in(text: str) -> tuple[str, ...]:
    """What two readings of a line must agree on."""
    tidy = text.casefold().replace(",", ".").replace("·", ".")
    return tuple(number.replace(" ", "").replace("µ", "μ") for number in NUMBER.findall(tidy))


def cutting_edge(polygon: Polygon, size: tuple[int, int]) -> Edge | None:
    """The side of the frame that the line crosses, or comes so near that a character may lie beyond it."""
    points = np.array(geometry.grown(polygon, CLEAR_END, -0.08))
    (left, top), (right, bottom) = points.min(0), points.max(0)
    beyond = {Edge.LEFT: -left, Edge.TOP: -top, Edge.RIGHT: right - size[0], Edge.BOTTOM: bottom - size[1]}
    edge = max(beyond, key=beyond.__getitem__)
    return edge if beyond[edge] > 0 else None
