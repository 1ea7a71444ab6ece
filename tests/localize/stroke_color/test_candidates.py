"""The Stroke Width Transform and the Stroke Color Transform."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from assistreader.localize.stroke_color.glyphs import Scale, boxes_of, inks, pyramid, working_size
from assistreader.localize.stroke_color.growth import find_seeds, grown
from assistreader.localize.stroke_color.localizer import find_glyphs
from assistreader.localize.stroke_color.widths import NO_STROKE, find_strokes

INK, GROUND = (30, 40, 120), (220, 230, 240)


def page(*boxes, ink=INK, ground=GROUND, size=(120, 200)):
    image = np.full((*size, 3), ground, np.uint8)
    for left, top, right, bottom in boxes:
        image[top:bottom, left:right] = ink
    return image


def dark_seeds(image):
    scale = Scale(image, (1, 1))
    return scale, find_seeds(scale, find_strokes(image)[0])


@pytest.mark.parametrize("width", [3, 7, 14])
@pytest.mark.parametrize("dark", [True, False])
def test_a_bar_has_its_width_in_its_own_polarity_alone(width, dark):
    image = page((50, 30, 50 + width, 90))
    own, other = sorted(find_strokes(image if dark else 255 - image), key=lambda found: found.dark != dark)
    assert np.median(own.widths[35:85, 51 : 49 + width]) == pytest.approx(width, abs=1)
    assert (other.widths == NO_STROKE).all()


def test_a_corner_is_no_wider_than_its_strokes():
    widths = find_strokes(page((50, 40, 55, 55), (50, 50, 65, 55)))[0].widths
    assert widths[widths != NO_STROKE].max() <= 7


def test_a_wedge_is_no_stroke():
    image = cv2.fillPoly(page(), [np.array([(100, 20), (190, 110), (10, 110)])], INK)
    assert (find_strokes(image)[0].widths[:60] == NO_STROKE).all()


@pytest.mark.parametrize(("wider", "count"), [(6, 1), (12, 2)])
def test_components_part_where_the_width_more_than_triples(wider, count):
    widths = np.full((20, 40), NO_STROKE, np.uint8)
    widths[5:10, 2:20], widths[5:10, 20:38] = 3, wider
    assert len(replace(find_strokes(page())[0], widths=widths).components().boxes) == count


def test_equation_1_needs_two_channels_within_three_deviations():
    (ink,) = inks(True, np.full((1, 3), 100.0), np.full((1, 3), 15.0), np.full((1, 3), 240.0))
    colours = [(100, 100, 100), (56, 144, 100), (100, 100, 20), (100, 50, 50), (140, 140, 255)]
    cover = ink.cover(Scale(np.array([colours], np.uint8), (1, 1)), (0, 0, 5, 1))
    assert cover.astype(bool).tolist() == [[True, True, True, False, False]]  # the last is nearer the ground


def test_growth_completes_a_character_from_its_pieces():
    scale, seeds = dark_seeds(page((60, 30, 66, 80), (60, 60, 82, 82)))  # a stem on a block too wide to cross
    assert max(seed.box[2] for seed in seeds) < 75
    (glyph,) = grown(scale, seeds)
    assert glyph.box == (60, 30, 82, 82)
    assert np.allclose([glyph.ink.mean, glyph.ink.ground], [INK, GROUND], atol=12)


def test_a_stroke_that_grows_into_the_background_is_dropped():
    scale, seeds = dark_seeds(page((60, 30, 66, 80), (0, 80, 200, 120)))
    assert seeds
    assert grown(scale, seeds) == []


def test_coarser_scales_find_strokes_too_wide_for_the_finest():
    image = page((200, 100, 260, 400), size=(480, 640))
    assert dark_seeds(image)[1] == []
    assert np.allclose(boxes_of(find_glyphs(image)), (200, 100, 260, 400), atol=8)


@pytest.mark.parametrize(
    ("size", "working"),
    [((3000, 4000), (768, 1024)), ((480, 640), (480, 640)), ((300, 400), (480, 640)), ((1, 1), (2, 2))],
)
def test_the_working_size(size, working):
    image = working_size(page(size=size))
    assert image.shape[:2] == working
    assert all(scale.image.size for scale in pyramid(image))
