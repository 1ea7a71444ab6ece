"""Lines whose look keeps them out of the name, which is said before the rest of the marks are seen."""

from collections.abc import Sequence

from assistreader import geometry
from assistreader.reader.marks.boxes import beside_boxes
from assistreader.reader.marks.faded import faded_beside
from assistreader.reader.marks.show_through import faint_among
from assistreader.reader.survey import Survey
from assistreader.reading import Line
from assistreader.text import looks


def no_names(survey: Survey, named: Sequence[Line], lines: Sequence[Line]) -> list[Line]:
    """Of all the `lines` read so far, those that would mislead, if any of the `named` ones would.

    They are the other side's print, choices beside boxes, and warnings that have lost their "do not".
    Nothing is read again, and a name on one line costs next to nothing.
    """
    if len(lines) < 2:
        return []
    found = faint_among(survey.photo, lines)
    found += [
        line
        for line in named
        if looks.could_be_limited(line.parsed)
        and any(each.could_deny for each in faded_beside(survey, line, []))
    ]
    lesser = sorted(
        (line for line in named if line not in found), key=lambda line: -geometry.height(line.polygon)
    )[1:]
    if lesser and beside_boxes(survey, lesser[-1:], lines):
        found += beside_boxes(survey, lines, lines)
    return found if any(line in found for line in named) else []
