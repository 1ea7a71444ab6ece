"""What the readings of one number must add up to. The picture is real, and the readings are given."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from assistreader.geometry import box_polygon
from assistreader.photo import Photo
from assistreader.reader.checks import checked_lines
from assistreader.reader.spot import Spot
from assistreader.reader.survey import Survey
from assistreader.reading import Doubt, Region
from assistreader.recognize import Transcript, View
from tests.drawing import SANS, draw

BOX = box_polygon(370, 325, 590, 400)


def printed(text="25 mg", points=60):
    return draw([(text, points, 480, 360), ("ZINC", 60, 480, 200)], font=SANS)


def doubt(quick, wide=None, careful=None, dots=None, *, image=None, later=None, frames=(), box=BOX):
    """A reading is its text, or its text and the certainties of its first characters."""
    photo = Photo(printed() if image is None else image)
    given = {
        View.QUICK: quick,
        View.WIDE: wide or quick,
        View.CAREFUL: careful or quick,
        View.DOTS: dots or quick,
    }

    def recognize(seen, _, view):
        reading = given[view] if seen is photo else later
        text, *first = reading if isinstance(reading, tuple) else (reading,)
        return Transcript(text, (*first, *[1] * (len(text) - len(first))))

    with ThreadPoolExecutor(1) as pool:
        survey = Survey(photo, None, SimpleNamespace(recognize=recognize), pool, lambda: False)
        survey.up = 0
        spot = Spot(Region(box), partial(recognize, photo))
        for view in (View.QUICK, View.CAREFUL):  # as the search for the name may have done
            spot.reread(view)
        [line] = checked_lines(survey, [spot], frames)
    return line.doubt


def test_two_firm_readings_that_agree_are_sure():
    assert doubt("25 mg") is None


@pytest.mark.parametrize(
    "readings",
    [
        [("25 mg", 0.7)],
        ["25 mg", ("25 mg", 0.7), ("25 mg", 0.7), ("25 mg", 0.7)],
        ["25 mg", "26 mg", "25 mg", "26 mg"],
        ["25 mg", "25 mcg", "25 mg", "25 mcg"],
        ["25 mg", ("2.5 mg", 0.45), "25 mg", "25 mg"],
        ["05 mg"],
        [("25 mg", 1, 1, 1, 0.6, 0.6)],
    ],
    ids=[
        "a faint digit",
        "one witness",
        "dissent",
        "another unit",
        "a point seen once",
        "an impossible form",
        "a faint unit",
    ],
)
def test_anything_less_is_unclear(readings):
    assert doubt(*readings) is Doubt.UNCLEAR


def test_agreeing_readings_do_not_vouch_for_blurred_or_tiny_print():
    assert doubt("25 mg", image=cv2.GaussianBlur(printed(), (0, 0), 7)) is Doubt.UNCLEAR
    assert doubt("25 mg", image=printed(points=12), box=box_polygon(459, 353, 501, 368)) is Doubt.UNCLEAR


def test_agreeing_readings_do_not_outvote_the_ink():
    assert doubt("25 mg", image=printed("2.5 mg"), box=box_polygon(365, 325, 595, 400)) is Doubt.UNCLEAR


def test_faint_words_are_unclear():
    assert (doubt("not"), doubt(("not", 0.5))) == (None, Doubt.UNCLEAR)


def test_a_number_that_only_a_later_frame_shows_has_passed_no_check():
    assert doubt(("ZS mg", 0.5), later="25 mg", frames=[printed()]) is Doubt.UNCLEAR


def test_a_later_frame_is_no_witness_if_it_is_blurred_too_or_cuts_the_number():
    blurred = cv2.GaussianBlur(printed(), (0, 0), 7)
    assert doubt("25 mg", image=blurred, later="25 mg", frames=[printed()]) is None
    assert doubt("25 mg", image=blurred, later="25 mg", frames=[np.roll(blurred, 5, 1)]) is Doubt.UNCLEAR

    near_edge, box = np.s_[:, 335:], box_polygon(35, 325, 255, 400)
    at_edge = np.roll(printed()[near_edge], -36, 1)
    assert doubt("25 mg", image=blurred[near_edge], later="25 mg", frames=[at_edge], box=box) is Doubt.UNCLEAR
