"""Keeps the name, and all that is said after it, to the one object that is held."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from assistreader import geometry
from assistreader.label.headings import Heading, are_neighbours, prominence
from assistreader.layout.carriers import shipped_model, with_carriers
from assistreader.photo import Photo
from assistreader.reader.spot import Spot
from assistreader.reader.survey import Survey
from assistreader.reading import Line

MOST_LINES = 12  # weighed before the name is said
_READIER = 1.0  # log odds. A line that is wrongly left out of the name is still said after it
_COPY = 90  # percent of letters
_TELLING = 4  # letters: fewer match by chance


def on_held_object(survey: Survey, spots: Sequence[Spot], name: Sequence[Heading]) -> list[Spot]:
    """All of the spots, unless some prove to be a neighbour's."""
    photo, named = survey.photo, [line for heading in name for line in heading.lines]
    outlines = {line.polygon for line in named}
    weighed = sorted(spots, key=lambda s: (s.polygon not in outlines, -prominence(s.polygon, photo.size)))
    weighed = weighed[:MOST_LINES]
    lines = [spot.line for spot in weighed]
    if _stands_alone(named, lines, photo.size):
        return list(spots)
    model = shipped_model()
    lines = with_carriers(photo, lines, model=replace(model, least_odds=model.least_odds - _READIER))
    held = [spot for spot, line in zip(weighed, lines, strict=True) if not line.carrier]
    return held if len(held) < len(weighed) else list(spots)


def with_places(photo: Photo, lines: Sequence[Line], name: Sequence[Heading]) -> list[Line]:
    """The lines with their `carrier`, and with `heading` on those of the name that was said."""
    first = name[0].lines if name else ()
    lines = with_carriers(photo, lines, lambda line: _is_among(line, first) or _copies(line, first))
    named = [line for heading in name for line in heading.lines]
    # Where the packs are alike, the name may have been read from the neighbour.
    astray = [line for line in lines if line.carrier and _is_among(line, named)]
    return [
        replace(line, heading=not line.carrier and (_is_among(line, named) or _copies(line, astray)))
        for line in lines
    ]


def _stands_alone(named: Sequence[Line], lines: Sequence[Line], size: tuple[int, int]) -> bool:
    """Whether the name is one block of print, with the words that are nearest the middle."""

    def off_centre(line: Line) -> float:
        return math.dist(geometry.centre(line.polygon), (size[0] / 2, size[1] / 2))

    worded = (line for line in lines if len(line.parsed.letters) >= _TELLING)
    wanted = {line.polygon for line in (*named, min(worded, key=off_centre, default=named[0]))}
    block, rest = [named[0].polygon], {line.polygon for line in lines} - {named[0].polygon}
    for polygon in block:
        near = {other for other in rest if are_neighbours(polygon, other)}
        block += near
        rest -= near
    return wanted.isdisjoint(rest)


def _is_among(line: Line, others: Sequence[Line]) -> bool:
    half = geometry.area(line.polygon) / 2
    return any(geometry.shared_area(line.polygon, other.polygon) > half for other in others)


def _copies(line: Line, others: Sequence[Line]) -> bool:
    letters = line.parsed.letters
    return len(letters) >= _TELLING and any(
        fuzz.ratio(letters, other.parsed.letters) >= _COPY for other in others
    )
