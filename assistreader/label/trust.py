"""When doubt is worth the wearer's time, and which figures must not sound whole."""

import math
from collections.abc import Iterable, Sequence

from assistreader.geometry import direction
from assistreader.reading import AWAY_FROM, Advice, Doubt, Edge, Lead, Line, Statement
from assistreader.text.cues import Cue
from assistreader.text.figures import cut_short
from assistreader.text.tokens import Text, Token

_OUTWARDS = {Edge.RIGHT: 0, Edge.BOTTOM: math.pi / 2, Edge.LEFT: math.pi, Edge.TOP: -math.pi / 2}
_VITAL = (Cue.ALLERGEN, Cue.COUNT_WORD, Cue.WARNING, Cue.DIRECTIONS, Cue.INSTRUCTION, Cue.WHO, Cue.WHEN)


def doubt_of(lines: Iterable[Line]) -> Doubt | None:
    """The worst. An amount in a form that no pack prints is unclear, however sure its line."""
    doubts = {line.doubt or (Doubt.UNCLEAR if line.parsed.garbled else None) for line in lines}
    return next((doubt for doubt in Doubt if doubt in doubts), None)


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
    is_row: bool = False,
) -> Statement:
    """The text with its lines' doubt, where a misreading could do harm and not merely sound odd."""
    own = [lines[place] for place in text.lines]
    if not vital:
        own = [line for line in own if _is_vital(line.parsed if line.doubt is Doubt.UNCLEAR else text)]
    doubt = doubt_of(own) or (Doubt.UNCLEAR if text.garbled else otherwise)
    remedy = remedy_for(own) if doubt is Doubt.CUT_OFF else None
    tokens = tuple(_as_far_as_seen(token, lines) for token in text.tokens) if remedy else text.tokens
    return Statement(tokens, lead, doubt, remedy, is_row)


def _is_vital(text: Text) -> bool:
    return bool(text.figures) or text.has(*_VITAL)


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
