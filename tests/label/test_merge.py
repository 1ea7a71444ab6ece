from dataclasses import replace

import pytest

from assistreader.label.merge import merge
from assistreader.reading import Barcode, Doubt
from tests.printing import line, reading

NAME = line("CETIRIZINE", heading=True)


def texts(label):
    return [each.text if each.sure else f"? {each.text}" for each in label.lines]


def test_a_reading_merged_with_itself_is_unchanged():
    label = reading(NAME, "10 mg", "Take one daily", "5 g", "5 g")
    merged = merge(label, label)
    assert (texts(merged), merged.facts) == (texts(label), label.facts)


def test_new_lines_are_added_and_their_facts_found():
    merged = merge(reading(NAME, "10 mg"), reading(NAME, line("EXP 11/2028", 3)))
    assert texts(merged) == ["CETIRIZINE", "10 mg", "EXP 11/2028"]
    assert [fact.value for fact in merged.facts] == ["10 mg", "2028-11"]


def test_a_sure_reading_replaces_a_doubtful_one():
    cut, whole = reading(NAME, line("25 mg", 1, 1, doubt=Doubt.CUT_OFF)), reading(NAME, "125 mg")
    assert texts(merge(cut, whole)) == texts(merge(whole, cut)) == ["CETIRIZINE", "125 mg"]


def test_numbers_that_conflict_become_doubtful():
    merged = merge(reading(NAME, "EXP 11/2028"), reading(NAME, "EXP 11/2026"))
    assert texts(merged) == ["CETIRIZINE", "? EXP 11/2028"]
    assert not merged.facts[0].sure


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("5 mg", "10 mg"),
        ("5 mg", "25 mg"),
        ("5 mg", "5 mcg"),
        ("5 mg", line("10 mg", 6)),
        ("5 mg", line("10 mg", 1, doubt=Doubt.UNCLEAR)),
        ("5 mg/160 mg", "10 mg/160 mg"),
        ("14 tablets", "28 tablets"),
        ("250 ml", "500 ml"),
        ("Strawberry", "Raspberry"),
        ("Lime", "Mint"),
        ("Prednisone", "Prednisolone"),
    ],
)
def test_two_products_of_one_layout_stay_apart(one, other):
    first, second = (reading(NAME, each, "Keep out of reach of children") for each in (one, other))
    assert merge(first, second) is second
    assert merge(second, first) is first


def test_two_views_of_a_large_word_are_of_one_product():
    first, second = (
        reading(NAME, each, "Keep out of reach of children") for each in ("Strawber", line("awberry", 1, 3))
    )
    assert merge(first, second) is not second


def test_a_neighbour_is_neither_merged_in_nor_a_link():
    beside = [line("NAPROXEN", 0, 30, carrier=1), line("250 mg", 1, 30, carrier=1)]
    assert texts(merge(reading(NAME), reading(NAME, "10 mg", *beside))) == ["CETIRIZINE", "10 mg"]
    code = [Barcode("EAN13", "4006381333931")]
    now_held = reading(line("NAPROXEN", 0, 30, heading=True), line("EXP 11/2028", 2, 30), barcodes=code)
    assert merge(reading(NAME, *beside, barcodes=code), now_held) is now_held


def test_numbers_in_different_places_do_not_conflict():
    assert texts(merge(reading(NAME, "12 g"), reading(NAME, line("30 g", 2)))) == [
        "CETIRIZINE",
        "12 g",
        "30 g",
    ]


def test_a_line_is_built_up_from_views_that_share_whole_words():
    merged = merge(reading("Dissolve one sachet in wa"), reading("ne sachet in water before meals"))
    assert texts(merged) == ["Dissolve one sachet in water before meals"]


def test_a_number_is_never_joined_from_its_parts():
    left = reading(NAME, line("Maximum 12", 1, doubt=Doubt.HIDDEN))
    right = reading(NAME, line("25 mg each day", 1, 9, doubt=Doubt.HIDDEN))
    assert texts(merge(left, right)) == ["CETIRIZINE", "? Maximum 12", "? 25 mg each day"]


def test_a_cue_finds_its_date_in_another_frame_only_if_it_is_really_near():
    first = reading(NAME, line("Best before", 4))
    moved_up = reading(line("CETIRIZINE", -2, heading=True), line("11/2028", 3))
    moved_up_far = reading(line("CETIRIZINE", -6, heading=True), line("11/2028", 5))
    assert [fact.kind for fact in merge(first, moved_up).facts] == ["expiry"]
    assert [fact.kind for fact in merge(first, moved_up_far).facts] == ["date"]


def test_another_object_is_not_merged_in():
    first = reading(NAME, "10 mg", "Keep out of reach of children")
    unrelated = reading("Tomato soup", "400 g")
    same_maker = reading(replace(NAME, text="NAPROXEN"), "250 mg", "Keep out of reach of children")
    assert merge(first, unrelated) == unrelated
    assert merge(first, same_maker) == same_maker
    named_elsewhere = reading(line("Keep out of reach of children", 2), line("NAPROXEN", 5, heading=True))
    assert merge(first, named_elsewhere) == named_elsewhere


def test_barcodes_tell_whether_it_is_one_object():
    code, other_code = [Barcode("EAN13", "4006381333931")], [Barcode("EAN13", "9506000134352")]
    first = reading(NAME, barcodes=code)
    assert texts(merge(first, reading("400 g", barcodes=code))) == ["CETIRIZINE", "400 g"]
    assert merge(first, reading(NAME, barcodes=other_code)).barcodes == tuple(other_code)


def test_an_empty_frame_loses_nothing():
    assert merge(reading(NAME), reading()) == reading(NAME)
