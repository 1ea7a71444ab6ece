"""When doubt is worth the wearer's time, and which figures must not sound whole."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from assistreader.geometry import direction
from assistreader.label.passages import Passage
from assistreader.reading import AWAY_FROM, Advice, Cause, Doubt, Edge, Lead, Line, Statement
from assistreader.text.cues import Cue
from assistreader.text.figures import cut_short
from assistreader.text.tokens import Text, Token

_OUTWARDS = {Edge.RIGHT: 0, Edge.BOTTOM: math.pi / 2, Edge.LEFT: math.pi, Edge.TOP: -math.pi / 2}
_VITAL = (Cue.ALLERGEN, Cue.COUNT_WORD, Cue.WARNING, Cue.DIRECTIONS, Cue.INSTRUCTION, Cue.WHO, Cue.WHEN)
# They do no harm misread, but what is lost beside them may.
_OPEN_CLAIMS = (Cue.CONTAINS, Cue.MAY_CONTAIN, Cue.FREE_FROM, Cue.DENIAL, Cue.UNSUITABLE)


def doubt_of(lines: Iterable[Line]) -> Doubt | None:
    """The worst. An amount in a form that no pack prints is unclear, however sure its line."""
    doubts = {line.doubt or (Doubt.UNCLEAR if line.parsed.garbled else None) for line in lines}
    return next((doubt for doubt in Doubt if doubt in doubts), None)


def cause_of(lines: Sequence[Line]) -> Cause | None:
    """Of the worst doubt."""
    worst = doubt_of(lines)
    return next((line.cause for line in lines if line.cause and line.doubt is worst), None)


def has_lost_words(line: Line) -> bool:
    return line.doubt is Doubt.HIDDEN or line.cause is Cause.FAINT


def is_vital(text: Text) -> bool:
    return bool(text.figures) or text.has(*_VITAL)


def is_a_statement(text: Text) -> bool:
    """Whether its words may be a direction, a warning or a claim about allergens."""
    return text.has(*_VITAL, *_OPEN_CLAIMS)


def is_an_instruction(text: Text) -> bool:
    """A statement that is true only when whole. "Use by" looks like one, and only names a date."""
    return is_a_statement(text) and not text.has(Cue.EXPIRY, Cue.MADE)


def remedy_for(lines: Iterable[Line]) -> Advice:
    edges = {line.edge for line in lines if line.edge}
    return AWAY_FROM[edges.pop()] if len(edges) == 1 else Advice.FARTHER


def statement(
    text: Text,
    lines: Sequence[Line],
    *,
    lead: Lead | None = None,
    vital: bool = False,
    otherwise: Doubt | None = None,
    passage: Passage | None = None,
) -> Statement:
    """The text with its lines' doubt, where a misreading could do harm and not merely sound odd."""
    own = [lines[place] for place in text.lines]
    if not (vital or (passage and (passage.topic or passage.ticks))):
        own = [line for line in own if _could_mislead(line, text)]
    doubt, cause = doubt_of(own), cause_of(own)
    if passage and passage.doubt and (not doubt or (passage.cause is Cause.CONFLICT and not cause)):
        doubt, cause = doubt or passage.doubt, passage.cause
    doubt = doubt or (Doubt.UNCLEAR if text.garbled else otherwise)
    remedy = remedy_for(own) if doubt is Doubt.CUT_OFF else None
    tokens = tuple(_as_far_as_seen(token, lines) for token in text.tokens) if remedy else text.tokens
    hidden = (place for place in text.lines if lines[place].doubt is Doubt.HIDDEN)
    broken = frozenset(hidden if (passage and passage.topic) or is_a_statement(text) else ())
    return Statement(tokens, lead, doubt, remedy, bool(passage and passage.table), cause, broken)


def statements(
    passage: Passage, text: Text, lines: Sequence[Line], otherwise: Doubt | None = None
) -> Iterator[Statement]:
    """What stands comes first, so that it cannot be heard as crossed out too."""
    if text.content:
        yield statement(text, lines, otherwise=otherwise, passage=passage)
    for struck in passage.struck:
        yield Statement(struck.tokens, Lead.STRUCK)


def marked_as_elsewhere(said: Iterable[Statement]) -> Iterator[Statement]:
    """The first, and all that could do harm if the wearer came in there and took it for their own pack's."""
    for place, each in enumerate(said):
        text = Text(each.tokens)
        is_marked = not place or bool(text.figures or each.doubt) or is_a_statement(text)
        yield replace(each, elsewhere=is_marked)


def _could_mislead(line: Line, text: Text) -> bool:
    if has_lost_words(line):
        return is_vital(text) or is_a_statement(text)
    return is_vital(line.parsed if line.doubt is Doubt.UNCLEAR else text)


def _as_far_as_seen(token: Token, lines: Sequence[Line]) -> Token:
    """A figure at the end of a line that runs out of the frame is only part of one."""
    if not (token.is_figure and token.lines):
        return token
    first, last = lines[token.lines[0]], lines[token.lines[-1]]
    printed = token.printed.split()
    at_start = _is_cut(first, -1) and printed[0] in first.parsed.printed[: len(printed[0]) + 1]
    at_end = _is_cut(last, 1) and last.parsed.printed.rstrip(".,/-").endswith(printed[-1].replace("⁄", "/"))
    return cut_short(token, start=at_start, end=at_end)


def _is_cut(line: Line, end: int) -> bool:
    """At its start (-1) or its end (1)."""
    if line.doubt is not Doubt.CUT_OFF:
        return False
    return not line.edge or end * math.cos(direction(line.polygon) - _OUTWARDS[line.edge]) > 0.5
