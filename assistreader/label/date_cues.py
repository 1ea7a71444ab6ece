"""Which cue on another line announces a line's date."""

import math
from collections.abc import Sequence

from assistreader.layout.nearness import offset
from assistreader.reading import FactKind, Line
from assistreader.text.cues import Cue
from assistreader.text.tokens import Date, Token

KINDS: dict[Cue, FactKind] = {
    Cue.EXPIRY: "expiry",
    Cue.MADE: "made",
    Cue.OTHER_DATE: "date",
    Cue.LOT: "date",
}
_CLEARLY_NEARER = 0.4  # line heights


def last_cue(tokens: Sequence[Token]) -> tuple[FactKind, int] | None:
    """The kind that the last cue among the tokens announces, and where that cue starts."""
    for end in reversed(range(len(tokens))):
        if Cue.ELSEWHERE in tokens[end].cues and Cue.HERE not in tokens[end].cues:
            return None
        if cue := next((cue for cue in KINDS if cue in tokens[end].cues), None):
            start = end
            while start and (cue in tokens[start - 1].cues or _is_inside(tokens[start - 1 : start + 1], cue)):
                start -= 1
            return KINDS[cue], start
    return None


def _is_inside(pair: Sequence[Token], cue: Cue) -> bool:
    """As the point is in "Mfg. Date"."""
    mark, word = pair
    return mark.is_mark and cue not in word.opens


def names_both(tokens: Sequence[Token]) -> bool:
    return all(any(cue in token.cues for token in tokens) for cue in (Cue.EXPIRY, Cue.MADE))


def announcers(lines: Sequence[Line]) -> dict[int, list[int]]:
    """For each line with a figure, the nearest lines that hold a cue and no date of their own."""
    waiting = [
        place
        for place, line in enumerate(lines)
        if line.parsed.has(Cue.EXPIRY, Cue.MADE) and not line.parsed.holds(Date)
        if (cue := last_cue(line.parsed.tokens)) and cue[0] != "date"
    ]
    found = {}
    for place, line in enumerate(lines if waiting else ()):
        if line.parsed.figures:
            distances = sorted((_distance(line, lines[other]), other) for other in waiting if other != place)
            if nearest := [
                other for distance, other in distances if distance < distances[0][0] + _CLEARLY_NEARER
            ]:
                found[place] = nearest
    return found


def _distance(date: Line, cue: Line) -> float:
    """A cue stands before its date or above it, and seldom just below."""
    where = offset(date, cue)
    if where.gap and where.before and abs(where.rise) < 1.2 and where.gap < 15:
        return abs(where.rise) + where.gap / 30
    if where.gap < 2 and -1.8 < where.rise < 4:
        return abs(where.rise) + where.gap + (where.rise < 0)
    return math.inf
