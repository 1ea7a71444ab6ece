import gc
import itertools
import math
import weakref

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from assistreader import ImageError, Reader, Reading, Settings, Summary, geometry
from assistreader.geometry import box_polygon
from assistreader.reader.spot import Spot, are_distinct
from assistreader.reading import Region
from assistreader.recognize import Transcript, View
from assistreader.speech.script import speech
from tests.drawing import BOLD, MONO, SANS, SERIF, draw, label, turned


def texts(reading):
    return [line.text.replace(" ", "") for line in reading.lines]


def test_the_summary_comes_first_and_holds_no_dose(reader):
    summary, reading = reader.read(label(("Naproxen 250 mg", 64), ("Swallow whole with water", 28)))
    assert isinstance(summary, Summary)
    assert isinstance(reading, Reading)
    assert summary.text == "Naproxen"
    assert [line.text for line in reading.lines] == ["Naproxen 250 mg", "Swallow whole with water"]
    assert [word.text for word in reading.lines[0].words] == ["Naproxen", "250", "mg"]


def test_polygons_fit_the_print(reader):
    image = label(("PEPPERMINT", 70))
    ys, xs = np.nonzero(image[..., 0] < 128)
    (line,) = reader.read_all(image).lines
    assert geometry.bounds(line.polygon) == pytest.approx((xs.min(), ys.min(), xs.max(), ys.max()), abs=20)


def test_a_picture_is_let_go_as_soon_as_it_is_read(reader):
    image = label(("GREEN TEA", 70), ("20 bags", 40))
    kept = weakref.ref(image)
    gc.disable()  # in a cycle, it would wait for the collector, and photos would pile up
    try:
        reader.read_all(image)
        del image
        assert kept() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_cancelling_ends_the_reading(reader, share):
    image, asked = label(("GREEN TEA", 70), ("20 bags", 40), ("50 g", 40)), []
    list(reader.read(image, cancelled=lambda: asked.append(None)))
    calls = itertools.count()
    steps = reader.read(image, cancelled=lambda: next(calls) >= share * (len(asked) - 1))
    assert len(asked) > 5 and not any(isinstance(step, Reading) for step in steps)


@pytest.mark.parametrize("degrees", [25, 90, 140, 180, 270])
def test_any_angle_reads_in_the_labels_own_order(reader, degrees):
    reading = reader.read_all(
        turned(label(("ZINC CAPSULES", 60), ("60", 60), ("Store cool", 36), font=SERIF), degrees)
    )
    assert texts(reading) == ["ZINCCAPSULES", "60", "Storecool"]
    assert all(line.sure for line in reading.lines)


def test_a_lone_digit_is_read(reader):
    assert texts(reader.read_all(label(("FOLLOW-ON MILK", 60), ("7", 130), font=SANS))) == [
        "FOLLOW-ONMILK",
        "7",
    ]


def test_a_title_that_fills_the_frame(reader):
    assert reader.read_all(draw([("RICE", 520, 750, 300)], (1500, 600))).summary.text == "RICE"


def test_small_print_in_a_large_frame(reader):
    image = draw([("Chamomile", 22, 1500, 700), ("Net 30 g", 18, 1500, 740)], (2304, 1296))
    assert texts(reader.read_all(image)) == ["Chamomile", "Net30g"]


def test_a_page_of_tiny_print_in_a_large_photo(reader):
    rows = [("Swallow them whole with a glass of water", 20, 1950, 1330 + 27 * row) for row in range(14)]
    assert (
        texts(reader.read_all(draw(rows, (3900, 3000), SANS))) == ["Swallowthemwholewithaglassofwater"] * 14
    )


def test_faint_tiny_print_in_a_corner_of_a_large_photo(reader):
    rows = [("Keep the bottle upright in a cool place", 20, 700, 400 + 27 * row) for row in range(14)]
    reading = reader.read_all(draw(rows, (3900, 3000), SANS, (140, 140, 140), (190, 190, 185)))
    assert texts(reading) == ["Keepthebottleuprightinacoolplace"] * 14 and reading.complete


def test_dim_print(reader):
    assert (
        reader.read_all(label(("LENTILS", 70), ink=(14, 14, 14), ground=(26, 24, 24))).summary.text
        == "LENTILS"
    )


def test_a_tilted_table_is_spoken_row_by_row(reader):
    rows = [("Protein", "8 g"), ("Fibre", "14 g"), ("Sodium", "120 mg")]
    cells = [
        (text, 34, 220 + 500 * column, 280 + 60 * row)
        for row in range(3)
        for column, text in enumerate(rows[row])
    ]
    said = speech(reader.read_all(turned(draw(cells, font=SANS), -14))).lower().replace(",", "")
    assert all(row in said for row in ("protein eight grams", "fibre fourteen grams", "sodium one hundred"))


@pytest.mark.parametrize("side", [1, -1])
def test_print_in_an_arc(reader, side):
    page = Image.new("RGB", (800, 700), "ivory")
    for place, letter in enumerate("ORCHARDGOLDEN"):
        angle = (place - 6) * 0.2
        glyph = Image.new("L", (90, 90))
        ImageDraw.Draw(glyph).text((45, 45), letter, 255, ImageFont.truetype(BOLD, 56), anchor="mm")
        corner = round(355 + 240 * math.sin(angle)), round(305 - side * (240 * math.cos(angle) - 60))
        page.paste("maroon", corner, glyph.rotate(-side * math.degrees(angle), Image.BICUBIC))
    assert "ORCHARDGOLDEN" in texts(reader.read_all(np.array(page)))


def test_a_line_that_sags_round_a_can(reader):
    flat = label(("Use 12 drops each morning and night", 38), font=SANS)
    xs, ys = np.meshgrid(np.arange(960, dtype=np.float32), np.arange(720, dtype=np.float32))
    bent = cv2.remap(flat, xs, ys + (xs - 480) ** 2 / 2200, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    assert texts(reader.read_all(bent)) == ["Use12dropseachmorningandnight"]


def test_a_date_in_ink_jet_dots(reader):
    strokes = cv2.resize(
        label(("BB 14.06.2029", 80), font=MONO), None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA
    )
    image = draw([("PLAIN YOGURT", 60, 480, 200)])
    for y, x in np.argwhere(strokes[..., 0] < 130).tolist():
        cv2.circle(image, (8 * x, 8 * y), 2, (30, 30, 30), -1, cv2.LINE_AA)
    assert [fact.value for fact in reader.read_all(image).facts if fact.kind == "expiry"] == ["2029-06-14"]


@pytest.mark.parametrize("shape", [(1, 1), (3, 9000), (4000, 2), (480, 640)])
def test_odd_pictures_hold_no_text(reader, shape):
    for image in (
        np.zeros((*shape, 3), np.uint8),
        np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8),
    ):
        reading = reader.read_all(image)
        assert (reading.summary.text, reading.lines, reading.size) == ("", (), shape[::-1])


def test_an_array_of_the_wrong_shape_is_refused(reader):
    with pytest.raises(ImageError, match="height by width by 3"):
        reader.read_all(np.zeros((40, 40), np.uint8))


@pytest.mark.parametrize("localizer", ["neural", "boundary-direct", "boundary-inferred", "stroke-color"])
@pytest.mark.parametrize("recognizer", ["neural", "tesseract"])
def test_every_pairing_names_a_light_on_dark_pack_held_upside_down(localizer, recognizer):
    image = turned(
        label(("BROWN SUGAR", 70), ("soft and dark", 36), ink=(250, 250, 240), ground=(90, 30, 20)), 180
    )
    assert (
        Reader(Settings(localizer=localizer, recognizer=recognizer))
        .read_all(image)
        .summary.text.startswith("BROWN SUGAR")
    )


def test_small_print_in_the_corner_of_a_large_lines_outline_is_kept():
    def spot(text, *box):
        made = Spot(Region(box_polygon(*box)), lambda *_: Transcript(text, (1,) * len(text)))
        made.reread(View.QUICK)
        return made

    large = spot("HARBOUR 25", 0, 0, 600, 180)
    assert are_distinct(large, spot("1889", 250, 130, 350, 170))
    assert not are_distinct(large, spot("2.5", 450, 130, 550, 170))
    assert not are_distinct(large, spot("1889", 250, 20, 550, 170))
