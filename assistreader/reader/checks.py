"""From what was read to lines that can be trusted, or that say why not."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from assistreader import geometry
from assistreader.reader.doubts import lines_of
from assistreader.reader.edges import inked
from assistreader.reader.frames import ask_later_frames
from assistreader.reader.hearing import Case, heard
from assistreader.reader.spot import Spot
from assistreader.reader.survey import Survey
from assistreader.reader.verify.inspection import Inspection
from assistreader.reader.verify.misprints import Stretch, stretches
from assistreader.reading import Cause, Image, Line, Polygon
from assistreader.recognize import Transcript, View
from assistreader.recognize.crops import span


def checked_lines(survey: Survey, spots: Sequence[Spot], later_frames: Iterable[Image] = ()) -> list[Line]:
    """A line that is partly crossed out, partly foreign or only partly sure comes back in pieces."""
    cases = [case for found in survey.each(partial(_cases, survey), spots) for case in found]
    ask_later_frames(survey, cases, later_frames)
    return [line for case in cases for line in lines_of(case, survey)]


def misprint_in(survey: Survey, spot: Spot) -> Cause | None:
    """Why the line, or some of it, must not be taken as it was read."""
    return next((run.cause for run in _inspected(survey, spot)[1] if run.cause), None)


def _inspected(survey: Survey, spot: Spot) -> tuple[Inspection, list[Stretch]]:
    def read(polygon: Polygon) -> Transcript:
        return survey.recognizer.recognize(survey.photo, replace(spot.region, polygon=polygon), View.QUICK)

    seen = survey.inspect(spot)
    return seen, stretches(spot.transcript, seen, read)


def _cases(survey: Survey, spot: Spot) -> list[Case]:
    photo = survey.photo
    if spot.transcript.parsed.figures:
        # A coarse look draws a loose box round small print, in which a point shrinks to nothing.
        ink = inked(photo, spot.polygon)
        if 0.15 < geometry.height(ink) / geometry.height(spot.polygon) < 0.5:
            spot.refit(geometry.grown(ink, 0.15, 0.15))
    seen, runs = _inspected(survey, spot)
    if len(runs) == 1:
        return [heard(spot, photo, seen, runs[0].cause)]
    pieces = ((_piece(survey, spot, run), run.cause) for run in runs)
    return [heard(piece, photo, misprint=cause) for piece, cause in pieces if piece.transcript.text]


def _piece(survey: Survey, spot: Spot, run: Stretch) -> Spot:
    region = replace(spot.region, polygon=span(spot.polygon, 0, *run.span), words=())
    piece = Spot(region, partial(survey.recognizer.recognize, survey.photo))
    piece.reread(View.CAREFUL)
    return piece
