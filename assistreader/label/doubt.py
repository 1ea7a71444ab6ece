"""Reasons to doubt a line that need no picture: where it lies, and whether its readings agree."""

import re

import numpy as np

from assistreader import geometry
from assistreader.reading import Edge, Polygon

# A decimal point or a thin space may stand between a number and its lost digit.
CLEAR_END = 0.3  # line heights

# A number with all that changes its meaning: points, fraction strokes, signs and its unit.
NUMBER = re.compile(
    r"(?:(?<![\w.])\.|[<>$£€¥])?[\d½¼¾]+(?: ?[./:-] ?\d+)*(?: ?(?:%|(?:[mkµμu]?g|mcg|[mcd]?l|iu|oz)(?![a-z])))?"
)


def numbers_in(text: str) -> tuple[str, ...]:
    """What two readings of a line must agree on."""
    tidy = text.casefold().replace(",", ".").replace("·", ".")
    return tuple(number.replace(" ", "").replace("µ", "μ") for number in NUMBER.findall(tidy))


def numbered_ends(text: str) -> tuple[bool, bool]:
    """Whether the line starts with a number, and whether it ends with one or its unit."""
    return bool(re.match(r"\W*[\d½¼¾]", text)), bool(re.search(r"[\d½¼¾]\s?[^\W\d]{0,2}\W*$", text))


def cutting_edge(text: str, polygon: Polygon, size: tuple[int, int]) -> Edge | None:
    """The side of the frame that the line crosses, or comes so near that a character may lie beyond it."""
    before, after = (CLEAR_END if numbered else 0.03 for numbered in numbered_ends(text))
    points = np.array(geometry.grown(polygon, (before, after), -0.12))
    (left, top), (right, bottom) = points.min(0), points.max(0)
    beyond = {Edge.LEFT: -left, Edge.TOP: -top, Edge.RIGHT: right - size[0], Edge.BOTTOM: bottom - size[1]}
    edge = max(beyond, key=beyond.__getitem__)
    return edge if beyond[edge] > 0 else None
