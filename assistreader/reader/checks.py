"""Whether each line can be trusted. The frame's edge and an unknown direction veto; the rest is learnt."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from assistreader import geometry
from assistreader.label.trust import is_a_statement
from assistreader.layout.direction import agrees
from assistreader.photo import Photo
from assistreader.reader.edges import cut_by, inked, is_blurred
from assistreader.reader.frames import found_again
from assistreader.reader.spot import LONG, Spot
from assistreader.reader.survey import Survey
from assistreader.reader.verify.inspection import Inspection
from assistreader.reader.verify.misprints import Stretch, stretches
from assistreader.reader.verify.strip import Sight
from assistreader.reader.verify.verifier import FURTHER_VIEWS, HOPELESS, Verdict, shipped
from assistreader.reading import Cause, Doubt, Image, Line, Polygon
from assistreader.recognize import Transcript, View
from assistreader.recognize.crops import span
from assistreader.text.cues import Cue
from assistreader.text.figures import is_closed, signature

MOST_LATER_FRAMES = 2
MOST_LINES_IN_LATER_FRAMES = 8
CLEAR_WORDS = 0.9
# Chances of something in the way: to explain a doubt or doubt an instruction, and to doubt any line.
LIKELY, PLAIN = 0.5, 0.95
_CAUSES = {
    Sight.COVER: Cause.COVER,
    Sight.GLARE: Cause.GLARE,
    Sight.FOLD: Cause.FOLD,
    Sight.CURVE: Cause.CURVE,
}


@dataclass
class _Case:
    """One line, and the best that any frame has shown of it."""

    spot: Spot
    verdict: Verdict
    seen: Inspection
    misprint: Cause | None = None
    is_disputed: bool = False  # by another frame

    @property
    def has_number(self) -> bool:
        return bool(self.verdict.reading.parsed.figures)

    @property
    def hindrance(self) -> Cause | None:
        text = self.verdict.reading.parsed
        may_lack_words = is_a_statement(text) and not text.has(Cue.EXPIRY, Cue.MADE)
        if self.verdict.is_sure and is_closed(text) and not may_lack_words:
            return None
        is_doubted = self.has_number and not self.verdict.is_sure
        reach, least = 3 if is_doubted else 1, LIKELY if is_doubted or is_a_statement(text) else PLAIN
        return _CAUSES[self.seen.hindrance(reach)] if self.seen.hidden(reach=reach) > least else None

    @property
    def is_clear(self) -> bool:
        return self.verdict.is_sure and not (self.misprint or self.is_disputed or self.hindrance)


def checked_lines(survey: Survey, spots: Sequence[Spot], later_frames: Iterable[Image] = ()) -> list[Line]:
    """A line that is partly crossed out, or partly foreign, comes back in pieces."""
    cases = [case for found in survey.each(partial(_cases, survey), spots) for case in found]
    _ask_later_frames(survey, cases, later_frames)
    return [_judged(case, survey) for case in cases]


def misprint_in(survey: Survey, spot: Spot) -> Cause | None:
    """Why the line, or some of it, must not be taken as it was read."""
    return next((run.cause for run in _inspected(survey, spot)[1] if run.cause), None)


def _inspected(survey: Survey, spot: Spot) -> tuple[Inspection, list[Stretch]]:
    def read(polygon: Polygon) -> Transcript:
        return survey.recognizer.recognize(survey.photo, replace(spot.region, polygon=polygon), View.QUICK)

    seen = shipped().inspect(survey.photo, spot.polygon, spot.transcript)
    return seen, stretches(spot.transcript, seen, read)


def _cases(survey: Survey, spot: Spot) -> list[_Case]:
    photo = survey.photo
    if spot.transcript.parsed.figures:
        # A coarse look draws a loose box round small print, in which a point shrinks to nothing.
        ink = inked(photo, spot.polygon)
        if 0.15 < geometry.height(ink) / geometry.height(spot.polygon) < 0.5:
            spot.refit(geometry.grown(ink, 0.15, 0.15))
    seen, runs = _inspected(survey, spot)
    if len(runs) == 1:
        return [_heard(spot, photo, seen, runs[0].cause)]
    pieces = ((_piece(survey, spot, run), run.cause) for run in runs)
    return [_heard(piece, photo, misprint=cause) for piece, cause in pieces if piece.transcript.text]


def _piece(survey: Survey, spot: Spot, run: Stretch) -> Spot:
    region = replace(spot.region, polygon=span(spot.polygon, 0, *run.span), words=())
    piece = Spot(region, partial(survey.recognizer.recognize, survey.photo))
    piece.reread(View.CAREFUL)
    return piece


def _heard(spot: Spot, photo: Photo, seen: Inspection | None = None, misprint: Cause | None = None) -> _Case:
    """Reads a number in more ways, until it is sure or there is no hope."""
    seen = seen or shipped().inspect(photo, spot.polygon, spot.transcript)
    first = spot.transcript
    verdict = Verdict(first, 0, first.confidence >= CLEAR_WORDS)
    if first.parsed.figures and not misprint:
        views = (view for view in FURTHER_VIEWS if view not in spot.readings)
        while True:
            verdict = shipped().verdict([*spot.readings.values()], seen, photo.scale) or verdict._replace(
                is_sure=False
            )
            is_hopeless = verdict.odds < HOPELESS and seen.hidden() > PLAIN
            is_junk = verdict.reading.confidence < 0.85 and spot.aspect > LONG
            if verdict.is_sure or is_hopeless or is_junk or (view := next(views, None)) is None:
                break
            spot.reread(view)
    return _Case(spot, verdict, seen, misprint)


def _ask_later_frames(survey: Survey, cases: list[_Case], later_frames: Iterable[Image]) -> None:
    """Every number is read in a second frame. A third is taken only for what is still unclear."""
    frames = itertools.islice(later_frames, MOST_LATER_FRAMES)
    wanted = [case for case in cases if not case.misprint and (case.has_number or not case.is_clear)]
    wanted.sort(key=lambda case: (not case.has_number, -geometry.height(case.spot.polygon)))
    wanted = wanted[:MOST_LINES_IN_LATER_FRAMES]
    while wanted and (frame := next(frames, None)) is not None:
        survey.each(partial(_read_again, survey, Photo(frame)), wanted)
        wanted = [case for case in wanted if case.has_number and not (case.is_clear or case.is_disputed)]


def _read_again(survey: Survey, later: Photo, case: _Case) -> None:
    """A later frame stands alone: it may clear the line, or dispute it."""
    region = found_again(replace(case.spot.region, polygon=case.spot.polygon), survey.photo, later)
    if region is None:
        return
    spot = Spot(region, partial(survey.recognizer.recognize, later))
    # What a finger hid lies beyond the old outline, so the next look must find the line afresh.
    if (
        not spot.reread(View.CAREFUL).text
        or spot.continued()
        or cut_by(later, spot.polygon, spot.transcript.parsed)
    ):
        return
    again = _heard(spot, later)
    if again.has_number != case.has_number:
        return
    if signature(again.verdict.reading.parsed) != signature(case.verdict.reading.parsed):
        case.is_disputed |= case.verdict.is_sure and again.verdict.odds > 0
    if again.is_clear and not case.is_clear and not case.is_disputed:
        case.verdict, case.seen = again.verdict, again.seen


def _judged(case: _Case, survey: Survey) -> Line:
    spot, reading = case.spot, case.verdict.reading
    is_own = any(reading is own for own in spot.readings.values())
    polygon = (is_own and reading.outline) or spot.polygon
    edge, doubt, cause = cut_by(survey.photo, polygon, reading.parsed), None, case.misprint
    if edge:
        doubt = Doubt.CUT_OFF
    elif not cause and (cause := case.hindrance):
        doubt = Doubt.HIDDEN
    elif case.has_number and not _is_upright(spot, survey.up):
        doubt = Doubt.TURNED
    elif not case.is_clear:
        doubt = Doubt.UNCLEAR
        cause = cause or (Cause.BLUR if is_blurred(survey.photo, polygon) else None)
    words = reading.words if is_own else ()
    return Line(
        reading.text, polygon, reading.confidence, words, doubt, edge, cause=cause, parsed=reading.parsed
    )


def _is_upright(spot: Spot, up: float | None) -> bool:
    return (up is not None and agrees(geometry.direction(spot.way), up)) or spot.vote >= 1.5
