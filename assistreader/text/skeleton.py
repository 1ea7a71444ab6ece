"""A line reduced to the characters that decide its numbers. The verifier's network reads only these."""

import re
from collections.abc import Iterable
from typing import NamedTuple

FIGURES, UNIT_LETTERS = "0123456789½¼¾", "mcgμlk"
SYMBOLS = "0123456789./-:½¼¾" + UNIT_LETTERS

_DECIDING = re.compile(
    r"""[0-9½¼¾]
    | (?<![^\W\d])(?<!\.)[.,](?=[0-9]) | (?<=[0-9])[.,](?=\ [0-9])
    | (?<=[0-9])[/:–-](?=[0-9])
    | (?:(?<=[0-9½¼¾])|(?<=[0-9½¼¾]\ ))(?:mcg|[mμµuk]g|[mc]l|[gl](?![a-z]))""",
    re.I | re.X,
)
_ALIKE = str.maketrans({",": ".", "–": "-", "µ": "μ", "u": "μ"})
_WRITTEN_OUT = re.compile(r"(?<![0-9/.,])(?:1/2|1/4|3/4)(?![0-9/])")
_NEAR = range(-2, 10)  # characters from a deciding one, within which the network may take another for one
_GLYPHS = {"1/2": "½", "1/4": "¼", "3/4": "¾"}


def deciding_symbols(printed: str) -> dict[int, str]:
    """By their places: digits, the points and strokes among them, and the letters of a dose's unit."""
    symbols = {
        place: printed[place].lower().translate(_ALIKE)
        for found in _DECIDING.finditer(printed)
        for place in range(*found.span())
    }
    return {place: symbol for place, symbol in symbols.items() if symbol in SYMBOLS}


def has_dose_unit(printed: str) -> bool:
    """After a digit, whatever marks lie between. One letter is too often a model's, as in 5G."""
    symbols = deciding_symbols(re.sub(r"\W+", " ", printed))
    return sum(symbol in UNIT_LETTERS for symbol in symbols.values()) > 1


class Bone(NamedTuple):
    symbol: str
    decides: bool  # or else it only looks like one that does, as the m of "min" or the point of "No.5"


def skeletons(printed: str) -> set[tuple[Bone, ...]]:
    """What the network may see in print that was read so. A fraction's own glyph is often written out."""
    with_glyphs = _WRITTEN_OUT.sub(lambda found: _GLYPHS[found[0]], printed.replace("⁄", "/"))
    return {_bones(printed), _bones(with_glyphs)}


def spelled(skeleton: Iterable[Bone]) -> str:
    return "".join(bone.symbol for bone in skeleton if bone.decides)


def _bones(printed: str) -> tuple[Bone, ...]:
    deciding = deciding_symbols(printed)
    near = {place + step for place in deciding for step in _NEAR}
    symbols = (
        (place, printed[place].lower().translate(_ALIKE))
        for place in sorted(near)
        if 0 <= place < len(printed)
    )
    return tuple(Bone(symbol, place in deciding) for place, symbol in symbols if symbol in set(SYMBOLS))
