"""Thin small print crumbles, so its lines come in pieces with a letter or two lost between them."""

from collections.abc import Sequence

import numpy as np

from assistreader.localize.classic.components import enclosing, sizes
from assistreader.localize.classic.lines import chains, neighbours, ratio
from assistreader.localize.stroke_color.characters import glyphs_of
from assistreader.localize.stroke_color.glyphs import boxes_of
from assistreader.localize.stroke_color.grouping import Chain

SMALL = 20  # pixels of a line's height
WIDEST_GAP = 2.2  # line heights
HEIGHT_RATIO = 1.6
OFF_CENTRE = 0.3  # line heights


def bridged(lines: Sequence[Chain]) -> list[list[int]]:
    """The rows of the pieces that make each line, from left to right."""
    boxes = np.reshape([enclosing(boxes_of(glyphs_of(line))) for line in lines], (-1, 4))
    heights, middles = sizes(boxes)[1], boxes[:, 1::2].mean(axis=1)
    dark = np.array([line[0].glyph.ink.dark for line in lines])
    left, right = neighbours(boxes, WIDEST_GAP * heights)
    taller = np.maximum(heights[left], heights[right])
    alike = (
        (taller <= SMALL)
        & (dark[left] == dark[right])
        & (ratio(heights[left], heights[right]) <= HEIGHT_RATIO)
        & (np.abs(middles[left] - middles[right]) <= OFF_CENTRE * taller)
    )
    return [rows.tolist() for rows in chains(boxes, (left[alike], right[alike]))]
