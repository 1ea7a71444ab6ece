"""Small pence beside large pounds. A recogniser reads all digits alike, so that £3⁴⁹ becomes £349."""

import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from assistreader import geometry
from assistreader.layout.pieces import Box, around
from assistreader.reader.marks.ink import Patch, cut, is_within, levelled, middle, widened
from assistreader.reader.marks.rereading import Stretch, doubted, read_blobs, rewritten
from assistreader.reader.survey import Survey
from assistreader.reading import Line, Word
from assistreader.recognize import Transcript
from assistreader.text import looks
from assistreader.text.tokens import Money

ROWS = 96
LEVELS = 128, 200  # of the ink: at the second, digits that touch come apart
FEW_LINES, STANDS_OUT = 12, 1.3
MOST_STEPS = 2
MOST_BLOBS = 6  # two digits and a currency, where their hairlines are lost
LEAST_PIXELS = 20  # of a line's height
# In heights of the large digit.
SMALLEST, LARGEST = 0.25, 0.76
OLD_STYLE = 0.55  # no type has shorter figures of its own
GAP = 0.5
THINNER = 0.85  # the strokes of digits that were set smaller, against those of the large one


class _Step(NamedTuple):
    """Where the print drops in size."""

    large: Box
    small: list[Box]

    @property
    def is_raised(self) -> bool:
        return self.large.bottom - around(self.small).bottom > 0.2 * self.large.height


def with_prices_whole(survey: Survey, lines: Sequence[Line]) -> list[Line]:
    kept = list(lines)
    heights = [geometry.height(line.polygon) for line in lines]
    least = STANDS_OUT * statistics.median(heights) if len(lines) > FEW_LINES else 0
    for line in sorted(lines, key=lambda line: -geometry.height(line.polygon)):
        tall = geometry.height(line.polygon)
        # A crowded label has many bare numbers, and a price among them stands out.
        is_large = tall * survey.photo.scale >= LEAST_PIXELS and (tall >= least or line.parsed.holds(Money))
        if is_large and looks.may_lack_a_point(line.parsed) and line in kept:
            survey.stop_if_cancelled()
            kept = next(_joined(survey, line, kept), kept)
    return kept


def _joined(survey: Survey, line: Line, lines: list[Line]) -> Iterator[list[Line]]:
    """The lines, with one whole price in place of those that held its parts."""
    outline = levelled(line.polygon, survey.up)
    margins = [((1.5, 1.5), 0.25, ROWS)]
    if looks.could_be_pence(line.parsed):  # a localizer may miss one huge digit
        margins.append(((7, 2.5), 2.6, 2 * ROWS))
    for ends, sides, rows in margins:
        patch = Patch.of(survey.photo, outline, ends, sides, rows)
        own = patch.place(outline)
        words = [patch.place(word.polygon) for word in line.words if looks.is_plain_word(word.text)]
        for blobs in map(patch.blobs, LEVELS):
            steps = [
                step
                for step in _steps(blobs)
                if (is_within(step.large, [own]) or is_within(step.small[0], [own]))
                and max(step.large.height, 1.5 * step.small[0].height) > 0.45 * own.height
                and not is_within(step.large, words)
            ]
            for step in steps[-MOST_STEPS:]:
                yield from _priced(survey, patch, blobs, step, line, lines)
            if steps:
                break


def _steps(blobs: Sequence[Box]) -> Iterator[_Step]:
    for place, large in enumerate(blobs):
        tall, small = large.height, list[Box]()
        for blob in blobs[place + 1 :]:
            last = small[-1] if small else large
            if blob.left - last.right > GAP * last.height:
                break
            is_beside = blob.top > large.top - 0.25 * tall and blob.bottom < large.bottom + 0.1 * tall
            if blob.height < SMALLEST * tall or not is_beside or middle(blob)[0] < large.right:
                continue  # a point, a rule under the pence, or another line
            if blob.height > LARGEST * tall:
                break
            if not small or abs(middle(blob)[1] - middle(last)[1]) < 0.4 * last.height:
                small.append(blob)
        if 0 < len(small) <= MOST_BLOBS:
            step, box = _Step(large, small), around(small)
            if box.width < 3.6 * box.height and (step.is_raised or box.width > 0.8 * box.height):
                yield step


def _priced(
    survey: Survey, patch: Patch, blobs: Sequence[Box], step: _Step, line: Line, lines: list[Line]
) -> Iterator[list[Line]]:
    small = read_blobs(survey, patch, step.small)
    if not looks.digits_of(small.text):
        return
    if looks.could_be_old_style(small.text) and not _is_set_smaller(patch, step):
        return
    before, after = _sides(blobs, step, patch.place(line.polygon))
    large, rest = _read_pounds(survey, patch, before), read_blobs(survey, patch, after)
    text = looks.with_small_digits(large.text, small.text, rest.text, raised=step.is_raised)
    if text is None:
        # Digits of two sizes, and no reading of them: they are not one whole number.
        if len(looks.digits_of(small.text)) == 2 and not large.firm:
            yield [doubted(each) if each is line else each for each in lines]
        return
    box = around([*before, *step.small, *after])
    polygon = patch.outline(widened(box, 0.05 * box.height, 0.1 * box.height))
    sources = [
        line,
        *(each for each in lines if each is not line and geometry.covered(each.polygon, [polygon]) > 0.6),
    ]
    # The first reading is a witness too, where it had the same digits.
    is_same = looks.digits_of(text) == looks.digits_of(line.text)
    firm = (is_same and (line.sure or large.firm or small.firm)) or (
        large.firm and small.firm and (rest.firm or not looks.digits_of(rest.text))
    )
    whole = rewritten(survey, sources, text, polygon, [Word(text, polygon)], firm=firm)
    yield [whole if each is line else each for each in lines if each is line or each not in sources]


def _read_pounds(survey: Survey, patch: Patch, blobs: Sequence[Box]) -> Stretch:
    """What is set smaller before them, such as the currency, is read apart if it was lost beside them."""
    whole, tall = read_blobs(survey, patch, blobs), blobs[0].height
    start = min(blob.left for blob in blobs if blob.height > LARGEST * tall)
    smaller = [blob for blob in blobs if middle(blob)[0] < start and blob.height > SMALLEST * tall]
    if not smaller or (whole.firm and whole.text[:1] != looks.digits_of(whole.text)[:1]):
        return whole
    lead = read_blobs(survey, patch, smaller)
    pounds = read_blobs(survey, patch, [blob for blob in blobs if middle(blob)[0] > start])
    # A small pound sign alone may be read as a letter, which is better left unsaid.
    is_stray = len(lead.text) == 1 and lead.read.letters and not lead.firm
    text = pounds.text if is_stray else f"{lead.text} {pounds.text}".strip()
    return Stretch(Transcript(text), pounds.firm and not looks.digits_of(lead.text))


def _sides(blobs: Sequence[Box], step: _Step, own: Box) -> tuple[list[Box], list[Box]]:
    """The rest of the line, up to and with the large digit, and after the small ones."""
    tall = step.large.height
    band = Box(-np.inf, min(step.large.top, step.small[0].top), np.inf, step.large.bottom + 0.1 * tall)
    level = [blob for blob in blobs if is_within(blob, [band]) and blob.height < 1.6 * tall]
    before, after = [step.large], list(step.small)
    for blob in reversed([blob for blob in level if blob.left < step.large.left]):
        if is_within(blob, [own]) or around(before).left - blob.right < GAP * tall:
            before.append(blob)
    for blob in (blob for blob in level if middle(blob)[0] > around(step.small).right):
        if is_within(blob, [own]) or blob.left - around(after).right < GAP * tall:
            after.append(blob)
    after = after[len(step.small) :]
    return before, after if after and around(after).height > SMALLEST * tall else []


def _is_set_smaller(patch: Patch, step: _Step) -> bool:
    small = around(step.small)
    is_short = small.height < OLD_STYLE * step.large.height
    return is_short or _stroke(patch, small) < THINNER * _stroke(patch, step.large)


def _stroke(patch: Patch, box: Box) -> float:
    """Its width: the ink's area over the length of its edges."""
    ink = cut(patch.ink, widened(box, 1, 1)).astype(np.float32)
    return float(ink.sum() / cv2.magnitude(*np.gradient(ink)).sum())
