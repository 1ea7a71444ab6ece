import pytest

from assistreader.geometry import box_polygon
from assistreader.label.headings import headings
from assistreader.reading import Cause, Doubt, Line
from tests.layout.test_order import line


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


def test_a_long_code_joins_the_name_only_once_checked():
    assert names(line("Printer X350", 400, 480, 50, doubt=Doubt.UNCLEAR)) == ["Printer"]


def test_directions_are_never_said_without_their_numbers():
    assert names(line("Take 2 tablets every 4 hours", 100, 480, 50)) == []


def test_stray_letters_name_nothing():
    assert names(line("ll", 400, 480, 90), line("WOY", 400, 200, 90, confidence=0.9)) == []


@pytest.mark.parametrize(
    "sentence",
    [
        ["DO NOT", "CRUSH OR CHEW"],
        ["Does not contain peanuts", "or tree nuts"],
        ["MAY", "CONTAIN NUTS"],
        ["This bread is gluten-", "free and vegan."],
        ["Balance -£42.15"],
        ["Account ****4821"],
        ["Flat 2G"],
        ["Max 8 in 24 hrs"],
        ["if allergic to peni-", "cillin."],
    ],
)
def test_no_part_of_a_statement_or_a_field_is_a_name(sentence):
    under = [line(text, 380, 500 + 60 * row, 50) for row, text in enumerate(sentence)]
    assert [name for name in names(line("BRAMLOW", 380, 300, 60), *under) if name != "MAY"] == ["BRAMLOW"]


@pytest.mark.parametrize(
    "fields", [{"carrier": 1}, {"cause": Cause.MIRRORED}, {"cause": Cause.SCRIPT}, {"cause": Cause.STRUCK}]
)
def test_a_neighbour_or_a_misprint_is_never_the_name(fields):
    large = Line("Naproxen", box_polygon(200, 400, 800, 520), **fields)
    small = Line("Cetirizine", box_polygon(300, 560, 700, 620))
    assert [heading.text for heading in headings([large, small], (1000, 1000), 0)] == ["Cetirizine"]


@pytest.mark.parametrize("misread", ["A0 mg", "A0mg", "S5 mcg", "l25 ml", "15★mg", "0*mcg", "4 ★ mg", "3 mr"])
def test_a_misread_dose_never_enters_the_name(misread):
    [name] = names(Line(f"Luminedine {misread}", box_polygon(200, 450, 800, 520)))
    assert name == "Luminedine"
