"""Which lines name the object."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from assistreader import geometry
from assistreader.label.facts import without_numbers_to_check
from assistreader.reading import Line, Polygon

MOST_WORDS = 12


@dataclass(frozen=True)
class Heading:
    text: str
    lines: tuple[Line, ...]
    score: float


def prominence(polygon: Polygon, size: tuple[int, int]) -> float:
    """How much a line stands out before it is read: large, and near the middle, where a held object is."""
    x, y = geometry.centre(polygon)
    off_centre = math.hypot(x / size[0] - 0.5, y / size[1] - 0.5)
    height = geometry.height(polygon)
    return height * min(geometry.length(polygon) / height / 3, 1.5) ** 0.4 * math.exp(-2 * off_centre**2)


def headings(lines: Sequence[Line], size: tuple[int, int], up: float | None) -> list[Heading]:
    found = []
    for line in lines:
        text = without_numbers_to_check(line.text)
        if sum(map(str.isalpha, text)) >= 3 and line.confidence > 0.8:
            found.append(Heading(text, (line,), prominence(line.polygon, size) * line.confidence**3))
    found.sort(key=lambda h: -h.score)
    chosen: list[Heading] = []
    for heading in found:
        if sum(len(h.text.split()) for h in [*chosen, heading]) > MOST_WORDS:
            break
        if all(fuzz.partial_ratio(heading.text.lower(), h.text.lower()) < 85 for h in chosen):
            chosen.append(heading)
    return chosen
