"""What every classic localizer must do, with the models that ship."""

import math
import subprocess
import sys

import cv2
import numpy as np
import pytest

from assistreader import geometry
from assistreader.localize.engines import open_localizer
from assistreader.reader import Reader
from assistreader.settings import Settings
from tests.drawing import SANS, draw, label, turned

LINES = ("Green Lentils", 70), ("Rinse before cooking", 44)
STAGES = {
    "boundary-direct": {"edges", "layers", "assignment-1", "assignment-local", "fragments", "patches"},
    "boundary-inferred": {"edges", "layers", "assignment-1", "assignment-local", "fragments", "patches"},
    "stroke-color": {"scale-1-dark", "scale-4-light", "characters", "lines"},
}
ODD = {
    "black": np.zeros((480, 640, 3), np.uint8),
    "one colour": np.full((480, 640, 3), (10, 200, 90), np.uint8),
    "one pixel": np.zeros((1, 1, 3), np.uint8),
    "wide": np.random.default_rng(0).integers(0, 256, (2, 40000, 3), np.uint8),
    "tall": np.random.default_rng(0).integers(0, 256, (40000, 3, 3), np.uint8),
    "noise": np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8),
    "one step": np.repeat(np.uint8([0, 255]), 240 * 640 * 3).reshape(480, 640, 3),
}

each_localizer = pytest.mark.parametrize("name", STAGES)
each_paper = pytest.mark.parametrize("name", ["boundary-direct", "stroke-color"])


def locate(name, image, sketch=None):
    regions = open_localizer(Settings(localizer=name)).locate(image, sketch)
    return sorted(regions, key=lambda region: geometry.centre(region.polygon)[1])


@each_localizer
@pytest.mark.parametrize(
    ("ink", "ground"), [((20, 30, 110), (245, 235, 200)), ((250, 240, 120), (150, 20, 30))]
)
def test_it_finds_lines_words_and_colours_in_both_polarities(name, ink, ground):
    heading, advice = locate(name, label(*LINES, ink=ink, ground=ground))
    assert (len(heading.words), len(advice.words)) == (2, 3)
    assert np.allclose(heading.colours, [ink[::-1], ground[::-1]], atol=25)


@each_localizer
def test_outlines_fit_the_ink_in_the_pixels_of_a_large_image(name):
    image = draw([("CORN FLAKES", 220, 1400, 1300)], (3200, 2400))
    x, y, width, height = cv2.boundingRect((image[..., 0] < 128).astype(np.uint8))
    (line,) = locate(name, image)
    assert geometry.bounds(line.polygon) == pytest.approx((x, y, x + width, y + height), abs=height / 8)


@each_paper
@pytest.mark.parametrize("degrees", [10, 35, 90, 180, 240])
def test_it_finds_lines_at_any_angle(name, degrees):
    regions = locate(name, turned(label(*LINES), degrees))
    assert len(regions) == 2
    for region in regions:
        assert abs(math.sin(geometry.direction(region.polygon) + math.radians(degrees))) < 0.06


@each_paper
def test_it_finds_every_line_of_a_dense_leaflet(name):
    rows = [
        (f"Row {row} swallow the tablets whole with a glass of water", 22, 800, 60 + 36 * row)
        for row in range(30)
    ]
    regions = locate(name, draw(rows, (1600, 1200), SANS))
    assert len([region for region in regions if geometry.length(region.polygon) > 550]) == 30


@each_localizer
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ODD)
def test_odd_images_have_no_text(name, kind):
    assert locate(name, ODD[kind]) == []


@each_localizer
def test_each_stage_is_drawn_and_the_result_is_the_same_each_time(name):
    image, drawn = label(*LINES), {}
    assert locate(name, image, drawn.__setitem__) == locate(name, image)
    assert STAGES[name] <= set(drawn)
    assert all(picture.dtype == np.uint8 and picture.shape[2] == 3 for picture in drawn.values())


@each_paper
@pytest.mark.parametrize("degrees", [0, 90, 180, 320])
def test_the_classic_chain_names_a_pack_held_any_way(name, degrees):
    reader = Reader(Settings(localizer=name, recognizer="tesseract"))
    assert reader.read_all(turned(label(*LINES), degrees)).summary.text.startswith("Green Lentils")


@each_paper
def test_the_classic_chain_loads_no_heavy_library(name, tmp_path):
    cv2.imwrite(str(tmp_path / "pack.png"), label(*LINES))
    command = f"-X importtime -m assistreader read --localizer {name} --recognizer tesseract"
    run = subprocess.run(
        [sys.executable, *command.split(), tmp_path], capture_output=True, text=True, check=True
    )
    assert "Green Lentils" in run.stdout
    assert not {"onnxruntime", "sklearn", "scipy"} & set(run.stderr.split())
