"""From pixels to candidate characters, on drawings whose answers are known."""

import numpy as np
import pytest
from sklearn.mixture import GaussianMixture

from assistreader.localize.boundary.assignment import lighter_pixels
from assistreader.localize.boundary.characters import find_characters
from assistreader.localize.boundary.design import Design
from assistreader.localize.boundary.direct import assign_directly
from assistreader.localize.boundary.inferred import assign_by_inference, reference_widths
from assistreader.localize.boundary.layers import Layer, boundary_layers, fit_mixture, k_means
from assistreader.localize.boundary.normalise import normalised
from assistreader.localize.boundary.pairs import colour_pairs, observations
from assistreader.localize.classic.edges import find_edges

NAVY, CREAM, RED, GREEN = (90, 20, 10), (200, 235, 245), (30, 30, 200), (120, 230, 120)


def bars(ink=NAVY, ground=CREAM):
    """Three upright bars, 8 wide and 40 tall, from x = 30, 60 and 90 and y = 20."""
    image = np.full((80, 160, 3), ground, np.uint8)
    for x in (30, 60, 90):
        image[20:60, x : x + 8] = ink
    return image


def one_layer(image):
    edges = find_edges(image, 40, 100)
    boundary = colour_pairs(image, edges)
    return edges, Layer(boundary, boundary.colours.mean(axis=0))


@pytest.mark.parametrize(
    ("shape", "normal"),
    [
        ((1200, 1600), (480, 640)),
        ((1600, 1200), (640, 480)),
        ((240, 320), (480, 640)),
        ((1, 1), (4, 4)),
        ((1, 50000), (1, 1600)),
    ],
)
def test_images_are_brought_to_one_size_in_their_own_proportions(shape, normal):
    assert normalised(np.zeros((*shape, 3), np.uint8)).shape[:2] == normal


@pytest.mark.parametrize("image", [bars(NAVY, CREAM), bars(CREAM, NAVY)])
def test_a_colour_pair_is_the_darker_then_the_lighter_side(image):
    _, layer = one_layer(image)
    assert len(layer.boundary) > 250
    assert (layer.boundary.colours == [NAVY, CREAM]).all()


def test_an_observation_is_the_pair_and_three_copies_of_y():
    boundary = one_layer(bars())[1].boundary
    y = boundary.points[0, 1] * 255 / 80
    assert observations(boundary, 80)[0] == pytest.approx([*NAVY, *CREAM, y, y, y])


def test_k_means_finds_separate_clusters():
    points = np.float32([[0, 0], [1, 1], [100, 0], [101, 1], [0, 90], [1, 91]])
    assert sorted(np.flatnonzero(row).tolist() for row in k_means(points, 3)) == [[0, 1], [2, 3], [4, 5]]


def test_em_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    points = np.vstack([rng.normal(80, 8, (1500, 9)), rng.normal(120, 30, (500, 9))]).astype(np.float32)
    ours = fit_mixture(points, 2)
    theirs = GaussianMixture(2, covariance_type="diag", reg_covar=25, random_state=0).fit(points)
    mine, other = np.argsort(ours.weights), np.argsort(theirs.weights_)
    assert ours.weights[mine] == pytest.approx(theirs.weights_[other], abs=0.01)
    assert ours.means[mine] == pytest.approx(theirs.means_[other], abs=0.5)
    assert ours.variances[mine] == pytest.approx(theirs.covariances_[other], rel=0.05)


def test_layers_part_edges_by_colour_pair():
    image = np.hstack([bars(NAVY, GREEN), bars(RED, GREEN)])
    layers = boundary_layers(one_layer(image)[1].boundary, len(image), 2)
    left, right = sorted(layers, key=lambda layer: layer.boundary.points[:, 0].max())
    assert left.boundary.points[:, 0].max() < 160 < right.boundary.points[:, 0].min()
    assert np.allclose([left.colours, right.colours], [[NAVY, GREEN], [RED, GREEN]], atol=1)


def test_layers_part_edges_of_one_pair_by_height():
    image = np.vstack([bars(), bars()])
    layers = boundary_layers(one_layer(image)[1].boundary, len(image), 2)
    assert sorted(set(layer.boundary.points[:, 1] // 80) == {0} for layer in layers) == [False, True]


def test_born_digital_images_get_seven_layers():
    assert (Design().layers, Design(born_digital=True).layers) == (5, 7)


def test_direct_assignment_labels_only_what_is_near_an_edge():
    image = bars()
    _, layer = one_layer(image)
    darker, lighter = assign_directly(layer, lighter_pixels(image, layer))
    assert (darker == (image == NAVY).all(axis=2)).all()
    assert lighter[40, 25] and lighter[17, 33]
    assert not lighter[40, 20] and not lighter[12, 33]


def test_equation_five_as_printed_loses_the_middle_of_a_straight_stroke():
    image = bars()
    _, layer = one_layer(image)
    darker, _ = assign_directly(layer, lighter_pixels(image, layer), both_windows=True)
    assert darker[21, 33] and not darker[40, 33]


def test_the_local_pair_follows_a_shadow():
    ink = (np.hstack([bars()] * 3) == NAVY).all(axis=2)
    light = np.linspace(1, 0.2, 480)[:, None]
    image = (np.where(ink[..., None], 120, 250) * light * np.ones(3)).astype(np.uint8)
    _, layer = one_layer(image)
    whole, local = (assign_directly(layer, lighter_pixels(image, layer, local))[0] for local in (False, True))
    assert (whole != ink).sum() > 1000
    assert (local == ink).all()


def test_points_of_reference_lie_midway_across_strokes_and_gaps():
    edges, layer = one_layer(bars())
    row = reference_widths(layer, edges)[30]
    assert row[33] == row[63] == row[93] == 8
    assert row[48] == 22
    assert np.flatnonzero(row[:40]).tolist() == [32, 33, 34]
    assert not row[98:].any()


def test_inferred_assignment_skips_a_boundary_that_is_no_stroke():
    image = bars()
    image[:, 150:] = NAVY
    edges, layer = one_layer(image)
    sides = lighter_pixels(image, layer)
    painted, _ = assign_by_inference(layer, sides, edges)
    own, _ = assign_by_inference(layer, sides, edges, own_colour=True)
    assert assign_directly(layer, sides)[0][:, 150:].any()
    assert not painted[:, 150:].any()
    assert painted[20:60, 30:38].all() and painted[40, 27]
    assert (own == (bars() == NAVY).all(axis=2)).all()


@pytest.mark.parametrize(("ink", "ground", "light"), [(NAVY, CREAM, False), (CREAM, NAVY, True)])
def test_characters_of_either_polarity_know_their_box_stroke_and_colours(ink, ground, light):
    image = bars(ink, ground)
    _, layer = one_layer(image)
    found = find_characters(
        assign_directly(layer, lighter_pixels(image, layer))[light], layer.boundary, light
    )
    assert found.boxes.tolist() == [[x, 20, x + 8, 60] for x in (30, 60, 90)]
    assert found.strokes == pytest.approx(7.5, abs=1)
    assert np.allclose(found.inks, ink) and np.allclose(found.grounds, ground)
