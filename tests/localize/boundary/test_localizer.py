"""The whole localizer, with the model that ships."""

import pytest

from assistreader import geometry
from assistreader.localize.boundary import BoundaryLocalizer
from assistreader.localize.boundary.design import PAPER
from tests.drawing import SANS, draw, label

LINES = ("Green Lentils", 70), ("Rinse before cooking", 44)


def test_the_papers_own_design_finds_plain_print():
    localizer = BoundaryLocalizer()
    localizer.design = PAPER
    image = label(*[("CLEAR HONEY", 44)] * 5, size=(640, 480))
    assert [geometry.length(line.polygon) > 300 for line in localizer.locate(image)] == [True] * 5


def test_born_digital_mode_finds_tiny_print():
    image = draw([("Terms and conditions apply", 9, 160, 50)], (320, 100), SANS)
    (line,) = BoundaryLocalizer(born_digital=True).locate(image)
    assert geometry.length(line.polygon) > 110


@pytest.mark.parametrize("assignment", ["direct", "inferred"])
def test_the_papers_stages_are_drawn(assignment):
    drawn = {}
    BoundaryLocalizer(assignment).locate(label(*LINES), drawn.__setitem__)
    assert {"edges", "layers", "assignment-1", "assignment-local", "fragments", "patches"} <= set(drawn)
