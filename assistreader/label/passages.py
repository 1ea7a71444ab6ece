"""Joins lines into sentences and table rows, and says what each is about."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from assistreader.label import cues
from assistreader.label.nearness import offset
from assistreader.reading import Line

Topic = Literal[
    "contains", "may contain", "free from", "allergy advice", "ingredients", "warning", "directions"
]

_TITLES: dict[Topic, re.Pattern[str]] = {
    "ingredients": cues.INGREDIENTS,
    "allergy advice": cues.ALLERGY_TITLE,
    "warning": cues.WARNING_TITLE,
    "directions": cues.DIRECTIONS_TITLE,
}
# A sentence that was parted after one of these words could mean its opposite.
_UNFINISHED = re.compile(
    r"(?:\b(?:may|also|not|no|never|of|from|contains?|than|and|or|every|to|up|per)|[,:(-])$", re.I
)
_FULL_STOP = re.compile(
    r"(?<=[.!?])(?<!\b\w\.)(?<!\b(?:dr|st|no|wt|fl|oz|mr|nr|ca)\.)(?<!\b(?:max|min|exp|alc|vol|net|mfg|inc|vit)\.)"
    r"(?<!approx\.) (?=(?-i:[^a-z]))|(?<=[a-z]{3}\.)(?=(?-i:[A-Z][a-z]))| (?=[•■●])",
    re.I,
)


@dataclass(frozen=True)
class Passage:
    text: str
    lines: tuple[int, ...]
    topic: Topic | None = None


def passages(lines: Sequence[Line]) -> list[Passage]:
    """Every word of the lines, once and in order. Their text has been through `plain`."""
    found = []
    for paragraph in _paragraphs(lines):
        title: Topic | None = None
        for text, places in _sentences(lines, paragraph):
            folded = cues.fold(text)
            own_title = _title(folded)
            title = own_title or (None if cues.OTHER_TITLE.match(folded) else title)
            topic = (
                "ingredients"
                if own_title == "ingredients"
                else _allergy_topic(folded) or _topic(folded, title)
            )
            found.append(Passage(text, places, topic))
            if title in ("ingredients", "allergy advice") and text.endswith("."):
                title = None
    return found


def _paragraphs(lines: Sequence[Line]) -> Iterator[list[int]]:
    paragraph: list[int] = []
    for place, line in enumerate(lines):
        if paragraph and not _continues(lines[paragraph[-1]], line):
            yield paragraph
            paragraph = []
        paragraph.append(place)
    if paragraph:
        yield paragraph


def _continues(previous: Line, line: Line) -> bool:
    if previous.block == line.block:
        return True
    where = offset(line, previous)
    is_title = any(words.fullmatch(cues.fold(previous.text)) for words in _TITLES.values())
    runs_on = is_title or _UNFINISHED.search(previous.text) or cues.FREE.fullmatch(cues.fold(line.text))
    return bool(runs_on) and where.gap < 2 and -1 < where.rise < 2.5


def _sentences(lines: Sequence[Line], paragraph: list[int]) -> Iterator[tuple[str, tuple[int, ...]]]:
    text = " ".join(lines[place].text for place in paragraph)
    starts = list(itertools.accumulate((len(lines[place].text) + 1 for place in paragraph), initial=0))
    breaks = {0, len(text), *(stop.end() for stop in _FULL_STOP.finditer(text))}
    for start, (previous, place) in zip(starts[1:], itertools.pairwise(paragraph), strict=False):
        if _starts_afresh(lines[previous], lines[place]):
            breaks.add(start)
    first = 0
    for start, end in itertools.pairwise(sorted(breaks)):
        while starts[first + 1] <= start:
            first += 1
        covered = itertools.takewhile(
            lambda index, end=end: starts[index] < end, range(first, len(paragraph))
        )  # type: ignore[misc]
        if sentence := text[start:end].strip():
            yield sentence, tuple(paragraph[index] for index in covered)


def _starts_afresh(previous: Line, line: Line) -> bool:
    """Packs often leave out the full stop at the end of a line."""
    if _UNFINISHED.search(previous.text) or line.text[:1].islower():
        return False
    folded = cues.fold(line.text)
    if any(words.fullmatch(cues.fold(previous.text)) for words in _TITLES.values()):
        return False
    openings = (*_TITLES.values(), cues.OTHER_TITLE, cues.OPENING, cues.EXPIRY, cues.MADE, cues.NET)
    return any(words.match(folded) for words in openings) or (
        previous.heading and not line.heading and not cues.FREE.match(folded)
    )


def _title(folded: str) -> Topic | None:
    folded = folded.lstrip("•■●*- ")
    for topic, words in _TITLES.items():
        if (title := words.match(folded)) and not re.match(
            r" (?:are|in|from|of|sourced)\b", folded[title.end() :]
        ):
            return topic
        if re.search(rf"(?:{words.pattern}) ?:", folded):
            return topic
    return None


def _allergy_topic(folded: str) -> Topic | None:
    """A sentence that makes two kinds of claim is only "advice": its words must speak for themselves."""
    if not (cues.ALLERGEN.search(folded) or cues.FREE_FROM_ALLERGEN.search(folded)):
        return None
    claims: list[Topic] = []
    for topic, words in (
        ("free from", cues.FREE_FROM_ALLERGEN),
        ("may contain", cues.MAY_CONTAIN),
        ("contains", cues.CONTAINS),
    ):
        folded, count = words.subn(" ", folded)
        claims += [topic] * bool(count)  # type: ignore[list-item]
    denied = cues.DENIAL.search(folded)
    if claims and not denied and len(claims) == 1:
        return claims[0]
    return "allergy advice" if claims or cues.UNSUITABLE.search(folded) else None


def _topic(folded: str, title: Topic | None) -> Topic | None:
    if title:
        return title
    if cues.WARNING.search(folded):
        return "warning"
    return "directions" if cues.DIRECTIONS.search(folded) else None
