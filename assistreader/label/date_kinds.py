"""Which of a label's dates is its expiry, and which the day it was made."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from assistreader.label.date_cues import last_cue, names_both
from assistreader.label.passages import Passage
from assistreader.label.trust import doubt_of
from assistreader.layout.nearness import Offset, offset
from assistreader.reading import Barcode, Doubt, Fact, FactKind, Lead, Line
from assistreader.text.cues import Cue
from assistreader.text.dates import gs1_date
from assistreader.text.tokens import Date, Day, Text, Token, Word

_GS1: dict[str, tuple[FactKind, Lead]] = {
    "17": ("expiry", Lead.EXPIRY),
    "15": ("expiry", Lead.BEST_BEFORE),
    "16": ("expiry", Lead.SELL_BY),
    "7003": ("expiry", Lead.EXPIRY),
    "11": ("made", Lead.MADE),
    "13": ("made", Lead.PACKED),
}
_LEADS = {Cue.SELL_BY: Lead.SELL_BY, Cue.USE_BY: Lead.USE_BY, Cue.BEST_BEFORE: Lead.BEST_BEFORE}
_CUES_AFTER: dict[Cue, FactKind] = {Cue.EXPIRY_AFTER: "expiry", Cue.MADE_AFTER: "made"}
_LONGEST_SHELF_LIFE = 6  # years
_DAY_DIGITS = 2
_WIDEST_SPACE = 2  # line heights
_SHORTEST_WORD = 4  # letters: a stamp's codes are shorter


@dataclass(eq=False)
class Dated:
    token: Token
    date: Date
    passage: Passage | None  # None for a barcode's
    kind: FactKind | None = None  # until something shows it
    cue: tuple[Token, ...] = ()
    cue_follows: bool = False
    cue_line: int | None = None  # where that is another one
    own_lead: Lead | None = None
    doubt: Doubt | None = None

    @property
    def lead(self) -> Lead:
        if self.own_lead or self.kind not in ("expiry", "made"):
            return self.own_lead or Lead.DATE
        if self.kind == "made":
            return Lead.PACKED if Text(self.cue).has(Cue.PACKED) else Lead.MADE
        return next((lead for cue, lead in _LEADS.items() if Text(self.cue).has(cue)), Lead.EXPIRY)

    @property
    def other_words(self) -> list[Token]:
        """Those of its passage that may say what it is the date of."""
        tokens = self.passage.text.tokens if self.passage else ()
        words = (
            each for each in tokens if isinstance(each.meaning, Word) and len(each.printed) >= _SHORTEST_WORD
        )
        return [word for word in words if word.cues.isdisjoint((Cue.EXPIRY, Cue.MADE, Cue.LOT, Cue.FILLER))]

    @property
    def fact(self) -> Fact:
        meanings = [day.iso for day in self.date.meanings]
        # ISO 8601-2 writes "one of these" in square brackets.
        value = f"[{','.join(meanings)}]" if len(meanings) > 1 else meanings[0]
        token = self.token if self.cue_line is None else self.token._replace(spaced=True)
        printed = Text((token, *self.cue) if self.cue_follows else (*self.cue, token)).printed
        places = self.token.lines if self.cue_line is None else (self.cue_line, *self.token.lines)
        return Fact(self.kind or "date", value, printed, self.doubt, places)

    def forget_cue(self, kind: FactKind | None) -> None:
        self.kind, self.cue, self.cue_line = kind, (), None


def dates(
    lines: Sequence[Line],
    passages: Sequence[Passage],
    announcers: Mapping[int, list[int]],
    barcodes: Sequence[Barcode],
) -> list[Dated]:
    found = [each for passage in passages for each in _dates_in(passage)]
    for each in found:
        _ask_neighbours(each, lines, announcers.get(each.token.lines[0], []))
        each.doubt = doubt_of(lines[place] for place in each.token.lines)
        if _may_have_lost_its_day(each, lines):
            each.doubt = each.doubt or Doubt.UNCLEAR
    _share_orders(found)
    _compare_pair(found, lines)
    for each in found:
        # A date with no year may have lost it to the recogniser.
        if len(each.date.meanings) > 1 or each.date.ragged or not each.date.meanings[0].year:
            each.doubt = each.doubt or Doubt.UNCLEAR
    return _reconciled([each for barcode in barcodes for each in _coded(barcode)] + found)


def _dates_in(passage: Passage) -> Iterator[Dated]:
    tokens = passage.text.tokens
    start = after_date = 0
    for place, token in enumerate(tokens):
        if isinstance(date := token.meaning, Date) and not 0 < date.meanings[0].year < 100:
            found = Dated(token, date, passage)
            cue = last_cue(tokens[start:place])
            if cue and not names_both(
                [each for each in tokens[after_date:place] if each.lines == tokens[start + cue[1]].lines]
            ):
                found.kind, found.cue = cue[0], tokens[start + cue[1] : place]
                cue_line = next((each.lines[0] for each in found.cue if each.lines), token.lines[0])
                found.cue_line = None if cue_line in token.lines else cue_line
            for following in tokens[place + 1 : place + 2]:
                for after in _CUES_AFTER.keys() & following.opens:
                    found.kind, found.cue, found.cue_follows = _CUES_AFTER[after], (following,), True
                    found.cue_line = None
            after_date = place + 1
            yield found
        if token.is_figure:
            start = place + 1


def _ask_neighbours(found: Dated, lines: Sequence[Line], nearest: Sequence[int]) -> None:
    cues = [cue for place in nearest if (cue := last_cue(lines[place].parsed.tokens))]
    # Other cells of its row may be any print that happens to stand level with it.
    is_explained = any(word.lines == found.token.lines for word in found.other_words)
    if found.kind is None and len({kind for kind, _ in cues}) == 1 and not is_explained:
        tokens = lines[nearest[0]].parsed.tokens
        if not names_both(tokens):
            found.kind, found.cue, found.cue_line = cues[0][0], tokens[cues[0][1] :], nearest[0]


def _may_have_lost_its_day(found: Dated, lines: Sequence[Line]) -> bool:
    """A stamp's wide spaces can part 2028.10.23 into a month, and a line of its own beside it."""
    order, line = found.date.by_order[0][0], lines[found.token.lines[0]]
    if order not in ("ym", "my"):
        return False
    stands_before = order == "my"
    for other in lines:
        ends = other.parsed.content[-1:] if stands_before else other.parsed.content[:1]
        if other is not line and any(end.is_figure and len(end.printed) <= _DAY_DIGITS for end in ends):
            where = offset(line, other)
            if where.same_row and where.gap < _WIDEST_SPACE and where.before == stands_before:
                return True
    return False


def _share_orders(found: Sequence[Dated]) -> None:
    """A date that can be read only one way shows the order of others printed in the same form."""
    shown: dict[str, set[str]] = {}
    for each in found:
        if len(each.date.by_order) == 1 and not each.doubt:
            shown.setdefault(each.date.form, set()).add(each.date.by_order[0][0])
    for each in found:
        orders = shown.get(each.date.form, set())
        if len(orders) == 1 and (kept := tuple(pair for pair in each.date.by_order if pair[0] in orders)):
            each.date = replace(each.date, by_order=kept)


def _compare_pair(found: Sequence[Dated], lines: Sequence[Line]) -> None:
    """Of two dates stamped together, the later is the expiry, though a cue may lie nearer to the other."""
    if len(found) != 2 or any(
        each.other_words or each.kind == "date" or _is_in_a_list(each) for each in found
    ):
        return
    earlier, later = sorted(found, key=lambda each: each.date.meanings)
    first, last = earlier.date.meanings[-1], later.date.meanings[0]
    where = offset(lines[earlier.token.lines[0]], lines[later.token.lines[0]])
    stamped_together = where.gap < 4 and abs(where.rise) < 4
    if not (
        stamped_together and first.year and first < last and last.year - first.year <= _LONGEST_SHELF_LIFE
    ):
        return
    cued_in_line = {each.kind for each in found if each.cue_line is None} - {None}
    if cued_in_line - {"made"} or (cued_in_line and later.kind == "made"):
        return
    if earlier.kind == "expiry":
        earlier.forget_cue(None)
    if later.kind != "expiry":
        # Which is later can be trusted only as far as both readings can.
        is_shown = not earlier.doubt or earlier.kind == "made" or _ends_a_term(first, last, where)
        later.forget_cue("expiry" if is_shown else None)
        later.own_lead = Lead.LATER_DATE if is_shown else None


def _ends_a_term(first: Day, last: Day, where: Offset) -> bool:
    """Whether the later date stands second, and is whole months less a day after the other.

    Makers count so. Were the other the expiry, with its year or month misread, it would be a day more.
    """
    stands_second = not where.before if where.same_row else where.rise < 0
    if not (stands_second and first.day and last.day and last.year):
        return False
    return (datetime.date(*last) + datetime.timedelta(days=1)).day == first.day


def _is_in_a_list(found: Dated) -> bool:
    """As a statement's dates are, or the ends of a period."""
    passage = found.passage
    return bool(passage and (passage.text.has(Cue.TO) or (passage.table and passage.table.header)))


def _coded(barcode: Barcode) -> Iterator[Dated]:
    for identifier, value in barcode.fields:
        if identifier in _GS1 and (date := gs1_date(value)):
            kind, lead = _GS1[identifier]
            yield Dated(
                Token(f"({identifier}){value}", date, is_figure=True), date, None, kind, own_lead=lead
            )


def _reconciled(found: Sequence[Dated]) -> list[Dated]:
    """Each date once, and with doubt where the label's dates contradict each other."""
    kept: list[Dated] = []
    for each in sorted(found, key=lambda each: (bool(each.doubt), each.kind in (None, "date"))):
        if not any(_repeats(each, other) for other in kept):
            kept.append(each)
    sure = [each for each in kept if not each.doubt and each.kind in ("expiry", "made")]
    for each in [each for each in sure if each.passage and any(_contradict(each, other) for other in sure)]:
        each.doubt = Doubt.UNCLEAR
    return sorted(kept, key=lambda each: (each.kind != "expiry", bool(each.doubt)))


def _repeats(found: Dated, other: Dated) -> bool:
    mine, theirs = found.date.meanings, other.date.meanings
    same_date = mine == theirs or (
        len(theirs) == 1 and any(theirs[0].iso.startswith(day.iso) for day in mine)
    )
    return same_date and (found.kind or "date") in (other.kind, "date")


def _contradict(first: Dated, second: Dated) -> bool:
    days = {each.kind: each.date.meanings[0] for each in (first, second)}
    if days.keys() == {"expiry", "made"}:
        return days["expiry"].year > 0 and days["expiry"][:2] < days["made"][:2]
    shorter, longer = sorted((each.date.meanings[0].iso for each in (first, second)), key=len)
    if days.keys() != {"expiry"} or longer.startswith(shorter):
        return False
    return Lead.SELL_BY not in (first.lead, second.lead)
