"""What a stretch of print can mean, and the token that holds it with its printed form."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from assistreader.text.cues import NO_CUES, Cue, Cues
from assistreader.text.spelling import FRACTION_BAR, fold
from assistreader.text.units import Currency, Measure, Unit


class Mark(Enum):
    """Punctuation, which is heard only as timing."""

    PAUSE = auto()
    STOP = auto()
    QUESTION = auto()
    COLON = auto()
    BULLET = auto()
    HYPHEN = auto()
    SILENT = auto()


class Sign(Enum):
    """A character that is said."""

    POINT = auto()
    DOT = auto()
    COMMA = auto()
    APOSTROPHE = auto()
    QUOTE = auto()
    SLASH = auto()
    DASH = auto()
    COLON = auto()
    STAR = auto()
    MINUS = auto()
    PLUS = auto()
    PLUS_OR_MINUS = auto()
    TIMES = auto()
    DIVIDED = auto()
    POWER = auto()
    EQUALS = auto()
    UNEQUAL = auto()
    LESS = auto()
    MORE = auto()
    AT_MOST = auto()
    AT_LEAST = auto()
    ABOUT = auto()
    AND = auto()
    AT = auto()
    NUMBER = auto()
    RAISED = auto()
    EMPTY_BOX = auto()
    TICK = auto()
    CROSS = auto()
    ENDING = auto()  # for the stars that mask a number
    TO = auto()
    OVER = auto()
    BY = auto()
    PER = auto()
    IN = auto()


class Abbreviation(Enum):
    NET_WEIGHT = auto()
    ALCOHOL_BY_VOLUME = auto()
    ALCOHOL = auto()
    BY_VOLUME = auto()
    WEIGHT_BY_VOLUME = auto()
    WEIGHT_BY_WEIGHT = auto()
    VOLUME_BY_VOLUME = auto()
    WITHOUT = auto()
    APPROXIMATELY = auto()
    MAXIMUM = auto()
    MINIMUM = auto()
    NUMBER = auto()
    EXPIRY = auto()
    MANUFACTURED = auto()
    QUANTITY = auto()
    VITAMIN = auto()
    TELEPHONE = auto()
    FOR_EXAMPLE = auto()
    BIRTH_DATE = auto()
    NOT_APPLICABLE = auto()
    CREDIT = auto()
    DEBIT = auto()
    OVERDRAWN = auto()


class Scale(Enum):
    THOUSAND = auto()
    LAKH = auto()
    MILLION = auto()
    CRORE = auto()
    BILLION = auto()


class Tick(Enum):
    """The state of a tick box, as the reader writes it before the box's words."""

    TICKED = "☑:"
    EMPTY = "☐:"
    CROSSED = "☒:"  # where others are ticked. Otherwise a cross chooses, as a tick does
    UNCLEAR = "⍰:"


class Gap(Enum):
    """A table's cell with no text."""

    EMPTY = auto()
    UNREAD = auto()


@dataclass(frozen=True)
class Word:
    text: str


@dataclass(frozen=True)
class Letters:
    """Said one by one."""

    text: str


@dataclass(frozen=True)
class Ideographs:
    count: int


@dataclass(frozen=True)
class Number:
    whole: str  # empty before a fraction alone
    places: str = ""
    fraction: tuple[int, int] | None = None
    sign: Sign | None = None
    mark: str = ""  # the decimal mark that it printed

    @property
    def size(self) -> float:
        """For comparing only: what is said keeps the printed digits."""
        top, bottom = self.fraction or (0, 1)
        size = float(f"{self.whole or 0}.{self.places}") + top / bottom
        return -size if self.sign is Sign.MINUS else size


@dataclass(frozen=True)
class Year:
    value: int


@dataclass(frozen=True)
class Ordinal:
    value: int


@dataclass(frozen=True)
class Digits:
    """Said one by one."""

    text: str


@dataclass(frozen=True)
class Code:
    """Characters as printed: a reference, or anything whose meaning stays open."""

    parts: tuple["Meaning", ...]
    garbled: bool = False  # it has a form that no pack prints, so it was misread


@dataclass(frozen=True)
class Address:
    """Of a web page or a mailbox."""

    parts: tuple["Meaning", ...]


@dataclass(frozen=True)
class Amount:
    number: "Meaning | None"  # None for a unit alone
    unit: Unit
    word: str = ""  # where the unit is spelt out, it is said as printed


@dataclass(frozen=True)
class Money:
    number: "Meaning | None"
    currency: Currency
    scale: Scale | None = None
    sign: Sign | None = None


@dataclass(frozen=True)
class Bracketed:
    """A sum in brackets, which accounts use for a negative one."""

    sum: "Meaning"


@dataclass(frozen=True)
class Range:
    low: "Meaning"
    high: "Meaning"


@dataclass(frozen=True)
class Ratio:
    """Values side by side: a ratio, the strengths of a combination, or a day's doses."""

    parts: tuple["Meaning", ...]
    link: Sign | Mark


@dataclass(frozen=True)
class Rate:
    top: "Meaning"
    bottom: "Meaning"
    link: Sign = Sign.PER


@dataclass(frozen=True)
class Pack:
    """So many of one strength, as in 28 x 50 mg tablets."""

    count: Number
    each: "Meaning"
    noun: str = ""


@dataclass(frozen=True)
class Time:
    hour: int
    minute: int | None = None
    second: int | None = None
    half: str = ""  # "a" or "p"


class Day(NamedTuple):
    year: int  # 0 where none is printed, and below 100 where its century is not known
    month: int
    day: int  # 0 where none is printed

    @property
    def iso(self) -> str:
        return f"{self.year or '-'}-{self.month:02}" + (f"-{self.day:02}" if self.day else "")


@dataclass(frozen=True)
class Date:
    by_order: tuple[tuple[str, Day], ...]  # under "dmy", "mdy" and so on
    printed: Code
    form: str = ""  # the same for all dates that are printed alike
    ragged: bool = False  # 2021.08.2 pads one part and not the other, so it has probably lost a digit

    @property
    def meanings(self) -> list[Day]:
        return sorted({day for _, day in self.by_order})


Figure = (
    Number
    | Year
    | Ordinal
    | Digits
    | Code
    | Amount
    | Money
    | Bracketed
    | Range
    | Ratio
    | Rate
    | Pack
    | Time
    | Date
)
Meaning = Figure | Word | Letters | Ideographs | Address | Abbreviation | Sign | Mark | Gap | Tick


def within(meaning: Meaning | None) -> Iterator[Meaning]:
    """The meaning, then all that it is made of, in printed order."""
    if meaning is None:
        return
    yield meaning
    parts: tuple[Meaning | None, ...]
    match meaning:
        case Amount(number=part) | Money(number=part) | Bracketed(sum=part):
            parts = (part,)
        case Range(first, second) | Rate(first, second) | Pack(first, second):
            parts = (first, second)
        case Ratio(parts=parts) | Code(parts=parts):
            pass
        case _:
            return
    for part in parts:
        yield from within(part)


def unit_of(meaning: Meaning | None) -> Unit | None:
    """What it is an amount of: the milligram in 5 mg/ml."""
    match meaning:
        case Amount(number, unit) if number is not None:
            return unit
        case Rate(top=part) | Pack(each=part) | Range(high=part):
            return unit_of(part)
        case Ratio(parts):
            return next(filter(None, map(unit_of, parts)), None)
    return None


class Token(NamedTuple):
    printed: str
    meaning: Meaning
    spaced: bool = True  # from the token before
    cues: Cues = NO_CUES  # those that it is part of
    opens: Cues = NO_CUES  # those that start with it
    is_figure: bool = False  # it prints a digit
    lines: tuple[int, ...] = ()  # places in the label's lines: one, unless it is wrapped
    remnant: Code | None = None  # its characters, where the frame cuts it

    @property
    def measure(self) -> Measure | None:
        unit = unit_of(self.meaning) if self.is_figure else None
        return unit.measure if unit else None

    @property
    def is_mark(self) -> bool:
        return isinstance(self.meaning, Mark)

    @property
    def is_word(self) -> bool:
        return isinstance(self.meaning, Word | Letters | Abbreviation | Ideographs | Address)

    def holds(self, *kinds: type) -> bool:
        return self.is_figure and any(isinstance(part, kinds) for part in within(self.meaning))


@dataclass(frozen=True)
class Text:
    """A line, a sentence or a table's row."""

    tokens: tuple[Token, ...] = ()
    source: str = ""  # the one line that it was parsed from, if it was

    @cached_property
    def printed(self) -> str:
        joined = "".join(" " * token.spaced + token.printed for token in self.tokens)
        return " ".join(joined.replace(FRACTION_BAR, "/").split())

    @cached_property
    def cues(self) -> Cues:
        return NO_CUES.union(*(token.cues for token in self.tokens))

    @cached_property
    def content(self) -> tuple[Token, ...]:
        """All but the punctuation."""
        return tuple(token for token in self.tokens if not token.is_mark)

    @property
    def tick(self) -> Tick | None:
        """The state of the box that it stands beside."""
        first = self.tokens[0].meaning if self.tokens else None
        return first if isinstance(first, Tick) else None

    @cached_property
    def figures(self) -> tuple[Token, ...]:
        return tuple(token for token in self.tokens if token.is_figure)

    @cached_property
    def words(self) -> tuple[Token, ...]:
        return tuple(token for token in self.tokens if token.is_word)

    @cached_property
    def gist(self) -> tuple[str, ...]:
        """Without the case, accents, spacing and punctuation in which two printings of it may differ."""
        return tuple("".join(fold(token.printed).split()) for token in self.content)

    @cached_property
    def letters(self) -> str:
        return "".join(filter(str.isalpha, fold(self.printed)))

    @cached_property
    def garbled(self) -> bool:
        parts = (part for token in self.figures for part in within(token.meaning))
        return any(isinstance(part, Code) and part.garbled for part in parts)

    @cached_property
    def lines(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(place for token in self.tokens for place in token.lines))

    def holds(self, *kinds: type) -> bool:
        return any(token.holds(*kinds) for token in self.figures)

    def measures(self, *measures: Measure) -> bool:
        return any(token.measure in measures for token in self.figures)

    def has(self, *cues: Cue) -> bool:
        return not self.cues.isdisjoint(cues)

    def opens_with(self, *cues: Cue) -> bool:
        return any(not first.opens.isdisjoint(cues) for first in self.content[bool(self.tick) :][:1])

    def ends_with(self, *cues: Cue) -> bool:
        return bool(self.content) and not self.content[-1].cues.isdisjoint(cues)

    def is_only(self, *cues: Cue) -> bool:
        """Whether it has words, and each is part of one of the cues."""
        return self.has(*cues) and all(not token.cues.isdisjoint((*cues, Cue.FILLER)) for token in self.words)
