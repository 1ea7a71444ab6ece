"""A product's strength and net quantity, told apart from doses, servings and nutrition tables."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistreader.label import cues
from assistreader.label.conventions import Conventions
from assistreader.label.nearness import offset
from assistreader.label.numerals import (
    DOSE_UNITS,
    NOT_A_CODE,
    NUMBER,
    SIZE_UNITS,
    UNIT,
    parse_decimal,
    unit_name,
)
from assistreader.label.passages import Passage
from assistreader.reading import Fact, FactKind, Line

AMOUNT = re.compile(
    rf"{NOT_A_CODE}(?=[.,]?\d)(?<!\d)(?:\d+ ?[x×] ?)?(?:{NUMBER} ?(?:[/+-]|to) ?)?(?P<number>{NUMBER}) ?"
    rf"(?:(?P<unit>{UNIT})|(?P<counted>{cues.COUNTED})\b)"
    rf"(?: ?(?:/|per|in) ?(?:{NUMBER} ?)?(?:{UNIT}|dose))?",
    re.I,
)
_TABLE_ROWS = 3


class _Label(NamedTuple):
    has_table: bool
    is_medicine: bool


def amount_facts(lines: Sequence[Line], passages: Sequence[Passage], conventions: Conventions) -> list[Fact]:
    """The lines' text has been through `plain`."""
    folded = [cues.fold(line.text) for line in lines]
    label = _Label(_has_table(folded), any(map(cues.MEDICINE.search, folded)))
    net_lines = [line for line, text in zip(lines, folded, strict=True) if cues.NET.search(text)]
    elsewhere = {place for passage in passages for place in _lines_about_use(passage)}
    facts: dict[tuple[str, str], Fact] = {}
    for place, line in enumerate(lines):
        for amount in _amounts(line.text):
            net = any(line is other or _is_labelled_by(line, other) for other in net_lines)
            if (net or place not in elsewhere) and (kind := _kind(amount, line, net, label)):
                fact = Fact(kind, _value(amount[0], conventions), amount[0], line.doubt, (place,))
                known = facts.get((kind, fact.value))
                if known is None or (fact.sure and not known.sure):
                    facts[kind, fact.value] = fact
    return list(facts.values())


def _has_table(folded: Sequence[str]) -> bool:
    """By its words, or by its figures alone where its words could not be read."""
    text = "\n".join(folded)
    weights = len(set(re.findall(r"[\d.,]+ ?g(?![a-z])", text)))
    nutrients = sum(bool(cues.NUTRIENT.match(line)) for line in folded)
    shares = len(re.findall(r"\d ?m?g\s?\d+ ?%|\d ?(?:kcal|kj)", text))
    return max(weights, nutrients) >= _TABLE_ROWS or shares >= 2 or bool(cues.NUTRITION.search(text))


def _lines_about_use(passage: Passage) -> Sequence[int]:
    """Those whose amounts are doses, limits, ingredients or servings."""
    folded = cues.fold(passage.text)
    if passage.topic and not cues.ACTIVE.search(folded):
        return passage.lines
    return passage.lines[1:] if cues.PORTION.search(folded) else ()


def _amounts(text: str) -> Iterator[re.Match[str]]:
    start = 0
    for amount in AMOUNT.finditer(text):
        if not cues.PORTION.search(cues.fold(text[start : amount.start()])):
            yield amount
        start = amount.end()


def _is_labelled_by(line: Line, cue: Line) -> bool:
    where = offset(line, cue)
    return not re.search(r"\d", cue.text) and where.gap < 3 and -0.6 < where.rise < 2


def _kind(amount: re.Match[str], line: Line, net: bool, label: _Label) -> FactKind | None:
    text = cues.fold(line.text)
    unit = unit_name(amount["unit"]) if amount["unit"] else "count"
    if unit == "percent":
        telling = cues.ALCOHOL.search(text) or cues.PREPARATION.search(text)
        return "strength" if telling and amount["number"] != "100" else None
    if unit in DOSE_UNITS:
        is_a_cell = label.has_table and (not line.heading or "%" in text or cues.NUTRIENT.search(text))
        return None if is_a_cell else "strength"
    if unit not in SIZE_UNITS and unit != "count":
        return None
    if net:
        return "quantity"
    if unit == "gram" and label.is_medicine and re.fullmatch(r"[0-5](?:[.,]\d\d?)?", amount["number"]):
        return "strength"
    could_be_a_cell = label.has_table and (unit == "gram" or amount[0].startswith("100"))
    is_brief = len(re.findall(r"[^\W\d]{3,}", AMOUNT.sub("", text))) <= 4 and not cues.NUTRIENT.search(text)
    return "quantity" if not could_be_a_cell and (is_brief or line.heading) else None


def _value(printed: str, conventions: Conventions) -> str:
    """With a decimal point, and a space before the unit."""

    def with_point(number: re.Match[str]) -> str:
        decimal = None if "/" in number[0] else parse_decimal(number[0], conventions.decimal_mark)
        return f"{'.'.join(decimal).rstrip('.') if decimal else number[0]} "

    return re.sub(r" (?=[/%-])", "", " ".join(re.sub(NUMBER, with_point, printed).split()))
