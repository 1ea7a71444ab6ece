"""Each rule that keeps the wearer from believing something false, from the lines to the words."""

from dataclasses import replace

import pytest

from assistreader.reading import Doubt, Edge
from assistreader.speech.script import everything, sections, speech
from tests.printing import line, reading, table, understand

DOUBTS = ("Not sure", "Cut off")


def items(*texts, name="Name", **fields):
    return [
        item.words for section in sections(reading(*texts, name=name, **fields)) for item in section.items
    ][1:]


@pytest.mark.parametrize("doubt", list(Doubt))
def test_doubt_comes_first_every_time(doubt):
    said = items("Row 40 here", "Line 7 there", "Shift 3 now", doubt=doubt, edge=Edge.TOP)
    assert len(said) == 3 and all(words.startswith(DOUBTS) for words in said)


@pytest.mark.parametrize("printed", ["With almonds", "Just two", "Children only", "Morning blend"])
def test_faint_words_that_could_do_harm_are_doubted(printed):
    assert items(printed, doubt=Doubt.UNCLEAR)[0].startswith(DOUBTS)


def test_every_line_of_a_warning_counts():
    said = items(line("Do not use near", tight=True), line("your face", 1, tight=True, doubt=Doubt.UNCLEAR))
    assert said == ["Not sure: Do not use near your face."]


def test_an_impossible_amount_is_doubted_across_two_lines():
    assert items("Zinc 05", "mg each", tight=True)[0].startswith(DOUBTS)


@pytest.mark.parametrize("before", ["", "Voucher "])
def test_dates_that_contradict_each_other_are_said_with_doubt(before):
    said = items(f"{before}EXP 2029.01.20", f"{before}EXP 2028.01.20")
    assert len(said) == 2 and all(words.startswith(DOUBTS) for words in said)


def test_a_doubtful_date_does_not_settle_the_order_of_another():
    label = reading(line("PROD 25/08/2027", doubt=Doubt.UNCLEAR), "EXP 03/04/2029")
    assert [fact.value for fact in label.facts if fact.kind == "expiry"] == ["[2029-03-04,2029-04-03]"]


def test_the_first_few_of_many_strengths_are_not_said_alone():
    label = reading("Zinc 1 mg", "Iron 2 mg", "Copper 3 mg", "Boron 4 mg", name="Minerals")
    assert [item.words for item in sections(label)[0].items] == ["Minerals."]


def test_a_strength_keeps_the_words_that_say_what_it_is_of():
    assert items("Caffeine 25 mg", name="Paracetamol") == ["Caffeine twenty-five milligrams."]
    assert items("Not over 25 mg", name="Zinc") == ["Not over twenty-five milligrams."]


def test_a_muddled_table_is_doubtful_as_a_fact_and_when_everything_is_read():
    label = understand(table("Morning | | Night", "1 mg | 3 mg | 2 mg"))
    assert [fact.sure for fact in label.facts] == [False]
    assert everything(label)[0].words.startswith(DOUBTS)


def test_a_long_row_is_one_item_so_that_a_repeat_holds_whom_it_is_for():
    long = (
        "take 2 tablets with water after food, every 4 hours while it hurts, and never more than 8 in a day"
    )
    label = understand(table(f"Adults | {long}", "Children | ask a doctor"))
    assert [item.words.split(",")[0] for item in sections(label)[0].items] == ["Adults", "Children"]


@pytest.mark.parametrize(
    ("printed", "claim"),
    [("May contain nuts", "may contain"), ("Contains nuts", "contains"), ("No nuts", "free from")],
)
def test_a_claim_is_said_in_its_own_words(printed, claim):
    label = reading(printed, name="Bar")
    assert (speech(label), label.facts[0].value) == (f"Bar. {printed}.", claim)


def test_a_cut_sum_or_code_is_not_said_as_a_whole_one():
    cut = line("Total £12", doubt=Doubt.CUT_OFF, edge=Edge.RIGHT)
    assert "part of a number" in items(cut)[0]
    assert "part of a number" in items(replace(cut, text="Call 0163"))[0]


def test_a_doubtful_number_in_the_name_is_said_again_with_its_doubt():
    label = understand([line("Omega 3 500 mg", doubt=Doubt.UNCLEAR)], name="Omega 3")
    assert speech(label) == "Omega three. Not sure: Omega three, five hundred milligrams."
