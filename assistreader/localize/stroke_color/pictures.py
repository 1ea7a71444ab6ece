"""A picture of each stage, for `locate --draw`."""

from collections.abc import Sequence

import cv2
import numpy as np

from assistreader.localize.stroke_color.characters import Character, glyphs_of
from assistreader.localize.stroke_color.glyphs import Glyph, boxes_of
from assistreader.localize.stroke_color.grouping import Chain
from assistreader.localize.stroke_color.growth import Seed
from assistreader.localize.stroke_color.widths import NO_STROKE, WIDEST, Strokes
from assistreader.reading import Image

GREEN, RED, ORANGE = (0, 200, 0), (0, 0, 255), (0, 160, 255)
GREY = 128


def candidates(strokes: Strokes, seeds: Sequence[Seed], glyphs: Sequence[Glyph]) -> Image:
    """Side by side: the stroke widths (blue is narrow), their components, and what those grew into."""
    widths = cv2.applyColorMap(cv2.convertScaleAbs(strokes.widths, alpha=255 / WIDEST), cv2.COLORMAP_TURBO)
    widths[strokes.widths == NO_STROKE] = GREY
    components, growths = np.full((2, *widths.shape), GREY, np.uint8)
    hues = np.random.default_rng(0).integers(0, 256, (len(seeds), 3))
    for seed, hue in zip(seeds, hues, strict=True):
        left, top, right, bottom = seed.box
        components[top:bottom, left:right][seed.mask(seed.box)] = hue
    for glyph in glyphs:
        left, top, right, bottom = glyph.box
        growths[top:bottom, left:right][glyph.mask] = glyph.ink.mean
    return np.hstack([widths, components, growths])


def characters(image: Image, judged: Sequence[Character], passed: Sequence[Character]) -> Image:
    """What passed the filter in green, over the other candidates in red."""
    picture = image.copy()
    _outline(picture, judged, RED)
    _outline(picture, passed, GREEN)
    return picture


def lines(image: Image, chains: Sequence[Chain]) -> Image:
    """A thread through each line's characters. Those recovered by colour are orange."""
    picture = image.copy()
    for chain in chains:
        _outline(picture, [character for character in chain if not character.recovered], GREEN)
        _outline(picture, [character for character in chain if character.recovered], ORANGE)
        centres = boxes_of(glyphs_of(chain)).reshape(-1, 2, 2).mean(axis=1)
        cv2.polylines(picture, [centres.astype(np.int32)], False, GREEN)
    return picture


def _outline(picture: Image, members: Sequence[Character], colour: tuple[int, int, int]) -> None:
    for left, top, right, bottom in boxes_of(glyphs_of(members)).astype(int).tolist():
        cv2.rectangle(picture, (left, top), (right - 1, bottom - 1), colour)
