"""Fractions and the rupee sign, which a recogniser drops or takes for digits: 1¾ is read as 134."""

from collections.abc import Sequence
from functools import partial

from assistreader import geometry
from assistreader.layout.pieces import Box, around
from assistreader.reader.marks.ink import Patch, middle
from assistreader.reader.marks.rereading import doubted, read_blobs, rewritten
from assistreader.reader.marks.sign_shapes import (
    CERTAIN,
    LIKELY,
    RUPEE,
    SOME_FRACTION,
    Seen,
    patch_for,
    signs_in,
)
from assistreader.reader.survey import Survey
from assistreader.reading import Line, Word
from assistreader.text import looks
from assistreader.text.amounts import MEASURED_OUT
from assistreader.text.tokens import Money

LEAST_PIXELS = 16  # of a line's height: in less, a fraction's digits have no shape
SPACE = 0.3  # of a sign's height


def with_signs_seen(survey: Survey, lines: Sequence[Line]) -> list[Line]:
    return survey.each(partial(_with_signs, survey), lines)


def _with_signs(survey: Survey, line: Line) -> Line:
    is_large = geometry.height(line.polygon) * survey.photo.scale >= LEAST_PIXELS
    if not (is_large and looks.may_hold_a_sign(line.parsed)):
        return line
    patch = patch_for(survey.photo, line.polygon)
    blobs = _own_blobs(patch)
    words = [word.polygon for word in line.words if looks.is_plain_word(word.text)]
    seen = [each for each in signs_in(patch, blobs) if geometry.covered(patch.outline(each.box), words) < 0.7]
    counts = looks.could_count_in_fractions(line.parsed)
    signs = [
        each
        for each in seen
        if each.sign != SOME_FRACTION and each.chance > (LIKELY if counts or each.sign == RUPEE else CERTAIN)
    ]
    if signs and line.sure and all(each.sign in line.text for each in signs):
        return doubted(line) if looks.has_letter_for_a_digit(line.text) else line
    if signs and (new := _read_round(survey, line, patch, blobs, signs)):
        return new
    # Some fraction is printed here, and it is not known which.
    least = LIKELY if looks.has_fraction_sign(line.text) else CERTAIN  # a recogniser's ½ may be any of them
    is_lost = any(each.chance > least if each.sign == SOME_FRACTION else each.sign != RUPEE for each in seen)
    return doubted(line) if is_lost and counts else line


def _own_blobs(patch: Patch) -> list[Box]:
    return [blob for blob in patch.blobs() if 0.15 < middle(blob)[1] / len(patch.ink) < 0.85]


def _read_round(
    survey: Survey, line: Line, patch: Patch, blobs: Sequence[Box], signs: Sequence[Seen]
) -> Line | None:
    """The stretches between the signs are read apart, so that no piece of a sign becomes a digit."""
    rows, columns = patch.ink.shape
    start, end = min(0.6 * rows, signs[0].box.left), max(columns - 0.6 * rows, signs[-1].box.right)
    starts, ends = [start, *(each.box.right for each in signs)], [*(each.box.left for each in signs), end]
    groups = [
        [blob for blob in blobs if left < middle(blob)[0] < right]
        for left, right in zip(starts, ends, strict=True)
    ]
    # A stop or a comma alone is too little to read.
    groups = [group if group and around(group).height > rows / 5 else [] for group in groups]
    first, *others = stretches = [read_blobs(survey, patch, group) for group in groups]
    text, words = first.text, list(first.read.words)
    for seen, before, stretch in zip(signs, groups, others, strict=False):
        touching = bool(before) and seen.box.left - around(before).right < SPACE * seen.box.height
        if seen.sign == RUPEE and touching and looks.ends_in_a_digit(text):
            return None
        text = looks.with_sign(text, seen.sign, stretch.text, touching=touching and seen.sign != RUPEE)
        words += [Word(seen.sign, patch.outline(seen.box)), *stretch.read.words]
    is_same = looks.digits_of(text) == looks.digits_of(line.text)
    firm = all(stretch.firm for stretch in stretches) and (
        is_same or all(each.chance > CERTAIN for each in signs)
    )
    new = rewritten(survey, [line], text, line.polygon, words, firm=firm)
    fits = all(
        new.parsed.holds(Money) if seen.sign == RUPEE else looks.has_fraction(new.parsed) for seen in signs
    )
    # A sign may have been read as one letter, but not as a word or a unit.
    is_lost = len(line.parsed.letters) - len(new.parsed.letters) > len(signs) or any(
        line.parsed.measures(measure) and not new.parsed.measures(measure) for measure in MEASURED_OUT
    )
    if is_lost or not fits or looks.has_misplaced_sign(text):
        return None
    # Doubt about another number on the line is not ours to lift.
    is_whole = line.sure or len(new.parsed.figures) <= len(signs)
    return new if is_whole and not looks.has_letter_for_a_digit(text) else doubted(new)
