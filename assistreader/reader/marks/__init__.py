"""Print whose look changes its meaning: tick boxes, small pence, fractions, and faint ink."""

from collections.abc import Sequence

from assistreader.reader.marks.boxes import with_boxes_seen
from assistreader.reader.marks.faded import with_faded_words
from assistreader.reader.marks.names import no_names
from assistreader.reader.marks.prices import with_prices_whole
from assistreader.reader.marks.show_through import with_ghosts_dropped
from assistreader.reader.marks.signs import with_signs_seen
from assistreader.reader.survey import Survey
from assistreader.reading import Line

__all__ = ["no_names", "with_marks_seen"]


def with_marks_seen(survey: Survey, lines: Sequence[Line]) -> list[Line]:
    """The checked lines, rewritten to say what their look means. Lines may be dropped, joined or added."""
    seen = list(lines)
    for step in (with_ghosts_dropped, with_boxes_seen, with_faded_words, with_prices_whole, with_signs_seen):
        seen = step(survey, seen)
    return seen
