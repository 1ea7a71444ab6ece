"""Tick boxes, each written with its state before its own words. Without it, every choice sounds chosen."""

import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from assistreader import geometry
from assistreader.layout.direction import agrees
from assistreader.layout.pieces import Box, around
from assistreader.reader.marks.box_shapes import Content, Found, groups_in
from assistreader.reader.marks.ink import (
    Patch,
    cut,
    depths,
    is_light_print,
    is_within,
    middle,
    printed,
    widened,
)
from assistreader.reader.marks.rereading import Stretch, doubted, read_apart, rewritten
from assistreader.reader.survey import Survey
from assistreader.reading import Line, Word
from assistreader.text import looks
from assistreader.text.tokens import Tick

LINE_ROWS = 36
MOST_PIXELS = 900_000
# In line heights.
MARGINS = 6, 2.5
NEAR, FAR = 2.5, 14
LEAST_ALONE = 0.62  # with nothing ticked, anything smaller is a bullet
LETTER = 0.78  # no letter is taller
_CHOSEN = (Content.TICK, Content.CROSS, Content.FILL)


class _Words(NamedTuple):
    """A line, or the stretch of one between two boxes."""

    line: Line
    box: Box
    is_whole: bool


def with_boxes_seen(survey: Survey, lines: Sequence[Line]) -> list[Line]:
    kept = list(lines)
    for patch, group, beside in _choices(survey, lines, lines):
        if all(words.line in kept for words in beside.values()):
            kept = _rewritten(survey, patch, group, beside, kept)
    return kept


def beside_boxes(survey: Survey, near: Sequence[Line], lines: Sequence[Line]) -> list[Line]:
    """Those of the lines that are choices. Boxes are looked for only `near` some."""
    return [words.line for _, _, beside in _choices(survey, near, lines) for words in beside.values()]


def _choices(
    survey: Survey, near: Sequence[Line], lines: Sequence[Line]
) -> Iterator[tuple[Patch, list[Found], dict[Found, _Words]]]:
    level = [line for line in lines if _is_level(survey, line)]
    worded = [line for line in near if _is_level(survey, line) and (line.parsed.words or len(line.text) > 2)]
    if not worded:
        return
    tall = statistics.median_low(geometry.height(line.polygon) for line in worded)
    text = geometry.box_along([point for line in worded for point in line.polygon], _direction(worded))
    window = geometry.grown(text, *(margin * tall / geometry.height(text) for margin in MARGINS))
    zoom = min(LINE_ROWS / tall, math.sqrt(MOST_PIXELS / geometry.area(window)), 2 * survey.photo.scale)
    crop = survey.photo.straighten(window, max(round(geometry.height(window) * zoom), 8), sharp=False)
    sample = worded[:: len(worded) // 8 + 1]
    for light_print in sorted({is_light_print(survey.photo, line.polygon) for line in sample}):
        survey.stop_if_cancelled()
        patch = Patch(window, depths(crop, light_print=light_print, reach=round(2.2 * tall * zoom)))
        for found in groups_in(patch.ink, tall * zoom):
            framed = [each for each in found if not _is_a_letter(patch, each, level)]
            group = [each for each in framed if _is_in_line(each, framed)]
            beside = _words_of(group, list(_stretches(patch, group, level)))
            if _are_boxes(beside):
                yield (
                    patch,
                    [each for each in group if each in beside or each.content is not Content.OTHER],
                    beside,
                )


def _is_level(survey: Survey, line: Line) -> bool:
    return agrees(geometry.direction(line.polygon), survey.up or 0)


def _direction(lines: Sequence[Line]) -> float:
    return geometry.direction(max((line.polygon for line in lines), key=geometry.aspect))


def _is_a_letter(patch: Patch, found: Found, lines: Sequence[Line]) -> bool:
    """In wide-set type an O stands clear, but it is no taller than the rest of a word that was read."""
    outline, box = patch.outline(found.box), found.box
    for word in (word for line in lines for word in line.words if len(word.text) > 2):
        if geometry.shared_area(outline, word.polygon) and is_within(
            box, [place := patch.place(word.polygon)]
        ):
            is_inner = place.left + box.width < middle(box)[0] < place.right - box.width
            is_small, is_plain = box.height < LETTER * place.height, looks.is_plain_word(word.text)
            if looks.is_a_number_at(word.text, at_start=middle(box)[0] < place.left + box.width):
                return True
            if found.is_round and is_plain and "O" in word.text[1:] and box.left > place.left + box.width / 2:
                return True
            if looks.holds_a_box(word.text):
                return False
            if found.content is Content.OTHER:
                return is_plain or is_inner
            return is_small and (is_inner or (is_plain and not found.is_round))
    return False


def _stretches(patch: Patch, group: Sequence[Found], lines: Sequence[Line]) -> Iterator[_Words]:
    for line in lines if group else ():
        box = patch.place(line.polygon)
        near = widened(box, 0.2 * box.height, 0)
        inside = sorted(
            found.extent
            for found in group
            if found.extent.shared_width(near) > 0 and box.top < middle(found.box)[1] < box.bottom
        )
        starts, ends = (
            [box.left, *(each.right + 1 for each in inside)],
            [*(each.left - 1 for each in inside), box.right],
        )
        for left, right in zip(starts, ends, strict=True):
            stretch = box._replace(left=left, right=right)
            if inked := _inked(patch, stretch) if inside else stretch:
                yield _Words(line, inked, not inside)


def _inked(patch: Patch, box: Box) -> Box | None:
    """The letters in it, if there are any."""
    if box.width < 0.3 * box.height:
        return None
    blobs = patch.blobs_at(box)
    letters = [blob for blob in blobs if blob.height > 0.28 * box.height and blob.width > 1]
    return box._replace(left=around(letters).left, right=around(blobs).right) if letters else None


def _words_of(group: Sequence[Found], stretches: Sequence[_Words]) -> dict[Found, _Words]:
    """All of a group's words stand on one side: that which serves most boxes, and then the nearest."""

    def gap(box: Box, words: Box, side: int) -> float:
        if side < 2:
            is_level = abs(middle(box)[1] - middle(words)[1]) < 0.5 * max(box.height, words.height)
            apart = box.left - words.right if side else words.left - box.right
            is_cut_off = any(
                is_within(other.box, [_between(box, words)]) for other in group if other.box != box
            )
            reach = FAR if side and len(group) > 1 else NEAR
            return (
                apart / words.height
                if is_level and not is_cut_off and -2 < apart < reach * words.height
                else math.inf
            )
        apart = box.top - words.bottom if side == 2 else words.top - box.bottom
        is_over = words.left - box.width < middle(box)[0] < words.right + box.width
        return 2 + apart / words.height if is_over and -0.3 < apart / words.height < 1.5 else math.inf

    def pairs(side: int) -> tuple[int, float, dict[Found, _Words]]:
        gaps = {
            (found, at): apart
            for found in group
            for at, words in enumerate(stretches)
            if (apart := gap(found.box, words.box, side)) < math.inf
        }
        paired: dict[Found, int] = {}
        for found, at in sorted(gaps, key=gaps.__getitem__):
            if found not in paired and at not in paired.values():
                paired[found] = at
        total = sum(gaps[pair] for pair in paired.items())
        return len(paired), -total, {found: stretches[at] for found, at in paired.items()}

    return max(map(pairs, range(4)), key=lambda each: each[:2])[2]


def _between(first: Box, second: Box) -> Box:
    return Box(min(first.right, second.right), first.top, max(first.left, second.left), first.bottom)


def _are_boxes(beside: dict[Found, _Words]) -> bool:
    """Bullets are all alike, and icons have pictures in them. A lone ring is a letter or a logo."""
    contents = [found.content for found in beside]
    if not beside:
        return False
    is_round = next(iter(beside)).is_round
    size = statistics.median(found.box.height / words.box.height for found, words in beside.items())
    if not 0.4 < size < 2.2:
        return False
    chosen = [content for content in contents if content in _CHOSEN]
    if len(set(chosen)) == len(_CHOSEN) or (
        2 * contents.count(Content.OTHER) > len(contents) and size < LETTER
    ):
        return False
    if Content.NOTHING in contents and chosen:
        return True
    strokes = contents.count(Content.TICK) + contents.count(Content.CROSS)
    is_plain = 2 * strokes > len(contents) or Content.NOTHING in contents
    if not is_round:
        return is_plain and size > LEAST_ALONE
    could_be_bullets = not chosen and all(found.box.left < words.box.left for found, words in beside.items())
    is_plain = Content.NOTHING in contents or strokes == len(contents)
    return is_plain and len(beside) > 1 and (size > LETTER or not could_be_bullets)


def _is_in_line(found: Found, group: Sequence[Found]) -> bool:
    x, y = middle(found.box)
    others = [middle(other.box) for other in group if other is not found]
    is_near = (
        min(abs(x - u), abs(y - v)) < found.box.height or abs(y - v) < 3 * found.box.height for u, v in others
    )
    return not others or any(is_near)


def _rewritten(
    survey: Survey, patch: Patch, group: Sequence[Found], beside: dict[Found, _Words], lines: list[Line]
) -> list[Line]:
    """The boxes leave the text in which they were read as characters, and come back as their states."""
    has_ticks = any(found.content is Content.TICK for found in group)
    level = [line for line in lines if _is_level(survey, line)]
    boxes = {words: found for found, words in beside.items()}
    outlines = [
        patch.outline(widened(found.extent, 0.3 * found.box.height, 0.3 * found.box.height))
        for found in group
    ]
    kept = [line for line in lines if line not in level and geometry.covered(line.polygon, outlines) < 0.5]
    for words in _stretches(patch, group, level):
        line = words.line if words.is_whole else _without_boxes(survey, patch, words)
        if line.text:
            found = boxes.get(words)
            kept.append(_with_state(survey, patch, line, found, has_ticks) if found else line)
    for found in group:
        if found not in beside and (missed := _missed_words(survey, patch, found, beside, lines)):
            kept.append(_with_state(survey, patch, missed, found, has_ticks))
    return kept


def _missed_words(
    survey: Survey, patch: Patch, found: Found, beside: dict[Found, _Words], lines: Sequence[Line]
) -> Line | None:
    """Of a box in a column, where the localizer found none. They stand as those of its fellows do."""
    column = {other: words for other, words in beside.items() if other.box.shared_width(found.box) > 0}
    if not column:
        return None
    other = min(column, key=lambda other: abs(other.box.top - found.box.top))
    span, drop = around(words.box for words in column.values()), found.box.top - other.box.top
    box = _inked(
        patch, span._replace(top=column[other].box.top + drop, bottom=column[other].box.bottom + drop)
    )
    if not box or geometry.covered(polygon := patch.outline(box), (line.polygon for line in lines)) > 0.3:
        return None
    stretch = read_apart(survey, polygon)
    line = Line(stretch.text, polygon, stretch.read.confidence, stretch.read.words)
    # A number here has not been through the checks.
    return (doubted(line) if line.parsed.figures else line) if stretch.firm else None


def _without_boxes(survey: Survey, patch: Patch, words: _Words) -> Line:
    polygon = patch.outline(widened(words.box, 1, 0))
    stretch = read_apart(survey, polygon)
    is_same = looks.digits_of(stretch.text) in looks.digits_of(words.line.text)
    firm = stretch.firm or (is_same and words.line.sure and stretch.read.confidence > 0.9)
    return rewritten(survey, [words.line], stretch.text, polygon, stretch.read.words, firm=firm)


def _with_state(survey: Survey, patch: Patch, line: Line, found: Found, has_ticks: bool) -> Line:
    if found.content is Content.OTHER:
        written = _written_in(survey, patch, found.box)
        # A chart may have the number of tablets written in its boxes.
        if written.firm and written.read.parsed.figures:
            return replace(line, text=f"{line.text.rstrip(':')}: {written.text}", words=())
    tick = {
        Content.NOTHING: Tick.EMPTY,
        Content.OTHER: Tick.UNCLEAR,
        Content.CROSS: Tick.CROSSED if has_ticks else Tick.TICKED,
    }.get(found.content, Tick.TICKED)
    if looks.holds_a_box(line.text):  # one was missed, so these may be the words of two
        tick = Tick.UNCLEAR
    words = tuple(Word(tick.value, first.polygon) for first in line.words[:1]) + line.words
    return replace(line, text=looks.boxed(tick, line.text), words=words)


def _written_in(survey: Survey, patch: Patch, box: Box) -> Stretch:
    """Read without the box's frame."""
    inside = cut(patch.ink, widened(box, -0.16 * box.height, -0.16 * box.height))
    margin = len(inside)
    ink = np.pad(inside / max(inside.max(), 1), margin)
    outline = geometry.box_polygon(margin, 0.85 * margin, ink.shape[1] - margin, 2.15 * margin)
    return read_apart(survey, outline, printed(ink))
