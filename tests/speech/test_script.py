import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistreader.geometry import half_turned
from assistreader.reading import Advice, Barcode, Doubt, Edge, Summary
from assistreader.speech.script import advice_words, date_items, everything, name_item, sections, speech
from tests.printing import line, reading

DOUBT = re.compile("unsure|not sure|cut off|may be wrong", re.I)


def test_the_name_and_strength_come_first_and_nothing_is_said_twice():
    label = reading(
        *("Acme Ltd", "CETIRIZINE 10 mg", "Do not drive.", "Take one tablet daily.", "Contains lactose."),
        *("EXP 11/2028", "30 tablets", "Acme Ltd", "4 006381 333931"),
        name="CETIRIZINE",
        barcodes=[Barcode("EAN13", "4006381333931")],
    )
    assert [(section.title, [item.words for item in section.items]) for section in sections(label)] == [
        ("Name", ["Cetirizine.", "Ten milligrams.", "Thirty tablets."]),
        ("Dates", ["Expires November twenty twenty-eight."]),
        ("Allergens", ["Contains lactose."]),
        ("Directions", ["Take one tablet daily."]),
        ("Warnings", ["Do not drive."]),
        ("Other text", ["Acme Ltd."]),
        ("Codes", ["Barcode: four zero zero, six three eight, one three three, three nine three one."]),
    ]
    assert sections(label)[0].items[0] == name_item(label.summary)
    assert len(everything(label)) == len(label.lines)


def test_a_date_is_not_said_again_with_the_rest_of_its_line():
    assert speech(reading("EXP 11/2028 LOT 12")) == "Expires November twenty twenty-eight. Lot twelve."


def test_each_of_several_strengths_is_said_with_its_name():
    label = reading(
        "COLD RELIEF", "Paracetamol 500 mg", "Caffeine 25 mg", name=("COLD RELIEF", "Paracetamol")
    )
    assert speech(label) == (
        "Cold Relief, Paracetamol. Paracetamol five hundred milligrams. Caffeine twenty-five milligrams."
    )


def test_a_table_is_read_row_by_row():
    rows = [("Fat", "12 g"), ("Sugars", "30 g"), ("Fibre", "12 g")]
    cells = [
        line(text, row, 20 * column, heading=not column)
        for row, pair in enumerate(rows)
        for column, text in enumerate(pair)
    ]
    assert speech(reading(*cells, name="Fat")).endswith(
        "Fat twelve grams. Sugars thirty grams. Fibre twelve grams."
    )


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        (["Best before 2029.07.04"], "Best before July fourth, twenty twenty-nine."),
        (["USE BY", "4 JUL"], "Use by: not sure of the year, July fourth."),
        (["PKD 2029.07.04"], "Packed July fourth, twenty twenty-nine."),
        (["2029.07.04"], "Unlabelled date: July fourth, twenty twenty-nine."),
        (["07/2027", "07/2029"], "Expiry, going by the later of two dates: July twenty twenty-nine."),
        (
            ["EXP 03/04/27"],
            "Expires: not sure of the order, zero three, zero four, twenty-seven, which is either",
        ),
    ],
)
def test_dates_say_what_they_are(printed, said):
    assert date_items(reading(*printed))[0].words.startswith(said)


@pytest.mark.parametrize("doubt", list(Doubt))
@pytest.mark.parametrize(
    "printed", ["Zinc 40 mg", "EXP 11/2028", "Contains nuts", "Take two daily", "Lot 40"]
)
def test_doubt_comes_before_whatever_matters(printed, doubt):
    first = sections(reading(printed, doubt=doubt))[0].items[0]
    for words in (first.words, first.spelled):
        warning, _, rest = words.partition(":")
        assert DOUBT.search(warning) and rest


def test_doubt_is_not_spent_on_what_does_no_harm():
    assert speech(reading("A family recipe", name="Jam", doubt=Doubt.UNCLEAR)) == "Jam. A family recipe."


def test_the_remedy_is_given_once():
    said = speech(reading("Row 40", "Line 7", doubt=Doubt.CUT_OFF, edge=Edge.TOP))
    assert said == "Cut off. Move it down. Not sure: Row forty. Cut off: Line seven."


def test_a_cut_off_number_is_not_said_as_a_whole_one():
    cut = line("75 mg", doubt=Doubt.CUT_OFF, edge=Edge.LEFT)
    said = "Cut off. Move it right. Not sure: Part of a number, seven five, milligrams."
    assert speech(reading(cut)) == said
    upside_down = replace(cut, polygon=half_turned(cut.polygon), edge=Edge.RIGHT)
    assert speech(reading(upside_down)) == said.replace("right", "left")
    assert "Seventy-five milligrams" in speech(reading(replace(cut, edge=Edge.RIGHT)))
    assert "November" not in speech(reading("EXP 23/11/20", doubt=Doubt.CUT_OFF, edge=Edge.RIGHT))


def test_a_doubtful_number_in_the_name_is_said_again_with_its_doubt():
    assert DOUBT.search(speech(reading("INFANT MILK 1", name="INFANT MILK 1", doubt=Doubt.UNCLEAR)))


def test_a_name_that_the_frame_cuts_is_followed_by_the_remedy():
    cut = line("PREDNISO", heading=True, doubt=Doubt.CUT_OFF, edge=Edge.RIGHT)
    assert speech(reading(cut, name="PREDNISO")) == "Predniso. The name may be cut off. Move it left."


def test_an_expiry_that_is_no_whole_date_is_still_offered_with_the_dates():
    [section] = sections(reading("Best before end 2028"))
    assert (section.title, section.items[0].words) == ("Dates", "Best before end twenty twenty-eight.")


def test_an_impossible_amount_is_doubted_though_its_line_was_sure():
    assert DOUBT.match(speech(reading("Add 11/2 cups")))


def test_a_long_list_comes_in_short_items_that_each_carry_its_doubt():
    [section] = sections(reading("Ingredients: " + "dried apple, " * 40 + "milk", doubt=Doubt.HIDDEN))
    assert len(section.items) > 3
    assert all(DOUBT.search(item.words) and len(item.words.split()) < 40 for item in section.items)


def test_the_slow_repeat_spells_names_and_digits():
    name, strength = sections(reading("Zinc 15 mg", name="Zinc"))[0].items
    assert (name.spelled, strength.spelled) == ("Zinc. Z, I, N, C.", "One five milligrams.")


def test_a_codes_content_is_only_spoken_and_not_for_ever():
    assert speech(reading(barcodes=[Barcode("QRCode", "https://shop.example/tea")])) == (
        "A code that says: shop dot example slash tea."
    )
    assert len(speech(reading(barcodes=[Barcode("QRCode", "tea " * 1000)]))) < 300


def test_nothing_read_is_nothing_said():
    assert sections(reading()) == sections(reading("Beh")) == ()
    assert speech(reading()) == "Nothing read. No text was found."
    assert name_item(Summary()).words == ""


def test_all_advice_has_words():
    assert len({advice_words(advice) for advice in Advice}) == len(Advice)


WORDS = [
    "Take",
    "10",
    "mg",
    "EXP",
    "03/04/27",
    "2029.07.04",
    "may",
    "contain",
    "nuts.",
    "Net",
    ".5",
    "g",
    "[[",
    "½",
]


@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join) | st.text(max_size=9), max_size=5),
    st.sampled_from([None, *Doubt]),
)
def test_any_label_gives_items_of_words_alone(texts, doubt):
    for section in sections(reading(*texts, doubt=doubt)):
        assert all(
            item.words and not re.search(r"[\d\[\]]", item.words + item.spelled) for item in section.items
        )
