"""Print whose look changes its meaning, from the picture to the speech."""

import re

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from assistreader.reading import Cause
from assistreader.speech.script import speech
from tests.drawing import BOLD, MONO, SANS, SERIF, turned

ARIAL, TIMES = "LiberationSans-Regular.ttf", "LiberationSerif-Bold.ttf"
PAPER, INK = np.array((242, 238, 226)), np.array((24, 24, 34))
DOUBT = re.compile("unsure|not sure|cut off|may be wrong", re.I)


class Label:
    def __init__(self, font, light_print=False):
        self.font, self.colours = font, (INK, PAPER) if light_print else (PAPER, INK)
        self.page = Image.new("RGB", (640, 480), self.colour(0))
        self.pen = ImageDraw.Draw(self.page)

    def colour(self, depth=1.0):
        ground, ink = self.colours
        return tuple(int(value) for value in ground + depth * (ink - ground))

    def write(self, text, points, x, baseline, depth=1.0):
        """Returns where it ends."""
        font = ImageFont.truetype(self.font, points)
        self.pen.text((x, baseline), text, self.colour(depth), font, anchor="ls")
        return x + font.getlength(text)

    def box(self, x, baseline, mark, is_round=False):
        def stroke(*points):
            self.pen.line([(x + across, baseline - up) for across, up in points], self.colour(), 3)

        shape = self.pen.ellipse if is_round else self.pen.rectangle
        shape((x, baseline - 27, x + 30, baseline + 3), self.colour(mark == "fill"), self.colour(), 2)
        if mark == "tick":
            stroke((6, 13), (13, 4), (33, 32))
        elif mark == "cross":
            stroke((5, 2), (25, 22))
            stroke((5, 22), (25, 2))
        elif mark == "smudge":
            shape((x + 7, baseline - 20, x + 23, baseline - 4), self.colour(0.22))
        elif mark.isdigit():
            self.write(mark, 24, x + 8, baseline - 3)

    def read(self, reader, degrees=0):
        self.write("VELOTRIN", 56, 150, 100)
        image = cv2.GaussianBlur(turned(np.asarray(self.page)[..., ::-1].copy(), degrees), (0, 0), 0.6)
        return reader.read_all(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes())

    def said(self, reader, degrees=0):
        return speech(self.read(reader, degrees)).removeprefix("Velotrin. ")


def choices(marks, font=SANS, layout="column", is_round=False, light_print=False):
    label, x, y = Label(font, light_print), 50 if layout == "row" else 190, 220
    for word, mark in zip(("Morning", "Noon", "Night"), marks, strict=True):
        label.box(430 if layout == "after" else x, y, mark, is_round)
        end = label.write(word, 30, x + 45, y)
        x, y = (end + 30, y) if layout == "row" else (x, y + 60)
    return label


@pytest.mark.parametrize(
    ("mark", "style", "degrees"),
    [
        ("tick", {"font": SERIF}, 7),
        ("cross", {"font": ARIAL, "layout": "row"}, 0),
        ("fill", {"font": TIMES, "is_round": True, "light_print": True}, 0),
        ("tick", {"font": MONO, "layout": "after"}, -4),
    ],
)
def test_each_choice_is_said_with_the_state_of_its_box(reader, mark, style, degrees):
    said = choices((mark, "", mark), **style).said(reader, degrees)
    assert said == "Ticked: Morning. Not ticked: Noon. Ticked: Night."


def test_a_cross_beside_a_tick_is_no_choice_and_a_smudge_is_not_known(reader):
    said = choices(("tick", "cross", "smudge")).said(reader)
    assert said == "Ticked: Morning. Crossed, not ticked: Noon. Not sure if ticked: Night."


def test_a_number_in_a_box_is_no_tick(reader):
    said = choices(("2", "", "tick")).said(reader)
    assert "Morning: two" in said
    assert "Not ticked: Noon" in said


def test_bullets_are_no_boxes(reader):
    label = Label(SANS)
    for row, words in enumerate(("Gluten free", "Keep dry")):
        label.write(f"■ {words}", 32, 170, 220 + 55 * row)
    assert "icked" not in label.said(reader)


@pytest.mark.parametrize(
    ("font", "parts", "expected"),
    [
        (BOLD, [("£3", 150, 0), ("49", 70, 58)], "Three pounds forty-nine."),
        (TIMES, [("$", 70, 45), ("12", 150, 0), ("99", 70, 52)], "Twelve dollars ninety-nine."),
        (ARIAL, [("7", 150, 0), ("50", 75, 0), (" €", 75, 0)], "Seven euros fifty."),
        (SERIF, [("4", 150, 0), ("95", 70, 58)], "Four point nine five."),
        (SANS, [("£12", 110, 0), ("1", 50, 45)], "Twelve pounds with a raised one."),
        (ARIAL, [("25 m", 100, 0), ("2", 55, 35)], "Twenty-five square metres."),
    ],
)
def test_small_digits_after_large_ones(reader, font, parts, expected):
    label, x = Label(font), 170
    for text, points, rise in parts:
        x = label.write(text, points, x + 3, 320 - rise)
    assert label.said(reader) == expected


@pytest.mark.parametrize(
    ("font", "printed", "expected"),
    [
        (ARIAL, "Take 1¾ tablets", "Take one and three quarters tablets."),
        (TIMES, "Add 1½ cups", "Add one and a half cups."),
        (SERIF, "Take ¼ tablet", "Take a quarter of a tablet."),
        (BOLD, "Add 2⅓ cups", "Add two and a third cups."),
        (SERIF, "Price ₹45", "Price forty-five rupees."),
        (TIMES, "Add 2% milk", "Add two percent milk."),
    ],
)
def test_signs_that_a_recogniser_misreads(reader, font, printed, expected):
    label = Label(font)
    label.write(printed, 42, 140, 260)
    assert label.said(reader) == expected


@pytest.mark.parametrize(("font", "depth"), [(BOLD, 0.12), (TIMES, 0.2)])
def test_the_other_sides_print_is_not_said(reader, font, depth):
    label = Label(font)
    for row, words in enumerate(("Maximum 800 mg", "Ward 18 Room 80", "808")):
        label.write(words, 40, 130, 200 + 85 * row, depth)
    label.page.paste(label.page.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    label.write("Take 1 tablet daily", 36, 140, 262)
    assert label.said(reader) == "Take one tablet daily."


def test_a_grey_stamp_is_still_said(reader):
    label = Label(MONO)
    label.write("EXP 08/2028", 40, 170, 260, 0.22)
    assert "August twenty twenty-eight" in label.said(reader)


@pytest.mark.parametrize(("font", "is_above"), [(SERIF, True), (ARIAL, False)])
def test_a_faded_denial_is_read(reader, font, is_above):
    label = Label(font)
    end = label.write("DO NOT ", 34, 60, 215 if is_above else 260, 0.06)
    label.write("CRUSH OR CHEW", 34, 60 if is_above else end, 260)
    assert label.said(reader) == "Do Not Crush Or Chew."


def test_a_direction_beside_unreadable_faint_ink_is_doubted(reader):
    label = Label(SANS)
    for x in range(80, 190, 22):
        label.pen.rectangle((x, 236, x + 12, 260), label.colour(0.07))
    label.write("Take with alcohol", 34, 210, 260)
    reading = label.read(reader)
    assert [line.cause for line in reading.lines if "alcohol" in line.text] == [Cause.FAINT]
    assert DOUBT.search(speech(reading).partition("Take")[0])


def test_the_classic_chain_sees_boxes_too(classic):
    assert "Not ticked: Noon" in choices(("tick", "", "tick"), BOLD).said(classic)
