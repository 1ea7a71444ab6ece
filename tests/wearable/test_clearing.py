"""After a doubtful strength or date it keeps looking."""

from dataclasses import replace

import pytest

from assistreader.reading import Advice, Cause, Doubt
from assistreader.wearable.dialogue.bookmark import Bookmark
from assistreader.wearable.events import Read, ReadFrame, Rehearse, Spoken
from tests import printing
from tests.wearable.wearer import CUT, ROOM, SOUP, Wearer, double, hold, press

NAME, COUNT, WHOLE = "Velotrin.", "Thirty tablets.", "Five hundred milligrams."
DOUBTED = "Not sure, a finger may be in the way: Fifty milligrams."
DATE = "Expires November twenty twenty-eight."


def pack(*texts, name="Velotrin"):
    """A line that starts with a question mark is under a finger."""
    covered = {"doubt": Doubt.HIDDEN, "cause": Cause.COVER}
    lines = (
        printing.line(text.lstrip("?"), 2 * row, **covered if text[0] == "?" else {})
        for row, text in enumerate([name, *texts])
    )
    return printing.reading(*lines, name=name)


COVERED, CLEAR = pack("?50 mg", "30 tablets", "Do not drive."), pack("500 mg", "30 tablets")


def until(moment, first, then):
    return lambda now: first if now < moment else then


def test_the_number_alone_is_said_once_a_frame_clears_it():
    wearer = Wearer(press(1), until(7, COVERED, CLEAR))
    assert wearer.said() == [NAME, DOUBTED, COUNT, WHOLE]
    assert wearer.earcons == ["tick", "got-it"]


def test_what_left_the_frame_meanwhile_is_kept_and_a_repeat_has_the_clear_number():
    wearer = Wearer(press(1) + hold(12) + double(20), until(7, COVERED, CLEAR))
    assert wearer.said(12)[1:] == ["Five zero zero milligrams.", "Three zero tablets.", "Do not drive."]


@pytest.mark.parametrize("then", [COVERED, ROOM, "No camera."])
def test_it_gives_up_in_silence_and_does_not_start_again(then):
    wearer = Wearer(press(1) + hold(30), until(3, COVERED, then))
    assert wearer.said()[:3] == [NAME, DOUBTED, COUNT] and len(wearer.said()) == 6
    assert not [now for now, _ in wearer.timed(ReadFrame) if 15 < now != 30]


def test_the_button_works_as_usual_meanwhile_and_ends_it():
    assert Wearer(press(1) + press(7), until(6.9, COVERED, SOUP)).said(7) == [
        "Tomato soup.",
        "Four hundred grams.",
    ]
    assert Wearer(press(1) + double(6), until(7, COVERED, CLEAR)).said(6) == ["Do not drive."]


@pytest.mark.parametrize(
    "other",
    [
        pack("500 mg", name="Warfarin"),
        pack("30 tablets"),
        pack("500 mg", "250 mg"),
        printing.reading("Velotrin", printing.line("500 mg", 1, carrier=1), name="Velotrin"),
    ],
)
def test_no_other_number_is_taken_for_it(other):
    assert Wearer(press(1), until(7, COVERED, other)).said(5) == []


@pytest.mark.parametrize(
    ("scene", "heard"),
    [
        (until(7, COVERED, pack("10 mg")), [NAME, "Ten milligrams."]),
        (lambda now: COVERED if now < 6 else ROOM if now < 8 else pack("500 mg"), [NAME, WHOLE]),
        (until(7, COVERED, pack("500 mg", name="Velotrin Forte")), ["Velotrin Forte.", WHOLE]),
    ],
)
def test_a_number_that_may_be_a_sibling_s_is_said_as_such(scene, heard):
    assert Wearer(press(1), scene).said(5) == ["This may be another pack.", *heard]


def test_a_sure_strength_is_not_said_again_when_the_doubtful_one_goes_out_of_sight():
    scene = until(7, pack("Zinc 5 mg", "?Iron 14 mg"), pack("Zinc 5 mg"))
    assert Wearer(press(1), scene).said(5) == []


def test_a_doubtful_date_is_cleared_after_it_has_been_heard():
    scene = until(8, pack("5 mg", "?EXP 11/2028"), pack("5 mg", "EXP 11/2028"))
    assert Wearer(press(1) + double(5), scene).said(5) == [
        f"Not sure, a finger may be in the way: {DATE}",
        DATE,
    ]


def test_it_does_not_look_for_what_no_picture_could_settle():
    for unsettled in (pack("5 mg", "10 mg"), pack("EXP 03/04/27")):
        assert not [
            now for now, _ in Wearer(press(1) + double(9), unsettled).timed(ReadFrame) if now not in (1, 9)
        ]


def test_each_way_to_move_a_cut_number_is_given_once():
    said = Wearer(press(1), until(5, CUT, replace(CUT, advice=Advice.UP))).said()
    assert said[2:] == ["Move it up.", "I could not see the whole number."]


def test_the_strength_is_rehearsed_while_the_name_is_being_said():
    wearer = Wearer(press(1), CLEAR, rest=0.6)
    [moment] = [now for now, rehearsed in wearer.timed(Rehearse) if rehearsed.text == WHOLE]
    assert moment == wearer.timed(Read)[0][0] < wearer.timed(Spoken)[0][0]


def test_a_side_with_another_strength_is_said_as_another_pack():
    sections = Bookmark.of(pack("5 mg"), pack("10 mg")).sections
    assert [[item.words for item in section.items] for section in sections] == [
        [NAME, "Five milligrams."],
        [f"Another pack: {NAME}", "Another pack: Ten milligrams."],
    ]
