"""Punctuation and signs. A sign beside a number is always said."""

import re

from assistreader.text.codes import SIGNS
from assistreader.text.cues import Cue
from assistreader.text.source import Found, Source
from assistreader.text.spelling import LETTER, PAUSE, WRAP
from assistreader.text.tokens import Amount, Letters, Mark, Meaning, Money, Sign, Tick, Token, Word
from assistreader.text.units import CURRENCIES, SYMBOLS

_RUN = re.compile(r"([.·_=*-])(?: ?\1){2,}|\.\.")  # leaders and rules
_PAIRS: dict[str, Meaning] = {
    **{"<=": Sign.AT_MOST, ">=": Sign.AT_LEAST, "+/-": Sign.PLUS_OR_MINUS, "+-": Sign.PLUS_OR_MINUS},
    **{tick.value: tick for tick in Tick},
    **dict.fromkeys(("[x]", "[X]", "[✓]", "[√]"), Tick.TICKED),
    **dict.fromkeys(("[ ]", "[]"), Tick.EMPTY),
}
_FIGURE_NEXT = re.compile(r"\s?-?[^\w\s]?[.,]?\d")
_SUM_NEXT = re.compile(r"\s?(?:[£$€₹]\s?\d|\d{1,9}(?:[.,]\d{1,3}){1,3}(?:\s?[€$]|$))")
_TEMPERATURE_NEXT = re.compile(r"\s?\d{1,3}(?:[.,]\d)? ?°")
_ALWAYS_SAID = "&+=@±≠÷"
_SAID_BY_FIGURES = "<>≤≥~≈#×^"
_OTHERS: dict[str, Meaning] = {
    **dict.fromkeys(f",;()[]{{}}|·、{PAUSE}", Mark.PAUSE),
    **dict.fromkeys("•■●▪◆", Mark.BULLET),
    **dict.fromkeys("✓✔√☑", Sign.TICK),
    **dict.fromkeys("✗✘✕✖☒", Sign.CROSS),
    **dict.fromkeys("☐□", Sign.EMPTY_BOX),
    "!": Mark.STOP,
    "。": Mark.STOP,
    "?": Mark.QUESTION,
    ":": Mark.COLON,
}


def read_mark(source: Source, at: int, previous: Token | None) -> Found:
    if run := _RUN.match(source.text, at):
        return Found(Mark.PAUSE, run.end())
    for pair, sign in _PAIRS.items():
        # Typed brackets could follow their words, so they count only on a line that starts with them.
        if source.text.startswith(pair, at) and (pair[0] != "[" or _has_typed_boxes(source, at)):
            return Found(sign, at + len(pair))
    return Found(_meaning(source, at, previous), at + 1)


def _has_typed_boxes(source: Source, at: int) -> bool:
    start = max(source.text.rfind(joint, 0, at) for joint in (WRAP, PAUSE)) + 1
    return source.text.startswith("[", start) and not source.text.endswith("]")


def _meaning(source: Source, at: int, previous: Token | None) -> Meaning:
    mark = source.text[at]
    after_figure = previous is not None and previous.is_figure
    before_figure = bool(_FIGURE_NEXT.match(source.text, at + 1))
    touches_figure = (after_figure and source.at(at - 1) != " ") or source.at(at + 1).isdigit()
    if mark == ".":
        return _full_stop(source, at, previous)
    if mark == "-":
        return _dash(source, at, previous)
    if mark == "/":
        if after_figure and before_figure:
            return Sign.SLASH
        if previous and len(previous.printed) == 1 and source.at(at + 1).isalpha():
            return Sign.SLASH  # p/m
        is_choice = previous is not None and Cue.UNFINISHED in previous.cues
        return Sign.SLASH if touches_figure else Mark.SILENT if is_choice else Mark.PAUSE
    if mark in CURRENCIES:
        return Money(None, CURRENCIES[mark])
    if mark in SYMBOLS:
        return Amount(None, SYMBOLS[mark])
    if mark == "^" and previous and previous.holds(Money):
        return Sign.RAISED  # a footnote's number, or tenths of a cent
    if mark in _ALWAYS_SAID or (mark in _SAID_BY_FIGURES and (before_figure or after_figure)):
        return SIGNS[mark]
    if mark == "×" and len(source.text) == 1:
        return Sign.CROSS
    if mark in "'\"" and after_figure and touches_figure and not source.at(at + 1).isalpha():
        return Sign.APOSTROPHE if mark == "'" else Sign.QUOTE
    if mark == "*" and after_figure and before_figure:
        return Sign.STAR
    return _OTHERS.get(mark, Mark.SILENT)


def _full_stop(source: Source, at: int, previous: Token | None) -> Meaning:
    following = source.text[at + 1 : at + 3]
    if previous is None or source.at(at - 1) == " ":
        return Mark.PAUSE
    is_initial = isinstance(previous.meaning, Word | Letters) and len(previous.printed) == 1
    if following and (is_initial or Cue.SHORTENED in previous.cues):
        return Mark.SILENT
    if not following or (following[0].isspace() and not following[1:].islower()):
        return Mark.STOP
    # The recogniser drops the space between two sentences.
    runs_on = re.fullmatch(rf"[A-Z](?![A-Z]){LETTER}", following) and previous.printed[-3:].islower()
    return Mark.STOP if runs_on or following[0] in ')"' else Mark.PAUSE


def _dash(source: Source, at: int, previous: Token | None) -> Meaning:
    before, after = source.at(at - 1), source.at(at + 1)
    if len(source.text) == 1:
        return Sign.DASH  # a table's cell
    is_span_of_days = previous is not None and Cue.WEEKDAY in previous.cues & source.after(at)
    if is_span_of_days or (before.isdigit() and after in ("<", "≤")):
        return Sign.TO
    if before.isalnum() and after.isalnum():
        return (
            Mark.HYPHEN
            if before.isalpha() and after.isalpha()
            else _hyphen_by_figure(source, at, before, after)
        )
    if after.isdigit() or (before.isdigit() and not after.strip()):
        return Sign.DASH
    # Set apart from its number it is usually punctuation, but it must not be lost where it could be a minus.
    if _TEMPERATURE_NEXT.match(source.text, at + 1):
        return Sign.MINUS if previous is None or Cue.UNFINISHED in previous.cues else Sign.DASH
    if _SUM_NEXT.match(source.text, at + 1):
        if previous is None or previous.meaning is Mark.COLON:
            return Sign.MINUS
        return Sign.DASH if Cue.BALANCE in source.before(at) or previous.is_figure else Mark.PAUSE
    return Mark.PAUSE


def _hyphen_by_figure(source: Source, at: int, before: str, after: str) -> Meaning:
    """Omega-3 and 3-in-1 need no word for it. "at-18°C" has lost a space."""
    if before.isdigit() and after.isdigit():
        return Sign.DASH
    if _TEMPERATURE_NEXT.match(source.text, at + 1):
        return Sign.MINUS if Cue.UNFINISHED in source.before(at) else Sign.DASH
    return Sign.DASH if _SUM_NEXT.match(source.text, at + 1) else Mark.SILENT
