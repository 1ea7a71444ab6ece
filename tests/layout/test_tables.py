"""What is heard of a table, and of wrapped lines."""

import math
from dataclasses import replace

import pytest

from assistreader import geometry
from assistreader.reading import Doubt, Line, Word
from assistreader.speech.script import sections, speech
from tests.printing import line, reading, table, understand


def heard(printed, **fields):
    return speech(understand(printed, name="Name", **fields)).removeprefix("Name. ")


TABLES = [
    (
        ["Morning | 2 tablets", "Noon | 1 tablet", "Night | 2 tablets"],
        "Morning two tablets. Noon one tablet. Night two tablets.",
    ),
    (["Morning | 2", "Noon |", "Night | 2"], "Morning two. Noon, empty. Night two."),
    (["Morning |", "Noon | 1/2", "Night |"], "Morning, empty. Noon half. Night, empty."),
    (
        ["Morning | Noon | Night", "10 mg | | 5 mg"],
        "Morning ten milligrams, Noon empty, Night five milligrams.",
    ),
    (["Morning | Noon | Night", "| | 5 mg"], "Morning empty, Noon empty, Night five milligrams."),
    (["8 am | 8 pm", "1 | 1"], "Eight AM: one. eight PM: one."),
    (
        ["| Per 100 g | Per bar", "Fat | 3 g | 1 g", "Salt | 1 g | 1 g"],
        "Fat, Per one hundred grams: three grams. Per bar: one gram. "
        "Salt, Per one hundred grams: one gram. Per bar: one gram.",
    ),
    (
        ["Item | Paid out | Paid in", "Rent | £650 |", "Wage | | £812"],
        "Item. Rent, Paid out six hundred and fifty pounds, Paid in empty. "
        "Wage, Paid out empty, Paid in eight hundred and twelve pounds.",
    ),
    (
        ["Age | Dose", "2-5 years | 2.5 ml", "Adults | 10 ml"],
        "Age, Dose. Two to five years, two point five millilitres. Adults ten millilitres.",
    ),
    (["Weight | Dose (ml)", "<10 kg | 2"], "Weight. Less than ten kilograms, Dose, millilitres, two."),
    (
        ["Gas | £8", "Fee | £1", "Arrears |", "Net | £9"],
        "Gas eight pounds. Fee one pound. Arrears, empty. Net nine pounds.",
    ),
    (["Tea | 1.20", "Tea | 1.20"], "Tea one point two zero. Tea one point two zero."),
    (
        ["Energy | 90 kJ | 9 kJ", "Fat | 3 g | 1 g"],
        "Energy ninety kilojoules, nine kilojoules. Fat three grams, one gram.",
    ),
    (["Milk | Yes", "Nuts | No"], "Milk, Yes. Nuts, No."),
    (["Sort code | 20-11-27", "Flat | 2G"], "Sort code two zero, one one, two seven. Flat two G."),
]


@pytest.mark.parametrize("tight", [False, True])
@pytest.mark.parametrize(("rows", "said"), TABLES)
def test_each_value_is_said_with_its_headings(rows, said, tight):
    assert heard(table(*rows, tight=tight)) == said


@pytest.mark.parametrize("degrees", [7, 90, 180, -50])
@pytest.mark.parametrize(("rows", "said"), TABLES)
def test_a_table_says_the_same_at_any_angle(rows, said, degrees):
    angle = math.radians(degrees)
    turned = [
        replace(each, polygon=geometry.as_polygon(geometry.turned_back(each.polygon, -angle)))
        for each in table(*rows)
    ]
    assert heard(turned, up=angle) == said


def test_lists_side_by_side_are_no_table():
    said = heard(table("Contains | Free from", "Milk | Nuts", "Egg | Soya", tight=True))
    assert said == "Contains Milk, Egg. Free from Nuts, Soya."


def test_columns_of_text_are_read_one_after_another():
    rows = (
        "Apply a thin layer | Do not use on",
        "to clean dry skin | broken skin or",
        "2 times a day. | near the eyes.",
    )
    assert heard(table(*rows, tight=True)) == (
        "Apply a thin layer to clean dry skin two times a day. Do not use on broken skin or near the eyes."
    )


def test_ingredients_beside_other_print_stay_one_list():
    rows = "Tel: 0241 | Ingredients: water,", "Made: 27/02/2028 | WHEAT, sugar"
    assert [fact.printed for fact in understand(table(*rows, tight=True)).facts][
        -1
    ] == "Ingredients: water, WHEAT, sugar"


def test_a_cell_is_not_called_empty_unless_it_was_seen_to_be():
    said = heard(table("Morning | Noon | Night", "1 | | 2"), seen_empty=False)
    assert said == "Morning one, Noon not read, Night two."


def test_doses_under_a_heading_that_was_not_read_are_doubted():
    assert heard(table("Morning | | Night", "1 | 3 | 2")).startswith("Not sure")


def test_a_wrapped_cell_stays_in_its_row():
    rows = (
        "Adults and | 2 tablets",
        "children over 12 | every 4 hours",
        "Children under | Do not use",
        "12 years |",
    )
    assert heard(table(*rows, tight=True)) == (
        "Adults and children over twelve, two tablets every four hours. "
        "Children under twelve years, Do not use."
    )


def test_values_that_all_wrap_are_still_a_column():
    rows = "Left eye | 2 drops", "| at bedtime", "Right eye | 1 drop", "| on waking"
    assert heard(table(*rows, tight=True)) == "Left eye two drops at bedtime. Right eye one drop on waking."


def test_a_value_centred_beside_a_wrapped_heading():
    printed = [
        line("Children", 0, tight=True),
        line("6-12 years", 1, tight=True),
        line("5 ml", 0.5, 20, tight=True),
    ]
    printed += [line("Adults", 2.5, tight=True), line("10 ml", 2.5, 20, tight=True)]
    assert heard(printed) == "Children six to twelve years, five millilitres. Adults ten millilitres."


def test_figures_set_right_find_their_headings_set_left():
    printed = [line("Item"), line("Out", 0, 12), line("In", 0, 30)]
    printed += [line("Rent", 1), line("£6", 1, 20), line("Wage", 2), line("£8", 2, 38)]
    assert heard(printed) == "Item. Rent, Out six pounds, In empty. Wage, Out empty, In eight pounds."


def test_a_line_that_runs_across_cells_is_parted():
    def across(row, *words):
        found = tuple(Word(text, line(text, row, column).polygon) for text, column in words)
        box = geometry.box_along([point for word in found for point in word.polygon], 0)
        return Line(" ".join(word.text for word in found), box, words=found)

    printed = [
        across(0, ("Morning", 0), ("Night", 8.4)),
        across(1, ("2", 0), ("mg", 1.5), ("4", 8.4), ("mg", 9.9)),
    ]
    assert heard(printed) == "Morning two milligrams, Night four milligrams."


def test_a_tables_doses_are_directions_and_never_the_strength():
    label = understand(
        [line("For children:"), *table("Morning | 10 mg", "Night | 5 mg", first_row=1)], name="Zinc"
    )
    assert {fact.kind for fact in label.facts} == {"directions"}
    assert [len(section.items) for section in sections(label)] == [1, 3]


def test_a_doubtful_heading_or_cell_brings_doubt_before_the_whole_row():
    printed = table("2-5 years | 5 ml", "6-9 years | 10 ml")
    for place in (2, 3):
        doubted = [
            replace(each, doubt=Doubt.UNCLEAR) if at == place else each for at, each in enumerate(printed)
        ]
        assert heard(doubted).endswith("millilitres. Not sure: Six to nine years, ten millilitres.")


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        (["Ingredients: rice, cel-", "ery, pea-", "nuts."], "Ingredients: rice, celery, peanuts."),
        (["This is gluten-", "free."], "This is gluten-free."),
        (["Take one every 4-", "6 hours"], "Take one every four to six hours."),
        (["The dose is 75", "mcg a day."], "The dose is seventy-five micrograms a day."),
        (["Take 1", "1/2 hour before food"], "Take one, half an hour before food."),
        (
            ["Helps Prevent Blood Clots", "Forming And Reduces The", "Risk Of Stroke"],
            "Helps Prevent Blood Clots Forming And Reduces The Risk Of Stroke.",
        ),
        (["Sort code", "20-11-27"], "Sort code two zero, one one, two seven."),
        (["Morning", "2 tablets", "Night", "2 tablets"], "Morning, two tablets. Night, two tablets."),
        (["2 tablets", "Morning", "1 tablet", "Night"], "Two tablets, Morning. One tablet, Night."),
        (
            ["<10 kg: 2 ml", ">10 kg: 5 ml"],
            "Less than ten kilograms: two millilitres. More than ten kilograms: five millilitres.",
        ),
    ],
)
def test_lines_join_into_sentences(printed, said):
    assert speech(reading(*printed, name="Name", tight=True)).removeprefix("Name. ") == said
