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
from assistreader.reader.verify.signs import claims
from assistreader.reader.verify.verifier import shipped
from assistreader.reading import Cause, Doubt, Region
from assistreader.recognize import Transcript, View
from assistreader.text.figures import month_letters, signature
from assistreader.text.parser import parse
from tests.drawing import SANS, draw

BOX = box_polygon(370, 325, 590, 400)


def printed(text="25 mg", points=60):
    return draw([(text, points, 480, 360), ("ZINC", 60, 480, 200)], font=SANS)


BLURRED = cv2.GaussianBlur(printed(), (0, 0), 15)
LIKELY = ("25 mg", *[0.95] * 5)  # as a recogniser reads through blur


def doubt(*readings, **options):
    return verdict(*readings, **options).doubt


def verdict(quick, wide=None, careful=None, dots=None, *, image=None, later=None, frames=(), box=BOX):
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
    return line


def test_two_firm_readings_that_agree_are_sure():
    assert doubt("25 mg") is None


@pytest.mark.parametrize(
    ("shown", "read"),
    [
        ("2.5 mg", "25 mg"),
        ("26 mg", "25 mg"),
        ("25 µg", "25 mg"),
        ("2.5 g", "2.59"),
        ("125 g", "25 g"),
    ],
)
def test_agreeing_readings_do_not_outvote_the_ink(shown, read):
    assert doubt(read, image=printed(shown)) is Doubt.UNCLEAR
    assert doubt(shown, image=printed(shown)) is None


def test_the_ink_decides_between_readings():
    assert verdict("26 mg", "25 mg", "25 mg", "25 mg").text == "25 mg"


def test_a_form_that_no_pack_prints_is_unclear():
    assert doubt("05 mg", image=printed("05 mg")) is Doubt.UNCLEAR


def test_agreeing_readings_do_not_vouch_for_print_too_blurred_to_show_a_point():
    line = verdict(LIKELY, image=BLURRED)
    assert (line.doubt, line.cause) == (Doubt.UNCLEAR, Cause.BLUR)


def test_faint_words_are_unclear():
    assert (doubt("not"), doubt(("not", 0.5))) == (None, Doubt.UNCLEAR)


def test_a_number_that_only_a_later_frame_shows_has_passed_no_check():
    assert doubt(("ZS mg", 0.5), later="25 mg", frames=[printed()]) is Doubt.UNCLEAR


def test_a_later_frame_is_no_witness_if_it_is_blurred_too_or_cuts_the_number():
    blurred, faint = cv2.GaussianBlur(printed(), (0, 0), 8), ("25 mg", *[0.5] * 5)
    assert doubt(faint, image=blurred, later="25 mg", frames=[printed()]) is None
    assert doubt(faint, image=blurred, later=faint, frames=[np.roll(blurred, 5, 1)]) is Doubt.UNCLEAR

    near_edge, box = np.s_[:, 335:], box_polygon(35, 325, 255, 400)
    at_edge = np.roll(printed()[near_edge], -36, 1)
    assert doubt(faint, image=blurred[near_edge], later="25 mg", frames=[at_edge], box=box) is Doubt.UNCLEAR


def test_a_doubtful_later_frame_does_not_replace_the_first():
    first, later = ("25 mg", *[0.5] * 5), ("75 mg", *[0.5] * 5)
    blurred = cv2.GaussianBlur(printed(), (0, 0), 8)
    assert verdict(first, image=blurred, later=later, frames=[np.roll(blurred, 5, 1)]).text == "25 mg"


def test_a_number_beside_letters_that_may_be_foreign_is_unclear():
    assert doubt("25 Mr", image=printed("25 мг")) is Doubt.UNCLEAR


def test_a_weakly_read_month_counts_against_its_date():
    june = Transcript("15 JUN 2028", (1, 1, 1, 1, 0.4, *[1] * 6))
    [(_, signs)] = claims([june], shipped().inspect(Photo(printed("15 JUN 2028", 36)), BOX, june), 1)
    assert signs.firmness < 0


@pytest.mark.parametrize(("read", "right"), [("25", 455), ("J5 mg", 590)])
def test_a_dose_that_was_not_read_as_one_must_be_as_sure_as_one(read, right):
    reading = Transcript(read, (1,) * len(read))
    seen = shipped().inspect(Photo(printed()), box_polygon(378, 325, right, 400), reading)
    assert [signs.is_vital for _, signs in claims([reading], seen, 1)] == [True]


def test_a_months_name_is_checked_as_its_digits_are():
    june, january = (parse(f"EXP 15 {month} 2028") for month in ("JUN", "JAN"))
    assert signature(june) != signature(january)
    assert [june.source[place] for place in month_letters(june)] == list("JUN")
    assert month_letters(parse("EXP 15.06.2028 LOT AB12")) == []
