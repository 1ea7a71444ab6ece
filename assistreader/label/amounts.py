"""A product's strength and net quantity, told apart from doses, servings and nutrition tables."""

import re
from collections.abc import Iterator, Sequence

from assistreader.label import cues
from assistreader.label.conventions import Conventions
from assistreader.label.nearness import offset
from assistreader.label.numerals import DOSE_UNITS, NUMBER, SIZE_UNITS, UNIT, parse_decimal, unit_name
from assistreader.label.passages import Passage
from assistreader.reading import Fact, FactKind, Line

AMOUNT = re.compile(
    rf"(?:\d+ ?[x×] ?)?(?:{NUMBER} ?[/+-] ?)?(?P<number>{NUMBER}) ?(?:(?P<unit>{UNIT})|(?P<counted>{cues.COUNTED})\b)"
    rf"(?: ?(?:/|per|in) ?(?:{NUMBER} ?)?(?:{UNIT}|dose))?",
    re.I,
)
_TABLE_ROWS = 3  # as many bare weights are a table's column


def amount_facts(lines: Sequence[Line], passages: Sequence[Passage], conventions: Conventions) -> list[Fact]:
    """The lines' text has been through `plain`."""
    folded = [cues.fold(line.text) for line in lines]
    # An amount in a statement is a dose or an ingredient, unless the statement names a medicine's active part.
    stated = {
        place
        for passage in passages
        if passage.topic and not cues.ACTIVE.search(cues.fold(passage.text))
        for place in passage.lines
    }
    stated |= {
        place
        for passage in passages
        if len(passage.lines) > 1 and cues.PORTION.search(cues.fold(passage.text))
        for place in passage.lines[1:]
        if not lines[place].heading
    }
    bare_weights = sum(bool(re.fullmatch(r"<?[\d.,]+ ?g", text)) for text in folded)
    nutrients = sum(bool(cues.NUTRIENT.match(text)) for text in folded)
    has_table = max(bare_weights, nutrients) >= _TABLE_ROWS or any(map(cues.NUTRITION.search, folded))
    net_lines = [line for line, text in zip(lines, folded, strict=True) if cues.NET.search(text)]
    facts: dict[tuple[str, str], Fact] = {}
    for place, line in enumerate(lines):
        if not (amounts := list(_amounts(line.text))):
            continue
        net = any(line is other or _is_labelled_by(line, other) for other in net_lines)
        for amount in amounts:
            kind = _kind(amount, line, net, has_table) if net or place not in stated else None
            if kind:
                fact = _fact(kind, amount, line, place, conventions)
                if fact.sure or (kind, fact.value) not in facts:
                    facts[kind, fact.value] = fact
    return list(facts.values())


def _amounts(text: str) -> Iterator[re.Match[str]]:
    start = 0
    for amount in AMOUNT.finditer(text):
        before = cues.fold(text[start : amount.start()])
        start = amount.end()
        in_code = re.search(r"(?:\d[a-z]{1,2}|\b[a-wyz]|#)$", before)
        if not (in_code or cues.PORTION.search(before)):
            yield amount


def _is_labelled_by(line: Line, cue: Line) -> bool:
    where = offset(line, cue)
    return not re.search(r"\d", cue.text) and where.gap < 3 and -0.6 < where.rise < 2


def _kind(amount: re.Match[str], line: Line, net: bool, has_table: bool) -> FactKind | None:
    text = cues.fold(line.text)
    unit = unit_name(amount["unit"]) if amount["unit"] else "count"
    if unit == "percent":
        telling = cues.ALCOHOL.search(text) or cues.PREPARATION.search(text)
        return "strength" if telling and amount["number"] != "100" else None
    if not (net or line.heading) and (cues.NUTRIENT.search(text) and unit not in DOSE_UNITS):
        return None
    is_liquid = unit.endswith(("litre", "fluid ounce")) and amount["number"] != "100"
    if has_table and not (net or is_liquid or unit == "count" or (line.heading and unit in DOSE_UNITS)):
        return None
    if unit in DOSE_UNITS:
        return "strength"
    stands_out = net or line.heading or len(re.findall(r"[^\W\d]{3,}", AMOUNT.sub("", text))) <= 4
    return "quantity" if stands_out and (unit in SIZE_UNITS or unit == "count") else None


def _fact(kind: FactKind, amount: re.Match[str], line: Line, place: int, conventions: Conventions) -> Fact:
    def with_point(number: re.Match[str]) -> str:
        decimal = parse_decimal(number[0], conventions.decimal_mark) if "/" not in number[0] else None
        return f"{'.'.join(decimal).rstrip('.') if decimal else number[0]} "

    value = re.sub(r" (?=[/%-])", "", " ".join(re.sub(NUMBER, with_point, amount[0]).split()))
    return Fact(kind, value, amount[0], line.doubt, (place,))
