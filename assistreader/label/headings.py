"""Which lines name the object, and in what order to say them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz

from assistreader import geometry
from assistreader.label.names import goes_on_from, is_no_name, is_unlikely, name_in
from assistreader.layout.direction import agrees
from assistreader.layout.nearness import offset
from assistreader.layout.order import in_rows
from assistreader.reading import Cause, Line, Polygon
from assistreader.text.spelling import fold, ideographs_in
from assistreader.text.units import Measure

MOST_WORDS = 10
MOST_LINES = 5
LEAST_SHARE = 0.3  # of the best line's score
MOST_CANDIDATES = 40
_MISPRINTS = (Cause.MIRRORED, Cause.SCRIPT, Cause.STRUCK)  # their text is not what the label says


@dataclass(frozen=True)
class Heading:
    """A name, or part of one, on one line or several."""

    text: str
    lines: tuple[Line, ...]
    score: float

    @cached_property
    def letters(self) -> str:
        return "".join(filter(str.isalnum, fold(self.text)))


def prominence(polygon: Polygon, size: tuple[int, int]) -> float:
    """How much a line stands out before it is read: large, and near the middle, where a held object is."""
    x, y = geometry.centre(polygon)
    off_centre = math.hypot(x / size[0] - 0.5, y / size[1] - 0.5)
    return (
        geometry.height(polygon)
        * min(geometry.aspect(polygon) / 3, 1.5) ** 0.4
        * math.exp(-2 * off_centre**2)
    )


def headings(lines: Sequence[Line], size: tuple[int, int], up: float | None) -> list[Heading]:
    """Best first. They hold no dose, date or other number that needs a check before it is said."""
    lines = [line for line in lines if not line.carrier]
    as_printed = [line for line in lines if line.cause not in _MISPRINTS]
    strengths = [line for line in as_printed if line.parsed.measures(Measure.DOSE)]
    largest = sorted(as_printed, key=lambda line: -prominence(line.polygon, size))[:MOST_CANDIDATES]
    alone = (line for line in largest if not any(_goes_on_from(line, other) for other in lines))
    ranked = _ranked(filter(None, (_candidate(line, size, up, strengths) for line in alone)))
    if not any(_is_evidently_text(heading) for heading in ranked):
        return []
    least = LEAST_SHARE * ranked[0].score
    ranked = [heading for heading in ranked if heading.score >= 0.6 * least]  # enough to continue a name
    chosen: list[Heading] = []
    while ranked and ranked[0].score >= least:
        heading = _with_neighbours(ranked)
        ranked = [other for other in ranked if other.lines[0] not in heading.lines]
        so_far = [*chosen, heading]
        too_long = len(_words(so_far)) > MOST_WORDS or sum(len(each.lines) for each in so_far) > MOST_LINES
        if chosen and too_long:
            break
        if not any(_repeats(heading, earlier) for earlier in chosen):
            chosen.append(heading)
    return [Heading(" ".join(_words([heading])[:12]), heading.lines, heading.score) for heading in chosen]


def has_unchecked_number(line: Line) -> bool:
    """Whether the line's name would gain a number by passing its check."""
    text = line.parsed
    return bool(text.figures) and name_in(text, checked=line.sure) != name_in(text, checked=True)


def are_neighbours(first: Polygon, second: Polygon) -> bool:
    """Whether two lines sit as the parts of one name do: one just under the other, or side by side."""
    heights = sorted(map(geometry.height, (first, second)))
    direction = geometry.direction(max(first, second, key=geometry.length))
    centres = geometry.turned_back([geometry.centre(first), geometry.centre(second)], direction)
    along, across = abs(centres[0] - centres[1])
    lengths = sorted(map(geometry.length, (first, second)))
    if across < 0.4 * heights[1]:
        gap = geometry.gap_in_line(first, second)
        return gap is not None and gap < 1
    return (
        heights[1] < 3 * heights[0]
        and across - sum(heights) / 2 < 0.9 * heights[1]
        and along < 0.4 * lengths[1]
    )


def _candidate(line: Line, size: tuple[int, int], up: float | None, strengths: list[Line]) -> Heading | None:
    text = name_in(line.parsed, checked=line.sure)
    letters = sum(map(str.isalpha, text))
    # Patterns and pictures come out as ideographs, though never with full confidence.
    if letters < 2 or line.confidence < (0.95 if ideographs_in(text) else 0.9 if letters < 4 else 0.82):
        return None
    if is_no_name(line.parsed):
        return None
    score = prominence(line.polygon, size) * line.confidence**5 * min(letters / 4, 1)
    score *= 0.88 ** max(len(text.split()) - 3, 0)
    if is_unlikely(line.parsed):
        score *= 0.25
    if up is not None and not agrees(geometry.direction(line.polygon), up):
        score *= 0.7
    if any(line is other or are_neighbours(line.polygon, other.polygon) for other in strengths):
        score *= 1.3
    return Heading(text, (line,), score)


def _goes_on_from(line: Line, upper: Line) -> bool:
    if line is upper or not goes_on_from(line.parsed, upper.parsed):
        return False
    where = offset(line, upper)
    return not where.gap and 0.5 < where.rise < 2.5


def _is_evidently_text(heading: Heading) -> bool:
    return len(heading.letters) * heading.lines[0].confidence ** 10 >= (
        1.8 if ideographs_in(heading.text) else 2.7
    )


def _ranked(candidates: Iterable[Heading]) -> list[Heading]:
    """Best first. Text that repeats counts once, in its fullest form, and for a little more."""
    groups: list[list[Heading]] = []
    for candidate in sorted(candidates, key=lambda heading: -heading.score):
        group = next((group for group in groups if _is_variant(candidate, group[0])), None)
        if group:
            group.append(candidate)
        else:
            groups.append([candidate])

    def best_of(group: list[Heading]) -> Heading:
        def fullness(heading: Heading) -> float:
            support = sum(other.letters in heading.letters for other in group)
            return round(len(heading.letters) * heading.lines[0].confidence ** 8 * (1 + 0.1 * support))

        best = max(group, key=fullness)
        return Heading(best.text, best.lines, group[0].score * (1.15 if len(group) > 1 else 1))

    return sorted(map(best_of, groups), key=lambda heading: -heading.score)


def _is_variant(first: Heading, second: Heading) -> bool:
    """The same words again, perhaps with an end out of sight or a letter misread."""
    short, long = sorted((first.letters, second.letters), key=len)
    return len(long) <= 1.8 * len(short) and (short in long or fuzz.ratio(short, long) >= 75)


def _repeats(heading: Heading, earlier: Heading) -> bool:
    return (
        len(heading.letters) <= len(earlier.letters)
        and fuzz.partial_ratio(heading.letters, earlier.letters) >= 85
    )


def _with_neighbours(ranked: list[Heading]) -> Heading:
    """The best line, joined with the short lines around it that continue its name."""
    best, *others = ranked
    direction = geometry.direction(best.lines[0].polygon)
    parts = [best]
    while part := next((other for other in others if _continues(other, parts, direction)), None):
        parts.append(part)
        others.remove(part)
    ordered = [parts[place] for place in in_rows([part.lines[0] for part in parts], direction)]
    return Heading(" ".join(_words(ordered)), tuple(part.lines[0] for part in ordered), best.score)


def _continues(part: Heading, parts: list[Heading], direction: float) -> bool:
    polygon = part.lines[0].polygon
    return (
        len(parts) < 4
        and len(_words([*parts, part])) <= 6
        and (len(part.text.split()) <= 2 or part.score > 0.7 * parts[0].score)
        and agrees(geometry.direction(polygon), direction)
        and not any(_repeats(part, other) for other in parts)
        and any(are_neighbours(polygon, other.lines[0].polygon) for other in parts)
    )


def _words(parts: Iterable[Heading]) -> list[str]:
    return [word for part in parts for word in part.text.split()]
