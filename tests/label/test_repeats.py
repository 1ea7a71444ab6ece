"""A strength that is printed more than once."""

from dataclasses import replace

import pytest

from assistreader.reading import Doubt, Edge
from assistreader.speech.script import everything, speech
from tests.printing import line, reading, table, understand

UNCLEAR = {"doubt": Doubt.UNCLEAR}


def strengths(label):
    return [(fact.value, fact.sure) for fact in label.facts if fact.kind == "strength"]


def apart(*printed, name="Velotrin"):
    """A line that starts with a question mark is doubtful."""
    rows = [
        line(text.lstrip("?"), 3 * row, **UNCLEAR if text[0] == "?" else {})
        for row, text in enumerate(printed)
    ]
    return understand(rows, name)


@pytest.mark.parametrize("columns", [1, 2, 3, 5])
@pytest.mark.parametrize(
    "cell", [("Velotrin 500 mg",), ("Velotrin", "500 mg"), ("Velotrin Tablets", "500mg")]
)
def test_a_blister_says_its_strength_once(cell, columns):
    label = understand(
        table(*[" | ".join([text] * columns) for text in cell * 3]), cell[0].removesuffix(" 500 mg")
    )
    assert speech(label).count("hundred") == 1 and speech(label).count("Velotrin") <= 2
    assert strengths(label) == [("500 mg", True)]


@pytest.mark.parametrize(
    "piece", ["00 mg", "50 mg", "500 m", "500", "5OO mg", "S00 mg", "500 g", "500 ng", "500mg", "otrin 50 mg"]
)
@pytest.mark.parametrize("is_first", [False, True])
def test_a_doubtful_piece_of_a_sure_strength_is_dropped(piece, is_first):
    label = apart(*["500 mg", f"?{piece}"][:: -1 if is_first else 1])
    assert speech(label) == "Velotrin. Five hundred milligrams."
    assert [(fact.value, fact.sure) for fact in label.facts] == [("500 mg", True)]
    assert len(everything(label)) == 2


def test_a_cut_piece_in_the_same_row_does_not_bring_doubt_on_the_whole_one():
    cut = line("00 mg", doubt=Doubt.CUT_OFF, edge=Edge.LEFT)
    assert speech(reading(cut, line("500 mg", 0, 6), name="Velotrin")) == "Velotrin. Five hundred milligrams."


def test_a_blister_that_the_frame_cuts_at_both_sides_says_its_strength_once():
    cells = table(*["otrin | Velotrin | Velotrin | Velo", "00 mg | 500 mg | 500 mg | 50"] * 2)
    cut = [
        cell if cell.text in ("Velotrin", "500 mg") else replace(cell, doubt=Doubt.CUT_OFF) for cell in cells
    ]
    assert speech(understand(cut, "Velotrin")) == "Velotrin. Five hundred milligrams."


def test_headings_that_recur_are_still_a_table_s():
    said = speech(understand(table("AM | PM | AM | PM", "5 mg | 10 mg | 5 mg | 10 mg"), "Name"))
    assert said.count("milligrams") == 4


@pytest.mark.parametrize("start", ["0", "1"])
def test_a_doubtful_digit_just_before_a_strength_may_be_its_start(start):
    label = reading(line(start, doubt=Doubt.HIDDEN), line("50 mg", 0, 5), name="Velotrin")
    assert speech(label).startswith("Velotrin. Not sure") and strengths(label) == [("50 mg", False)]


def test_of_doubtful_printings_the_fullest_is_said():
    assert speech(apart("?00 mg", "?500 mg", "?50 mg")) == "Velotrin. Not sure: Five hundred milligrams."


@pytest.mark.parametrize(
    "other", ["250 mg", "600 mg", "500 mcg", "500 ml", "50 g", "Caffeine 50 mg", "Take 50 mg daily"]
)
def test_any_other_doubtful_amount_is_kept_with_its_doubt(other):
    said = speech(apart("500 mg", "500 mg", f"?{other}"))
    assert said.startswith("Velotrin. Five hundred milligrams. Not sure: ")


def test_an_equal_amount_of_something_else_is_no_repeat():
    said = speech(understand(table("Zinc | 2 mg", "Iron | 2 mg"), "Minerals"))
    assert "Zinc two milligrams" in said and "Iron two milligrams" in said
    said = speech(
        understand([*table("Morning | Noon | Night", "5 mg | 5 mg | 5 mg"), line("5 mg", 5)], "Name")
    )
    assert said.count("ive milligrams") == 4


@pytest.mark.parametrize(
    "printed",
    [
        ("5 mg", "10 mg"),
        ("5 mg 10 mg",),
        ("5 mg", "5 mcg"),
        ("5 mg", "10 mg", "5 mg"),
        ("Velotrin 5 mg", "10 mg"),
        ("Velotrin 5 mg", "elotrin Tablets IP 10 mg"),
        ("amlodipine 5 mg", "amlodipine 10 mg"),
        ("5 mg film-coated tablets", "10 mg"),
        ("5 mg", "Each tablet contains 10 mg"),
        ("28 x 5 mg tablets", "10 mg"),
        ("120 mg/5 ml", "250 mg/5 ml"),
        ("50 mg/100 mg", "50 mg/200 mg"),
        ("50 mg", "?500 mg"),
        ("25 mg", "?2.5 mg"),
    ],
)
def test_strengths_that_conflict_are_each_doubted(printed):
    label = apart(*printed)
    assert speech(label).startswith("Velotrin. Not sure, the strengths differ: ")
    assert len(strengths(label)) == 2 and not any(sure for _, sure in strengths(label))
    for said in (speech(label), " ".join(item.words for item in everything(label))):
        assert all("not sure" in words for words in said.lower().split("grams")[:-1])


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Cold Relief", ("Paracetamol 500 mg", "Caffeine 25 mg")),
        ("Paracetamol Caffeine", ("Paracetamol 500 mg", "Caffeine 25 mg")),
        ("Cold Relief", ("500 mg paracetamol, 25 mg caffeine",)),
        ("Vitamins", ("Vitamin B1 5 mg", "Vitamin B2 2 mg")),
        ("Vitamins", ("Vitamin C 500 mg", "Vitamin E 10 mg")),
        ("Duo", ("5 mg + 160 mg",)),
        ("Duo", ("5 mg", "160 mg", "Amlodipine 5 mg and valsartan 160 mg")),
        ("Amoxicillin Clavulanate", ("625 mg", "Amoxicillin 500 mg", "Clavulanate 125 mg")),
        ("Amlodipine besilate", ("5 mg", "Amlodipine besilate 6.9 mg equivalent to amlodipine 5 mg")),
        ("Velotrin", ("500 mg", "Take 1000 mg daily")),
        ("Velotrin", ("120 mg/5 ml", "24 mg/ml", "2400 mg")),
        ("Velotrin", ("0.4 mg", "400 mcg")),
        ("Velotrin", ("25 mcg", "1000 IU")),
        ("Velotrin", ("50 mg", "50 mg", "?500 mg")),
        ("Crisps", ("Nutrition Facts", "160 mg", "20 mg")),
    ],
)
def test_these_are_no_conflict(name, printed):
    label = apart(*printed, name=name)
    assert "differ" not in speech(label)
    assert name == "Crisps" or strengths(label)[0][1]


def test_only_the_ticked_one_of_several_strengths_is_the_product_s():
    label = apart("☐: 5 mg", "☑: 10 mg", "☐: 20 mg")
    assert strengths(label) == [("10 mg", True)]
    assert speech(label).lower() == (
        "velotrin. ticked: ten milligrams. not ticked: five milligrams. not ticked: twenty milligrams."
    )


def test_a_dose_to_take_is_never_dropped_as_a_piece_of_the_strength():
    direction = line("Take with food.", 4, tight=True), line("50 mg", 5, tight=True, **UNCLEAR)
    assert speech(reading("500 mg", *direction, name="Velotrin")).endswith("Not sure: Fifty milligrams.")
