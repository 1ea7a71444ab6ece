"""From patches to the paper's 98 features."""

import cv2
import numpy as np
import pytest

from assistreader.localize.boundary import gabor
from assistreader.localize.boundary.blocks import REGIONS, WEIGHTINGS, block_features
from assistreader.localize.boundary.features import GROUPS, gabor_features, stroke_distribution, stroke_widths
from assistreader.localize.boundary.patches import bright_ink, sliced


def bars(*widths):
    """One patch of upright bright bars, from x = 8, 32, 56 and 80."""
    patch = np.full((48, 96), 48, np.uint8)
    for x, width in zip(range(8, 96, 24), widths, strict=True):
        patch[4:44, x : x + width] = 208
    return patch[None]


@pytest.mark.parametrize(("width", "count"), [(30, 1), (60, 1), (144, 1), (150, 2), (250, 3), (2000, 3)])
def test_every_strip_becomes_patches_of_96_by_48(width, count):
    assert sliced(np.zeros((48, width), np.uint8)).shape == (count, 48, 96)


def test_slices_overlap_and_reach_both_ends():
    first, second = sliced(np.tile(np.arange(150, dtype=np.uint8), (48, 1)))[:, 0]
    assert (first[0], first[-1], second[0], second[-1]) == (0, 95, 54, 149)


def test_a_narrow_strip_is_spliced_three_times():
    strip = np.tile(np.arange(32, dtype=np.uint8), (48, 1))
    assert (sliced(strip)[0] == np.hstack([strip] * 3)).all()


def test_ink_is_bright_in_either_polarity():
    red, white = np.array([20, 20, 200]), np.array([250, 250, 250])
    for ink, ground in ((red, white), (white, red)):
        assert bright_ink(np.uint8([[ink, ground]]), ink, ground).tolist() == [[208, 48]]


def test_the_kernel_is_equation_six():
    theirs = cv2.getGaborKernel((9, 9), sigma=2, theta=0.7, lambd=5, gamma=0.2, psi=0)
    assert gabor.gabor_kernel(0.7, 5) == pytest.approx(theirs - theirs.mean())


def test_each_pixel_is_filtered_by_its_own_two_kernels():
    rng = np.random.default_rng(0)
    patch = rng.integers(0, 256, (48, 96), np.uint8)
    normals, distances = rng.integers(0, 32, patch.shape) * np.pi / 16, rng.integers(2, 12, patch.shape)
    found = gabor.response_difference(patch, normals, distances)
    for y, x in rng.integers(4, (44, 92), (20, 2)):
        compatible, anti = (
            (
                gabor.gabor_kernel(normals[y, x] + turn, distances[y, x])
                * patch[y - 4 : y + 5, x - 4 : x + 5]
            ).sum()
            for turn in (0, np.pi / 2)
        )
        assert found[y, x] == pytest.approx(compatible - anti, abs=0.1)


def test_points_of_interest_measure_the_stroke_that_they_lie_in():
    patches = cv2.GaussianBlur(bars(8, 8, 8, 8)[0], (0, 0), 1.2)[None]
    strokes = gabor.find_strokes(patches)
    inside = strokes.interest[0, 15:33] & (patches[0, 15:33] > 128)
    assert inside.any()
    assert np.abs(np.sin(strokes.normals[0, 15:33][inside])).max() < 0.1
    assert stroke_widths(strokes)[0, 15:33][inside] == pytest.approx(8, abs=1)


def test_six_patterns_give_eighteen_regions_and_ten_weightings():
    assert (REGIONS.sum(axis=1) == 6).all()
    assert WEIGHTINGS.shape == (18, 10)
    assert WEIGHTINGS[-5:, -1] == pytest.approx([0.5 / 3, -0.5 / 2, 0.5 / 3, -0.5 / 2, 0.5 / 3])


def test_block_features_count_only_points_of_interest():
    values, interest = np.full((1, 48, 96), 99.0), np.zeros((1, 48, 96), bool)
    for y, value in ((2, 10), (3, 20), (40, 4)):
        values[0, y, 5], interest[0, y, 5] = value, True
    top_against_bottom = block_features(values, interest)[0, ::10]
    assert top_against_bottom == pytest.approx([(30 - 4) / 2, (15 - 4) / 2])


def test_stroke_distribution_is_the_inked_share_of_each_region():
    patch = np.zeros((1, 48, 96), np.uint8)
    patch[:, :24] = 200
    assert stroke_distribution(patch)[0, :7] == pytest.approx([1, 0, 0.5, 0.5, 1, 0.5, 0])


def test_there_are_98_features_and_even_strokes_vary_least():
    even, uneven, blank = gabor_features(
        np.vstack([bars(12, 12, 12, 12), bars(3, 14, 3, 14), bars(0, 0, 0, 0)])
    )
    assert len(even) == 98 and np.isfinite(blank).all()
    assert (even[GROUPS["width consistency"]] < uneven[GROUPS["width consistency"]]).all()


def test_a_patch_has_the_same_features_in_any_company():
    patches = np.vstack(
        [bars(3, 14, 3, 14), bars(8, 8, 8, 8).transpose(0, 2, 1).reshape(1, 48, 96), bars(5, 5, 5, 5)]
    )
    assert gabor_features(patches)[2] == pytest.approx(gabor_features(patches[2:])[0], rel=1e-3, abs=0.05)
