"""The whole localizer, with the model that ships."""

import math
import subprocess
import sys

import cv2
import numpy as np
import pytest

from assistreader import geometry
from assistreader.localize.boundary import BoundaryLocalizer
from assistreader.localize.boundary.design import PAPER
from assistreader.reader import Reader
from assistreader.settings import Settings
from tests.drawing import SANS, draw, label, turned

LINES = ("Green Lentils", 70), ("Rinse before cooking", 44)


@pytest.fixture(scope="module", params=["direct", "inferred"])
def localizer(request):
    return BoundaryLocalizer(request.param)


def from_the_top(regions):
    return sorted(regions, key=lambda region: geometry.centre(region.polygon)[1])


@pytest.mark.parametrize(
    ("ink", "ground"), [((20, 30, 110), (245, 235, 200)), ((250, 240, 120), (150, 20, 30))]
)
def test_it_finds_lines_words_and_colours_in_both_polarities(localizer, ink, ground):
    name, advice = from_the_top(localizer.locate(label(*LINES, ink=ink, ground=ground)))
    assert (len(name.words), len(advice.words)) == (2, 3)
    assert np.allclose(name.colours, [ink[::-1], ground[::-1]], atol=25)


def test_outlines_fit_the_ink_in_the_pixels_of_a_large_image(localizer):
    image = draw([("CORN FLAKES", 220, 1400, 1300)], (3200, 2400))
    x, y, width, height = cv2.boundingRect((image[..., 0] < 128).astype(np.uint8))
    (line,) = localizer.locate(image)
    assert geometry.bounds(line.polygon) == pytest.approx((x, y, x + width, y + height), abs=12)


def test_the_papers_own_design_finds_plain_print():
    localizer = BoundaryLocalizer()
    localizer.design = PAPER
    image = label(*[("CLEAR HONEY", 44)] * 5, size=(640, 480))
    assert [geometry.length(line.polygon) > 300 for line in localizer.locate(image)] == [True] * 5


@pytest.mark.parametrize("degrees", [10, 35, 90, 180, 240])
def test_it_finds_lines_at_any_angle(degrees):
    regions = BoundaryLocalizer().locate(turned(label(*LINES), degrees))
    assert len(regions) == 2
    for region in regions:
        assert abs(math.sin(geometry.direction(region.polygon) + math.radians(degrees))) < 0.06


def test_it_finds_every_line_of_a_dense_leaflet():
    rows = [
        (f"Row {row} swallow the tablets whole with a glass of water", 22, 800, 60 + 36 * row)
        for row in range(30)
    ]
    regions = BoundaryLocalizer().locate(draw(rows, (1600, 1200), SANS))
    assert len([region for region in regions if geometry.length(region.polygon) > 550]) == 30


def test_born_digital_mode_finds_tiny_print():
    image = draw([("Terms and conditions apply", 9, 160, 50)], (320, 100), SANS)
    (line,) = BoundaryLocalizer(born_digital=True).locate(image)
    assert geometry.length(line.polygon) > 110


ODD = {
    "black": np.zeros((480, 640, 3), np.uint8),
    "one colour": np.full((480, 640, 3), (10, 200, 90), np.uint8),
    "one pixel": np.zeros((1, 1, 3), np.uint8),
    "wide": np.random.default_rng(0).integers(0, 256, (2, 40000, 3), np.uint8),
    "tall": np.random.default_rng(0).integers(0, 256, (40000, 3, 3), np.uint8),
    "noise": np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8),
    "one step": np.repeat(np.uint8([0, 255]), 240 * 640 * 3).reshape(480, 640, 3),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ODD)
def test_odd_images_have_no_text(localizer, name):
    assert localizer.locate(ODD[name]) == []


def test_each_stage_is_drawn_and_the_result_is_the_same_each_time(localizer):
    image, drawn = label(*LINES), {}
    assert localizer.locate(image, drawn.__setitem__) == localizer.locate(image)
    assert {"edges", "layers", "assignment-1", "assignment-local", "fragments", "patches"} <= set(drawn)
    assert all(picture.dtype == np.uint8 and picture.shape[2] == 3 for picture in drawn.values())


@pytest.mark.parametrize("degrees", [0, 90, 180, 320])
def test_the_classic_chain_names_a_pack_held_any_way(degrees):
    reader = Reader(Settings(localizer="boundary-direct", recognizer="tesseract"))
    assert reader.read_all(turned(label(*LINES), degrees)).summary.text.startswith("Green Lentils")


def test_the_classic_chain_loads_no_heavy_library(tmp_path):
    cv2.imwrite(str(tmp_path / "pack.png"), label(*LINES))
    command = "-X importtime -m assistreader read --localizer boundary-inferred --recognizer tesseract"
    run = subprocess.run(
        [sys.executable, *command.split(), tmp_path], capture_output=True, text=True, check=True
    )
    assert "Green Lentils" in run.stdout
    assert not {"onnxruntime", "sklearn", "scipy"} & set(run.stderr.split())
