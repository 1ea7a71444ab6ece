"""Edges, rays and components."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistreader.localize.classic.components import enclosing, find_components, shared_areas
from assistreader.localize.classic.edges import find_edges
from assistreader.localize.classic.rays import Walls, ray_pixels


def test_gradients_point_from_dark_to_light():
    image = np.full((20, 20), 50, np.uint8)
    image[:, 10:] = 150
    edges = find_edges(image, 40, 100)
    points = edges.points()
    directions, magnitudes = edges.gradients(points)
    assert set(points[:, 0]) <= {9, 10} and len(points) == 20
    assert np.allclose(directions, (1, 0)) and np.allclose(magnitudes, 400)


def test_colour_edges_part_two_colours_of_one_brightness():
    image = np.full((20, 20, 3), (0, 0, 200), np.uint8)
    image[10:] = 0, 102, 0
    assert not find_edges(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), 40, 100).mask.any()
    assert find_edges(image, 40, 100).mask.sum() == 20


@given(st.floats(0, 2 * np.pi), st.integers(4, 40))
def test_no_ray_slips_out_of_a_thin_ring(angle, radius):
    ring = cv2.circle(np.zeros((101, 101), np.uint8), (50, 50), radius, 1) > 0
    direction = np.array([[np.cos(angle), np.sin(angle)]])
    (length,), (end,) = Walls(ring).cast(np.array([[50, 50]]), direction, reach=60)
    assert length == pytest.approx(radius, abs=2)
    assert np.hypot(*(end - 50)) == pytest.approx(radius, abs=2)


def test_rays_that_miss_end_where_they_began():
    mask = np.zeros((10, 60), bool)
    mask[:, 40] = True
    origins = np.array([[30, 5], [5, 5], [30, 5], [30, 5]])
    lengths, ends = Walls(mask).cast(origins, np.array([[1, 0], [1, 0], [0, 1], [-1, 0]]), reach=20)
    assert lengths.tolist() == [10, 0, 0, 0]
    assert ends.tolist() == [[40, 5], *origins[1:].tolist()]


def test_a_rays_pixels_include_both_ends():
    pixels, counts = ray_pixels(np.array([[0, 0], [5, 2]]), np.array([[2, 2], [3, 2]]), width=10)
    assert (pixels.tolist(), counts.tolist()) == ([0, 11, 22, 25, 24, 23], [3, 3])


def test_components_and_their_boxes():
    mask = np.zeros((10, 10), bool)
    mask[1:3, 1:4] = mask[3:5, 4:6] = True
    assert find_components(mask).boxes.tolist() == [[1, 1, 6, 5]]
    parts = find_components(mask, connectivity=4)
    assert parts.areas.tolist() == [6, 4]
    assert enclosing(parts.boxes).tolist() == [1, 1, 6, 5]
    assert shared_areas(parts.boxes[:, None], parts.boxes).tolist() == [[6, 0], [0, 4]]
