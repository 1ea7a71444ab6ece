"""Line forming: characters of one colour, size and stroke that stand side by side."""

from collections.abc import Sequence

import numpy as np

from assistreader.localize.classic.components import Boxes, sizes
from assistreader.localize.classic.lines import Pairs, chains, neighbours, ratio
from assistreader.localize.stroke_color.characters import Character, glyphs_of
from assistreader.localize.stroke_color.glyphs import Glyph, boxes_of

Chain = list[Character]
"""From left to right."""

WIDEST_GAP = 1.3  # of the taller's height
HEIGHT_RATIO = 2.0
STROKE_RATIO = 2.2
ALIGNED_WITHIN = 0.33  # tops or bottoms, of the taller's height
OVERLAP = 0.6  # of the shorter's height
COLOUR_WITHIN = 0.6  # of the greater contrast


def form_lines(characters: Sequence[Character]) -> list[Chain]:
    return joined([[character] for character in characters])


def joined(groups: Sequence[Sequence[Character]]) -> list[Chain]:
    """Groups become one line where a character of one is a sibling of a character of another."""
    characters = [character for group in groups for character in group]
    if not characters:
        return []
    glyphs = glyphs_of(characters)
    boxes = boxes_of(glyphs)
    owners = np.arange(len(groups)).repeat([len(group) for group in groups])
    followed = np.flatnonzero(np.diff(owners) == 0)
    left, right = np.hstack([_siblings(glyphs, boxes), (followed, followed + 1)])
    return [[characters[row] for row in rows] for rows in chains(boxes, (left, right))]


def _siblings(glyphs: Sequence[Glyph], boxes: Boxes) -> Pairs:
    heights = sizes(boxes)[1]
    dark, strokes = np.array([(glyph.ink.dark, glyph.stroke_width) for glyph in glyphs]).T
    inks, grounds = np.array([(glyph.ink.mean, glyph.ink.ground) for glyph in glyphs]).swapaxes(0, 1)
    contrasts = np.linalg.norm(inks - grounds, axis=1)

    left, right = neighbours(boxes, WIDEST_GAP * HEIGHT_RATIO * heights)
    shorter, taller = np.sort([heights[left], heights[right]], axis=0)
    _, top_step, _, bottom_step = np.abs(boxes[left] - boxes[right]).T
    siblings = (
        (dark[left] == dark[right])
        & (boxes[right, 0] - boxes[left, 2] <= WIDEST_GAP * taller)
        & (taller <= HEIGHT_RATIO * shorter)
        & (ratio(strokes[left], strokes[right]) <= STROKE_RATIO)
        & (np.minimum(top_step, bottom_step) <= ALIGNED_WITHIN * taller)
        & ((taller + shorter - top_step - bottom_step) / 2 >= OVERLAP * shorter)
        & (
            np.linalg.norm(inks[left] - inks[right], axis=1)
            <= COLOUR_WITHIN * np.maximum(contrasts[left], contrasts[right])
        )
    )
    return left[siblings], right[siblings]
