"""Tables and long print, from the picture to the speech."""

import io

import cv2
import PIL.Image
import pytest

from assistreader.reader import sweep
from assistreader.speech.script import speech
from tests.drawing import BOLD, MONO, SANS, SERIF, draw, label, turned

UNREAD = "Some print was not read. Try it closer."


def chart(*cells, font=SANS, ruled=True):
    texts = [("CARDOZOL", 64, 480, 150)]
    for row, words in enumerate((("Morning", "Noon", "Night"), cells)):
        texts += [(word, 38, 220 + 260 * column, 320 + 90 * row) for column, word in enumerate(words)]
    image = draw(texts, font=font)
    for x in range(90, 871, 260) if ruled else ():
        cv2.line(image, (x, 275), (x, 455), (30, 30, 30), 2)
    for y in range(275, 456, 90) if ruled else ():
        cv2.line(image, (90, y), (870, y), (30, 30, 30), 2)
    return image


@pytest.mark.parametrize(
    ("font", "ruled", "degrees"), [(SANS, True, 0), (SERIF, False, 6), (BOLD, True, -95), (MONO, False, 0)]
)
def test_lone_digits_and_an_empty_cell(reader, font, ruled, degrees):
    said = speech(reader.read_all(turned(chart("1", "", "2", font=font, ruled=ruled), degrees)))
    assert "Morning one, Noon empty, Night two." in said


@pytest.mark.parametrize("cover", ["smudge", "finger", "band"])
def test_a_cell_with_something_in_it_is_not_called_empty(reader, cover):
    image = chart("1 mg", "", "2 mg")
    if cover == "band":
        image[400:424, 360:600] = 130, 165, 215
    else:
        axes, colour = ((14, 9), (90, 90, 90)) if cover == "smudge" else ((110, 40), (130, 165, 215))
        cv2.ellipse(image, (480, 410), axes, 20, 0, 360, colour, -1)
    said = speech(reader.read_all(image))
    assert "Night two milligrams" in said and "empty" not in said


def test_a_cell_that_the_frame_cuts_is_not_called_empty(reader):
    said = speech(reader.read_all(turned(chart("1 mg", "2 mg", "", ruled=False), -14)[:600]))
    assert "Night not read" in said


def till_roll(rows):
    texts = [(f"Apples {row + 10}", 26, 120, 60 + 38 * row) for row in range(rows)]
    return draw(texts + [("1.25", 26, 420, y) for *_, y in texts], (500, 120 + 38 * rows), MONO)


def test_a_till_roll_is_read_to_its_end(reader):
    reading = reader.read_all(till_roll(70))
    assert reading.complete and speech(reading).count("one point two five") == 70


def test_it_says_when_the_limit_left_print_unread(reader, monkeypatch):
    monkeypatch.setattr(sweep, "MOST_LINES", 10)
    assert speech(reader.read_all(till_roll(12))).endswith(UNREAD)


def test_it_says_when_print_was_too_small_to_find(reader):
    small = [("Apples and pears 1.25 each today", 9, 500, 700 + 12 * row) for row in range(150)]
    reading = reader.read_all(draw([("CORNER SHOP", 150, 1500, 300), *small], (3000, 4000), MONO))
    assert len(reading.lines) > 100 or speech(reading).endswith(UNREAD)


def test_it_says_when_a_file_has_more_pages(reader):
    page, file = PIL.Image.fromarray(label(("OATMEAL", 70))), io.BytesIO()
    page.save(file, "TIFF", save_all=True, append_images=[page])
    assert speech(reader.read_all(file.getvalue())) == f"Oatmeal. {UNREAD}"
    assert speech(reader.read_all(page)) == "Oatmeal."


@pytest.mark.parametrize("font", [SANS, SERIF, BOLD, MONO])
@pytest.mark.parametrize("dots", ["." * 18, " ." * 10])
def test_a_leaders_last_dot_is_no_decimal_point(reader, font, dots):
    rows = (f"Copper{dots}5 mg", 40), (f"Zinc{dots}0.5 mg", 40)
    said = speech(reader.read_all(label(("MINERALS", 64), *rows, size=(1280, 720), font=font)))
    assert said.endswith("Copper five milligrams. Zinc zero point five milligrams.")
