"""Reading one stretch of a line apart from the rest, and the doubt that a rewritten line keeps."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistreader import geometry
from assistreader.layout.pieces import Box, around
from assistreader.photo import Photo
from assistreader.reader.marks.ink import Patch, widened
from assistreader.reader.survey import Survey
from assistreader.reading import Doubt, Line, Polygon, Region, Word
from assistreader.recognize import Transcript, View
from assistreader.text.figures import signature

FIRM = 0.85  # the least certainty of any character, in each of two readings that agree
CLEAR_END = 0.4  # line heights from the frame's edge: room for a lost digit


class Stretch(NamedTuple):
    read: Transcript = Transcript()
    firm: bool = True

    @property
    def text(self) -> str:
        return self.read.text


def read_apart(survey: Survey, polygon: Polygon, photo: Photo | None = None) -> Stretch:
    """With what stands beyond its ends painted out. Two readings must agree, and a third settles a tie."""
    region = Region(polygon, beside_leader=True)
    readings: list[Transcript] = []
    for view in (View.CAREFUL, View.WIDE, View.QUICK):
        read = survey.recognizer.recognize(photo or survey.photo, region, view)
        if any(_agree(read, other) for other in readings):
            rivals = [other for other in readings if signature(other.parsed) != signature(read.parsed)]
            return Stretch(read, not any(rival.parsed.figures and rival.weakest >= FIRM for rival in rivals))
        readings.append(read)
    return Stretch(max(readings, key=lambda read: read.evidence), False)


def read_blobs(survey: Survey, patch: Patch, blobs: Sequence[Box]) -> Stretch:
    if not blobs:
        return Stretch()
    box = around(blobs)
    return read_apart(survey, patch.outline(widened(box, 0.5, 0.14 * box.height)))


def _agree(first: Transcript, second: Transcript) -> bool:
    is_firm = all(read.weakest >= FIRM or not any(map(str.isalnum, read.text)) for read in (first, second))
    return bool(first.text) and first.gist == second.gist and is_firm


def rewritten(
    survey: Survey, sources: Sequence[Line], text: str, polygon: Polygon, words: Iterable[Word], *, firm: bool
) -> Line:
    """Firm readings answer the doubt that comes of readings that disagree. Any other doubt stands."""
    line = replace(sources[0], text=text, polygon=polygon, words=tuple(words), doubt=None, cause=None)
    for source in sources:
        if source.doubt and (source.doubt is not Doubt.UNCLEAR or source.cause):
            return replace(line, doubt=source.doubt, cause=source.cause, edge=source.edge)
    frame = geometry.box_polygon(0, 0, *survey.photo.size)
    is_new_ink = geometry.covered(polygon, (source.polygon for source in sources)) < 0.9
    if is_new_ink and geometry.covered(geometry.grown(polygon, CLEAR_END, 0), [frame]) < 0.99:
        return replace(line, doubt=Doubt.CUT_OFF)
    return line if firm and not line.parsed.garbled else doubted(line)


def doubted(line: Line) -> Line:
    return replace(line, doubt=line.doubt or Doubt.UNCLEAR)
