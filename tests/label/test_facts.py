import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistreader.label.names import name_in
from assistreader.reading import Doubt
from assistreader.text.parser import parse
from tests.printing import line, reading


def facts(*texts, **fields):
    return [(fact.kind, fact.value) for fact in reading(*texts, **fields).facts]


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("Cetirizine 10mg", [("strength", "10 mg")]),
        ("2,5 mg", [("strength", "2.5 mg")]),
        (".5 mg", [("strength", "0.5 mg")]),
        ("120 mg/5 ml", [("strength", "120 mg/5 ml")]),
        ("Hydrocortisone 1% cream", [("strength", "1%")]),
        ("Each tablet contains 400 IU", [("strength", "400 IU")]),
        ("NET WT 12 OZ (340g)", [("quantity", "12 OZ"), ("quantity", "340 g")]),
        ("6 x 330 ml", [("quantity", "6 x 330 ml")]),
        ("28 tablets", [("quantity", "28 tablets")]),
        ("70cl 40% vol", [("quantity", "70 cl"), ("strength", "40%")]),
        ("20% extra free", []),
        ("per 100 g", []),
        ("Protein 12 g", []),
        ("LOT A25G", []),
        ("22 L19520", []),
        ("28 x 50 mg tablets", [("strength", "50 mg"), ("quantity", "28 tablets")]),
        ("50 mg x 28", [("strength", "50 mg")]),
        ("5-325 MG", [("strength", "5-325 MG")]),
        ("25 MCG/H", [("strength", "25 MCG/H")]),
        ("2.500 IU", [("strength", "2500 IU")]),
        ("Flat 2G", []),
        ("Night Nurse 160 ml", [("quantity", "160 ml")]),
        ("Night 10 ml", [("directions", "Night 10 ml")]),
        ("Milk 2 l £1.45", []),
        ("Makes 8 fl oz (240 ml)", []),
        ("Sodium 120 mg", []),
    ],
)
def test_strength_and_quantity(printed, expected):
    assert facts(printed) == expected


def test_a_table_whose_words_were_not_read_is_known_by_its_figures():
    assert facts("230 mg 12%", "62 g 19%", "500 ml") == [("quantity", "500 ml")]
    assert facts("7 g", "43 g", "1.5 g", "15 mg") == []


def test_a_few_grams_of_a_medicine_are_its_strength():
    assert facts("Prescription only", "Mesalazine 2 g", "Tube of 30 g") == [
        ("strength", "2 g"),
        ("quantity", "30 g"),
    ]


def test_a_dose_or_a_limit_is_not_the_strength():
    assert [kind for kind, _ in facts("Take 5 ml twice a day", "Do not exceed 4000 mg")] == [
        "directions",
        "warning",
    ]


def test_a_nutrition_table_holds_no_strength_or_quantity():
    rows = [("Fat", "12 g"), ("Sugars", "30 g"), ("Sodium", "80 mg")]
    table = [
        line(text, row, 20 * column) for row, cells in enumerate(rows) for column, text in enumerate(cells)
    ]
    assert facts(*table) == []
    assert facts(*table, line("Net weight", 5), line("250 g", 6)) == [("quantity", "250 g")]


@pytest.mark.parametrize(
    ("printed", "claim"),
    [
        (["CONTAINS NUTS"], "contains"),
        (["Allergy advice: contains milk and soya"], "contains"),
        (["May contain nuts"], "may contain"),
        (["MAYCONTAIN EGG"], "may contain"),
        (["May also", "contain sesame"], "may contain"),
        (["MAY", "CONTAIN NUTS"], "may contain"),
        (["Made in a factory that handles peanuts"], "may contain"),
        (["Peut contenir des traces de lait"], "may contain"),
        (["Packed on shared equipment with milk"], "may contain"),
        (["Kann Nüsse enthalten"], "may contain"),
        (["Made in a factory that does not handle nuts"], "allergy advice"),
        (["Gluten free"], "free from"),
        (["NUT", "FREE"], "free from"),
        (["Free from:", "milk, egg"], "free from"),
        (["Does not", "contain nuts"], "free from"),
        (["Contains no wheat"], "free from"),
        (["Sans gluten"], "free from"),
        (["Not gluten free"], "allergy advice"),
        (["Contains milk, may contain nuts"], "allergy advice"),
        (["Not suitable for people with a nut allergy"], "allergy advice"),
        (["Ingredients:", "wheat flour, salt (2 g)"], "ingredients"),
    ],
)
def test_allergen_claims_are_whole_and_never_confused(printed, claim):
    [fact] = reading(*printed).facts
    assert (fact.kind, fact.value, fact.printed) == ("allergens", claim, " ".join(printed))


@pytest.mark.parametrize(
    "printed",
    [
        *("Milk chocolate", "Free range eggs", "Contains caffeine", "Sugar free", "Plant based soya drink"),
        *("Milk from our own factory", "Oats with trace elements", "Lait dont sucres"),
    ],
)
def test_what_is_no_allergen_claim(printed):
    assert facts(printed) == []


def test_a_paragraph_is_parted_into_sentences():
    paragraph = (
        "Ingredients: oats, milk. Contains",
        "milk. May contain nuts. Warning: small",
        "parts. Adults only.",
    )
    assert [(fact.value, fact.lines) for fact in reading(*paragraph, tight=True).facts] == [
        ("ingredients", (0,)),
        ("contains", (0, 1)),
        ("may contain", (1,)),
        ("Warning: small parts.", (1, 2)),
        ("Adults only.", (2,)),
    ]


@pytest.mark.parametrize("fields", [{}, {"tight": True}])
def test_a_dose_stays_with_whom_it_is_for(fields):
    table = "Adults", "Take 2 tablets", "Children 6-12 years", "Take 1 tablet", "Under 6", "Do not use"
    assert facts(*table, **fields) == [
        ("directions", "Adults Take 2 tablets"),
        ("directions", "Children 6-12 years Take 1 tablet"),
        ("warning", "Under 6 Do not use"),
    ]


def test_a_limit_stays_with_its_directions():
    found = facts("Take 2 tablets.", "At most 8 a day.", "Net 20 g", tight=True)
    assert [kind for kind, _ in found] == ["quantity", "directions", "directions"]


def test_a_statement_is_sure_only_if_all_its_lines_are():
    [fact] = reading(
        line("Take 2 tablets", tight=True), line("every 4 hours", 1, tight=True, doubt=Doubt.HIDDEN)
    ).facts
    assert (fact.kind, fact.doubt) == ("directions", Doubt.HIDDEN)


@pytest.mark.parametrize(
    "printed",
    ["Zinc 05 mg", "Zinc 0. 5 mg", "Zinc 2 .5 mg", "Zinc 5O0 mg", "1O.5 mg", "12 5 mg", "Add 11/2 cups"],
)
def test_an_impossible_amount_is_never_sure(printed):
    assert {fact.sure for fact in reading(printed).facts} == {False}


@pytest.mark.parametrize(
    ("printed", "left"),
    [
        ("Ibuprofen 200mg Tablets", "Ibuprofen Tablets"),
        ("Amoxicillin 250 mg/5 mL", "Amoxicillin"),
        ("Co-codamol 30/500", "Co-codamol"),
        ("Zinc 5OO mg", "Zinc"),
        ("Oats (1½ kg)", "Oats"),
        ("Aspirin 28 tablets", "Aspirin tablets"),
        ("23/11/2028", ""),
        ("EXP 11/28", ""),
        ("Rye 45% ALC/VOL ", "Rye"),
        ("NET WT 12 OZ", ""),
        ("Vitamin D3 Tablets", "Vitamin D3 Tablets"),
        ("Aspirin 28 x 75 mg tablets", "Aspirin tablets"),
        ("Insulin 100 U/ml", "Insulin"),
        ("Omega 3", "Omega 3"),
        ("7UP", "7UP"),
        ("Crème fraîche", "Crème fraîche"),
    ],
)
def test_numbers_to_check_are_kept_out_of_a_name(printed, left):
    assert name_in(parse(printed), checked=True) == left


@given(st.lists(st.text(max_size=30), max_size=5))
def test_any_text_gives_facts_that_point_at_its_lines(texts):
    for fact in reading(*texts).facts:
        assert fact.lines and set(fact.lines) <= set(range(len(texts)))
