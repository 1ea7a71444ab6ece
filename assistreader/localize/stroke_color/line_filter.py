"""The line filter, which the paper lacks: boosted trees over how sure and even a line's characters are."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assistreader.localize.classic.components import box_areas, enclosing, shared_areas, sizes
from assistreader.localize.classic.words import slope_of
from assistreader.localize.stroke_color.characters import glyphs_of
from assistreader.localize.stroke_color.glyphs import GROUND_TONE, INK_TONE, Glyph, boxes_of
from assistreader.localize.stroke_color.grouping import Chain

LEAST_CHANCE = 0.45
NESTLING = 2.5  # times smaller than a heading
CLAIMED = 0.3  # of a line's box, by better lines that then stand for it


def line_features(chain: Chain) -> NDArray[np.float32]:
    """None of them depends on which way up the line is, or on where in the picture."""
    glyphs = glyphs_of(chain)
    boxes = boxes_of(glyphs)
    widths, heights = sizes(boxes)
    height = np.median(heights)
    upright, inverted = np.array([(one.upright, one.inverted) for one in chain]).T
    right_way, wrong_way = (upright, inverted) if upright.sum() >= inverted.sum() else (inverted, upright)
    inks, grounds = np.array([(glyph.ink.mean, glyph.ink.ground) for glyph in glyphs]).swapaxes(0, 1)
    contrasts = np.abs(inks - grounds).max(axis=1)
    tops, bottoms = (boxes[:, 1::2] - slope_of(boxes) * boxes[:, ::2].mean(axis=1, keepdims=True)).T
    gaps = boxes[1:, 0] - np.maximum.accumulate(boxes[:-1, 2]) if len(chain) > 1 else np.zeros(1)
    each = np.array([
        right_way,
        wrong_way,
        heights / height,
        widths / heights,
        [glyph.stroke_width / height for glyph in glyphs],
        [np.count_nonzero(glyph.mask) / glyph.mask.size for glyph in glyphs],
        [glyph.mask.shape[0] for glyph in glyphs],
        [glyph.ink.tolerance.max() for glyph in glyphs] / contrasts,
        contrasts,
    ])  # fmt: skip
    width, tall = sizes(enclosing(boxes))
    return np.array(
        [
            *each.mean(axis=1),
            *each.std(axis=1),
            *each[:4].min(axis=1),
            *each[:4].max(axis=1),
            len(chain),
            np.maximum(right_way, 0).sum(),
            np.maximum(right_way, 0) @ widths / height,
            np.maximum(right_way - wrong_way, 0).sum(),
            np.mean([character.recovered for character in chain]),
            height,
            width / height,
            tall / height,
            *np.sort([tops.std(), bottoms.std()]) / height,
            *np.array([gaps.mean(), gaps.std(), gaps.max()]) / height,
            *np.array([inks.std(axis=0).max(), grounds.std(axis=0).max()]) / contrasts.mean(),
            *_ground_features(glyphs[int(right_way.argmax())], enclosing(boxes)),
        ],
        np.float32,
    )


def _ground_features(glyph: Glyph, box: NDArray) -> list[float]:
    """Print has plain ground above and below it, and few pixels that are neither ink nor ground."""
    left, top, right, bottom = np.rint(box / (glyph.scale.factors * 2)).astype(int).tolist()
    room = max(glyph.mask.shape[0] // 3, 2)
    x, y = max(left - 2 * room, 0), max(top - room, 0)
    tones = glyph.ink.tones(glyph.scale, (x, y, right + 2 * room, bottom + room))
    inkiness = (tones.astype(np.float32) - GROUND_TONE) / (INK_TONE - GROUND_TONE)
    rows, columns = slice(top - y, bottom - y), slice(left - x, right - x)
    inside, stray = inkiness[rows, columns], np.abs(inkiness)

    def clutter(strip: NDArray) -> float:
        return float(strip.mean()) if strip.size else 1.0

    return [
        *sorted([clutter(stray[: rows.start, columns]), clutter(stray[rows.stop :, columns])]),
        *sorted([clutter(stray[rows, : columns.start]), clutter(stray[rows, columns.stop :])]),
        clutter(inside > 0.5),
        clutter(np.minimum(np.abs(inside), np.abs(inside - 1))),
        clutter(np.abs(np.diff(inside, axis=1))) * room,
        clutter(np.abs(np.diff(inside, axis=0))) * room,
    ]


def best_lines(chains: Sequence[Chain], chances: NDArray) -> list[int]:
    """The rows of the lines that pass. Where several claim the same print, the longer and surer keeps it."""
    passed = np.flatnonzero(chances >= LEAST_CHANCE)
    members = [boxes_of(glyphs_of(chains[row])) for row in passed.tolist()]
    boxes = np.reshape([enclosing(own) for own in members], (-1, 4))
    widths, heights = sizes(boxes)
    kept: list[int] = []
    for row in np.argsort(-(chances[passed] ** 2) * widths, kind="stable").tolist():
        claimed = 0.0
        for rival in np.compress(shared_areas(boxes[kept], boxes[row]) > 0, kept).tolist():
            # Small print may nestle between a heading's tails, so only the heading's own letters claim it.
            claims = members[rival] if heights[rival] > NESTLING * heights[row] else boxes[rival]
            claimed += shared_areas(claims, boxes[row]).sum()
        if claimed < CLAIMED * box_areas(boxes[row]):
            kept.append(row)
    return passed[kept].tolist()
