import numpy as np
import pytest

from assistreader.geometry import bounds, box_polygon
from assistreader.localize.classic.angles import (
    at_any_angle,
    levelled,
    likeliest_tilt,
    mapped,
    rescaled,
    settled,
)
from assistreader.reading import Region
from tests.drawing import label, turned

LABEL = label(("CHOPPED TOMATOES", 44), ("in rich tomato juice", 36), size=(640, 480))


@pytest.mark.parametrize("degrees", [25, 45, 90, 130, 200, 270])
def test_tilt_is_the_direction_of_the_print(degrees):
    found, lead = likeliest_tilt(turned(LABEL, -degrees))
    assert (found - degrees + 90) % 180 - 90 == pytest.approx(0, abs=4)
    assert lead > 1


@pytest.mark.parametrize(
    "image", [LABEL, turned(LABEL, 180), turned(LABEL, 8), np.zeros((1, 1, 3), np.uint8)]
)
def test_level_print_has_no_tilt(image):
    assert likeliest_tilt(image)[1] < 0.5


def test_an_upright_label_is_searched_once():
    searched, line = [], Region(box_polygon(0, 0, 90, 20))
    assert at_any_angle(LABEL, lambda image, _: searched.append(image) or [line]) == [line]
    assert len(searched) == 1


@pytest.mark.parametrize("degrees", [-90, 30])
def test_a_place_in_the_levelled_image_maps_back(degrees):
    image = np.zeros((100, 200, 3), np.uint8)
    image[10, 190] = 255
    picture, back = levelled(image, degrees)
    y, x = np.unravel_index(picture[..., 0].argmax(), picture.shape[:2])
    assert mapped(Region(((x, y),) * 4), back).polygon[0] == pytest.approx((190, 10), abs=1)


def test_rescaling_keeps_pixel_centres():
    (region,) = rescaled([Region(box_polygon(0, 0, 9, 9), words=(box_polygon(0, 0, 4, 9),))], 3, 3)
    assert (bounds(region.polygon), bounds(region.words[0])) == ((1, 1, 28, 28), (1, 1, 13, 28))


def test_of_two_claims_to_the_same_print_the_longer_line_wins():
    scrap, whole, apart = (
        Region(box_polygon(*box)) for box in [(0, 0, 40, 20), (0, 0, 200, 20), (0, 50, 40, 70)]
    )
    assert set(settled([scrap, apart], [whole])) == {whole, apart}
