"""A second opinion on a line, from a later frame of the same press."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import cv2

from assistreader import geometry
from assistreader.photo import Photo
from assistreader.reader.edges import cut_by
from assistreader.reader.hearing import Case, heard
from assistreader.reader.spot import Spot
from assistreader.reader.survey import Survey
from assistreader.reading import Image, Region
from assistreader.recognize import View
from assistreader.text.figures import signature

MOST_LATER_FRAMES = 2
MOST_LINES_IN_LATER_FRAMES = 8
ROWS = 24
SURROUNDINGS = 1.0  # line heights that are matched with the line
LARGEST_SHIFT = 0.06  # of the frame's long side
LEAST_LIKENESS = 0.7


def ask_later_frames(survey: Survey, cases: list[Case], later_frames: Iterable[Image]) -> None:
    """Every number is read in a second frame. A third is taken only for what is still unclear."""
    frames = itertools.islice(later_frames, MOST_LATER_FRAMES)
    wanted = [case for case in cases if not case.misprint and (case.has_number or not case.is_clear)]
    wanted.sort(key=lambda case: (not case.has_number, -geometry.height(case.spot.polygon)))
    wanted = wanted[:MOST_LINES_IN_LATER_FRAMES]
    while wanted and (frame := next(frames, None)) is not None:
        survey.each(partial(_read_again, survey, Photo(frame)), wanted)
        wanted = [case for case in wanted if case.has_number and not (case.is_clear or case.is_disputed)]


def _read_again(survey: Survey, later: Photo, case: Case) -> None:
    """A later frame stands alone: it may clear the line, or dispute it."""
    region = _found_again(replace(case.spot.region, polygon=case.spot.polygon), survey.photo, later)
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
    again = heard(spot, later)
    if again.has_number != case.has_number:
        return
    if signature(again.verdict.reading.parsed) != signature(case.verdict.reading.parsed):
        case.has_a_rival |= again.verdict.odds > 0
        case.is_disputed |= case.verdict.is_sure and again.verdict.odds > 0
    if again.is_clear and not case.is_clear and not case.is_disputed:
        case.verdict, case.seen = again.verdict, again.seen


def _found_again(region: Region, first: Photo, later: Photo) -> Region | None:
    """Where the region has moved to, or None if it cannot be told."""
    if first.size != later.size:
        return None
    direction = geometry.direction(region.polygon)
    patch = geometry.grown(geometry.box_along(region.polygon, direction), SURROUNDINGS, SURROUNDINGS)
    height = geometry.height(patch)
    zoom = 2 * ROWS / height
    reach = min(math.ceil(LARGEST_SHIFT * max(first.size) * zoom), 8 * ROWS)
    window = geometry.grown(patch, reach / (2 * ROWS), reach / (2 * ROWS))
    wanted = first.straighten(patch, 2 * ROWS)
    around = later.straighten(window, 2 * ROWS + 2 * reach, width=wanted.shape[1] + 2 * reach)
    greys = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (around, wanted))
    _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(next(greys), next(greys), cv2.TM_CCOEFF_NORMED))
    if likeness < LEAST_LIKENESS:
        return None
    shift = geometry.turned_back([(x - reach) / zoom, (y - reach) / zoom], -direction)
    return replace(region, polygon=geometry.as_polygon(shift + region.polygon), words=())
