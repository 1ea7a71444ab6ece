"""The facts that a label states. A fact is sure only if the lines that state it are."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from assistreader.label import cues
from assistreader.label.amounts import AMOUNT, amount_facts
from assistreader.label.conventions import Conventions, conventions_of
from assistreader.label.dates import printed_dates
from assistreader.label.dating import date_facts
from assistreader.label.numerals import FRACTION, MISREAD, looks_misread, plain
from assistreader.label.passages import Passage, passages
from assistreader.reading import Barcode, Doubt, Fact, Line


def find_facts(lines: Sequence[Line], barcodes: Sequence[Barcode] = ()) -> tuple[Fact, ...]:
    lines = prepared(lines)
    conventions = conventions_of("\n".join(line.text for line in lines))
    sentences = passages(lines)
    return (
        *amount_facts(lines, sentences, conventions),
        *date_facts(lines, barcodes, conventions),
        *(_statement(passage, lines) for passage in sentences if passage.topic),
    )


def without_numbers_to_check(text: str) -> str:
    """The text less any dose, strength, quantity or date."""
    if not any(character.isnumeric() for character in text):
        return text
    rest = plain(text)
    for date in reversed(printed_dates(rest, Conventions())):
        before = rest[: date.start]
        cue = cues.EXPIRY.search(cues.fold(before)) or cues.MADE.search(cues.fold(before))
        rest = f"{before[: cue.start()] if cue else before} {rest[date.end :]}"
    rest = AMOUNT.sub(lambda amount: f" {amount['counted'] or ''} ", MISREAD.sub(" ", rest))
    rest = re.sub(rf"(?i)[\d.]+ ?°? ?proof\b|{FRACTION}|\d+(?:[.,/]\d+)+", " ", rest)
    if rest == plain(text):
        return text
    for words in (cues.NET, cues.ALCOHOL):
        for match in reversed(list(words.finditer(cues.fold(rest)))):
            rest = rest[: match.start()] + rest[match.end() :]
    return " ".join(word for word in rest.split() if word == "&" or re.search(r"\w", word)).strip(",/-")


def prepared(lines: Iterable[Line]) -> list[Line]:
    """With their text in one spelling, and with doubt where an amount has an impossible form."""
    return [
        replace(
            line,
            text=plain(line.text),
            doubt=line.doubt or (Doubt.UNCLEAR if looks_misread(line.text) else None),
        )
        for line in lines
    ]


def worst_doubt(lines: Iterable[Line]) -> Doubt | None:
    doubts = {line.doubt for line in lines}
    return next((doubt for doubt in Doubt if doubt in doubts), None)


def _statement(passage: Passage, lines: Sequence[Line]) -> Fact:
    doubt = worst_doubt(lines[place] for place in passage.lines)
    if passage.topic == "warning" or passage.topic == "directions":
        return Fact(passage.topic, passage.text, passage.text, doubt, passage.lines)
    return Fact("allergens", str(passage.topic), passage.text, doubt, passage.lines)
