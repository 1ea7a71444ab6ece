import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistreader import geometry
from assistreader.label.direction import label_direction
from assistreader.label.headings import headings
from assistreader.label.order import in_reading_order
from assistreader.reading import Doubt, Line


def line(text, left, top, height=20, angle=0.0, **fields):
    box = geometry.box_polygon(left, top, left + 0.55 * height * len(text), top + height)
    return Line(text, geometry.as_polygon(geometry.turned_back(box, -angle)), **fields)


def blocks(lines, up):
    ordered = in_reading_order(random.Random(0).sample(lines, len(lines)), up)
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
    assert sorted(each.text for each in in_reading_order(lines, None)) == sorted(each.text for each in lines)


def test_up_is_the_way_that_the_large_words_run_and_unknown_without_words():
    assert label_direction([(3.0, 8, 60), (3.0, 5, 30), (0.0, 12, 10)]) == pytest.approx(3.0)
    assert label_direction([(0.0, 0.1, 60)]) is None


def names(*lines):
    return [heading.text for heading in headings(lines, (1000, 1000), 0)]


def test_a_name_over_several_lines_is_joined_in_order():
    assert names(
        line("BEANS", 380, 500, 80), line("BAKED", 400, 430, 60), line("small print", 400, 900, 12)
    ) == ["BAKED BEANS"]


def test_repeated_text_is_said_once_in_its_fullest_form():
    assert names(
        line("armalade", 400, 480, 62), line("Marmalade", 100, 150, 60), line("Marmal", 700, 800, 60)
    ) == ["Marmalade"]


def test_the_held_object_comes_before_the_background():
    assert names(line("Posters", 10, 10, 60), line("Mustard", 400, 480, 50))[0] == "Mustard"


def test_the_drug_comes_before_larger_warnings_and_without_its_dose():
    assert (
        names(line("KEEP OUT OF REACH OF CHILDREN", 50, 300, 55), line("Naproxen 250 mg", 300, 480, 45))[0]
        == "Naproxen"
    )


def test_a_number_joins_the_name_only_once_checked():
    assert names(line("Formula 44", 400, 480, 50, doubt=Doubt.UNCLEAR)) == ["Formula"]
    assert names(line("Formula 44", 400, 480, 50)) == ["Formula 44"]
    assert names(line("Vitamin B12", 400, 480, 50, doubt=Doubt.UNCLEAR)) == ["Vitamin B12"]


def test_directions_are_never_said_without_their_numbers():
    assert names(line("Take 2 tablets every 4 hours", 100, 480, 50)) == []


def test_stray_letters_name_nothing():
    assert names(line("ll", 400, 480, 90), line("WOY", 400, 200, 90, confidence=0.9)) == []
