"""Joins lines into sentences and table rows, and says what each is about."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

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
_OTHER_SUBJECTS = (cues.OTHER_TITLE, cues.EXPIRY, cues.MADE, cues.NET, cues.OTHER_DATE)
# In this order, as "does not contain" and "may contain" both hold "contain".
_CLAIMS: dict[Topic, re.Pattern[str]] = {
    "free from": cues.FREE_FROM,
    "may contain": cues.MAY_CONTAIN,
    "contains": cues.CONTAINS,
}
# A sentence that was parted after one of these words could mean its opposite.
_UNFINISHED = re.compile(
    r"(?:\b(?:may|also|not|no|never|of|from|contains?|than|and|or|every|to|up|per)|[,:(-])$", re.I
)
_AFTER_STOP = (
    r"(?<=[.!?])(?<!\b\w\.)(?<!\b(?:dr|st|no|wt|fl|oz|mr|nr|ca)\.)"
    r"(?<!\b(?:max|min|exp|alc|vol|net|mfg|inc|vit)\.)(?<!approx\.)"
)
_ENDS_IN_FULL_STOP = re.compile(f"{_AFTER_STOP}$", re.I)
_FULL_STOP = re.compile(rf"{_AFTER_STOP}(?-i: (?=[^a-z])|(?<=[a-z]{{3}}\.)(?=[A-Z][a-z]))| (?=[•■●])", re.I)


@dataclass(frozen=True)
class Passage:
    text: str
    lines: tuple[int, ...]
    topic: Topic | None = None


class _Part(NamedTuple):
    """Of a line, between full stops."""

    text: str
    place: int


def passages(lines: Sequence[Line]) -> list[Passage]:
    """Every word of the lines, once and in order. Their text has been through `plain`."""
    found: list[Passage] = []
    for paragraph in _paragraphs(lines):
        title: Topic | None = None
        carried: Topic | None = None  # "At most four a day" belongs with the directions before it
        for parts in _sentences(lines, paragraph):
            folded = cues.fold(_joined(parts).text)
            if any(words.match(folded) for words in _OTHER_SUBJECTS):
                title = carried = None
            own_title = _title(folded)
            title = own_title or title
            claim = None if own_title == "ingredients" else _allergy_topic(folded)
            topic = claim or title or _topic(folded) or carried
            found += [_joined(parts, topic)] if topic else map(_joined, _runs(parts, lines))
            carried = topic if topic in ("directions", "warning") else None
            if title in ("ingredients", "allergy advice") and folded.endswith("."):
                title = None
    return found


def _joined(parts: Sequence[_Part], topic: Topic | None = None) -> Passage:
    return Passage(" ".join(part.text for part in parts), tuple(part.place for part in parts), topic)


def _runs(parts: Sequence[_Part], lines: Sequence[Line]) -> list[list[_Part]]:
    """Display text has no full stops: each of its lines stands alone, unless it plainly runs on."""
    runs = [[parts[0]]]
    for previous, part in itertools.pairwise(parts):
        runs_on = part.text[0].islower() or _UNFINISHED.search(previous.text)
        if runs_on or offset(lines[part.place], lines[previous.place]).beside:
            runs[-1].append(part)
        else:
            runs.append([part])
    return runs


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
    return where.gap < 2 and -1 < where.rise < 2.5 and _needs_next(previous, line)


def _needs_next(previous: Line, line: Line) -> bool:
    folded, following = cues.fold(previous.text), cues.fold(line.text)
    is_title = any(words.fullmatch(folded) for words in _TITLES.values())
    # A dose must never be parted from whom it is for.
    says_for_whom = cues.WHO.match(folded) and not (folded.endswith(".") or cues.WHO.match(following))
    return bool(is_title or says_for_whom or _UNFINISHED.search(folded) or cues.FREE.fullmatch(following))


def _sentences(lines: Sequence[Line], paragraph: list[int]) -> Iterator[list[_Part]]:
    sentence: list[_Part] = []
    for place in paragraph:
        for index, text in enumerate(filter(None, map(str.strip, _FULL_STOP.split(lines[place].text)))):
            if sentence and (index or _starts_afresh(lines[sentence[-1].place], lines[place])):
                yield sentence
                sentence = []
            sentence.append(_Part(text, place))
    if sentence:
        yield sentence


def _starts_afresh(previous: Line, line: Line) -> bool:
    """Packs often leave out the full stop at the end of a line."""
    if _needs_next(previous, line) or line.text[0].islower():
        return False
    under_name = previous.heading and not (line.heading or offset(line, previous).beside)
    if under_name or _ENDS_IN_FULL_STOP.search(previous.text):
        return True
    openings = (*_TITLES.values(), *_OTHER_SUBJECTS, cues.OPENING, cues.WHO)
    return any(words.match(cues.fold(line.text)) for words in openings)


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
    """A sentence that makes two kinds of claim, or denies one, is only "advice": its words must speak."""
    if not (cues.ALLERGEN.search(folded) or cues.ALLERGEN_FREE.search(folded)):
        return None
    claims: list[Topic] = []
    for topic, words in _CLAIMS.items():
        if words.search(folded):
            claims.append(topic)
            folded = words.sub(" ", folded)
    if len(claims) == 1 and not cues.DENIAL.search(folded):
        return claims[0]
    return "allergy advice" if claims or cues.UNSUITABLE.search(folded) else None


def _topic(folded: str) -> Topic | None:
    if cues.WARNING.search(folded):
        return "warning"
    return "directions" if cues.DIRECTIONS.search(folded) else None
