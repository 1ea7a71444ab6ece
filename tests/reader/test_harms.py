"""What the verifier must see. These harms are drawn here, and not by the code that trains it."""

import cv2
import numpy as np
import pytest
from PIL import ImageFont

from assistreader.reading import Cause, Doubt
from assistreader.speech.script import speech
from tests.drawing import BOLD, SANS, SERIF, draw

GROUND, SKIN = (225, 220, 200), (130, 165, 215)
ROW, POINTS = 250, 48
SEVERAL_FONTS = pytest.mark.parametrize(
    "font", [SANS, "LiberationSerif-Bold.ttf", "LiberationSans-Regular.ttf"]
)


def pack(text, font=BOLD, name="VELOTRIN"):
    return draw([(name, 56, 320, 120), (text, POINTS, 320, ROW)], (640, 400), font, ground=GROUND)


def span(text, part, font=BOLD):
    """The left and right of part of the line that `pack` draws."""
    length = ImageFont.truetype(font, POINTS).getlength
    left = 320 - length(text) / 2 + length(text[: text.index(part)])
    return round(left), round(left + length(part))


def finger(image, left, right):
    cv2.ellipse(image, ((left + right) // 2, ROW + 110), ((right - left) // 2 + 8, 150), 0, 0, 360, SKIN, -1)
    return image


def glare(image, left, right):
    ys, xs = np.ogrid[:400, :640]
    apart = np.hypot((xs - (left + right) / 2) / (right - left), (ys - ROW) / 70)
    return (0.8 * image + 500 * np.exp(-3 * apart**2)[..., None]).clip(0, 255).astype(np.uint8)


def crease(image, left, right):
    folded = np.delete(image, np.s_[left:right], axis=1)
    cv2.line(folded, (left - 12, 60), (left + 8, 399), (120, 125, 130), 2, cv2.LINE_AA)
    return folded


def numbered(reading):
    return [line for line in reading.lines if line.parsed.figures]


@pytest.mark.parametrize(
    ("harm", "cause", "part", "font"),
    [
        (finger, Cause.COVER, "5", SANS),
        (finger, Cause.COVER, "7", SERIF),
        (glare, Cause.GLARE, "5", SERIF),
        (glare, Cause.GLARE, "3", BOLD),
        (crease, Cause.FOLD, "7", SANS),
    ],
)
def test_a_lost_digit_is_doubted_with_its_cause(reader, classic, harm, cause, part, font):
    image = harm(pack("375 mg", font), *span("375 mg", part, font))
    assert {(line.doubt, line.cause) for line in numbered(reader.read_all(image))} == {(Doubt.HIDDEN, cause)}
    assert not any(line.sure for line in numbered(classic.read_all(image)))


@pytest.mark.parametrize("text", ["Do not take with milk", "Do not take 01/02/2029"])
def test_a_direction_with_a_hidden_word_is_not_said_as_if_whole(reader, text):
    image = pack(text, SANS)
    left, right = span(text, "not", SANS)
    cv2.ellipse(image, ((left + right) // 2, ROW + 40), ((right - left) // 2 + 10, 80), 0, 0, 360, SKIN, -1)
    said = speech(reader.read_all(image)).lower()
    assert said.index("not sure") < said.index("take")


@SEVERAL_FONTS
def test_a_crossed_out_strength_is_parted_from_the_one_that_stands(reader, font):
    text = "40 mg 25 mg"
    image, (left, right) = pack(text, font), span(text, "40 mg", font)
    cv2.line(image, (left - 5, ROW + 3), (right + 2, ROW), (20, 20, 20), 3, cv2.LINE_AA)
    reading = reader.read_all(image)
    assert [(line.cause, line.sure) for line in numbered(reading)] == [(Cause.STRUCK, False), (None, True)]
    assert [fact.value for fact in reading.facts] == ["25 mg"]


def test_an_underlined_strength_stands(reader):
    image, (left, right) = pack("40 mg"), span("40 mg", "40 mg")
    cv2.line(image, (left, ROW + 27), (right, ROW + 27), (20, 20, 20), 3)
    assert "Forty milligrams" in speech(reader.read_all(image))


@SEVERAL_FONTS
def test_mirrored_print_is_named_as_such_and_not_read(reader, font):
    reading = reader.read_all(pack("180 mg", font)[:, ::-1])
    assert (reading.summary.text, reading.facts) == ("", ())
    assert "back to front" in speech(reading)


@SEVERAL_FONTS
def test_a_cyrillic_dose_is_not_read_as_latin(reader, font):
    said = speech(reader.read_all(pack("25 мг", font, name="ПАНАДОЛ")))
    assert "alphabet" in said
    assert "twenty" not in said.lower()


@pytest.mark.parametrize("font", [SANS, BOLD])
def test_a_cyrillic_name_is_not_said(reader, font):
    assert reader.read_all(pack("25 мг", font, name="ВЕЛОТРИН")).summary.text == ""


def test_a_label_with_no_letter_that_can_be_read_says_why(reader):
    image = draw([("ЖИДКИЙ", 56, 320, 120), ("для лиц", 48, 320, 250)], (640, 400), SANS)
    assert "alphabet" in speech(reader.read_all(image))


@SEVERAL_FONTS
def test_a_g_is_never_a_sure_nine(classic, font):
    noisy = pack("1.25 g", font) + np.random.default_rng(0).normal(0, 12, (400, 640, 3))
    lines = numbered(classic.read_all(noisy.clip(0, 255).astype(np.uint8)))
    assert {line.text.replace(" ", "") for line in lines if line.sure} <= {"1.25g"}


def test_a_number_enters_the_name_only_once_it_is_verified(reader):
    image = draw([("FORMULA 409", POINTS, 320, ROW)], (640, 400), ground=GROUND)
    assert reader.read_all(image).summary.text == "FORMULA 409"
    assert reader.read_all(finger(image, *span("FORMULA 409", "9"))).summary.text == "FORMULA"
