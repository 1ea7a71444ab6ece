"""The character filter, line forming and the Character Color Transform, with the model that ships."""

import cv2
import numpy as np
import pytest

from assistreader.localize.stroke_color import StrokeColorLocalizer
from assistreader.localize.stroke_color.characters import glyphs_of, likely
from assistreader.localize.stroke_color.features import (
    GRID,
    SIDE,
    direction_features,
    features_of,
    half_turned,
)
from assistreader.localize.stroke_color.glyphs import Glyph, Scale, boxes_of
from assistreader.localize.stroke_color.grouping import form_lines
from assistreader.localize.stroke_color.line_filter import best_lines
from assistreader.localize.stroke_color.localizer import find_glyphs
from assistreader.localize.stroke_color.recovery import completed, missed_glyphs
from tests.drawing import draw

SIZE = 640, 240


@pytest.fixture(scope="module")
def judge():
    return StrokeColorLocalizer().characters


def letters(judge, image):
    return [one for one in likely(judge.judge(find_glyphs(image))) if one.glyph.ink.dark]


def spaced(text, x=170, points=50, y=120):
    return [(letter, points, x + place * points, y) for place, letter in enumerate(text)]


@pytest.mark.parametrize("direction", range(8))
def test_a_ramp_fills_only_its_own_plane(direction):
    ys, xs = np.indices((SIDE + 2, SIDE + 2)) - 13
    dx, dy = np.rint([np.cos(direction * np.pi / 4), np.sin(direction * np.pi / 4)])
    planes = direction_features((128 + 4 * (dx * xs + dy * ys)).astype(np.uint8)[None]).reshape(8, GRID**2)
    assert (planes[direction] ** 2).sum() > 0.98


def test_half_turned_features_are_those_of_the_half_turned_picture():
    image = draw([("F", 24, 320, 120)], SIZE)
    glyph = find_glyphs(image)[0]
    box = tuple((np.array(SIZE * 2) - np.roll(glyph.box, 2)).tolist())
    other = Glyph(Scale(image[::-1, ::-1].copy(), (1, 1)), box, glyph.mask[::-1, ::-1], glyph.ink)
    assert np.allclose(half_turned(features_of([glyph])), features_of([other]), atol=0.01)


def test_the_filter_passes_each_letter_once_and_knows_its_way_up(judge):
    found = letters(judge, draw(spaced("RAGe47"), SIZE))
    assert len(found) == 6
    assert all(character.upright > 0 for character in found)
    assert np.mean([character.upright - character.inverted for character in found]) > 1


def test_the_filter_rejects_nearly_all_blots(judge):
    noise = cv2.GaussianBlur(np.random.default_rng(0).normal(size=(240, 640)), (0, 0), 3)
    blots = judge.judge(find_glyphs(np.dstack([(128 + 500 * noise).clip(0, 255).astype(np.uint8)] * 3)))
    assert len(blots) > 100
    assert np.mean([blot.margin > 0 for blot in blots]) < 0.1


def test_lines_part_by_row_distance_size_and_colour(judge):
    image = draw(spaced("AB", 40, y=60) + spaced("EG", 300, y=60) + spaced("KR", 40, y=170), SIZE)
    image = np.minimum(image, draw(spaced("abe", 385, 18, 66), SIZE))
    image = np.minimum(image, draw(spaced("SP", 140, y=170), SIZE, ink=(255, 0, 200)))
    assert sorted(len(chain) for chain in form_lines(letters(judge, image))) == [2, 2, 2, 2, 3]


def test_missed_characters_are_recovered_left_between_and_right(judge):
    (whole,) = form_lines(letters(judge, draw(spaced("BREAKS"), SIZE)))
    (line,) = completed([[whole[2], whole[4]]], judge)
    assert [character.recovered for character in line] == [True, True, False, True, False, True]
    assert np.allclose(boxes_of(glyphs_of(line)), boxes_of(glyphs_of(whole)), atol=4)


def test_recovery_joins_the_two_halves_of_a_line(judge):
    (whole,) = form_lines(letters(judge, draw(spaced("BREAKS"), SIZE)))
    assert [len(line) for line in completed([whole[:2], whole[4:]], judge)] == [6]


@pytest.mark.parametrize(
    ("points", "y", "ink"),
    [(50, 120, (220, 30, 30)), (14, 120, (20, 20, 20)), (50, 145, (20, 20, 20)), (100, 120, (20, 20, 20))],
    ids=["other colour", "too small", "too low", "too tall"],
)
def test_recovery_leaves_what_does_not_belong(judge, points, y, ink):
    image = np.minimum(draw(spaced("BRE"), SIZE), draw([("I", points, 320, y)], SIZE, ink=ink))
    (line,) = form_lines([one for one in letters(judge, image) if boxes_of([one.glyph])[0, 2] < 300])
    assert list(missed_glyphs(line)) == []


def test_the_longer_line_keeps_print_that_two_claim(judge):
    (whole,) = form_lines(letters(judge, draw(spaced("BREAKS"), SIZE)))
    assert best_lines([whole[:2], whole], np.array([0.99, 0.8])) == [1]
    assert best_lines([whole[:2], whole], np.array([0.99, 0.1])) == [0]
