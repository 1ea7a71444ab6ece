"""Lines, words and their outlines."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from assistreader import geometry
from assistreader.localize.classic.lines import chains, linked, neighbours
from assistreader.localize.classic.words import line_region, slope_of, split_words

BOXES = st.lists(st.tuples(*[st.integers(0, 90)] * 2, *[st.integers(1, 40)] * 2), max_size=14)


def row(gaps, fall=lambda x: 0):
    """Boxes 20 wide and 30 tall."""
    lefts = np.cumsum([0, *gaps]) + 20 * np.arange(len(gaps) + 1)
    return np.array([(x, fall(x + 10), x + 20, fall(x + 10) + 30) for x in lefts], float)


@given(BOXES, st.integers(0, 30))
def test_neighbours_are_every_near_pair_once(shapes, reach):
    boxes = np.reshape([(x, y, x + wide, y + tall) for x, y, wide, tall in shapes], (-1, 4))
    wanted = [
        [i, j]
        for (i, a), (j, b) in itertools.combinations(enumerate(boxes), 2)
        if max(a[0], b[0]) - min(a[2], b[2]) <= reach and a[1] < b[3] and b[1] < a[3]
    ]
    left, right = neighbours(boxes, reach)
    assert sorted(np.sort([left, right], axis=0).T.tolist()) == wanted
    assert (boxes[left, 0] <= boxes[right, 0]).all()


@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=14))
def test_linking_agrees_with_scipy(links):
    first, second = np.array(links, int).reshape(-1, 2).T
    graph = np.zeros((12, 12))
    graph[first, second] = 1
    ours, theirs = linked(12, (first, second)), connected_components(graph, directed=False)[1]
    assert np.array_equal(ours[:, None] == ours, theirs[:, None] == theirs)


def test_chains_run_from_left_to_right_and_short_ones_go():
    boxes = row([2, 2, 50, 2])[::-1]
    assert [chain.tolist() for chain in chains(boxes, neighbours(boxes, 5), at_least=3)] == [[4, 3, 2]]


@pytest.mark.parametrize(
    ("gaps", "lengths"),
    [([], [1]), ([3, 2, 15, 3, 4], [3, 3]), ([0, 0, 3, 0, 12, 0], [5, 2]), ([16, 18, 15, 45, 16], [4, 2])],
)
def test_words_part_at_gaps_well_above_the_median(gaps, lengths):
    assert [len(word) for word in split_words(row(gaps))] == lengths


def test_capitals_and_tails_do_not_tilt_a_level_line():
    boxes = row([3] * 4)
    boxes[0, 1] -= 12
    boxes[-1, 3] += 12
    assert slope_of(boxes) == 0
    assert line_region(boxes).polygon == geometry.box_polygon(0, -12, 112, 42)


def test_an_outline_follows_a_slope():
    outline = line_region(row([3] * 9, lambda x: 0.2 * x)).polygon
    assert geometry.direction(outline) == pytest.approx(math.atan(0.2))
    assert geometry.height(outline) == pytest.approx(30)


def test_an_outline_bends_round_a_bottle():
    outline = line_region(row([3] * 9, lambda x: -(((x - 113) / 20) ** 2))).polygon
    assert len(outline) > 4
    assert geometry.height(outline) == pytest.approx(30, abs=1)
