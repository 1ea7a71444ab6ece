import cv2
import numpy as np
import pytest

from tests import drawing

TABLE = (70, 85, 100)
WHITE, CREAM, BLUE = (245, 245, 245), (240, 230, 200), (40, 70, 150)


def pack(name, strength, ground=CREAM, size=(400, 300), **style):
    return drawing.label((name, 48), (strength, 40), ("28 tablets", 22), size=size, ground=ground, **style)


def scene(*placed):
    """Each (picture, x, y, scale, degrees, light) lies over those before it."""
    image = np.full((720, 960, 3), TABLE, np.uint8)
    for picture, x, y, scale, degrees, light in placed:
        middle = np.array(picture.shape[1::-1]) / 2
        matrix = cv2.getRotationMatrix2D(middle, degrees, scale)
        matrix[:, 2] += (x, y) - middle
        lit = cv2.convertScaleAbs(picture, alpha=light)
        cv2.warpAffine(lit, matrix, (960, 720), image, borderMode=cv2.BORDER_TRANSPARENT)
    return image


def texts(reading, carrier):
    return [line.text for line in reading.lines if line.carrier == carrier]


HELD = (pack("Velmarin", "5 mg"), 440, 420, 1, 4, 1)
BEHIND = scene((pack("Velmarin", "10 mg"), 730, 190, 0.8, -6, 0.8), HELD)
NEIGHBOURS = {
    "its sibling behind": BEHIND,
    "turned over": np.ascontiguousarray(BEHIND[::-1, ::-1]),
    "another beside it": scene(
        (pack("Dorazepam", "10 mg", WHITE), 790, 380, 0.85, 0, 1), (HELD[0], 400, 380, 0.85, 0, 1)
    ),
    "another above it": scene((pack("Dorazepam", "10 mg", font=drawing.SERIF), 400, 140, 0.9, 10, 0.9), HELD),
}


@pytest.mark.parametrize("image", NEIGHBOURS.values(), ids=NEIGHBOURS)
def test_the_held_pack_is_named_and_read_first(reader, image):
    reading = reader.read_all(image)
    assert reading.summary.phrases[0] == "Velmarin"
    assert "Dorazepam" not in reading.summary.text
    assert (
        texts(reading, 0) == [line.text for line in reading.lines[:3]] == ["Velmarin", "5 mg", "28 tablets"]
    )
    assert "10 mg" in texts(reading, 1)
    assert {line.carrier for line in reading.lines if line.heading} == {0}


def test_the_classic_chain_tells_packs_apart_too(classic):
    reading = classic.read_all(NEIGHBOURS["another beside it"])
    assert "Dorazepam" in texts(reading, 1)
    assert "Velmarin" in texts(reading, 0)


def with_a_panel():
    upper = drawing.label(("Velmarin", 56), size=(440, 170), ground=WHITE)
    lower = drawing.label(("5 mg", 44), ("Contains peanuts", 26), size=(440, 170), ground=BLUE, ink=WHITE)
    return scene((np.vstack([upper, lower]), 480, 360, 1, 5, 1))


def with_a_sticker():
    box = drawing.draw([("Velmarin", 56, 250, 70), ("5 mg", 44, 250, 150)], (500, 400), ground=CREAM)
    sticker = drawing.label(("Take one daily", 24), ("Contains peanuts", 24), size=(300, 130), ground=WHITE)
    return scene((box, 480, 360, 1, 0, 1), (sticker, 500, 465, 1, 4, 1))


def with_two_faces():
    top = drawing.label(("Velmarin 5 mg", 34), ("Contains peanuts", 26), size=(400, 130), ground=CREAM)
    return scene((top, 480, 205, 1, 0, 0.75), (pack("Velmarin", "5 mg"), 480, 419, 1, 0, 1))


@pytest.mark.parametrize("drawn", [with_a_panel, with_a_sticker, with_two_faces])
def test_one_pack_keeps_all_its_print(reader, drawn):
    reading = reader.read_all(drawn())
    assert {"5 mg", "Contains peanuts"} <= set(texts(reading, 0))
    assert not texts(reading, 1)
