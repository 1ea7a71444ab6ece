"""Doubt falls on the number that earns it, and parting a line never frees a wrong one."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from assistreader.photo import Photo
from assistreader.reader.checks import checked_lines
from assistreader.reader.doubts import _may_be_parted
from assistreader.reader.spot import Spot
from assistreader.reader.survey import Survey
from assistreader.reader.verify.portions import _cuts
from assistreader.reading import Doubt, Line
from assistreader.recognize import Transcript, View
from assistreader.recognize.neural import NeuralRecognizer
from assistreader.speech.script import speech
from assistreader.text.parser import parse
from tests.drawing import MONO, SANS, SERIF, draw


def pack(text, font=SANS, x=480):
    return draw([("OAT MILK", 70, 480, 200), (text, 40, x, 400)], font=font)


def thumbed(reader, image, word):
    """With a thumb on the last character of that word."""
    words = (each for line in reader.read_all(image).lines for each in line.words)
    right = round(next(each for each in words if each.text == word).polygon[1][0])
    return cv2.ellipse(image, (right + 4, 470), (27, 105), 0, 0, 360, (120, 150, 205), -1, cv2.LINE_AA)


@pytest.mark.parametrize("font", [SANS, SERIF, MONO])
def test_a_hidden_lot_code_casts_no_doubt_on_the_date(reader, font):
    reading = reader.read_all(thumbed(reader, pack("EXP 2028.04.23 LOT 65174", font), "65174"))
    assert [(fact.value, fact.sure) for fact in reading.facts] == [("2028-04-23", True)]
    assert [line.doubt for line in reading.lines if "651" in line.text] == [Doubt.HIDDEN]


def test_a_hidden_date_takes_no_trust_from_the_lot_code(reader):
    reading = reader.read_all(thumbed(reader, pack("LOT 65174 EXP 2028.04.23"), "2028.04.23"))
    assert not any(fact.sure for fact in reading.facts)
    assert [line.sure for line in reading.lines if "65174" in line.text] == [True]


@pytest.mark.parametrize("font", [SANS, SERIF, MONO])
@pytest.mark.parametrize("date", ["2028.04.23", "2027.11.18", "14/09/2026"])
def test_a_full_date_with_half_a_digit_hidden_is_not_sure(reader, date, font):
    assert not any(
        fact.sure for fact in reader.read_all(thumbed(reader, pack(f"EXP {date}", font), date)).facts
    )


def test_an_instruction_is_doubted_whole(reader):
    reading = reader.read_all(thumbed(reader, pack("Take 2 tablets for days: 14"), "14"))
    assert not any(line.sure for line in reading.lines if "2" in line.text)


def test_a_number_far_from_where_the_frame_cuts_its_line_is_sure(reader):
    lines = reader.read_all(pack("Helpline 4471 for all enquiries", x=690)).lines
    assert [(line.doubt, "4471" in line.text) for line in lines[1:]] == [(None, True), (Doubt.CUT_OFF, False)]


@pytest.mark.parametrize(
    "text", ["Amoxicillin 250 mg in every 5 ml spoonful", "Zinc 25 mg and iron 14 mg per spoonful"]
)
def test_an_amount_on_a_line_that_the_frame_cuts_is_never_sure(reader, text):
    reading = reader.read_all(pack(text, x=620))
    assert [line.doubt for line in reading.lines[1:]] == [Doubt.CUT_OFF]
    assert "cut off" in speech(reading).lower().partition("milligrams")[0]


@pytest.fixture(scope="module")
def sure_of(reader):
    recognizer = NeuralRecognizer()

    def check(printed, misread, later=None, afterwards=None):
        """The sure pieces of a line that is read as `misread`, or as `afterwards` in its further views."""
        photo, frames = Photo(pack(printed)), [np.roll(pack(later), 3, 0)] if later else []
        region = max(reader.locate(photo.image), key=lambda region: region.polygon[0][1])

        def recognize(seen, region, view):
            read = recognizer.recognize(seen, region, view)
            text = misread if view is View.QUICK else afterwards or misread
            return replace(read, text=text) if seen is photo else read

        with ThreadPoolExecutor(1) as pool:
            survey = Survey(photo, None, SimpleNamespace(recognize=recognize), pool, lambda: False)
            survey.up, spot = 0, Spot(region, partial(recognize, photo))
            spot.reread(View.QUICK)
            return [line.text for line in checked_lines(survey, [spot], frames) if line.sure]

    return check


def test_a_misread_number_stays_behind(sure_of):
    assert sure_of("Zinc 25 mg Iron 14 mg", "Zinc 25 mg Iron 74 mg") == ["Zinc 25 mg"]


def test_a_misread_number_takes_no_trust_from_a_view_that_read_it_rightly(sure_of):
    sure = sure_of("Zinc 25 mg Iron 14 mg", "Zinc 25 mg Iron 74 mg", afterwards="Zinc 75 mg Iron 14 mg")
    assert "7" not in "".join(sure)


def test_no_piece_of_an_instruction_is_sure_beside_a_misread_number(sure_of):
    assert sure_of("Take 25 mg or 14 mg", "Take 25 mg or 74 mg") == []


def test_no_piece_is_sure_when_another_frame_shows_other_numbers(sure_of):
    assert sure_of("Zinc 25 mg Iron 14 mg", "Zinc 25 mg Iron 74 mg", "Zinc 26 mg Iron 74 mg") != [
        "Zinc 25 mg"
    ]


@pytest.mark.parametrize(
    ("printed", "ends_apart", "cuts"),
    [
        ("SELL BY 03/03/21 LOT 651 EST 54", False, {3, 5}),
        ("13/03/22 19520", False, {1}),
        ("5 g 13%", False, {2}),
        ("2 5 mg", False, set()),
        ("Room 12 a 7", False, set()),
        ("28 x 50 mg", False, set()),
        ("please call 150 and press", True, {1, 4}),
        ("Zinc 500 mc", True, {1}),
        ("150 and press", True, {2}),
    ],
)
def test_where_a_line_may_be_parted(printed, ends_apart, cuts):
    assert set(_cuts(parse(printed), ends_apart)) - {0} == cuts


@pytest.mark.parametrize(
    ("text", "doubt", "has_a_rival", "expected"),
    [
        ("Zinc 25 mg Iron 14 mg", Doubt.HIDDEN, False, True),
        ("Take 25 mg or 14 mg", Doubt.UNCLEAR, False, True),
        ("Take 25 mg or 14 mg", Doubt.HIDDEN, False, False),
        ("Zinc 25 mg Iron 14 mg", Doubt.UNCLEAR, True, False),
    ],
)
def test_clear_numbers_do_not_excuse_a_hidden_word_or_a_rival(text, doubt, has_a_rival, expected):
    case = SimpleNamespace(has_number=True, misprint=None, has_a_rival=has_a_rival)
    assert _may_be_parted(case, Line(text, (), doubt=doubt)) is expected


def test_some_words_of_a_reading_keep_their_certainties():
    part = Transcript("ab 12 c", (1, 1, 1, 0.2, 0.3, 1, 1)).only(range(1, 2))
    assert (part.text, part.certainty) == ("12", (0.2, 0.3))


def test_a_leaders_uncertain_dots_do_not_cost_its_word():
    assert Transcript("Shirt...", (1,) * 5 + (0.4,) * 3).confidence == pytest.approx(0.98)
    assert Transcript(".5 g.", (0.5, 1, 1, 1, 0.5)).confidence == 0.75
