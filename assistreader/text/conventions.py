"""How a label writes numbers and dates, by its own text alone: packs travel, so locale shows nothing."""

from collections import Counter
from collections.abc import Sequence

from assistreader.text.cues import NO_CUES, Cue, Cues
from assistreader.text.source import Conventions
from assistreader.text.tokens import Amount, Money, Number, Text, within
from assistreader.text.units import Measure

_LEGENDS = {Cue.DAY_FIRST_LEGEND: "dmy", Cue.MONTH_FIRST_LEGEND: "mdy", Cue.YEAR_FIRST_LEGEND: "ymd"}
_ORDERS = {
    Cue.DAY_FIRST: {"dmy"},
    Cue.MONTH_FIRST: {"mdy"},
    Cue.YEAR_FIRST: {"ymd"},
    Cue.YEAR_LAST: {"dmy", "mdy"},
}
_LANGUAGES = {Cue.POINT_LANGUAGE: ".", Cue.COMMA_LANGUAGE: ","}
_CLEAR_MAJORITY = 4  # to one: any label may borrow a foreign word
_WORDS_FOR_AN_ORDER = 3


def conventions_of(texts: Sequence[Text]) -> Conventions:
    cues = NO_CUES.union(*(text.cues for text in texts))
    shown = (token.cues & _LANGUAGES.keys() for text in texts for token in text.tokens)
    words = Counter(_LANGUAGES[cue] for languages in shown if len(languages) == 1 for cue in languages)
    orders, by_month = _date_orders(cues, words), _dated_by_month(texts, cues)
    return Conventions(
        _decimal_mark(texts, words), orders, by_month, Cue.GAUGE in cues, not cues.isdisjoint(_LEGENDS)
    )


def _decimal_mark(texts: Sequence[Text], words: Counter[str]) -> str | None:
    marks = {
        part.number.mark
        for text in texts
        for token in text.figures
        for part in within(token.meaning)
        if isinstance(part, Amount | Money) and isinstance(part.number, Number) and part.number.mark
        # Three places could be thousands, and show nothing.
        if len(part.number.places) != 3 or part.number.whole == "0"
    }
    marks = marks or {
        mark for mark, count in words.items() if count * _CLEAR_MAJORITY > words.total() - count
    }
    return marks.pop() if len(marks) == 1 else None


def _date_orders(cues: Cues, words: Counter[str]) -> frozenset[str]:
    if legends := frozenset(order for cue, order in _LEGENDS.items() if cue in cues):
        return legends
    shown = [orders for cue, orders in _ORDERS.items() if cue in cues]
    # Beside English, French or Spanish may be for North America.
    if words[","] >= _WORDS_FOR_AN_ORDER and not words["."]:
        shown.append({"dmy"})
    return frozenset(set.intersection(*shown) or set.union(*shown) if shown else ())


def _dated_by_month(texts: Sequence[Text], cues: Cues) -> bool:
    if Cue.BY_THE_MONTH in cues:
        return True
    if not cues.isdisjoint((Cue.NUTRITION, Cue.BEST_BEFORE, Cue.SELL_BY)):
        return False
    has_strength = any(
        token.measure is Measure.DOSE
        for text in texts
        if not text.has(Cue.NUTRIENT)
        for token in text.figures
    )
    return has_strength or Cue.MEDICINE in cues or (Cue.LOT in cues and Cue.USE_BY not in cues)
