"""A wrong number must never be sure, and a clean one must not be doubted."""

import cv2
import numpy as np
import pytest

from assistreader.cli.records import reading_record
from assistreader.reading import Doubt, Edge
from assistreader.speech.script import speech
from assistreader.text.figures import numbers_for_scoring as numbers
from assistreader.text.figures import signature
from assistreader.text.parser import parse
from tests.drawing import BOLD, SANS, SERIF, draw, label, turned

FIRST_DIGIT_ENDS = 412  # in `pack`


def pack(dose="375 mg", **style):
    return draw([("PENICILLIN", 64, 620, 220), (dose, 60, 490, 400)], **style)


def dose_line(reading):
    (line,) = (line for line in reading.lines if numbers(line.text))
    return line


@pytest.fixture(params=["reader", "classic"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    ("printed", "font", "said"),
    [
        ("7,5 mg", SERIF, "seven point five milligrams"),
        ("0.25 mL", SANS, "point two five millilit"),
        pytest.param(
            *(".25 mL", SANS, "point two five millilit"),
            marks=pytest.mark.xfail(reason="the verifier suspects a lost digit before the point"),
        ),
        ("50 µg", SANS, "fifty micrograms"),
        ("Add 2½ cups", BOLD, "two and a half cups"),
        ("Take 1/4 tablet", SERIF, "quarter"),
        ("every 6-8 hours", SANS, "six to eight hours"),
        ("€3.49", SERIF, "three euros"),
    ],
)
def test_clean_numbers_are_said_without_doubt(reader, printed, font, said):
    reading = reader.read_all(label(("DIGOXIN", 70), (printed, 48), font=font))
    assert said in speech(reading).lower()
    assert dose_line(reading).sure


@pytest.mark.parametrize(
    ("turns", "edge"), [(0, Edge.LEFT), (1, Edge.BOTTOM), (2, Edge.RIGHT), (3, Edge.TOP)]
)
def test_a_dose_at_the_frames_edge_is_cut_off(reader, turns, edge):
    reading = reader.read_all(np.rot90(pack()[:, FIRST_DIGIT_ENDS:], turns))
    assert (dose_line(reading).doubt, dose_line(reading).edge) == (Doubt.CUT_OFF, edge)
    assert "cut off" in speech(reading).lower()


@pytest.mark.parametrize(
    "cover", [(130, 165, 215), (60, 80, 120), (255, 255, 255)], ids=["pale", "dark", "glare"]
)
def test_a_dose_partly_under_a_finger_or_glare_is_doubted(either, cover):
    image = pack(ground=(225, 220, 200))
    cv2.ellipse(image, (FIRST_DIGIT_ENDS - 150, 400), (150, 80), 0, 0, 360, cover, -1)
    assert not any(line.sure for line in either.read_all(image).lines if numbers(line.text))


def test_a_number_that_runs_under_a_finger_at_its_end_is_doubted(reader):
    image = draw([("PENICILLIN", 64, 480, 220), ("Take 12", 60, 400, 400)], ground=(225, 220, 200))
    cv2.ellipse(image, (680, 400), (150, 80), 0, 0, 360, (130, 165, 215), -1)
    assert dose_line(reader.read_all(image)).doubt is Doubt.HIDDEN


def test_a_dose_in_a_badge_is_not_taken_for_hidden(reader):
    image = pack()
    badge = image[355:445, 352:630].copy()
    image[300:] = (120, 40, 30)
    image[355:445, 352:630] = badge
    assert dose_line(reader.read_all(image)).sure


def test_a_number_with_no_word_to_show_which_way_is_up(reader):
    assert dose_line(reader.read_all(turned(label(("69", 140), font=SANS), 180))).doubt is Doubt.TURNED


@pytest.mark.parametrize("sigma", [3, 5, 7, 9])
def test_blur_never_gives_a_sure_wrong_dose(either, sigma):
    reading = either.read_all(cv2.GaussianBlur(pack("1.5 mg", font=SERIF), (0, 0), sigma))
    assert {number for line in reading.lines if line.sure for number in numbers(line.text)} <= {"1.5"}


@pytest.mark.parametrize("points", [12, 14, 16])
def test_a_small_dose_under_a_large_name_keeps_its_point(reader, points):
    image = draw([("WARFARIN", 56, 320, 170), ("87.5 ml", points, 280, 260)], (640, 480), SERIF)
    assert signature(dose_line(reader.read_all(image)).parsed) == ("87.5", "MILLILITRE")


def test_a_sharp_later_frame_clears_a_blurred_dose(reader):
    sharp = pack("12.5 mg")
    blurred = cv2.blur(sharp, (41, 1))
    assert not dose_line(reader.read_all(blurred)).sure
    *_, reading = reader.read(blurred, later_frames=[np.roll(sharp, (9, -14), (0, 1))])
    assert (signature(dose_line(reading).parsed), dose_line(reading).sure) == (("12.5", "MILLIGRAM"), True)


def test_a_later_frame_that_disagrees_brings_doubt(reader):
    *_, reading = reader.read(pack("375 mg"), later_frames=[pack("875 mg")])
    assert dose_line(reading).doubt is Doubt.UNCLEAR


def test_later_frames_are_left_alone_when_no_number_needs_them(reader):
    frames = iter([pack()])
    list(reader.read(label(("OATMEAL", 70)), later_frames=frames))
    assert next(frames, None) is not None


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("2,5 mg", "2.5MG", True),
        ("2.5 mg", "25 mg", False),
        (".5 ml", "5 ml", False),
        ("5 mg", "5 µg", False),
        ("1 1/2", "11/2", False),
        ("-18°C", "18°C", False),
        ("-£42.15", "£42.15", False),
        ("£4.25", "€4.25", False),
        ("<10 kg", ">10 kg", False),
        ("Soup.....4.25", "Soup4.25", True),
        ("Zinc.....5 mg", "Zinc .5 mg", False),
    ],
)
def test_what_readings_must_agree_on(first, second, same):
    assert (signature(parse(first)) == signature(parse(second))) == same


def test_the_hard_cases(reader, classic, shared, monkeypatch):
    monkeypatch.syspath_prepend(shared / "tools")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    from score import score

    folder = shared / "data" / "hard"
    neural_scores, classic_scores = (
        score(folder, [reading_record(file, each.read_all(file)) for file in folder.glob("*.jpg")])
        for each in (reader, classic)
    )
    assert (neural_scores["failed"], classic_scores["unsafe"]) == ([], [])
