"""Whether two printings of an amount say the same, and whether one is what is left of the other."""

import math
import re
from typing import NamedTuple

from assistreader.text.tokens import Amount, Digits, Meaning, Number, Pack, Rate, Ratio, Token, within
from assistreader.text.units import SYMBOLS, Measure, Unit

_IN_BASE_UNITS = {
    Unit.NANOGRAM: (Unit.GRAM, 1e-9),
    Unit.MICROGRAM: (Unit.GRAM, 1e-6),
    Unit.MILLIGRAM: (Unit.GRAM, 1e-3),
    Unit.MICROLITRE: (Unit.LITRE, 1e-6),
    Unit.MILLILITRE: (Unit.LITRE, 1e-3),
    Unit.INTERNATIONAL_UNIT: (Unit.UNIT, 1.0),
}
_LOOKALIKES = str.maketrans("OoDQSslI|B,", "0000551118.")
_NUMBER_AND_REST = re.compile(r"([\d.,OoDQSslI|B]*)(.*)", re.S)
_DATE_SHAPE = re.compile(
    r"(?<!\d)(?:\d\d?[./-](?:\d\d?[./-]|\d\d(?!\d))|(?:\d\d?[ ./-]20\d\d|20\d\d[./-]\d))"
)
_SHORTEST_REFERENCE = 5  # digits


class Magnitude(NamedTuple):
    """For comparing only. A combination has several sizes, and a rate is reduced to one."""

    units: tuple[Unit, ...]
    sizes: tuple[float, ...]

    def is_like(self, other: "Magnitude") -> bool:
        """As 5 mg is like 10 mcg, but not like 5 mg/ml."""
        return self.units == other.units and len(self.sizes) == len(other.sizes)

    def equals(self, other: "Magnitude") -> bool:
        return self.is_like(other) and all(map(math.isclose, self.sizes, other.sizes))


def magnitude(meaning: Meaning) -> Magnitude | None:
    """None where the print leaves it open."""
    match meaning:
        case Pack(each=each):
            return magnitude(each)
        case Number():
            return Magnitude((), (meaning.size,))
        case Amount(number, unit):
            base, scale = _IN_BASE_UNITS.get(unit, (unit, 1.0))
            bare = magnitude(number or Number("1"))
            return bare and Magnitude((base,), tuple(size * scale for size in bare.sizes))
        case Ratio(parts) if len(found := list(filter(None, map(magnitude, parts)))) == len(parts):
            units = tuple(dict.fromkeys(unit for each in found for unit in each.units))
            return Magnitude(units, tuple(size for each in found for size in each.sizes))
        case Rate(top, bottom):
            over, under = magnitude(top), magnitude(bottom)
            if over and under and under.sizes[0]:
                return Magnitude(
                    over.units + under.units, tuple(size / under.sizes[0] for size in over.sizes)
                )
    return None


def is_same_print(first: str, second: str) -> bool:
    first, second = ("".join(each.casefold().replace(",", ".").split()) for each in (first, second))
    return first == second


def is_left_of(part: str, whole: str) -> bool:
    """Whether `part` could be `whole` with characters lost or mistaken. A changed digit is another amount."""
    (digits, unit), (all_digits, whole_unit) = _parted(part), _parted(whole)
    if digits != all_digits:
        return _lies_within(digits, all_digits) and whole_unit.startswith(unit)
    if unit in SYMBOLS and SYMBOLS[unit].measure is Measure.VOLUME:
        return unit == whole_unit
    lost_one = len(unit) == len(whole_unit) - 1 and _lies_within(unit, whole_unit)
    mistook_one = len(unit) == len(whole_unit) > 1 and unit[1:] == whole_unit[1:]
    return whole_unit.startswith(unit) or lost_one or mistook_one


def _parted(printed: str) -> tuple[str, str]:
    parts = _NUMBER_AND_REST.match("".join(printed.split()))
    assert parts
    return parts[1].translate(_LOOKALIKES), parts[2].casefold().replace(",", ".")


def _lies_within(part: str, whole: str) -> bool:
    rest = iter(whole)
    return all(character in rest for character in part)


def is_like_a_date(printed: str) -> bool:
    """Though it has lost or gained too much to be read as one."""
    return bool(_DATE_SHAPE.search(printed))


def is_reference(token: Token) -> bool:
    """A long number that counts nothing, as of a phone, a licence or a barcode."""
    digits = sum(len(part.text) for part in within(token.meaning) if isinstance(part, Digits))
    return not token.measure and digits >= _SHORTEST_REFERENCE
