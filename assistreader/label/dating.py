"""Which of a label's dates is its expiry, and which the day it was made."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from assistreader.label import cues
from assistreader.label.conventions import Conventions
from assistreader.label.dates import Date, PrintedDate, printed_dates
from assistreader.label.nearness import offset
from assistreader.reading import Barcode, Doubt, Fact, FactKind, Line

_CUES: dict[FactKind, re.Pattern[str]] = {"expiry": cues.EXPIRY, "made": cues.MADE, "date": cues.OTHER_DATE}
_CUES_AFTER: dict[FactKind, re.Pattern[str]] = {"expiry": cues.EXPIRY_AFTER, "made": cues.MADE_AFTER}
_GS1_KINDS: dict[str, FactKind] = {"17": "expiry", "15": "expiry", "11": "made"}
_LONGEST_SHELF_LIFE = 6  # years
_ROOM_FOR_A_LOT = 14  # characters
_CLEARLY_NEARER = 0.4  # line heights


class _Cue(NamedTuple):
    kind: FactKind
    words: str  # the text from the cue on


@dataclass
class _Found:
    date: PrintedDate
    place: int
    text: str
    kind: FactKind | None = None  # until something shows it
    printed: str = ""  # with its cue, where it has one
    cue_place: int | None = None  # of a cue on another line


def date_facts(lines: Sequence[Line], barcodes: Sequence[Barcode], conventions: Conventions) -> list[Fact]:
    """The lines' text has been through `plain`."""
    found = list(_find(lines, conventions))
    _share_orders(found, lines)
    _compare_pair(found, lines)
    coded = [fact for barcode in barcodes for fact in _coded(barcode)]
    return _reconciled(coded + [_fact(each, lines) for each in found])


def meanings_of(fact: Fact) -> list[Date]:
    return [Date.from_iso(iso) for iso in fact.value.strip("[]").split(",")]


def _find(lines: Sequence[Line], conventions: Conventions) -> Iterator[_Found]:
    waiting = {
        place: cue
        for place, line in enumerate(lines)
        if (cue := _last_cue(line.text)) and _awaits_a_date(cue, line, conventions)
    }
    for place, line in enumerate(lines):
        if not printed_dates(line.text, conventions, cued=True):
            continue
        distances = sorted((_cue_distance(line, lines[other]), other) for other in waiting)
        nearest = [other for distance, other in distances if distance < distances[0][0] + _CLEARLY_NEARER]
        agreed = len({waiting[other].kind for other in nearest}) == 1
        for each in _dates_in(line.text, place, conventions, cued=bool(nearest)):
            if each.kind is None and agreed and not _names_both(lines[nearest[0]].text):
                cue = waiting[nearest[0]]
                each.kind, each.printed, each.cue_place = cue.kind, f"{cue.words} {each.text}", nearest[0]
            # In prose, a bare 10/2021 is more often the number of a law or a licence.
            if each.kind or each.date.meanings[0].day or len(line.text) < len(each.text) + _ROOM_FOR_A_LOT:
                yield each


def _awaits_a_date(cue: _Cue, line: Line, conventions: Conventions) -> bool:
    points_elsewhere = cues.ELSEWHERE.search(cues.fold(cue.words))
    return not (cue.kind == "date" or points_elsewhere or printed_dates(line.text, conventions))


def _last_cue(text: str) -> _Cue | None:
    folded = cues.fold(text)
    matches = [(m.end(), -m.start(), kind) for kind, words in _CUES.items() for m in words.finditer(folded)]
    if not matches:
        return None
    _, start, kind = max(matches)
    return _Cue(kind, text[-start:])


def _dates_in(text: str, place: int, conventions: Conventions, cued: bool) -> Iterator[_Found]:
    start = 0
    for date in printed_dates(text, conventions, cued=cued):
        printed = text[date.start : date.end]
        found = _Found(date, place, printed, printed=printed)
        before = text[start : date.start]
        if (cue := _last_cue(before)) and not _names_both(before) and not re.search(r"\d", cue.words):
            found.kind, found.printed = cue.kind, cue.words + printed
        for kind, words in _CUES_AFTER.items():
            if after := words.match(text, date.end):
                found.kind, found.printed = kind, printed + after[0]
        start = date.end
        yield found


def _names_both(text: str) -> bool:
    return all(words.search(cues.fold(text)) for words in (cues.EXPIRY, cues.MADE))


def _cue_distance(date: Line, cue: Line) -> float:
    """A cue stands before its date or above it, and seldom just below."""
    where = offset(date, cue)
    if where.gap and where.before and abs(where.rise) < 1.2 and where.gap < 15:
        return abs(where.rise) + where.gap / 30
    if where.gap < 2 and -1.8 < where.rise < 4:
        return abs(where.rise) + where.gap + (where.rise < 0)
    return math.inf


def _share_orders(found: list[_Found], lines: Sequence[Line]) -> None:
    """A date that can be read only one way shows the order of others printed in the same form."""
    shown: dict[str, set[str]] = {}
    for each in found:
        if len(each.date.by_order) == 1 and lines[each.place].sure:
            shown.setdefault(_shape(each.text), set()).update(each.date.by_order)
    for each in found:
        orders = shown.get(_shape(each.text), set())
        if len(orders) == 1 and orders <= each.date.by_order.keys():
            each.date = replace(each.date, by_order={order: each.date.by_order[order] for order in orders})


def _shape(printed: str) -> str:
    return re.sub(r"\d", "0", printed)


def _compare_pair(found: list[_Found], lines: Sequence[Line]) -> None:
    """Of two dates stamped together, the later is the expiry, though a cue may lie nearer to the other."""
    if len(found) != 2:
        return
    earlier, later = sorted(found, key=lambda each: each.date.meanings)
    first, last = earlier.date.meanings[-1], later.date.meanings[0]
    where = offset(lines[earlier.place], lines[later.place])
    stamped_together = where.gap < 4 and abs(where.rise) < 4
    if not (
        stamped_together and first.year and first < last and last.year - first.year <= _LONGEST_SHELF_LIFE
    ):
        return
    cued_in_line = {each.kind for each in found if each.cue_place is None} - {None}
    if cued_in_line - {"made"} or (cued_in_line and later.kind == "made"):
        return
    if earlier.kind == "expiry":
        earlier.kind, earlier.printed, earlier.cue_place = None, earlier.text, None
    if later.kind != "expiry":
        # Which is later can be trusted only as far as both readings can.
        kind: FactKind | None = "expiry" if lines[earlier.place].sure or earlier.kind == "made" else None
        later.kind, later.printed, later.cue_place = kind, later.text, None


def _fact(found: _Found, lines: Sequence[Line]) -> Fact:
    meanings = [date.iso for date in found.date.meanings]
    # A date with no year may have lost it to the recogniser.
    unsettled = len(meanings) > 1 or found.date.ragged or not found.date.meanings[0].year
    # ISO 8601-2 writes "one of these" in square brackets.
    value = f"[{','.join(meanings)}]" if len(meanings) > 1 else meanings[0]
    doubt = lines[found.place].doubt or (Doubt.UNCLEAR if unsettled else None)
    places = (found.place,) if found.cue_place is None else (found.cue_place, found.place)
    return Fact(found.kind or "date", value, found.printed, doubt, places)


def _coded(barcode: Barcode) -> Iterator[Fact]:
    if not re.match(r"\(\d\d+\)|https?://\S+/01/\d", barcode.text, re.I):
        return
    from biip import ParseError  # slow to load, and few packs need it
    from biip.gs1_digital_link_uris import GS1DigitalLinkURI
    from biip.gs1_messages import GS1Message

    parse = GS1Message.parse_hri if barcode.text.startswith("(") else GS1DigitalLinkURI.parse
    try:
        elements = parse(barcode.text).element_strings
    except ParseError:
        return
    for element in elements:
        if kind := _GS1_KINDS.get(element.ai.ai):
            # biip's own date takes its century from the clock, and turns day 00 into the month's last.
            year, month, day = (int(element.value[start : start + 2]) for start in (0, 2, 4))
            yield Fact(kind, Date(2000 + year, month, day).iso, f"({element.ai.ai}){element.value}")


def _reconciled(facts: list[Fact]) -> list[Fact]:
    """Each date once, and with doubt where the label's dates contradict each other."""
    kept: list[Fact] = []
    for fact in sorted(facts, key=lambda fact: (not fact.sure, fact.kind == "date")):
        if not any(_repeats(fact, other) for other in kept):
            kept.append(fact)
    sure = [fact for fact in kept if fact.sure]
    checked = [
        replace(fact, doubt=Doubt.UNCLEAR)
        if fact.sure and fact.lines and any(_contradict(fact, other) for other in sure if other is not fact)
        else fact
        for fact in kept
    ]
    return sorted(checked, key=lambda fact: (fact.kind != "expiry", not fact.sure))


def _repeats(fact: Fact, other: Fact) -> bool:
    same_date = other.value == fact.value or any(other.value.startswith(d.iso) for d in meanings_of(fact))
    return same_date and fact.kind in (other.kind, "date")


def _contradict(first: Fact, second: Fact) -> bool:
    dates = {fact.kind: meanings_of(fact)[0] for fact in (first, second)}
    if dates.keys() == {"expiry", "made"}:
        return dates["expiry"].year > 0 and dates["expiry"][:2] < dates["made"][:2]
    if (
        dates.keys() != {"expiry"}
        or first.value.startswith(second.value)
        or second.value.startswith(first.value)
    ):
        return False
    return not any(cues.SELL_BY.search(cues.fold(fact.printed)) for fact in (first, second))
