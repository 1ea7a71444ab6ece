"""The frozen types that flow through the pipeline."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from assistreader.text.parser import parse
from assistreader.text.tokens import Text, Token

Image = NDArray[np.uint8]
"""Height by width by 3, in OpenCV's blue, green, red order."""

Point = tuple[float, float]
Polygon = tuple[Point, ...]
"""Pixels of the image: the text's top edge from its start, then its bottom edge back again.

Straight text has four points; curved text has more, as many along the bottom as along the top.
"""

Colour = tuple[float, float, float]
FactKind = Literal["expiry", "made", "date", "strength", "quantity", "allergens", "warning", "directions"]


class Edge(StrEnum):
    """A side of the frame."""

    LEFT = "left"
    RIGHT = "right"
    TOP = "top"
    BOTTOM = "bottom"


class Doubt(StrEnum):
    """Why a line is not sure."""

    CUT_OFF = "cut-off"  # it touches the frame's edge
    HIDDEN = "hidden"  # it runs into a finger, glare or the side of a bottle
    TURNED = "turned"  # it may have been read upside down
    UNCLEAR = "unclear"  # faint or blurred, or a second reading disagreed


class Cause(StrEnum):
    """What the picture shows of the reason for a doubt."""

    COVER = "cover"  # a finger, or anything else in the way
    GLARE = "glare"
    FOLD = "fold"
    CURVE = "curve"  # the side of a bottle
    BLUR = "blur"
    FAINT = "faint"
    STRUCK = "struck"  # crossed out
    MIRRORED = "mirrored"
    SCRIPT = "script"  # letters that the recogniser lacks, so that the text is not what is printed
    CONFLICT = "conflict"  # with another strength: the cause of a statement's doubt, never of a line's


class Advice(StrEnum):
    """What would give a better picture. Directions say where to move the object, as the frame shows it."""

    DARK = "dark"
    GLARE = "glare"
    BLUR = "blur"
    CLOSER = "closer"
    FARTHER = "farther"
    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"
    NO_TEXT = "no-text"


AWAY_FROM = {Edge.LEFT: Advice.RIGHT, Edge.RIGHT: Advice.LEFT, Edge.TOP: Advice.DOWN, Edge.BOTTOM: Advice.UP}


@dataclass(frozen=True)
class Region:
    """One line of print that a localizer found. Its polygon may be half a turn out: reading settles that."""

    polygon: Polygon
    score: float = 1.0
    words: tuple[Polygon, ...] = ()
    colours: tuple[Colour, Colour] | None = None  # ink, then ground, where the localizer knows them
    beside_leader: bool = False  # a dot at either end belongs to a row of dots, and is no decimal point


@dataclass(frozen=True)
class Word:
    text: str
    polygon: Polygon


@dataclass(frozen=True)
class Line:
    text: str
    polygon: Polygon
    confidence: float = 1.0
    words: tuple[Word, ...] = ()
    doubt: Doubt | None = None
    edge: Edge | None = None  # the side of the frame that cuts it
    heading: bool = False
    block: int = 0  # neighbours in reading order share a number when they form one paragraph or table row
    cause: Cause | None = field(default=None, kw_only=True)
    carrier: int = field(default=0, kw_only=True)  # the object that it is printed on: 0 is the one held
    # The text's tokens, with no context. `replace` carries them over while the text stays the same.
    parsed: Text = field(default=Text(), repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.parsed.source != self.text:
            object.__setattr__(self, "parsed", parse(self.text))

    @property
    def sure(self) -> bool:
        return self.doubt is None


@dataclass(frozen=True)
class Fact:
    kind: FactKind
    value: str  # dates are ISO
    printed: str
    doubt: Doubt | None = None
    lines: tuple[int, ...] = ()  # places in `Reading.lines`; none for a fact from a barcode

    @property
    def sure(self) -> bool:
        return self.doubt is None


@dataclass(frozen=True)
class Barcode:
    format: str
    text: str
    fields: tuple[tuple[str, str], ...] = ()  # of a GS1 code: each application identifier, and its value


@dataclass(frozen=True)
class Summary:
    """The printed words that name the object. They hold no dose or date, so they need not wait for checks."""

    phrases: tuple[str, ...] = ()
    ms: float = 0.0
    parsed: Text = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "parsed", parse(", ".join(self.phrases)))

    @property
    def text(self) -> str:
        return " ".join(self.phrases)


class Lead(StrEnum):
    """What a statement is, where that is said in our words and not the label's."""

    NAME = auto()
    NAME_CUT = auto()
    NAME_WRONG = auto()
    EXPIRY = auto()
    BEST_BEFORE = auto()
    USE_BY = auto()
    SELL_BY = auto()
    LATER_DATE = auto()
    MADE = auto()
    PACKED = auto()
    DATE = auto()
    BARCODE = auto()
    CODE = auto()
    LONG_CODE = auto()
    UNREAD = auto()
    STRUCK = auto()
    MIRRORED = auto()
    SCRIPT = auto()


@dataclass(frozen=True)
class Statement:
    """One thing to say, with all decided but its wording."""

    tokens: tuple[Token, ...] = ()
    lead: Lead | None = None
    doubt: Doubt | None = None
    remedy: Advice | None = None  # for what the frame cuts
    is_row: bool = False  # of a table, which must be heard in one piece
    cause: Cause | None = None
    broken: frozenset[int] = (
        frozenset()
    )  # its lines that something hides: each one's number needs its own doubt
    elsewhere: bool = False  # it is on another pack, and must be heard as such


PartTitle = Literal[
    "Name",
    "Dates",
    "Allergens",
    "Directions",
    "Warnings",
    "Ingredients",
    "Other text",
    "Codes",
    "Another pack",
]


@dataclass(frozen=True)
class Part:
    """What one press, or one "more", says."""

    title: PartTitle
    statements: tuple[Statement, ...]


@dataclass(frozen=True)
class Reading:
    """All that was read from one label. Lines are in reading order."""

    size: tuple[int, int]  # width, height
    summary: Summary = Summary()
    lines: tuple[Line, ...] = ()
    facts: tuple[Fact, ...] = ()
    barcodes: tuple[Barcode, ...] = ()
    advice: Advice | None = None
    ms: float = 0.0
    complete: bool = True  # False where a limit left print unread
    blanks: tuple[Polygon, ...] = ()  # the cells of its tables that were seen to be empty
    parts: tuple[Part, ...] = field(default=(), repr=False)
    in_order: tuple[Statement, ...] = field(default=(), repr=False)  # all of the print, as it stands
