"""Reasons to doubt a line that need no picture: where it lies, and whether its readings agree."""

import re

import numpy as np

from assistreader import geometry
from assistreader.label.amounts import AMOUNT
from assistreader.reading import Edge, Polygon

# A decimal point or a thin space may stand between a number and its lost digit.
CLEAR_END = 0.4  # line heights

# A number with all that changes its meaning: points, fraction strokes, signs and its unit.
NUMBER = re.compile(
    r"(?:(?<![\w.])[.<>]|[$£€¥])?[\d½¼¾]+(?: ?[./:-] ?\d+)*"
    r"(?: ?(?:%|(?:[mkµμu]?g|mcg|[mcd]?l|iu|oz)(?![a-z])))?"
)
# A digit, or after it what may be the start of a unit: "5 m" could be 5 mg or 5 ml.
OPEN_END = re.compile(r"[\d½¼¾]\s?(?:[cdgiklmuµμ][a-z]{0,2})?\W*$", re.IGNORECASE)
FULL_DATE = r"(?:20\d\d[./-] ?\d\d[./-] ?\d\d|\d\d[./-] ?\d\d[./-] ?20\d\d)"


def numbers_in(text: str) -> tuple[str, ...]:
    """What two readings of a line must agree on."""
    tidy = text.casefold().replace(",", ".").replace("·", ".")
    return tuple(number.replace(" ", "").replace("µ", "μ") for number in NUMBER.findall(tidy))


def open_ends(text: str) -> tuple[bool, bool]:
    """Whether one more character at the start, or the end, could change a number. A full date is closed."""
    # A half-hidden first digit of an amount may be read as a letter.
    starts = re.match(r"\W*\w?\d|\W*[½¼¾]" if has_amount(text) else r"\W*[\d½¼¾]", text) and not re.match(
        FULL_DATE, text
    )
    ends = OPEN_END.search(text) and not re.search(f"{FULL_DATE}$", text)
    return bool(starts), bool(ends)


def has_amount(text: str) -> bool:
    """Also where the unit is misspelt, as blur leaves it."""
    return bool(AMOUNT.search(text) or re.search(r"\d ?m[a-z]{0,2}\b", text))


def cutting_edge(text: str, polygon: Polygon, size: tuple[int, int]) -> Edge | None:
    """The side of the frame that the line crosses, or comes so near that a character may lie beyond."""
    before, after = (CLEAR_END if is_open else 0.08 for is_open in open_ends(text))
    points = np.array(geometry.grown(polygon, (before, after), 0.01))
    (left, top), (right, bottom) = points.min(0), points.max(0)
    beyond = {Edge.LEFT: -left, Edge.TOP: -top, Edge.RIGHT: right - size[0], Edge.BOTTOM: bottom - size[1]}
    edge = max(beyond, key=beyond.__getitem__)
    return edge if beyond[edge] > 0 else None
