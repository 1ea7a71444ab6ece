"""Whether each line can be trusted. One confidence is never enough for a number."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from assistreader import geometry
from assistreader.layout.direction import agrees
from assistreader.photo import Photo
from assistreader.reader.frames import found_again
from assistreader.reader.glyphs import ink_contradicts
from assistreader.reader.spot import LONG, Spot
from assistreader.reader.survey import Survey
from assistreader.reader.wholeness import covered_ends, cut_by, inked, is_blurred
from assistreader.reading import Doubt, Image, Line, Polygon
from assistreader.recognize import Transcript, View
from assistreader.text.figures import deciding_places, open_ends, points_in, signature
from assistreader.text.tokens import Text

MOST_LATER_FRAMES = 2
MOST_LINES_IN_LATER_FRAMES = 8
FIRM = 0.85  # the least certainty of any digit in a reading that counts as a witness
CLEAR_WORDS = 0.9


@dataclass
class _Case:
    """The readings of one line, and what they add up to."""

    spot: Spot
    others: list[Transcript] = field(default_factory=list)  # from later frames
    sharp: bool = False  # in the first frame

    @property
    def readings(self) -> list[Transcript]:
        """Those of a blurred line are no witnesses, once a sharp frame has shown it."""
        return self.others if self.others and not self.sharp else [*self.spot.readings.values(), *self.others]

    @property
    def has_number(self) -> bool:
        return bool(self.spot.transcript.parsed.figures)

    def verdict(self) -> tuple[Transcript, bool]:
        """The reading to report, and whether it is clear."""
        if not self.has_number:
            best = max([self.spot.transcript, *self.others], key=lambda reading: reading.evidence)
            return best, best.confidence >= CLEAR_WORDS and not best.parsed.figures
        camps: dict[tuple[str, ...], list[Transcript]] = defaultdict(list)
        for reading in self.readings:
            camps[signature(reading.parsed)].append(reading)
        leading, *rest = sorted(
            camps.values(), key=lambda camp: -sum(_firmness(reading) ** 2 for reading in camp)
        )
        best = max(leading, key=lambda reading: reading.evidence)
        witnesses = sum(_firmness(reading) >= FIRM for reading in leading)
        dissent = sum(
            (_firmness(reading) >= 0.5) + (_firmness(reading) >= 0.97) for camp in rest for reading in camp
        )
        # A point is often dropped and seldom invented, so one sighting of it is enough for doubt.
        lost_point = any(
            points_in(reading.parsed) > points_in(best.parsed)
            for camp in rest
            for reading in camp
            if reading.confidence > 0.85
        )
        examined = View.WIDE in self.spot.readings if self.sharp else bool(self.others)
        agreed = examined and not lost_point and witnesses >= 2 + dissent
        return best, agreed and best.confidence >= 0.85 and not best.parsed.garbled


def checked_lines(survey: Survey, spots: Sequence[Spot], later_frames: Iterable[Image] = ()) -> list[Line]:
    cases = [_Case(spot) for spot in spots]
    survey.each(lambda case: _examine(case, survey.photo), [case for case in cases if case.has_number])
    _ask_later_frames(survey, cases, later_frames)
    return [_judged(case, survey) for case in cases]


def _firmness(reading: Transcript) -> float:
    """The least certainty of any digit, or of what stands just before one."""
    certainties = (reading.certainty[place] for place in deciding_places(reading.text))
    return min(certainties, default=0.0) * min(reading.confidence / 0.85, 1)


def _examine(case: _Case, photo: Photo) -> None:
    # A coarse look draws a loose box round small print, in which a point shrinks to nothing.
    ink = inked(photo, case.spot.polygon)
    if 0.15 < geometry.height(ink) / geometry.height(case.spot.polygon) < 0.5:
        case.spot.refit(geometry.grown(ink, 0.15, 0.15))
    case.sharp = not is_blurred(photo, case.spot.polygon, case.spot.transcript.parsed)
    for view in (View.WIDE, View.CAREFUL, View.DOTS):
        reading, clear = case.verdict()
        if clear or not case.sharp or (reading.confidence < 0.85 and case.spot.aspect > LONG):
            break
        case.spot.reread(view)


def _ask_later_frames(survey: Survey, cases: list[_Case], later_frames: Iterable[Image]) -> None:
    """Every number is read in a second frame. A third is taken only for what is still unclear."""
    frames = itertools.islice(later_frames, MOST_LATER_FRAMES)
    wanted = [case for case in cases if case.has_number or not case.verdict()[1]]
    wanted.sort(key=lambda case: (not case.has_number, -geometry.height(case.spot.polygon)))
    wanted = wanted[:MOST_LINES_IN_LATER_FRAMES]
    while wanted and (frame := next(frames, None)) is not None:
        survey.each(partial(_read_again, survey, Photo(frame)), wanted)
        wanted = [case for case in wanted if case.has_number and not case.verdict()[1]]


def _read_again(survey: Survey, later: Photo, case: _Case) -> None:
    region = found_again(replace(case.spot.region, polygon=case.spot.polygon), survey.photo, later)
    if region is None or cut_by(later, region.polygon, case.spot.transcript.parsed):
        return
    if case.has_number and is_blurred(later, region.polygon, case.spot.transcript.parsed):
        return
    alone = case.has_number and not case.sharp  # then this frame must bear out its own reading
    views = (View.CAREFUL, View.WIDE) if alone else (View.CAREFUL,)
    case.others += [survey.recognizer.recognize(later, region, view) for view in views]


def _judged(case: _Case, survey: Survey) -> Line:
    spot = case.spot
    reading, clear = case.verdict()
    is_own = any(reading is own for own in spot.readings.values())
    polygon = (is_own and reading.outline) or spot.polygon
    edge = cut_by(survey.photo, polygon, reading.parsed)
    doubt: Doubt | None
    if edge:
        doubt = Doubt.CUT_OFF
    elif _is_hidden(reading.parsed, polygon, survey.photo):
        doubt = Doubt.HIDDEN
    elif case.has_number and not _is_upright(spot, survey.up):
        doubt = Doubt.TURNED
    else:
        doubt = (
            None
            if clear and not (is_own and ink_contradicts(survey.photo, polygon, reading.parsed))
            else Doubt.UNCLEAR
        )
    words = reading.words if is_own else ()
    return Line(reading.text, polygon, reading.confidence, words, doubt, edge, parsed=reading.parsed)


def _is_hidden(text: Text, polygon: Polygon, photo: Photo) -> bool:
    ends = open_ends(text)
    return any(ends) and (True, True) in zip(ends, covered_ends(photo, polygon), strict=True)


def _is_upright(spot: Spot, up: float | None) -> bool:
    return (up is not None and agrees(geometry.direction(spot.way), up)) or spot.vote >= 1.5
