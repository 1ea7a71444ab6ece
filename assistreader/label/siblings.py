"""Two products of one layout share nearly all their print. This finds the little that differs."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz import fuzz

from assistreader import geometry
from assistreader.reading import Fact, FactKind, Line, Reading
from assistreader.text.figures import signature
from assistreader.text.parser import parse

_LARGE = 0.45  # of the tallest line: a flavour or a variety is printed to be seen
_UNLIKE = 70  # percent of letters
_PLAINLY_READ = 0.98  # a confidence at which one letter's difference is printed, and not misread
_LEAST_LETTERS = 3


def strengths_differ(first: Reading, second: Reading) -> bool:
    """Whether each shows a strength that the other lacks, wherever it is printed."""
    ours, theirs = (list(_facts(each, "strength")) for each in (first, second))
    extra, other_extra = _unexplained(ours, theirs), _unexplained(theirs, ours)
    # Two poor frames of one pack often disagree.
    return bool(extra and other_extra) and any(fact.sure for fact in extra + other_extra)


def differ_in_place(earlier: Reading, later: Reading, moved: Sequence[Line]) -> bool:
    """Whether another count or flavour stands where one stood. `moved` is `later`'s lines, lined up."""
    ours, theirs = (list(_facts(each, "quantity")) for each in (earlier, later))
    for old, new in itertools.product(_unexplained(ours, theirs), _unexplained(theirs, ours)):
        if old.sure and new.sure and _same_place(earlier.lines[old.lines[0]], moved[new.lines[0]]):
            return True
    known, seen = list(_large(earlier.lines)), list(_large(moved))
    return any(_same_place(old, new) and _words_differ(old, new) for old in known for new in seen)


def _facts(reading: Reading, kind: FactKind) -> Iterator[Fact]:
    return (fact for fact in reading.facts if fact.kind == kind and fact.lines)


def _unexplained(facts: Sequence[Fact], others: Sequence[Fact]) -> list[Fact]:
    return [fact for fact in facts if not any(_may_be_one(fact, other) for other in others)]


def _may_be_one(fact: Fact, other: Fact) -> bool:
    """A doubtful "25 mg" may be all that showed of "125 mg"."""
    return fact.value == other.value or any(
        not part.sure and _is_part(part, whole) for part, whole in ((fact, other), (other, fact))
    )


def _is_part(part: Fact, whole: Fact) -> bool:
    shown, printed = ("".join(signature(parse(fact.value))) for fact in (part, whole))
    rest = iter(printed)
    return all(character in rest for character in shown)


def _large(lines: Iterable[Line]) -> Iterator[Line]:
    held = [line for line in lines if not line.carrier]
    tallest = max((geometry.height(line.polygon) for line in held), default=0)
    for line in held:
        is_large = line.heading or geometry.height(line.polygon) >= _LARGE * tallest
        if is_large and line.sure and len(line.parsed.letters) >= _LEAST_LETTERS:
            yield line


def _same_place(line: Line, other: Line) -> bool:
    smaller = min(geometry.area(line.polygon), geometry.area(other.polygon))
    return geometry.shared_area(line.polygon, other.polygon) > 0.6 * smaller


def _words_differ(line: Line, other: Line) -> bool:
    """One view may show less of a line than another, or its other end."""
    short, long = sorted((line.parsed.letters, other.parsed.letters), key=len)
    if short in long or _overlap(short, long):
        return False
    is_plain = min(line.confidence, other.confidence) >= _PLAINLY_READ
    # A letter at either end may be half round the side of a can.
    return fuzz.partial_ratio(short, long) < _UNLIKE or (is_plain and short[1:-1] not in long)


def _overlap(first: str, second: str) -> bool:
    """Whether one ends as the other starts, but for a letter at each edge."""
    return any(
        right[1:].startswith(left[start:-1]) or right.startswith(left[start:-1])
        for left, right in ((first, second), (second, first))
        for start in range(1, len(left) - _LEAST_LETTERS)
    )
