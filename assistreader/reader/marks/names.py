"""Lines whose look keeps them out of the name, which is said before the rest of the marks are seen."""

from collections.abc import Sequence

from assistreader import geometry
from assistreader.layout.pieces import level_box
from assistreader.reader.marks.boxes import beside_boxes
from assistreader.reader.marks.faded import faded_beside
from assistreader.reader.marks.show_through import MOST_CONTRAST, faint_among, ghosts_of, sides_of, tone_of
from assistreader.reader.survey import Survey
from assistreader.reading import Line
from assistreader.text import looks


def no_names(survey: Survey, named: Sequence[Line], lines: Sequence[Line]) -> list[Line]:
    """Of all the `lines` read so far, those that would mislead in or beside the `named` ones.

    They are the other side's print, choices beside boxes, and warnings that have lost their "do not".
    Each is looked into only where a cheap sign of it shows.
    """
    if len(lines) < 2:
        return []
    # A line with a number may join the name later, once it has been checked.
    suspects = [*named, *(line for line in lines if line.parsed.figures and line.parsed.words)]
    is_pale = any(tone_of(survey.photo, line.polygon).contrast < MOST_CONTRAST for line in suspects)
    faint = faint_among(survey.photo, lines) if is_pale else []
    found = ghosts_of(sides_of(survey, faint)) if any(line in faint for line in suspects) else []
    found += [line for line in named if _lacks_its_denial(survey, line)]
    by_size = sorted(
        (line for line in named if line not in found), key=lambda line: geometry.height(line.polygon)
    )
    listed = [line for line in by_size[:-1] if _is_listed(line, lines)]
    if listed and beside_boxes(survey, listed[:1], lines):
        found += beside_boxes(survey, lines, lines)
    return found


def _lacks_its_denial(survey: Survey, line: Line) -> bool:
    return looks.could_be_limited(line.parsed) and any(
        faded.could_deny for faded in faded_beside(survey, line, [])
    )


def _is_listed(line: Line, lines: Sequence[Line]) -> bool:
    """Choices come in a row, or in a column with one margin."""
    direction = geometry.direction(line.polygon)
    own = level_box(line.polygon, direction)
    others = (level_box(other.polygon, direction) for other in lines if other != line)
    return looks.shows_a_box(line.parsed) or any(
        0.8 < box.height / own.height < 1.25
        and (abs(box.top - own.top) < own.height / 3 or abs(box.left - own.left) < own.height / 3)
        for box in others
    )
