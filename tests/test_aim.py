from dataclasses import replace

import cv2
import numpy as np
import pytest

from assistreader.aim import advise
from assistreader.geometry import box_polygon
from assistreader.reading import Advice, Doubt, Edge, Line
from tests import drawing

CARD = drawing.label(("Porridge oats", 90), ("750 g", 60), ground=(200, 190, 170))
NAME = Line("Porridge oats", box_polygon(150, 250, 810, 340), heading=True)


def cut(text, edge, box=(0, 400, 200, 460)):
    return Line(text, box_polygon(*box), doubt=Doubt.CUT_OFF, edge=edge)


@pytest.mark.parametrize(
    ("image", "advice"),
    [
        (CARD // 6, Advice.DARK),
        (cv2.circle(CARD.copy(), (480, 360), 170, (255, 255, 255), -1), Advice.GLARE),
        (cv2.blur(CARD, (25, 1)), Advice.BLUR),
        (cv2.blur(CARD, (1, 25)), Advice.BLUR),
        (cv2.GaussianBlur(CARD, (0, 0), 7), Advice.BLUR),
        (drawing.label(("Porridge oats", 9), ("750 g", 8)), Advice.CLOSER),
        (np.full((720, 960, 3), 255, np.uint8), Advice.NO_TEXT),
        (np.full((1, 5000, 3), 128, np.uint8), Advice.NO_TEXT),
    ],
)
def test_the_cause_of_reading_nothing(image, advice):
    assert advise(image, []) == advice


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ([], None),
        ([cut("50 g", Edge.LEFT)], Advice.RIGHT),
        ([cut("750", Edge.RIGHT)], Advice.LEFT),
        ([cut("750 g", Edge.TOP)], Advice.DOWN),
        ([cut("750 g", Edge.BOTTOM)], Advice.UP),
        ([cut("50 g", Edge.LEFT), cut("12", Edge.RIGHT)], Advice.FARTHER),
        ([cut("0 mg in each 5", Edge.LEFT, (0, 400, 950, 460))], Advice.FARTHER),
        ([cut("aisle 4", Edge.LEFT, (0, 20, 40, 30))], None),
    ],
)
def test_the_move_that_brings_a_number_in(lines, advice):
    assert advise(CARD, [NAME, *lines]) == advice


def test_a_dim_picture_that_was_read_well_needs_no_advice():
    assert advise(CARD // 6, [NAME]) is None
    assert advise(CARD // 6, [Line(NAME.text, NAME.polygon, doubt=Doubt.UNCLEAR)]) == Advice.DARK


def test_a_neighbour_that_the_frame_cuts_calls_for_no_move():
    assert advise(CARD, [NAME, replace(cut("40 mg", Edge.LEFT), carrier=1)]) is None
