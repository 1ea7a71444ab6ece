import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistreader import geometry
from assistreader.layout.direction import label_direction
from assistreader.layout.order import lay_out
from assistreader.reading import Line


def line(text, left, top, height=20, angle=0.0, **fields):
    box = geometry.box_polygon(left, top, left + 0.55 * height * len(text), top + height)
    return Line(text, geometry.as_polygon(geometry.turned_back(box, -angle)), **fields)


def blocks(lines, up):
    ordered = lay_out(random.Random(0).sample(lines, len(lines)), up).lines
    return [[each.text for each in ordered if each.block == block] for block in range(ordered[-1].block + 1)]


@given(st.floats(-math.pi, math.pi), st.floats(-0.04, 0.04))
def test_a_table_reads_row_by_row_at_any_angle(angle, error):
    rows = [["Protein", "8 g"], ["Fibre", "3,5 g"], ["Sodium", "120 mg"]]
    lines = [
        line(text, 400 * column, 28 * row, angle=angle)
        for row in range(3)
        for column, text in enumerate(rows[row])
    ]
    assert blocks(lines, angle + error) == rows


@given(st.floats(-math.pi, math.pi))
def test_columns_read_one_after_another_under_their_title(angle):
    lines = [line("A title across both", 0, 0, 50, angle)]
    lines += [
        line(f"{side} column, line {n}", x, 90 + 25 * n, angle=angle)
        for side, x in (("L", 0), ("R", 300))
        for n in range(3)
    ]
    assert [[text[0] for text in block] for block in blocks(lines, angle)] == [["A"], ["L"] * 3, ["R"] * 3]


def test_print_up_the_side_comes_last():
    lines = [line("up the side", -200, -40, angle=-math.pi / 2), line("Main", 0, 300)]
    assert blocks(lines, 0) == [["Main"], ["up the side"]]


@given(
    st.lists(
        st.tuples(st.integers(0, 500), st.integers(0, 500), st.integers(5, 90), st.floats(-3, 3)), max_size=12
    )
)
def test_every_line_comes_out_once(places):
    lines = [line(str(number), *place) for number, place in enumerate(places)]
    assert sorted(each.text for each in lay_out(lines, None).lines) == sorted(each.text for each in lines)


def test_up_is_the_way_that_the_large_words_run_and_unknown_without_words():
    assert label_direction([(3.0, 8, 60), (3.0, 5, 30), (0.0, 12, 10)]) == pytest.approx(3.0)
    assert label_direction([(0.0, 0.1, 60)]) is None
