import numpy as np
import pytest

from assistreader import geometry
from assistreader.localize.dotted import dotted_print
from assistreader.photo import Photo
from assistreader.reader import sweep
from tests.drawing import draw, label
from tests.stamping import Jet, stamped

MIDDLE = 680, 380


def pot(lines, jet, **style):
    return stamped(draw([("PLAIN YOGURT", 60, 300, 100)], **style), lines, MIDDLE, jet)


@pytest.mark.parametrize(
    ("lines", "jet", "value"),
    [
        (["EXP 20 DEC 2029", "L600 19:25"], Jet(5.5, dot=0.45, stretch=1.3, degrees=90), "2029-12-20"),
        (["2029.11.15", "L7611 01:53"], Jet(2.5, dot=0.95, stretch=0.8, leading=8, degrees=90), "2029-11-15"),
    ],
    ids=["dots far apart", "lines that nearly touch"],
)
def test_a_stamp_that_the_wide_scan_loses(reader, lines, jet, value):
    reading = reader.read_all(pot(lines, jet))
    assert [fact.value for fact in reading.facts] == [value]
    assert reading.summary.text == "PLAIN YOGURT"


def test_a_search_that_finds_no_date_changes_nothing(reader, monkeypatch):
    image = label(("OAT MILK", 70), ("Best before: see lid", 30), ("Open 09:30", 30))
    searched = reader.read_all(image).lines
    monkeypatch.setattr(sweep, "read_stamps", lambda _: None)
    assert reader.read_all(image).lines == searched


@pytest.mark.parametrize(
    ("ink", "ground"), [((20, 20, 20), (230, 220, 90)), ((240, 240, 240), (20, 40, 120))]
)
@pytest.mark.parametrize(("pitch", "degrees"), [(4, 0), (6, 30)])
def test_dots_show_a_stamps_place_direction_and_pitch(ink, ground, pitch, degrees):
    jet = Jet(pitch, dot=0.6, degrees=degrees, ink=ink)
    grain = np.random.default_rng(0).integers(0, 6, (720, 960, 1), np.uint8)
    patch = dotted_print(Photo(pot(["2028.06.23"], jet, ground=ground) + grain))[0]
    assert geometry.centre(patch.box) == pytest.approx(MIDDLE, abs=20 * pitch)
    assert np.degrees(geometry.direction(patch.box)) == pytest.approx(degrees, abs=4)
    assert patch.pitch == pytest.approx(pitch, rel=0.2)


def test_solid_print_and_noise_hold_no_dots():
    noise = np.random.default_rng(0).integers(0, 255, (480, 640, 3), np.uint8)
    for image in label(("Take one tablet daily", 40), ("EXP 11/2028", 20)), noise, noise[:1, :1]:
        assert dotted_print(Photo(image)) == []
