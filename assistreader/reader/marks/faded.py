"""Faded words beside a direction or a warning. Without its "do not", a warning says the opposite."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from assistreader import geometry
from assistreader.layout.pieces import Box, around, side_by_side
from assistreader.reader.marks.ink import (
    Patch,
    blobs_in,
    cut,
    depths,
    is_light_print,
    is_within,
    levelled,
    middle,
    printed,
    widened,
)
from assistreader.reader.marks.rereading import Stretch, doubted, read_apart
from assistreader.reader.marks.show_through import Side, side_of
from assistreader.reader.survey import Survey
from assistreader.reading import Cause, Line, Word
from assistreader.text import looks
from assistreader.text.cues import Cue

LINE_ROWS = 28
ENDS, SIDES = 7, 2.1  # line heights
MOST_LINES = 8
LONGEST = 9  # heights: "do not" or "never" is shorter
LEGIBLE, CLEAR = 0.75, 0.9  # confidences
# Depths, in grey levels.
LEAST_DEPTH = 4.5
OVER_GRAIN = 2.4  # times the depth of the ground's own grain
STRONG = 0.4  # of the depth of the line's own ink


class Faded(NamedTuple):
    patch: Patch  # of the faint ink alone
    box: Box
    is_level: bool  # with the line
    could_deny: bool  # by its place and its length
    is_lone: bool  # the ground around it is plain, so it is no pattern


def with_faded_words(survey: Survey, lines: Sequence[Line]) -> list[Line]:
    kept = list(lines)
    statements = [line for line in lines if looks.could_be_limited(line.parsed) and len(line.polygon) == 4]
    for line in sorted(statements, key=lambda line: -geometry.height(line.polygon))[:MOST_LINES]:
        survey.stop_if_cancelled()
        for faded in faded_beside(survey, line, kept) if line in kept else ():
            line, kept = _with_words(survey, faded, line, kept)
    return kept


def faded_beside(survey: Survey, line: Line, lines: Sequence[Line]) -> list[Faded]:
    """Rows of faint letters in the line, at its ends, or just over or under it, that were not read whole."""
    outline = levelled(line.polygon, survey.up)
    window = geometry.grown(outline, ENDS, SIDES)
    crop = survey.photo.straighten(window, round(LINE_ROWS * (1 + 2 * SIDES)))
    smooth = np.asarray(cv2.GaussianBlur(crop, (0, 0), 0.9), np.uint8)
    patch = Patch(
        window, depths(smooth, light_print=is_light_print(survey.photo, outline), reach=LINE_ROWS // 2)
    )
    own = patch.place(outline)
    strong = patch.ink > STRONG * np.percentile(cut(patch.ink, own), 98)
    # Dark print has a halo, of blur and of compression.
    free = cv2.dilate(strong.view(np.uint8), np.ones((7, 7), np.uint8)) == 0
    grain = float(np.percentile(patch.ink[free], 65)) if free.any() else 255.0
    ink = np.where(free, patch.ink, 0).astype(np.uint8)
    nearby = cv2.dilate(ink, np.ones((9, 9), np.uint8))
    blobs = blobs_in((ink > max(LEAST_DEPTH, OVER_GRAIN * grain)) & (ink > nearby // 2))
    letters = [blob for blob in blobs if 0.3 < blob.height / LINE_ROWS < 1.2 and blob.width < 4 * LINE_ROWS]
    words = [
        patch.place(word.polygon)
        for each in lines
        if geometry.shared_area(each.polygon, window)
        for word in each.words or [each]
    ]
    faint = Patch(window, ink)
    return [faded for faded in _rows(faint, letters, own) if _is_unread(faded, letters, words)]


def _rows(patch: Patch, letters: Sequence[Box], own: Box) -> Iterator[Faded]:
    for row in side_by_side(letters, 1.3):
        box = around(letters[at] for at in row)
        others = sum(
            max(round(letter.width / LINE_ROWS), 1) for at, letter in enumerate(letters) if at not in row
        )
        count = sum(max(round(letters[at].width / box.height), 1) for at in row)
        is_near = (
            box.shared_width(widened(own, 2 * LINE_ROWS, 0)) > 0
            and box.top > 0
            and box.bottom < len(patch.ink)
        )
        rise = middle(own)[1] - middle(box)[1]
        is_level = abs(rise) < LINE_ROWS / 2
        is_beside = is_level or box.shared_width(own) > 0
        if (
            count >= 2
            and is_near
            and is_beside
            and 1.2 * box.height < box.width
            and box.height < 1.3 * LINE_ROWS
        ):
            could_deny = box.width < LONGEST * box.height and (is_level or rise > 0) and others <= 2
            yield Faded(patch, box, is_level, could_deny, others <= 1)


def _is_unread(faded: Faded, letters: Sequence[Box], words: Sequence[Box]) -> bool:
    return any(not is_within(letter, words) for letter in letters if is_within(letter, [faded.box]))


def _with_words(survey: Survey, faded: Faded, line: Line, lines: list[Line]) -> tuple[Line, list[Line]]:
    patch, box = faded.patch, widened(faded.box, 2, 0.2 * faded.box.height)
    deepest = max(float(np.percentile(cut(patch.ink, box), 97)), 1)
    photo = printed((patch.ink / deepest - 0.2) / 0.8)
    stretch = read_apart(survey, geometry.box_polygon(*box), photo)
    polygon = patch.outline(box)
    found = Line(
        stretch.text, polygon, stretch.read.confidence, (Word(stretch.text, polygon),), carrier=line.carrier
    )
    if _is_harmless(survey, faded, stretch, found):
        return line, lines
    is_inside = geometry.covered(polygon, [line.polygon]) > 0.3
    is_known = found.parsed.has(Cue.DENIAL) or (
        stretch.firm and all(word.cues for word in found.parsed.words)
    )
    if (
        found.confidence > CLEAR
        and found.parsed.words
        and is_known
        and not (found.parsed.figures or is_inside)
    ):
        others = [each for each in lines if each is line or geometry.covered(each.polygon, [polygon]) < 0.6]
        return line, [*others, found]
    unsure = replace(doubted(line), cause=line.cause or Cause.FAINT)
    return unsure, [unsure if each is line else each for each in lines]


def _is_harmless(survey: Survey, faded: Faded, stretch: Stretch, found: Line) -> bool:
    """A pattern, the other side's print, or a line of its own that was read as something else."""
    if found.parsed.has(Cue.DENIAL):
        return False
    if not faded.could_deny or (found.confidence < LEGIBLE and not faded.is_lone):
        return True
    is_other = stretch.firm or (found.confidence > LEGIBLE and not found.parsed.words)
    return (is_other and not faded.is_level) or side_of(survey, found) is Side.OTHER
