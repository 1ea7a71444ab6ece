"""Doubt is short, comes before all that needs it, and is not spent on what does not matter."""

import re

import pytest

from assistreader.reading import Cause, Doubt, Edge
from assistreader.speech.script import everything, sections, speech
from tests.printing import line, reading, table, understand

UNCLEAR = {"doubt": Doubt.UNCLEAR}
COVERED = {"doubt": Doubt.HIDDEN, "cause": Cause.COVER}
FAINT = {"doubt": Doubt.UNCLEAR, "cause": Cause.FAINT}
FINGER = "Not sure, a finger may be in the way:"


def all_of(label):
    return " ".join(item.words for item in everything(label))


@pytest.mark.parametrize(
    ("doubt", "cause", "words"),
    [
        (Doubt.HIDDEN, Cause.COVER, FINGER),
        (Doubt.HIDDEN, Cause.GLARE, "Not sure, there is glare:"),
        (Doubt.HIDDEN, Cause.FOLD, "Not sure, it is creased:"),
        (Doubt.HIDDEN, Cause.CURVE, "Not sure, it goes round the side:"),
        (Doubt.UNCLEAR, Cause.BLUR, "Not sure, it is blurred:"),
        (Doubt.UNCLEAR, Cause.FAINT, "Not sure, it is faint:"),
        (Doubt.HIDDEN, None, "Not sure, part may be hidden:"),
        (Doubt.TURNED, Cause.BLUR, "Not sure, it may be upside down:"),
        (Doubt.UNCLEAR, None, "Not sure:"),
    ],
)
def test_the_cause_is_said_once(doubt, cause, words):
    label = reading("50 mg", "EXP 11/2028", name="Zinc", doubt=doubt, cause=cause)
    assert speech(label) == f"Zinc. {words} Fifty milligrams. Not sure: Expires November twenty twenty-eight."


@pytest.mark.parametrize(
    "printed",
    [
        "Zinc 5 mg and iron 10 mg",
        "50 mg/100 mg",
        "Take 5 mg, then 10 mg, then 20 mg",
        "5 mg-10 mg",
        "5 mg/2 mg",
    ],
)
def test_each_dose_has_its_own_doubt(printed):
    label = reading(printed, name="Name", **UNCLEAR)
    [item] = everything(label)
    for said in (speech(label), item.words, item.spelled):
        *before, _ = said.lower().split("milligrams")
        assert len(before) == printed.count("mg") and all("not sure" in words for words in before)


@pytest.mark.parametrize("column", [7, 9, 14])
def test_both_ends_of_a_line_that_a_finger_breaks_are_doubted_together(column):
    label = reading(line("Take 1", **COVERED), line("5mg", 0, column, **COVERED), name="Zinc")
    assert speech(label) == f"Zinc. {FINGER} Take one, not sure: five milligrams."
    assert not any(fact.sure or fact.kind == "strength" for fact in label.facts)


@pytest.mark.parametrize("flaw", [COVERED, FAINT])
@pytest.mark.parametrize(
    "printed",
    [
        *("Take with food", "Do not drive", "Contains nuts", "Contains", "May contain traces"),
        *("crush or chew", "drive or use machines", "DRIVE WHILE USING", "near your eyes", "Use on skin."),
    ],
)
def test_a_statement_with_a_part_out_of_sight_is_doubted_though_its_cue_is_that_part(printed, flaw):
    label = reading(printed, name="Name", **flaw)
    assert re.fullmatch(f"Name. Not sure, [^:]+: {printed}.?", speech(label), re.I)
    assert all_of(label).startswith("Not sure")


def test_on_a_medicine_any_broken_phrase_may_be_a_warning():
    assert "Not sure" in speech(reading("5 mg", line("DRINK ALCOHOL", 2, **COVERED), name="Name"))


@pytest.mark.parametrize("flaw", [COVERED, FAINT])
@pytest.mark.parametrize("weak", [0, 1])
def test_the_doubt_of_one_line_comes_before_its_whole_sentence(weak, flaw):
    printed = [
        line(text, row, tight=True, **flaw if row == weak else {})
        for row, text in enumerate(["DO NOT", "CRUSH"])
    ]
    label = reading(*printed, name="Name")
    assert re.fullmatch("Name. Not sure, [^:]+: Do Not Crush.", speech(label))
    assert all_of(label).startswith("Not sure") and not label.facts[0].sure


@pytest.mark.parametrize(
    "printed",
    [("A family recipe",), ("GREAT TASTE",), ("5 mg", "Acme Pharma Ltd"), ("5 mg", "Product of Spain")],
)
def test_harmless_words_under_a_finger_get_no_doubt(printed):
    *others, last = printed
    assert "sure" not in speech(reading(*others, line(last, 3, **COVERED), name="Jam"))


@pytest.mark.parametrize(
    "printed",
    ["Lot 4471", "Batch A2231", "AUST R 307473", "Tel 0163 296 0482", "SW1A 1AA", "4 006381 33", "73", "13%"],
)
def test_a_doubtful_number_that_does_not_matter_is_left_for_read_everything(printed):
    label = reading("5 mg", line(printed, 3, **UNCLEAR), name="Zinc")
    assert speech(label) == "Zinc. Five milligrams."
    assert "Not sure" in all_of(label)
    assert len(sections(reading("5 mg", line(printed, 3), name="Zinc"))) == 2


@pytest.mark.parametrize(
    "printed",
    [
        *(
            "Lot 4471 xq 20 mg",
            "20 m",
            "£5",
            "4.99",
            "Ref 20417 12.50",
            "Lot 4471 23/11/2028",
            "27/06/185",
        ),
        *("Lot 4471 EXP 1I28", "Ref 20417 twice", "Ref 20417 peanuts", "Ref 20417 not to", "Ref 20417 -18°C"),
    ],
)
def test_what_may_matter_is_never_left_out_however_badly_it_was_read(printed):
    label = reading("5 mg", line(printed, 3, confidence=0.6, **UNCLEAR), name="Zinc")
    assert "Not sure" in speech(label)


def test_a_number_where_the_expiry_should_stand_is_not_left_out():
    assert "Not sure" in speech(
        reading("5 mg", line("Use by", 3), line("4471992", 4, **UNCLEAR), name="Zinc")
    )


def test_a_bare_number_is_kept_while_it_may_be_the_strength_or_all_there_is():
    assert speech(reading("Zinc", line("50", 1, **COVERED), name="Zinc")) == f"Zinc. {FINGER} Fifty."
    garbled = line("sodkmn vukpscete 200 img", 4, confidence=0.7, **UNCLEAR)
    assert "two hundred" in speech(reading("Epilim", "100 tablets", garbled, name="Epilim"))
    assert speech(reading("Lot 4471", **UNCLEAR)).startswith("Not sure: Lot")


def test_a_doubtful_cell_is_not_dropped_from_its_table():
    cells = table("Item | Old | New", "Gas | 20417 | 20533", "Power | 31002 | 31280", **UNCLEAR)
    assert speech(understand(cells, "Meters")).count("Not sure") == 2


def test_long_junk_is_not_read_out_and_is_owned_up_to():
    junk = line("tle qvick brwn fx jmps ovr tle lzy dg", 2, confidence=0.7, **UNCLEAR)
    label = reading("5 mg", junk, name="Zinc")
    assert speech(label) == "Zinc. Five milligrams. Some print was not read. Try it closer."
    assert "qvick" in all_of(label)


def test_a_doubtful_reference_does_not_take_the_sure_words_of_its_sentence_with_it():
    printed = (
        line("Acme Ltd,", tight=True),
        line("Reg 860671", 1, tight=True, doubt=Doubt.CUT_OFF, edge=Edge.TOP),
    )
    assert speech(reading(*printed, name="Zinc")) == "Zinc. Acme Ltd."
