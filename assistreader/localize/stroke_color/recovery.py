"""The Character Color Transform: missed characters, found by the colour of the one beside them."""

from collections.abc import Iterator, Sequence
from itertools import islice

import cv2
import numpy as np

from assistreader.localize.classic.components import sizes
from assistreader.localize.stroke_color.characters import CharacterFilter, distinct, glyphs_of
from assistreader.localize.stroke_color.glyphs import Glyph, boxes_of
from assistreader.localize.stroke_color.grouping import Chain, joined

ROOMY = 0.5  # a gap is searched when wider than this share of the wider neighbour
STRIDE = 3  # pixels between the columns that are searched for a first pixel
WIDENED = 10  # levels, for the one channel that may miss equation 1
# The rules of geometry, as multiples of the basic character's height:
FARTHEST = 1.0
HEIGHTS = 0.55, 1.7
WIDEST = 3.0
OFF_CENTRE = 0.4
FEWEST_PIXELS = 0.04  # times the height squared
MOST_IN_A_ROW = 8
LEAST_MARGIN = -1.6  # the character filter may doubt what is recovered, but not be sure that it is wrong


def completed(chains: Sequence[Chain], characters: CharacterFilter) -> list[Chain]:
    """The lines with their missed characters, which may also join two lines into one."""
    missed = [list(missed_glyphs(chain)) for chain in chains]
    judged = iter(characters.judge([glyph for glyphs in missed for glyph in glyphs], recovered=True))
    groups = [
        chain + [character for character in islice(judged, len(glyphs)) if character.margin > LEAST_MARGIN]
        for chain, glyphs in zip(chains, missed, strict=True)
    ]
    return [distinct(chain) for chain in joined(groups)]


def missed_glyphs(chain: Chain) -> Iterator[Glyph]:
    """What lies to the left of the chain, in its gaps, and to its right."""
    glyphs = glyphs_of(chain)
    boxes = boxes_of(glyphs)
    widths = sizes(boxes)[0]
    yield from _walk(glyphs[0], -1, -np.inf)
    furthest = 0
    for row in range(1, len(glyphs)):
        if boxes[row, 0] - boxes[furthest, 2] > ROOMY * max(widths[furthest], widths[row]):
            yield from _walk(glyphs[furthest], 1, boxes[row, 0])
        if boxes[row, 2] > boxes[furthest, 2]:
            furthest = row
    yield from _walk(glyphs[furthest], 1, np.inf)


def _walk(basic: Glyph, way: int, stop: float) -> Iterator[Glyph]:
    """Each character found becomes the basic one for the next, until the line's next character."""
    for _ in range(MOST_IN_A_ROW):
        found = _beside(basic, way)
        if found is None or way * ((found.box[0] + found.box[2]) / 2 * found.scale.factors[0] - stop) > 0:
            return
        yield (basic := found)


def _beside(basic: Glyph, way: int) -> Glyph | None:
    left, top, right, bottom = basic.box
    height, ink, scale = bottom - top, basic.ink, basic.scale
    reach, room = round((FARTHEST + WIDEST) * height), round(0.8 * height)
    limit = (left, top - room, right + reach, bottom + room)
    if way < 0:
        limit = (left - reach, top - room, right, bottom + room)
    x, y, *_ = window = max(limit[0], 0), max(limit[1], 0), limit[2], limit[3]
    blue, green, red = ink.matches(scale, window, WIDENED)
    # Corners join here, unlike in growth, as what was missed is often thin.
    _, labels = cv2.connectedComponents(ink.cover(scale, window) & blue & green & red, connectivity=8)

    edge = right - x if way > 0 else left - x - 1
    columns = np.arange(edge, edge + way * FARTHEST * height, way * STRIDE, dtype=int)
    columns = columns[(columns >= 0) & (columns < labels.shape[1])]
    met = labels[top - y : bottom - y, columns][::-1].T
    for label in dict.fromkeys(met[met > 0].tolist()):
        mask = labels == label
        x0, y0, wide, tall = cv2.boundingRect(mask.view(np.uint8))
        box = x + x0, y + y0, x + x0 + wide, y + y0 + tall
        if (
            HEIGHTS[0] * height <= tall <= HEIGHTS[1] * height
            and wide <= WIDEST * height
            and abs(box[1] + box[3] - top - bottom) / 2 <= OFF_CENTRE * height
            and min(box[2], right) - max(box[0], left) < (right - left) / 2
            and np.count_nonzero(mask) >= FEWEST_PIXELS * height**2
        ):
            return Glyph(scale, box, mask[y0 : y0 + tall, x0 : x0 + wide].copy(), ink)
    return None
