"""The facts that a label states."""

import re
from collections.abc import Sequence

from assistreader.reading import Barcode, Fact, Line

_AMOUNT = re.compile(r"[.,]?\d[\d.,]*\s*(?:(mg|mcg|[µμu]g|iu|%)|(g|kg|ml|cl|l|oz|lbs?))(?![a-z])", re.I)


def find_facts(lines: Sequence[Line], barcodes: Sequence[Barcode]) -> tuple[Fact, ...]:
    return tuple(
        Fact("strength" if found[1] else "quantity", found[0], found[0], line.doubt, (place,))
        for place, line in enumerate(lines)
        for found in _AMOUNT.finditer(line.text)
    )


def without_numbers_to_check(text: str) -> str:
    """The text less any dose, strength, quantity or date."""
    return " ".join(_AMOUNT.sub(" ", text).split())
