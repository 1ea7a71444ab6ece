import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistreader import geometry
from assistreader.localize.neural import NeuralLocalizer
from assistreader.localize.ribbons import ribbon
from assistreader.photo import Photo
from tests.drawing import SANS, draw

PIXELS = np.mgrid[-120:120, -120:120].reshape(2, -1).T + 0.5


@given(st.floats(0, math.pi))
def test_a_straight_blob_gets_a_rectangle(angle):
    along, across = np.abs(geometry.turned_back(PIXELS, angle)).T
    band = ribbon(PIXELS[(along < 80) & (across < 6)])
    assert len(band) == 4
    assert (geometry.length(band), geometry.height(band)) == pytest.approx((160, 12), abs=1.5)


@pytest.mark.parametrize("sweep", [0.9, 2.0, 3.5])
def test_a_bent_blob_gets_a_band_that_follows_it(sweep):
    places = PIXELS @ (1, 1j)
    band = ribbon(PIXELS[(np.abs(np.abs(places) - 100) < 4) & (np.abs(np.angle(places)) < sweep / 2)])
    assert np.hypot(*np.array(band).T) == pytest.approx(100, abs=6)
    assert geometry.length(band) == pytest.approx(100 * sweep, rel=0.08)


def test_lines_that_cross_the_seams_between_tiles_stay_whole():
    photo = Photo(
        draw(
            [("The quick brown fox jumps over the lazy dog", 36, 560, 40 + 60 * n) for n in range(11)],
            (1120, 704),
            SANS,
        )
    )
    regions = NeuralLocalizer().look(photo, geometry.box_polygon(0, 0, *photo.size), 1)
    assert [geometry.length(region.polygon) > 780 for region in regions] == [True] * 11
