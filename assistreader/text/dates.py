"""Printed dates, with everything that each could mean."""

import calendar
import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from assistreader.text.amounts import unit_at
from assistreader.text.codes import characters
from assistreader.text.cues import Cue, Cues
from assistreader.text.source import Found, Source
from assistreader.text.spelling import LETTER
from assistreader.text.tokens import Date, Day, Text
from assistreader.text.units import CURRENCIES, Unit
from assistreader.text.vocabulary import Month, vocabulary

_SHORT_YEARS = range(2000, 2050)
_LONG_YEARS = range(1900, 2100)
_LIKELY_YEARS = range(2015, 2046)  # decides only which end of 13/03/22 is the year: the clock may be wrong
_LATEST_APPOINTMENT = 2035
_ALIKE_IN_DOTS = {"u": "v", "v": "uy", "h": "amn", "r": "a", "b": "a", "f": "p", "p": "f"}
_ANNOUNCING = (Cue.EXPIRY, Cue.MADE)

_PARTS = {
    "N": r"(\d\d?)",
    "NN": r"(\d\d)",
    "DAY": r"(\d\d?)(?:ORDINAL)?",
    "YYYY": r"(20\d\d)",
    "ANY_YYYY": r"((?:19|20)\d\d)",
    "YEAR": r"((?:19|20)\d\d|\d\d)",
    "NAME": rf"((?:0|{LETTER})(?:0(?={LETTER})|{LETTER}){{2,11}})(?!{LETTER})",  # an ink-jet O is read as 0
    "CODE": r"([a-z]{2})",
    "MARK": r" ?[./-] ?",
    "GAP": r"(?: ?[.,:/-] ?| )",
    "ANY": r"[\s.,/'-]{0,3}",
}
# A date is not part of a longer number, though a time may run into it.
_END = r"(?:(?!\d|[.,/]\d|:\d\d\b)|(?=[./-]?\d\d:\d\d))"
_ANOTHER = re.compile(r"-\d(?!\d?[./]\d\d?[./]\d\d|\d?\s?[a-z]{3}|\d:\d\d)")  # but not a date or a time
_WORTH_A_LOOK = re.compile(rf"\d{{4}}|\d\d?(?:[\s.,:/'-]{{1,3}}\w|{LETTER}|0c)|{LETTER}")

# The first form that holds is taken. Each has its parts, the orders they can be in, and what it needs.
_FORMS = (
    (r"YYYY \s?[년年]\s? N \s?[월月]\s? N \s?[일日]?", "ymd", ""),
    ("YYYY GAP N GAP N", "ymd", ""),
    (r"(19\d\d) - NN - NN", "ymd", ""),
    ("YYYY ANY NAME ANY N", "ymd", ""),
    ("YYYY ANY CODE ANY NN", "ymd", ""),
    ("DAY ANY NAME ANY YEAR", "dmy", ""),
    (r"NAME ANY DAY [\s.,/-]{1,3} YEAR", "mdy", ""),
    ("NAME ANY NN YYYY", "mdy", ""),
    ("N MARK N MARK ANY_YYYY", "dmy mdy", ""),
    ("NN GAP NN GAP YYYY", "dmy mdy", ""),
    ("NN MARK NN MARK NN", "dmy mdy ymd", ""),
    ("NN , NN [.] NN", "dmy mdy ymd", ""),
    ("NN [.] NN , NN", "dmy mdy ymd", ""),
    (r"NN , NN , NN (?=[\s(/]*\d\d:\d\d)", "dmy mdy ymd", ""),  # without the time, it is a list
    ("N / N / NN", "dmy mdy", ""),
    # Separators that were never printed, or that the recogniser dropped
    ("YYYY GAP NN NN", "ymd", "stamp"),
    ("YYYY NN MARK NN", "ymd", "stamp"),
    ("NN MARK NN YYYY", "dmy mdy", "stamp"),
    ("NN NN MARK YYYY", "dmy mdy", "stamp"),
    ("^ YYYY NN NN", "ymd", "stamp"),
    ("YYYY NN NN", "ymd", "cue"),
    ("NN NN YYYY", "dmy mdy", "cue"),
    ("NN GAP NN GAP NN", "dmy mdy ymd", "cue"),
    ("N MARK N MARK NN", "dmy mdy", "cue"),
    # No day, or no year
    (r"YYYY \s?[년年]\s? N \s?[월月]", "ym", ""),
    ("NAME ANY ANY_YYYY", "my", ""),
    ("YYYY ANY NAME", "ym", "stamp"),
    ("(?<![./-]) NN MARK YYYY", "my", "stamp"),
    ("YYYY MARK NN (?![./-])", "ym", "stamp"),
    ("N GAP ? YYYY", "my", "cue"),
    ("YYYY GAP ? NN", "ym", "cue"),
    ("NN NN NN", "dmy mdy ymd", "cue"),
    ("NAME ANY NN", "my md", "cue"),
    ("NAME ANY DAY", "md", "cue"),
    ("DAY ANY NAME", "dm", "cue"),
    ("N MARK NN", "my md dm", "cue"),
)


class _Form(NamedTuple):
    pattern: re.Pattern[str]
    orders: tuple[str, ...]
    needs: str  # "cue", or "stamp" for one that is a date only after a cue or with few words beside it


@functools.cache
def _forms() -> list[_Form]:
    def pattern(parts: str) -> re.Pattern[str]:
        joined = "".join(_PARTS.get(part, part) for part in parts.split())
        return re.compile(joined.replace("ORDINAL", "|".join(sorted(vocabulary().ordinals))) + _END)

    return [_Form(pattern(parts), tuple(orders.split()), needs) for parts, orders, needs in _FORMS]


def read_date(source: Source, at: int) -> Found | None:
    if not _WORTH_A_LOOK.match(source.folded, at):
        return None
    before = source.before(at)
    cued = not before.isdisjoint(_ANNOUNCING)
    for form in _forms():
        match = form.pattern.match(source.folded, at)
        if not match or (form.needs == "cue" and not cued):
            continue
        explained = cued or Cue.OTHER_DATE in before or not source.cues.isdisjoint(_ANNOUNCING)
        if form.needs == "stamp" and not explained and (source.is_prose or Cue.IDENTIFIER in before):
            continue
        if _is_something_else(source, match, before, cued):
            continue
        if meanings := _settled(dict(_meanings(source, match.groups(), form, before)), match[0], source):
            short = [part for part in match.groups() if len(part) <= 2 and part.isdigit()]
            ragged = any(len(part) == 1 for part in short) and any(part[0] == "0" for part in short)
            printed = characters(source.text[at : match.end()], words=True)
            return Found(Date(meanings, printed, re.sub(r"\d", "0", match[0]), ragged), match.end())
    return None


def gs1_date(value: str) -> Date | None:
    """From YYMMDD, where day 00 is none. biip's own takes its century from the clock."""
    if not re.match("[0-9]{6}", value):
        return None
    year, month, day = 2000 + int(value[:2]), int(value[2:4]), int(value[4:6])
    is_real = 1 <= month <= 12 and day <= calendar.monthrange(year, month)[1]
    return Date((("ymd", Day(year, month, day)),), characters(value)) if is_real else None


def digits_in(text: Text) -> int:
    return sum(map(str.isdigit, text.printed))


def month_named(folded: str) -> Month | None:
    """Also one that only a date round it could bear out."""
    return _month_as_spelt(folded) or _month_in_dots(folded)


def _month_as_spelt(folded: str) -> Month | None:
    return vocabulary().months.get(folded.replace("0", "o"))


def _month_in_dots(folded: str) -> Month | None:
    """The one month that three letters could be, with one misread for another that has nearly its dots."""
    spellings = (
        folded[:place] + meant + folded[place + 1 :]
        for place, letter in enumerate(folded if len(folded) == 3 else "")
        for meant in _ALIKE_IN_DOTS.get(letter, "")
    )
    months = {month.number: month for month in map(_month_as_spelt, spellings) if month and month.english}
    return months.popitem()[1] if len(months) == 1 else None


def _is_something_else(source: Source, match: re.Match[str], before: Cues, cued: bool) -> bool:
    """An amount, a sum, a reference or a day's doses."""
    has_long_year = any(len(part) == 4 and part.isdigit() for part in match.groups())
    is_numeric = not any(map(str.isalpha, match[0]))
    unit = unit_at(source, match.end())
    # A stamp's line and hour often follow it as L, H or G1, and a pack's next word may be "tablets".
    if unit and not unit.weak and unit.unit not in (Unit.LITRE, Unit.HOUR):
        if unit.word and (cued or (has_long_year and len(match.groups()) == 3)):
            return False
        return not (unit.unit is Unit.GRAM and source.at(unit.end).isdigit())
    if _ANOTHER.match(source.folded, match.end()):
        return True
    if source.text[match.end() : match.end() + 2].strip()[:1] in CURRENCIES.keys() - {"p"}:
        return is_numeric and ("," in match[0] or len(match.groups()) == 2)
    if cued or has_long_year or Cue.OTHER_DATE in before:
        return False
    return is_numeric and not before.isdisjoint((Cue.IDENTIFIER, Cue.DIRECTIONS_TITLE, Cue.INSTRUCTION))


def _meanings(source: Source, parts: tuple[str, ...], form: _Form, before: Cues) -> Iterator[tuple[str, Day]]:
    for order in form.orders:
        field = dict(zip(order, parts, strict=True))
        month, day = _month(source, field, before), int(field.get("d", 0))
        year = int(field.get("y", 0))
        if len(field.get("y", "")) == 2 and _century_is_open(year, before):
            if order == "ymd" or not year:
                continue
        elif "y" in field:
            year, allowed = (year, _LONG_YEARS) if year > 99 else (2000 + year, _SHORT_YEARS)
            # A pack's date beyond these is a misreading.
            if year not in (allowed if before.isdisjoint(_ANNOUNCING) and form.needs == "" else _SHORT_YEARS):
                continue
        if 1 <= month <= 12 and ("d" not in field or 1 <= day <= calendar.monthrange(year or 2000, month)[1]):
            yield order, Day(year, month, day)


def _century_is_open(year: int, before: Cues) -> bool:
    """Only a pack's own dates are sure to be in this one."""
    is_remote = 2000 + year > _LATEST_APPOINTMENT and Cue.OTHER_DATE in before
    return Cue.BIRTH in before or (is_remote and before.isdisjoint(_ANNOUNCING))


def _month(source: Source, field: dict[str, str], before: Cues) -> int:
    printed = field["m"]
    if printed.isdigit():
        return int(printed) if len(printed) <= 2 else 0
    if len(printed) == 2:
        return vocabulary().month_codes.get(printed, 0)
    is_whole_and_cued = len(field) == 3 and not before.isdisjoint(_ANNOUNCING)
    # HAY and RUG are words. NOU is none, and a jet's V is all but a U.
    may_be_misread = is_whole_and_cued or (len(field) == 3 and printed in ("nou", "n0u"))
    month = month_named(printed) if may_be_misread else _month_as_spelt(printed)
    if not month:
        return 0
    # SET, AGO and MAG are months abroad, and words in English.
    is_plain = month.english or len(printed) > 3 or len(field.get("y", "")) == 4
    announced = not before.isdisjoint((*_ANNOUNCING, Cue.OTHER_DATE))
    return month.number if is_plain or announced or source.conventions.decimal_mark == "," else 0


def _settled(meanings: dict[str, Day], printed: str, source: Source) -> tuple[tuple[str, Day], ...]:
    """Those that the label's conventions and the likely years leave. Where the two disagree, both stay."""
    likely = {order for order, day in meanings.items() if day.year < 100 or day.year in _LIKELY_YEARS}
    if likely == {"ymd"} and "/" in printed:
        likely = set(meanings)  # more often an old pack than a short year put first
    wanted = {"my"} if source.conventions.dated_by_month else set()
    shown = meanings.keys() & (wanted | source.conventions.date_orders)
    if shown == {"mdy"} and "." in printed and not source.conventions.has_a_legend:
        shown = set()  # American words, and a form that Americans seldom print
    kept = (likely & shown) or (likely | shown) or meanings.keys()
    return tuple((order, meanings[order]) for order in sorted(kept))
