"""A second search for a stamped date. The detector misses ink-jet print, splits it, or merges its lines."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from assistreader import geometry
from assistreader.localize.dotted import dotted_print
from assistreader.photo import Photo
from assistreader.reader.spot import LONG, Spot
from assistreader.reader.survey import Survey
from assistreader.reader.viewports import Viewport
from assistreader.reading import Polygon, Region
from assistreader.recognize import View
from assistreader.text.cues import Cue
from assistreader.text.dates import digits_in
from assistreader.text.tokens import Date, Time

MOST_LOOKS = 2
LARGEST_LOOK = 420  # the side of a square with as many pixels
MOST_LINES = 4  # that are read in each, from its middle outwards
ROWS = 26  # pixels of a look, for one line of the stamp
PITCHES = 8  # of its dots, in a line's height as the detector draws it
REACH = 10, 2  # line heights that a look takes in beyond a piece's ends, and beyond its sides
WIDEST_GAP = 1.6  # line heights
LEAST_PIXELS = 10  # of a line's height: in fewer, seven rows of dots run together
LEAST_ASPECT, LEAST_JUMBLE_ASPECT = 3, 2
JUMBLED = 0.88  # the confidence below which a piece may be two lines
YEAR_DIGITS, DATE_DIGITS = 4, 9  # more are a barcode's
JUMBLED_DIGITS = 5
PROFILE_ROWS = 40
BARE = 0.55  # of the strokes in each line's busiest row, in the row between two lines


def read_stamps(survey: Survey) -> None:
    """Only where no whole date has been read. It adds no line unless it finds one."""
    if not survey.can_zoom or any(map(_is_dated, survey.best())):
        return
    large_enough = (s for s in survey.spots if geometry.height(s.way) * survey.photo.scale >= LEAST_PIXELS)
    spots = sorted(large_enough, key=lambda spot: -spot.aspect)
    # A cue and digits, and no date: one character may be all that is wrong.
    cued = (spot for spot in survey.best() if spot.transcript.parsed.has(Cue.EXPIRY, Cue.MADE))
    nearly = [spot for spot in cued if _digits(spot) >= YEAR_DIGITS]
    survey.each(lambda spot: [*map(spot.reread, (View.CAREFUL, View.DOTS))], nearly[:MOST_LOOKS])
    if any(map(_is_dated, nearly)) or _keep_dated(survey, _halves(survey, spots)):
        return
    taken: list[Viewport] = []
    for look in _looks(survey, spots):
        if not any(map(look.repeats, taken)):
            taken.append(look)
            if _keep_dated(survey, _lines_in(survey, look)) or len(taken) == MOST_LOOKS:
                return


def _is_dated(spot: Spot) -> bool:
    meanings = (token.meaning for token in spot.transcript.parsed.figures)
    dates = (date for date in meanings if isinstance(date, Date) and not date.ragged)
    return any(day.day and day.year for date in dates for day in date.meanings)


def _digits(spot: Spot) -> int:
    return digits_in(spot.transcript.parsed)


def _is_of_a_stamp(spot: Spot) -> bool:
    return spot.transcript.parsed.holds(Time, Date) or spot.transcript.parsed.has(Cue.EXPIRY, Cue.MADE)


def _is_plain_words(spot: Spot) -> bool:
    is_wordy = spot.transcript.letters > 2 * max(_digits(spot), 2)
    return is_wordy and spot.transcript.confidence > JUMBLED and not _is_of_a_stamp(spot)


def _keep_dated(survey: Survey, regions: Sequence[Region]) -> bool:
    """Reads the regions apart from the label, as a stamp may run any way, and keeps them if one is a date."""
    up, survey.up = survey.up, None
    with survey.afresh():
        survey.read(regions)
        # Even one that reads well: the plain views can agree on a wrong digit in dots.
        numbered = [spot for spot in survey.spots if _digits(spot) >= YEAR_DIGITS]
        survey.each(lambda spot: spot.reread(View.DOTS), numbered)
        is_found = any(map(_is_dated, survey.best()))
        survey.spots = [spot for spot in survey.best() if is_found and _is_of_a_stamp(spot)]
    survey.up = survey.up if up is None and is_found else up
    return is_found


def _halves(survey: Survey, spots: Sequence[Spot]) -> list[Region]:
    """A stamp's two lines nearly touch. Read as one, they give a jumble with digits in it."""
    jumbles = [
        spot
        for spot in spots
        if len(spot.way) == 4
        and LEAST_JUMBLE_ASPECT < spot.aspect < LONG
        and spot.transcript.confidence < JUMBLED
    ]
    read = [spot.polygon for spot in survey.best() if spot.transcript.confidence >= JUMBLED]
    for spot in sorted(jumbles, key=lambda spot: -spot.region.score):
        if geometry.height(spot.way) * survey.photo.scale < 2 * LEAST_PIXELS:
            continue
        is_unread = _digits(spot) and geometry.covered(spot.way, read) < 0.5
        gap = _gap_between_lines(survey.photo, spot.way) if is_unread else None
        if gap or _digits(spot) >= JUMBLED_DIGITS:
            top, bottom = geometry.rails(geometry.grown(spot.way, 0, -0.07))
            middle = top + (bottom - top) * (gap or 0.5)
            return [
                Region(geometry.between(*half), spot.region.score)
                for half in ((top, middle), (middle, bottom))
            ]
    return []


def _gap_between_lines(photo: Photo, outline: Polygon) -> float | None:
    """As a share of its height, where a row near the middle crosses few strokes."""
    grey = cv2.cvtColor(photo.straighten(outline, PROFILE_ROWS), cv2.COLOR_BGR2GRAY)
    strokes = np.abs(np.diff(grey.astype(np.int16))).mean(1)
    third = PROFILE_ROWS // 3
    row = third + int(strokes[third:-third].argmin())
    return (
        (row + 0.5) / PROFILE_ROWS
        if strokes[row] < BARE * min(strokes[:row].max(), strokes[row:].max())
        else None
    )


def _looks(survey: Survey, spots: Sequence[Spot]) -> Iterator[Viewport]:
    """At a cue, a time or part of a date; then at dots; then at digits that read badly."""
    for spot in filter(_is_of_a_stamp, spots):
        yield _around(spot.way, geometry.height(spot.way))
    for patch in dotted_print(survey.photo)[:1]:
        within = (patch.box, *(spot.way for spot in spots if geometry.shared_area(spot.way, patch.box)))
        along = next((way for way in within if geometry.aspect(way) > LEAST_ASPECT), patch.box)
        yield _around(geometry.box_along(patch.box, geometry.direction(along)), PITCHES * patch.pitch)
    for spot in spots:
        is_amount = any(token.measure for token in spot.transcript.parsed.figures)
        is_explained = spot.settled or is_amount or _is_plain_words(spot)
        if YEAR_DIGITS <= _digits(spot) <= DATE_DIGITS and not is_explained and spot.aspect < LONG:
            yield _around(spot.way, geometry.height(spot.way))
            return


def _around(piece: Polygon, line_height: float) -> Viewport:
    box = geometry.box_along(piece, geometry.direction(piece))
    window = geometry.grown(box, *(reach * line_height / geometry.height(box) for reach in REACH))
    return Viewport(
        window, min(math.sqrt(geometry.area(window)) * ROWS / line_height, LARGEST_LOOK), join_dots=True
    )


def _lines_in(survey: Survey, look: Viewport) -> list[Region]:
    """Those that have not been read well already."""
    pieces, known, middle = survey.scan(look), survey.best(), geometry.centre(look.window)
    words = [spot.polygon for spot in known if _is_plain_words(spot)]
    lines = [
        region
        for region in dict.fromkeys([*_joined(pieces, geometry.direction(look.window)), *pieces])
        if geometry.aspect(region.polygon) > LEAST_ASPECT and not any(spot.answers(region) for spot in known)
        if geometry.covered(region.polygon, words) < 0.5
    ]
    return sorted(lines, key=lambda line: math.dist(geometry.centre(line.polygon), middle))[:MOST_LINES]


def _joined(pieces: Sequence[Region], angle: float) -> list[Region]:
    """Those that stand in line, as a stamp's spaces are as wide as its characters."""
    lines: list[Region] = []
    for piece in sorted(
        pieces, key=lambda each: geometry.turned_back(geometry.centre(each.polygon), angle)[0]
    ):
        for place, line in enumerate(lines):
            if (gap := geometry.gap_in_line(line.polygon, piece.polygon)) is not None and gap < WIDEST_GAP:
                way = geometry.direction(max(line.polygon, piece.polygon, key=geometry.length))
                lines[place] = replace(line, polygon=geometry.box_along(line.polygon + piece.polygon, way))
                break
        else:
            lines.append(piece)
    return lines
