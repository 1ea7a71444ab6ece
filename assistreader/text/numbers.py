"""The one definition of a number: its sign, its groups, its decimal mark and its fraction."""

import re
from dataclasses import replace
from typing import NamedTuple

from assistreader.text.codes import characters
from assistreader.text.source import Source
from assistreader.text.spelling import FRACTION_BAR
from assistreader.text.tokens import Code, Digits, Number, Sign

_DECIMAL = re.compile(r"[.,]\d+(?![.,]?\d)|\d+(?:[.,]\d+|'\d{3}(?!\d))*")
_SPACED = re.compile(r"[1-9]\d{0,2}(?: \d{3}){1,4}(?:[.,]\d{1,2})?(?![.,/:]?\d)")
# Those that a kitchen or a pharmacy writes with a plain slash. 2/5 is more often two strengths.
_USUAL_FRACTION = r"1/[23468]|2/3|3/[48]|[57]/8|1/16"
_FRACTION = re.compile(
    rf"(?:(\d{{1,3}})[ -])?({_USUAL_FRACTION}|[1-9]\d?{FRACTION_BAR}[1-9]\d?)(?![\d{FRACTION_BAR}]|[.,/]\d)"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,'])\d{3})(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}")  # or by lakhs
_LONGEST = 15  # digits


class Numeral(NamedTuple):
    """A number as it was printed, before its unit has had a say in what it means."""

    printed: str
    end: int
    fraction: Number | None = None

    @property
    def is_slashed(self) -> bool:
        """A fraction that could also be two numbers."""
        return self.fraction is not None and "/" in self.printed and not self.fraction.whole

    @property
    def is_spaced(self) -> bool:
        return self.fraction is None and " " in self.printed

    def value(self, decimal_mark: str | None, sign: Sign | None = None) -> Number | Code:
        """A `Code` where the print could mean two things, as 1,500 can, or is no number, as 1.2.3 is not."""
        if number := self.fraction or _decimal(self.printed.replace(" ", ""), decimal_mark):
            return replace(number, sign=sign) if sign else number
        parts = characters(self.printed, by_digit=True).parts
        # "Point" would claim that it is a decimal one.
        parts = tuple(Sign.DOT if part is Sign.POINT else part for part in parts)
        if isinstance(first := parts[0], Digits) and len(first.text) <= 3 and first.text[0] != "0":
            parts = (Number(first.text), *parts[1:])
        return Code((sign, *parts) if sign else parts)


def numerals_at(source: Source, at: int) -> list[Numeral]:
    """The ways to take a number from here, the longest first."""
    found = []
    if spaced := _SPACED.match(source.text, at):
        found.append(Numeral(spaced[0], spaced.end()))
    if fraction := _FRACTION.match(source.text, at):
        top, bottom = map(int, re.split(f"[/{FRACTION_BAR}]", fraction[2]))
        # 0-1/2 is a night's dose, and 1-1/2-0 a day's.
        in_scheme = "-" in fraction[0] and (
            fraction[1] == "0"
            or source.at(at - 1) == "-"
            or re.match(r"-\d", source.text[fraction.end() :][:2])
        )
        if top < bottom and not in_scheme:
            found.append(
                Numeral(fraction[0], fraction.end(), Number(fraction[1] or "", fraction=(top, bottom)))
            )
    if decimal := _DECIMAL.match(source.text, at):
        found.append(Numeral(decimal[0], decimal.end()))
    return found


def _decimal(printed: str, decimal_mark: str | None) -> Number | None:
    if printed.isdigit():
        return Number(printed) if len(printed) <= _LONGEST else None
    if len(printed) > 2 * _LONGEST:
        return None
    *groups, last = re.split(r"[.,']", printed)
    mark = printed[-len(last) - 1]
    if _GROUPED.fullmatch(printed):
        if len(groups) > 1 or mark == "'" or (decimal_mark and mark != decimal_mark):
            return Number("".join(groups) + last)
        return Number(groups[0], last, mark=mark) if decimal_mark else None
    whole = printed[: -len(last) - 1]
    if mark != "'" and (len(groups) == 1 or (mark not in whole and _GROUPED.fullmatch(whole))):
        return Number("".join(groups) or "0", last, mark=mark)
    return None
