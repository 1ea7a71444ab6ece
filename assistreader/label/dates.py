"""Finds printed dates in a piece of text, with everything that each could mean."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from assistreader.label import cues
from assistreader.label.conventions import Conventions
from assistreader.label.numerals import LETTER, UNIT

_YEARS = range(2000, 2050)
_LIKELY_YEARS = range(2015, 2046)  # decides only which end of 13/03/22 is the year: the clock may be wrong

_MONTHS = (
    r"jan(?:uary|vier|uar|v)?|ene(?:ro)?|gen(?:naio)?",
    r"feb(?:ruary|ruar|rero|braio)?|fev(?:rier|r)?",
    r"mar(?:ch|s|zo?)?|mrz|mrt",
    r"apr(?:ile?)?|avr(?:il)?|abr(?:il)?",
    r"mayo?|maio?|mag(?:gio)?|mei",
    r"jun(?:e|io?)?|juin|giu(?:gno)?",
    r"jul(?:y|io?)?|juil(?:let)?|lug(?:lio)?",
    r"aug(?:ust)?|aout?|ago(?:sto)?",
    r"sep(?:t(?:ember|embre|iembre)?)?|set(?:tembre)?",
    r"[o0]ct(?:ober|obre|ubre)?|okt(?:ober)?|ott(?:obre)?",
    r"n[o0]v(?:ember|embre|iembre)?",
    r"dec(?:ember|embre)?|dez(?:ember)?|dic(?:i?embre)?",
)
_CANADIAN_MONTHS = ("ja", "fe", "mr", "al", "ma", "jn", "jl", "au", "se", "oc", "no", "de")

_PARTS = {
    "N": r"(\d\d?)",
    "NN": r"(\d\d)",
    "DAY": r"(\d\d?)(?:st|nd|rd|th)?",
    "YYYY": r"(20\d\d)",
    "YEAR": r"(20\d\d|\d\d)",
    "NAME": rf"({'|'.join(_MONTHS)})(?!{LETTER})",
    "CANADIAN": rf"({'|'.join(_CANADIAN_MONTHS)})",
    "MARK": r" ?[./-] ?",
    "GAP": r"(?: ?[.,:/-] ?| )",
    "ANY": r"[ .,/'-]{0,3}",
}
# A date is not part of a longer number or an amount, though a time may run into it.
_START = r"(?:(?<!\d)(?<!\d[.,/-])|(?<=\d\d:\d\d))"
_END = rf"(?:(?!\d|[.,/-]\d|:\d\d\b| ?(?![lh]|g\d){UNIT})|(?=[./-]?\d\d:\d\d))"

_WORTH_A_LOOK = re.compile(r"\d{{4}}|\d{GAP}\d|{DAY}{ANY}{NAME}|{NAME}{ANY}\d".format_map(_PARTS))


class _Form(NamedTuple):
    pattern: re.Pattern[str]
    orders: tuple[str, ...]
    needs_cue: bool


def _form(parts: str, orders: str, needs_cue: bool = False) -> _Form:
    pattern = "".join(_PARTS.get(part, part) for part in parts.split())
    start = (
        rf"(?:(?<!{LETTER})|(?<=exp)|(?<=by)|(?<=before)|(?<=end))" if parts.startswith("NAME") else _START
    )
    return _Form(re.compile(start + pattern + _END), tuple(orders.split()), needs_cue)


# The first form to claim a stretch of text keeps it.
_FORMS = (
    _form(r"YYYY \s?[년年]\s? N \s?[월月]\s? N \s?[일日]?", "ymd"),
    _form("YYYY GAP N GAP N", "ymd"),
    _form("YYYY ANY NAME ANY N", "ymd"),
    _form("YYYY ANY CANADIAN ANY NN", "ymd"),
    _form("DAY ANY NAME ANY YEAR", "dmy"),
    _form(r"NAME ANY DAY [\s.,/-]{1,3} YEAR", "mdy"),
    _form("NAME ANY NN YYYY", "mdy"),
    _form("N MARK N MARK YYYY", "dmy mdy"),
    _form("NN GAP NN GAP YYYY", "dmy mdy"),
    _form("NN MARK NN MARK NN", "dmy mdy ymd"),
    _form("NN , NN [.] NN", "dmy mdy ymd"),
    _form("NN [.] NN , NN", "dmy mdy ymd"),
    _form("N / N / NN", "dmy mdy"),
    # Separators that were never printed, or that the recogniser dropped
    _form("YYYY GAP NN NN", "ymd"),
    _form("YYYY NN MARK NN", "ymd"),
    _form("NN MARK NN YYYY", "dmy mdy"),
    _form("NN NN MARK YYYY", "dmy mdy"),
    _form("^ YYYY NN NN", "ymd"),
    _form("YYYY NN NN", "ymd", needs_cue=True),
    _form("NN NN YYYY", "dmy mdy", needs_cue=True),
    _form("NN GAP NN GAP NN", "dmy mdy ymd", needs_cue=True),
    _form("N MARK N MARK NN", "dmy mdy", needs_cue=True),
    # No day, or no year
    _form(r"YYYY \s?[년年]\s? N \s?[월月]", "ym"),
    _form("NAME ANY YYYY", "my"),
    _form("YYYY ANY NAME", "ym"),
    _form("(?<![./-]) NN MARK YYYY", "my"),
    _form("YYYY MARK NN (?![./-])", "ym"),
    _form("N GAP ? YYYY", "my", needs_cue=True),
    _form("YYYY GAP ? NN", "ym", needs_cue=True),
    _form("NN NN NN", "dmy mdy ymd", needs_cue=True),
    _form("NAME ANY NN", "my md", needs_cue=True),
    _form("NAME ANY DAY", "md", needs_cue=True),
    _form("DAY ANY NAME", "dm", needs_cue=True),
    _form("N MARK NN", "my md dm", needs_cue=True),
)


class Date(NamedTuple):
    year: int  # 0 where none is printed
    month: int
    day: int  # likewise

    @property
    def iso(self) -> str:
        return f"{self.year or '-'}-{self.month:02}" + (f"-{self.day:02}" if self.day else "")

    @classmethod
    def from_iso(cls, text: str) -> Self:
        year, month, day, *_ = [*text.replace("--", "0-").split("-"), "0"]
        return cls(int(year), int(month), int(day))


@dataclass(frozen=True)
class PrintedDate:
    start: int
    end: int
    by_order: dict[str, Date]  # under "dmy", "mdy" and so on
    ragged: bool  # 2021.08.2 pads one part and not the other, so it has probably lost a digit

    @property
    def meanings(self) -> list[Date]:
        return sorted(set(self.by_order.values()))


def printed_dates(text: str, conventions: Conventions, *, cued: bool = False) -> list[PrintedDate]:
    """`text` has been through `plain`. `cued` says that a neighbouring line announces a date."""
    folded = cues.fold(text)
    if not (re.search(r"\d", text) and _WORTH_A_LOOK.search(folded)):
        return []
    found: list[PrintedDate] = []
    for form in _FORMS:
        for match in form.pattern.finditer(folded):
            if any(match.start() < other.end and other.start < match.end() for other in found):
                continue
            if form.needs_cue and not (_follows_cue(folded[: match.start()]) or (cued and not match.start())):
                continue
            if meanings := _settled(dict(_meanings(match.groups(), form.orders)), match[0], conventions):
                short = [part for part in match.groups() if len(part) <= 2 and part.isdigit()]
                ragged = any(len(part) == 1 for part in short) and any(part[0] == "0" for part in short)
                found.append(PrintedDate(*match.span(), meanings, ragged))
    return sorted(found, key=lambda date: date.start)


def _follows_cue(before: str) -> bool:
    before = before[-60:]
    ends = (match.end() for words in (cues.EXPIRY, cues.MADE) for match in words.finditer(before))
    return any(
        re.fullmatch(r"\W*(?:(?:le|fin|bis|ende|el|del|il|on|of|tot)\W*){0,2}", before[end:]) for end in ends
    )


def _meanings(parts: tuple[str, ...], orders: tuple[str, ...]) -> Iterator[tuple[str, Date]]:
    for order in orders:
        field = dict(zip(order, parts, strict=True))
        year = int(field["y"]) % 2000 + 2000 if "y" in field else 0
        month, day = _month(field["m"]), int(field.get("d", 0))
        if not 1 <= month <= 12 or (year and year not in _YEARS):
            continue
        if "d" not in field or 1 <= day <= calendar.monthrange(year or 2000, month)[1]:
            yield order, Date(year, month, day)


def _month(printed: str) -> int:
    if printed.isdigit():
        return int(printed)
    names = zip(_MONTHS, _CANADIAN_MONTHS, strict=True)
    return next(month for month, either in enumerate(names, 1) if re.fullmatch("|".join(either), printed))


def _settled(meanings: dict[str, Date], printed: str, conventions: Conventions) -> dict[str, Date]:
    """Those that the label's conventions and the likely years leave. Where the two disagree, both stay."""
    likely = {order for order, date in meanings.items() if not date.year or date.year in _LIKELY_YEARS}
    if likely == {"ymd"} and "/" in printed:
        likely = set(meanings)  # more often an old pack than a short year put first
    wanted = {"my"} if conventions.dated_by_month else set()
    shown = meanings.keys() & (wanted | conventions.date_orders)
    kept = (likely & shown) or (likely | shown) or meanings.keys()
    return {order: meanings[order] for order in kept}
