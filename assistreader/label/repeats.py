"""A strength that is printed several times: which printings add nothing, and which contradict each other."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz import fuzz

from assistreader.label.amounts import Stated, digits_before
from assistreader.label.passages import Passage
from assistreader.label.trust import doubt_of
from assistreader.reading import Cause, Doubt, Line
from assistreader.text.cues import Cue
from assistreader.text.figures import is_priced
from assistreader.text.likeness import Magnitude, is_left_of, is_same_print, magnitude
from assistreader.text.tokens import Letters, Text, Token

_FORMS = (Cue.MEDICINE, Cue.PREPARATION, Cue.UNIT)
_ALIKE = 80  # percent of letters
_SHORTEST_STEM = 4  # letters: shorter words must match whole, as vitamins B1 and B2 do not
_MOST_COMPARED = 40  # printings: a leaflet may hold hundreds

Words = frozenset[str]


class _Strength(NamedTuple):
    stated: Stated
    size: Magnitude
    subject: Words  # what its own words say that it is the strength of


def with_conflicts(passages: Sequence[Passage], strengths: Sequence[Stated], name: Text) -> list[Passage]:
    """Doubt for every printing of two strengths that cannot both be this product's."""
    known = [
        _Strength(each, size, _subject(each))
        for each in strengths[:_MOST_COMPARED]
        if (size := magnitude(each.token.meaning))
    ]
    disputed = [
        each.size
        for pair in itertools.permutations(known, 2)
        if _conflict(*pair, known, _telling(name.content))
        for each in pair
    ]
    doubted = {each.stated.passage for each in known if any(map(each.size.equals, disputed))}
    return [
        replace(each, doubt=Doubt.UNCLEAR, cause=Cause.CONFLICT) if each in doubted else each
        for each in passages
    ]


def _conflict(first: _Strength, second: _Strength, known: Sequence[_Strength], name: Words) -> bool:
    if not (first.stated.fact.sure and first.size.is_like(second.size)) or first.size.equals(second.size):
        return False
    firsts, seconds = ([each for each in known if each.size.equals(one.size)] for one in (first, second))
    if not second.stated.fact.sure:
        # A lone sure 50 mg may be what is left of a doubtful 500 mg.
        is_alone = sum(each.stated.fact.sure for each in firsts) == 1
        sure, doubtful = first.stated.fact.value, second.stated.fact.value
        if not (is_alone and is_left_of(sure, doubtful)) or is_left_of(doubtful, sure):
            return False
    bare = [each for each in (first, second) if not each.subject]
    is_of_one_thing = _are_alike(first.subject, second.subject) or (
        bool(bare) and _are_among(first.subject | second.subject, name) and not _is_total(bare[0], known)
    )
    return is_of_one_thing and not any(
        _are_of_two_things(*pair) for pair in itertools.product(firsts, seconds)
    )


def _are_of_two_things(first: _Strength, second: _Strength) -> bool:
    """As the drugs of a combination are, or a salt and its base."""
    if not (first.subject and second.subject):
        return False
    if first.stated.passage is second.stated.passage:
        return not _are_alike(first.subject, second.subject)
    return not (_are_among(first.subject, second.subject) or _are_among(second.subject, first.subject))


def _is_total(bare: _Strength, known: Sequence[_Strength]) -> bool:
    """As 625 mg is of 500 mg of one drug and 125 mg of another."""
    parts = {
        each.subject: each.size.sizes[0] for each in known if each.subject and each.size.is_like(bare.size)
    }
    return math.isclose(sum(parts.values()), bare.size.sizes[0])


def _subject(stated: Stated) -> Words:
    """The words back to the last amount, or on to the next where the passage puts its amounts first."""
    tokens = stated.passage.text.content
    runs: list[list[Token]] = [[]]
    for token in tokens:
        if token.measure:
            runs.append([])
        else:
            runs[-1].append(token)
    at = [token for token in tokens if token.measure].index(stated.token)
    if _telling(runs[0]):
        return _telling(runs[at])
    # "Film-coated tablets" says what it is in, not what it is of.
    return frozenset() if len(runs) == 2 and Text(tuple(runs[1])).has(*_FORMS) else _telling(runs[at + 1])


def _telling(tokens: Iterable[Token]) -> Words:
    """Less the words for a medicine's form, "each contains", and the initials of a pharmacopoeia."""
    kept = (
        token
        for token in tokens
        if token.cues.isdisjoint((*_FORMS, Cue.ACTIVE, Cue.CONTAINS))
        and not (isinstance(token.meaning, Letters) and len(token.printed) > 1)
    )
    return frozenset(Text(tuple(kept)).gist)


def _are_alike(first: Words, second: Words) -> bool:
    return _are_among(first, second) and _are_among(second, first)


def _are_among(words: Words, others: Words) -> bool:
    def matches(word: str, other: str) -> bool:
        short, long = sorted((word, other), key=len)
        return word == other or (
            len(short) >= _SHORTEST_STEM and (short in long or fuzz.ratio(short, long) >= _ALIKE)
        )

    return all(any(matches(word, other) for other in others) for word in words)


def without_echoes(
    passages: Sequence[Passage], strengths: Sequence[Stated], lines: Sequence[Line], name: Text
) -> list[Passage]:
    """Less the lines that only print a strength again, or a doubtful piece of it."""
    echoes = _Echoes(strengths[:_MOST_COMPARED], lines, _telling(name.content))
    trimmed = [echoes.trimmed(each) for each in passages] if strengths else passages
    is_repeated = any(
        len(new.text.figures) < len(old.text.figures) for new, old in zip(trimmed, passages, strict=True)
    )
    return list(trimmed if is_repeated else passages)


class _Echoes:
    def __init__(self, strengths: Sequence[Stated], lines: Sequence[Line], name: Words) -> None:
        self._lines, self._name = lines, name
        self._kept: list[Stated] = []
        for each in sorted(strengths, key=self._worth):
            if not any(self._repeats(each.fact.value, each.fact.sure, kept) for kept in self._kept):
                self._kept.append(each)
        self._holders = {place for each in self._kept for place in each.token.lines}
        self._starts = {
            place for each in strengths for place in digits_before(each.token, each.passage.text, lines)
        }

    def trimmed(self, passage: Passage) -> Passage:
        text = passage.text
        if passage.topic or is_priced(text) or passage.has_headings or passage.ticks:
            return passage
        by_line = {place: _on_line(text, place) for place in text.lines}
        if any(len(token.lines) > 1 for token in text.tokens):
            return passage
        seen: list[tuple[str, ...]] = []
        idle = set()
        for place, own in by_line.items():
            if place not in self._holders | self._starts and self._is_echo(own, place, seen):
                idle.add(place)
            seen.append(own.gist)
        runs = [list(run) for _, run in itertools.groupby(by_line, idle.__contains__)]
        # Next to other words, it may be their amount.
        dropped = {
            place
            for before, run, after in zip([[], *runs], runs, [*runs[1:], []], strict=False)
            if run[0] in idle and self._holders.issuperset(before[-1:] + after[:1])
            for place in run
        }
        if not dropped:
            return passage
        tokens = tuple(token for token in text.tokens if dropped.isdisjoint(token.lines))
        return replace(passage, text=Text(tokens), table=None)

    def _worth(self, stated: Stated) -> tuple[bool, bool, int, bool]:
        text = stated.passage.text
        has_doubt = doubt_of(self._lines[place] for place in text.lines) is not None
        return not stated.fact.sure, Text((stated.token,)).garbled, -len(stated.fact.value), has_doubt

    @staticmethod
    def _repeats(printed: str, sure: bool, kept: Stated) -> bool:
        return is_same_print(printed, kept.fact.value) or (not sure and is_left_of(printed, kept.fact.value))

    def _is_echo(self, text: Text, place: int, earlier: Sequence[tuple[str, ...]]) -> bool:
        sure = doubt_of([self._lines[place]]) is None
        if not text.figures:
            words = _telling(text.content)
            is_name = len(self._kept) == 1 and bool(words) and _are_among(words, self._name)
            return is_name or text.gist in earlier
        first = text.content.index(text.figures[0])
        is_unit = [
            token.is_figure or (at == first + 1 and len(token.printed) <= 2)
            for at, token in enumerate(text.content)
        ]
        amount = "".join(token.printed for token in itertools.compress(text.content, is_unit))
        words = _telling(token for token, used in zip(text.content, is_unit, strict=True) if not used)
        return any(
            self._repeats(amount, sure, kept)
            and (_are_among(words, _subject(kept)) or _are_alike(words, self._name))
            for kept in self._kept
        )


def _on_line(text: Text, place: int) -> Text:
    return Text(tuple(dict.fromkeys(token for token in text.tokens if place in token.lines)))
