"""Print that gave no words at all, for being in an alphabet that the recogniser lacks."""

from collections.abc import Sequence

from assistreader import geometry
from assistreader.reader.survey import Survey
from assistreader.reader.verify.inspection import characters_in
from assistreader.reader.verify.misprints import PLAIN
from assistreader.reader.verify.strip import Sight
from assistreader.reader.verify.verifier import shipped
from assistreader.reading import Cause, Doubt, Line
from assistreader.recognize import Transcript

MOST_TRIED = 3
LEAST_SCORE = 0.7
LEAST_ASPECT = 2
UNREAD = "\N{REPLACEMENT CHARACTER}"


def with_foreign_print(survey: Survey, lines: Sequence[Line]) -> list[Line]:
    is_noticed = any(line.cause is Cause.SCRIPT for line in lines)
    return [*lines, *([] if is_noticed else _unread(survey, lines))]


def _unread(survey: Survey, lines: Sequence[Line]) -> list[Line]:
    """One line that stands for it all."""
    outlines = [line.polygon for line in lines]
    found = (spot for spot in survey.spots if spot.region.score > LEAST_SCORE and spot.aspect > LEAST_ASPECT)
    largest = sorted((spot.way for spot in found if not spot.worth_saying), key=geometry.area)[::-1]
    for way in [way for way in largest[: 4 * MOST_TRIED] if geometry.covered(way, outlines) < 0.3][
        :MOST_TRIED
    ]:
        upright = geometry.facing(way, survey.up or 0)
        if shipped().inspect(survey.photo, upright, Transcript()).share(Sight.SCRIPT) > PLAIN:
            text = UNREAD * characters_in(way, Transcript())
            return [Line(text, upright, 0, doubt=Doubt.UNCLEAR, cause=Cause.SCRIPT)]
    return []
