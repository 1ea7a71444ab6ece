"""A product's strength and net quantity, told apart from doses, servings and nutrition tables."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistreader.label.passages import Passage
from assistreader.label.trust import doubt_of
from assistreader.layout.nearness import offset
from assistreader.reading import Fact, FactKind, Line
from assistreader.text.cues import Cue
from assistreader.text.figures import each_in, is_priced, plain_value
from assistreader.text.tokens import Amount, Number, Pack, Range, Rate, Text, Tick, Token, unit_of, within
from assistreader.text.units import Measure, Unit

_TABLE_ROWS = 3
_WIDEST_BREAK = 3  # line heights
_MOST_WORDS_BESIDE = 4
_LARGEST_DOSE_IN_GRAMS = 6


class Stated(NamedTuple):
    fact: Fact
    passage: Passage
    token: Token


class _Label(NamedTuple):
    has_nutrition: bool
    is_medicine: bool


def amounts(lines: Sequence[Line], passages: Sequence[Passage]) -> list[Stated]:
    """Every printing of each."""
    texts = [passage.text for passage in passages]
    label = _Label(_has_nutrition(texts), any(text.has(Cue.MEDICINE) for text in texts))
    net_lines = [line for line in lines if line.parsed.has(Cue.NET)]
    found = []
    for passage in (each for each in passages if each.ticks <= {Tick.TICKED}):
        for token in _not_portions(passage.text):
            line = lines[token.lines[0]]
            net = any(line is other or _is_labelled_by(line, other) for other in net_lines)
            if not (net or _is_about_the_product(passage)):
                continue
            doubt = doubt_of(lines[place] for place in token.lines) or passage.doubt
            doubt = doubt or doubt_of(lines[place] for place in digits_before(token, passage.text, lines))
            for kind, value in _values(token, _kind(token, passage.text, line, net, label)):
                fact = Fact(kind, value, Text((token,)).printed, doubt, token.lines)
                found.append(Stated(fact, passage, token))
    return found


def distinct(stated: Sequence[Stated], lines: Sequence[Line]) -> list[Stated]:
    """Each value once, in the printing that can be said with least doubt."""

    def doubts(each: Stated) -> tuple[bool, bool]:
        return not each.fact.sure, not all(lines[place].sure for place in each.passage.text.lines)

    printings: dict[tuple[str, str], list[Stated]] = {}
    for each in stated:
        printings.setdefault((each.fact.kind, each.fact.value), []).append(each)
    return [min(same, key=doubts) for same in printings.values()]


def digits_before(token: Token, text: Text, lines: Sequence[Line]) -> tuple[int, ...]:
    """The line of a bare number just before an amount, which may be the start of it."""
    place = text.content.index(token)
    if not place or not (before := text.content[place - 1]).is_figure or before.measure or not before.lines:
        return ()
    where = offset(lines[token.lines[0]], lines[before.lines[-1]])
    return before.lines[-1:] if where.same_row and where.gap < _WIDEST_BREAK else ()


def _has_nutrition(texts: Sequence[Text]) -> bool:
    """By its words, or by its figures alone where its words could not be read."""
    weights = {
        token.printed for text in texts for token in text.figures if unit_of(token.meaning) is Unit.GRAM
    }
    nutrients = sum(text.opens_with(Cue.NUTRIENT) for text in texts)
    shares = sum(
        text.measures(Measure.ENERGY)
        or (text.measures(Measure.PERCENT) and text.measures(Measure.DOSE, Measure.MASS))
        for text in texts
    )
    return (
        max(len(weights), nutrients) >= _TABLE_ROWS or shares >= 2 or any(t.has(Cue.NUTRITION) for t in texts)
    )


def _is_about_the_product(passage: Passage) -> bool:
    """Not a dose, a limit, an ingredient, or something bought."""
    text, table = passage.text, passage.table
    if table and table.header and len(table.header) > 2 and passage.has_headings:
        return False
    return (not passage.topic or text.has(Cue.ACTIVE)) and not is_priced(text) and not text.has(Cue.WHO)


def _not_portions(text: Text) -> Iterator[Token]:
    is_portion = False
    for token in text.tokens:
        if not token.measure:
            is_portion = (is_portion or Cue.PORTION in token.cues) and Cue.NET not in token.cues
        elif not is_portion:
            yield token


def _is_labelled_by(line: Line, cue: Line) -> bool:
    where = offset(line, cue)
    return not cue.parsed.figures and where.gap < 3 and -0.6 < where.rise < 2


def _kind(token: Token, text: Text, line: Line, net: bool, label: _Label) -> FactKind | None:
    amount = token.meaning
    size = amount.number.size if isinstance(amount, Amount) and isinstance(amount.number, Number) else None
    is_nutrient = text.opens_with(Cue.NUTRIENT) and text.is_only(Cue.NUTRIENT, Cue.PER, Cue.PORTION)
    if token.measure is Measure.PERCENT:
        return "strength" if text.has(Cue.ALCOHOL, Cue.PREPARATION) and size != 100 else None
    if token.measure is Measure.DOSE:
        is_a_cell = label.has_nutrition and (
            not line.heading or text.measures(Measure.PERCENT) or text.has(Cue.NUTRIENT)
        )
        return None if is_a_cell or is_nutrient else "strength"
    if (
        token.measure not in (Measure.MASS, Measure.VOLUME, Measure.COUNT)
        or token.holds(Range)
        or _has_energy(token)
    ):
        return None
    in_grams = unit_of(amount) is Unit.GRAM
    if net:
        return "quantity"
    if (
        in_grams
        and label.is_medicine
        and (isinstance(amount, Rate) or ((size or 0) < _LARGEST_DOSE_IN_GRAMS and size))
    ):
        return "strength"
    could_be_a_cell = label.has_nutrition and (in_grams or size == 100)
    is_brief = sum(len(word.printed) > 2 for word in text.words) <= _MOST_WORDS_BESIDE and not text.has(
        Cue.NUTRIENT
    )
    return (
        "quantity"
        if not (could_be_a_cell or isinstance(amount, Rate)) and (is_brief or line.heading)
        else None
    )


def _has_energy(token: Token) -> bool:
    return any(
        isinstance(part, Amount) and part.unit.measure is Measure.ENERGY for part in within(token.meaning)
    )


def _values(token: Token, kind: FactKind | None) -> Iterator[tuple[FactKind, str]]:
    if kind == "strength" and isinstance(pack := token.meaning, Pack):
        yield "strength", plain_value(each_in(token, pack))
        if pack.noun:
            yield "quantity", f"{pack.count.whole} {pack.noun}"
    elif kind:
        yield kind, plain_value(token)
