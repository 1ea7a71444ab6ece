"""Print that does not speak for the pack in the hand."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistreader.cli.records import reading_record
from assistreader.reading import Barcode, Cause, Doubt, Edge
from assistreader.speech.script import everything, sections, speech
from tests.printing import line, reading, table, understand

STRUCK = {"doubt": Doubt.UNCLEAR, "cause": Cause.STRUCK}
MIRRORED = {"doubt": Doubt.UNCLEAR, "cause": Cause.MIRRORED}
SCRIPT = {"doubt": Doubt.UNCLEAR, "cause": Cause.SCRIPT}
BACK_TO_FRONT = "The print is back to front. Turn it over."
ALPHABET = "Some print is in an alphabet that I cannot read."


def all_of(label):
    return [item.words for item in everything(label)]


def facts(label):
    return [
        (fact.value, fact.sure, [label.lines[place].text for place in fact.lines]) for fact in label.facts
    ]


def test_another_pack_comes_last_and_gives_no_fact():
    beside = ["Cardomel", "Acme Ltd", "40 mg", "Contains nuts", "EXP 01/2030"]
    label = reading(
        "Velotrin",
        "5 mg",
        *(line(text, row, 14, carrier=1) for row, text in enumerate(beside)),
        name="Velotrin",
    )
    other = [
        "Another pack: Cardomel.",
        "Acme Ltd.",
        "Another pack: Forty milligrams.",
        "Another pack: Contains nuts.",
        "Another pack: Expiry January twenty thirty.",
    ]
    assert [(section.title, [item.words for item in section.items]) for section in sections(label)] == [
        ("Name", ["Velotrin.", "Five milligrams."]),
        ("Another pack", other),
    ]
    assert all_of(label) == ["Velotrin.", "Five milligrams.", *other]
    assert facts(label) == [("5 mg", True, ["5 mg"])]


def test_each_dose_of_another_pack_is_marked_and_its_remedy_is_not_given():
    two = line("Zinc 5 mg, iron 10 mg", 4, carrier=1)
    cut = line("20 mg", 8, carrier=2, doubt=Doubt.CUT_OFF, edge=Edge.TOP)
    assert speech(reading("Velotrin", two, cut, name="Velotrin")) == (
        "Velotrin. Another pack: Zinc five milligrams, iron, another pack: ten milligrams. "
        "Another pack: Cut off: Twenty milligrams."
    )


def test_a_cue_on_another_pack_does_not_announce_this_one_s_date():
    label = reading(line("Use by", carrier=1), line("2029.07.04", 0, 8), name="Jam")
    assert [fact.kind for fact in label.facts] == ["date"]


def test_a_barcode_may_be_the_other_pack_s():
    code = Barcode("DataMatrix", "(17)281123", (("17", "281123"),))
    label = reading("Velotrin", line("Cardomel", 4, carrier=1), name="Velotrin", barcodes=[code])
    assert facts(label) == [("2028-11-23", False, [])]
    assert speech(label).startswith("Velotrin. Not sure: Expires November")


def test_json_gives_a_line_s_cause_and_carrier():
    record = reading_record("a.jpg", reading("Zinc", line("5 mg", 1, carrier=1, **STRUCK)))
    assert [(each["cause"], each["carrier"]) for each in record["lines"]] == [(None, 0), ("struck", 1)]


@pytest.mark.parametrize(("row", "column"), [(0, 6), (0, 9), (1, 0), (4, 0)])
def test_what_is_crossed_out_follows_what_replaces_it(row, column):
    label = reading(line("20 mg", **STRUCK), line("10 mg", row, column), name="Velotrin")
    said = [item.words for item in sections(label)[0].items]
    assert said == ["Velotrin.", "Ten milligrams.", "Crossed out: twenty milligrams."]
    assert facts(label) == [("10 mg", True, ["10 mg"])]
    assert "Crossed out: twenty milligrams." in all_of(label)


def test_a_sentence_closes_over_what_is_crossed_out():
    label = reading(line("Take"), line("2", 0, 5, **STRUCK), line("500 mg daily", 0, 7), name="Zinc")
    assert speech(label) == "Zinc. Take, five hundred milligrams daily. Crossed out: two."


@pytest.mark.parametrize(("row", "column"), [(0, 7), (1, 0)])
def test_what_is_left_by_a_crossed_out_not_is_doubted(row, column):
    label = reading(line("Do not", **STRUCK), line("crush the tablets", row, column), name="Zinc")
    assert speech(label) == "Zinc. Not sure: Crush the tablets. Crossed out: Do not."
    assert not any(fact.sure for fact in label.facts)


def test_a_crossed_out_cell_does_not_give_its_heading_to_the_next():
    cells = table("Morning | Noon | Night", "10 mg | 20 mg | 5 mg")
    label = understand([replace(cell, **STRUCK) if cell.text == "20 mg" else cell for cell in cells], "Zinc")
    assert speech(label) == (
        "Zinc. Morning ten milligrams, Noon not read, Night five milligrams. Crossed out: twenty milligrams."
    )


def test_a_crossed_out_date_or_direction_is_no_fact():
    label = reading("EXP 11/2028", "Take two daily.", name="Zinc", **STRUCK)
    assert [section.title for section in sections(label)] == ["Name", "Dates", "Directions"]
    assert speech(label).count("Crossed out") == 2 and not label.facts


def test_mirrored_print_is_named_and_not_read():
    label = reading("gm 025", "2t9ldsT 85", **MIRRORED)
    assert [speech(label)] == all_of(label) == [BACK_TO_FRONT]
    assert not label.facts


def test_a_scrap_that_looks_right_on_a_mirrored_label_is_not_sure():
    label = reading(line("NIRTOJ3V", **MIRRORED), "85 mg")
    assert speech(label) == f"{BACK_TO_FRONT} Not sure: Eighty-five milligrams."


def test_print_that_shows_through_is_passed_over():
    label = reading("Velotrin", line("gm 025", 1, **MIRRORED), "Take one tablet daily.", name="Velotrin")
    assert speech(label) == " ".join(all_of(label)) == "Velotrin. Take one tablet daily."


@pytest.mark.parametrize(("flaw", "notice"), [(MIRRORED, BACK_TO_FRONT), (SCRIPT, ALPHABET)])
def test_a_name_that_was_said_from_junk_is_taken_back_at_once(flaw, notice):
    [section] = sections(reading("Mirto", name="Mirto", heading=True, **flaw))
    assert [item.words for item in section.items] == ["Mirto.", "The name may be wrong.", notice]


def test_another_alphabet_is_mentioned_once_and_late():
    foreign = [line(text, row, **SCRIPT) for row, text in [(3, "CocTaB"), (5, "3 Mr")]]
    label = reading("Green tea", "Best served hot", *foreign, name="Green tea")
    assert speech(label) == " ".join(all_of(label)) == f"Green tea. Best served hot. {ALPHABET}"
    assert speech(reading("3 Mr", **SCRIPT)) == ALPHABET
    assert speech(reading("Green tea", line("Ko", 3, **SCRIPT), name="Green tea")) == "Green tea."


def test_a_direction_that_ends_in_another_alphabet_is_not_said_as_whole():
    label = reading(line("Take 3"), line("Mr", 0, 7, **SCRIPT), name="Zinc")
    assert speech(label) == "Zinc. Not sure, part is unread: Take three."


LINES = st.builds(
    lambda text, row, column, flaw: line(text, row, 9 * column, **flaw),
    st.sampled_from(
        ["Zinc", "5 mg", "10 mg", "Take", "Do not", "1", "Morning", "EXP", "11/2028", "Lot 4471", "nuts."]
    ),
    st.integers(0, 3),
    st.integers(0, 2),
    st.sampled_from([{}, {}, {"doubt": Doubt.HIDDEN}, {"carrier": 1}, STRUCK, MIRRORED, SCRIPT]),
)


@settings(max_examples=150)
@given(st.lists(LINES, max_size=9))
def test_whatever_the_layout_no_fact_or_plain_dose_comes_from_print_that_does_not_stand(printed):
    def is_plain(each):
        return each.sure and not each.carrier

    label = understand(
        [
            each if is_plain(each) else replace(each, text=each.text.replace("5", "7").replace("10", "7"))
            for each in printed
        ],
        "Name",
    )
    for fact in label.facts:
        assert not any(label.lines[place].carrier or label.lines[place].cause for place in fact.lines)
    for item in (*everything(label), *(item for section in sections(label) for item in section.items)):
        *before, _ = item.words.lower().split("seven milligrams")
        assert all(
            "not sure" in words or "another pack" in words or "crossed out" in words for words in before
        )
