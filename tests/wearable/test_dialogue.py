import pytest

from assistreader.reading import Advice
from assistreader.wearable.dialogue.machine import NOTHING_YET
from assistreader.wearable.events import (
    Cue,
    Down,
    Hush,
    Light,
    Notice,
    PowerOff,
    Read,
    ReadFrame,
    Remember,
    Say,
)
from tests.wearable.wearer import (
    BOX,
    CUT,
    DARK,
    ROOM,
    SOUP,
    WHOLE,
    Wearer,
    choose,
    double,
    hold,
    press,
    reading,
)

NAME, STRENGTH = "Loratadine.", "Ten milligrams."
DATE, DIRECTIONS = "Expires November twenty twenty-eight.", "Take one tablet daily."


def test_one_press_says_the_name_and_the_strength_and_no_more():
    assert Wearer(press(1)).said() == [NAME, STRENGTH]


def test_the_tick_and_the_look_come_at_button_down():
    wearer = Wearer(press(1))
    assert wearer.timed(Cue)[0][0] == wearer.timed(ReadFrame)[0][0] == 1


def test_the_name_is_said_while_the_rest_is_read_and_the_strength_waits_for_it():
    wearer = Wearer(press(1), rest=4)
    (named, _), (strength, _) = wearer.timed(Say)
    assert named == pytest.approx(1.4)
    assert strength == wearer.timed(Read)[0][0]
    assert "working" in wearer.earcons


def test_double_presses_go_through_the_sections_and_then_start_again():
    wearer = Wearer(press(1) + double(5) + double(10) + double(15) + double(20))
    assert wearer.said(5) == [DATE, DIRECTIONS, "End of label.", NAME, STRENGTH]
    assert wearer.earcons.count("end") == 1


def test_a_press_stops_the_speech_at_once_and_a_double_press_resumes_there():
    wearer = Wearer(press(1) + press(2.6) + double(8))
    assert (2.6, Hush()) in wearer.log
    assert [now for now, _ in wearer.timed(Say) if 2.6 <= now < 8] == []
    assert wearer.said(8) == [STRENGTH]


def test_the_state_is_that_of_button_down_though_the_speech_would_have_ended():
    wearer = Wearer(press(1) + press(3.35))
    assert len(wearer.all(ReadFrame)) == 1


def test_a_double_press_in_the_name_gives_the_next_section_once_it_is_ready():
    assert Wearer(press(1) + double(1.6), rest=5).said() == [NAME, DATE]


def test_stopping_in_the_name_does_not_lose_the_rest():
    assert Wearer(press(1) + press(1.6) + double(3), rest=5).said(3) == [NAME, STRENGTH]


def test_a_resume_brings_words_even_when_nothing_follows_the_name():
    tea = reading("Green tea", "Best served hot")
    assert Wearer(press(1) + press(3) + double(4), tea, rest=6).said(3) == ["Best served hot."]
    assert Wearer(press(1), tea, rest=6).earcons[-2:] == ["working", "got-it"]


@pytest.mark.parametrize("gesture", [hold(5), press(5, taps=3)])
def test_a_hold_repeats_slowly_and_spells(gesture):
    name, strength = Wearer(press(1) + gesture).all(Say)[2:]
    assert "L, O, R" in name.text.upper()
    assert "one zero" in strength.text.lower().replace(",", "")
    assert name.rate == strength.rate == 120


def test_a_hold_in_speech_repeats_that_item_alone():
    wearer = Wearer(press(1) + hold(1.8) + hold(6) + double(10))
    first, again, resumed = wearer.said(1.8)
    assert first == again
    assert first.startswith(NAME)
    assert resumed == STRENGTH


def test_holds_have_a_tone_at_each_threshold_and_act_on_release():
    wearer = Wearer(press(1, seconds=4))
    assert [(round(now, 1), cue.earcon) for now, cue in wearer.timed(Cue)] == [
        (1, "tick"),
        (1.7, "hold"),
        (4, "menu"),
    ]
    assert wearer.timed(Say)[0][0] == 5


@pytest.mark.parametrize("gesture", [double(1), hold(1)])
def test_with_no_label_yet_it_says_so(gesture):
    assert Wearer(gesture).said() == [NOTHING_YET]


def test_a_double_press_does_not_read_what_the_camera_saw_meanwhile():
    assert Wearer(press(1) + double(5), lambda now: BOX if now < 4 else SOUP).said(5) == [DATE]


def test_a_failed_read_keeps_the_last_label_and_says_which_it_is():
    assert Wearer(press(1) + press(5) + double(20), lambda now: BOX if now < 4 else ROOM).said(20) == [
        f"This is the earlier label. {NAME}",
        DATE,
    ]


def test_it_gives_one_instruction_at_a_time_then_gives_up_with_the_cause():
    wearer = Wearer(press(1), DARK)
    *instructions, (gave_up, last) = wearer.timed(Say)
    assert [say.text for _, say in instructions] == ["Too dark."] * 3
    assert last.text == "Nothing read. It was too dark."
    assert 11 <= gave_up < 12.5
    assert wearer.all(Light) == [Light(True), Light(False)]


def test_it_reads_as_soon_as_it_can():
    wearer = Wearer(press(1), lambda now: DARK if now < 2 else BOX)
    assert wearer.said() == ["Too dark.", NAME, STRENGTH]
    assert wearer.timed(Say)[1][0] < 2.7
    assert "got-it" in wearer.earcons


def test_a_word_seen_once_among_many_looks_is_not_believed():
    wearer = Wearer(press(1), lambda now: reading("Oven") if 3 < now < 3.25 else ROOM)
    assert any(read.reading.lines for read in wearer.all(Read))
    assert not any("Oven" in text for text in wearer.said())


@pytest.mark.parametrize("gesture", [press(3), double(3), hold(3)])
def test_any_gesture_cancels_aiming(gesture):
    assert Wearer(press(1) + gesture, ROOM).said(3) == ["Cancelled."]


def test_a_cut_off_dose_is_doubted_then_guided_in_and_said_whole():
    said = Wearer(press(1), lambda now: CUT if now < 5 else WHOLE).said()
    assert said[0] == NAME
    assert said[1].startswith("Cut off. Move it right.")
    assert said[2:] == ["One hundred and twenty-five milligrams."]


def test_the_whole_dose_of_another_pack_is_not_taken_for_it():
    said = Wearer(press(1), lambda now: CUT if now < 5 else reading("Warfarin", "5 mg")).said()
    assert said[2:] == ["I could not see the whole number."]


def test_a_warning_interrupts_and_the_reading_resumes():
    wearer = Wearer([*press(1), (2.6, Notice("Battery low."))])
    assert wearer.said() == [NAME, STRENGTH, "Battery low.", STRENGTH]


def test_a_warning_during_a_gesture_is_not_lost():
    assert Wearer([*press(1), (1.05, Notice("Battery low."))]).said() == ["Battery low.", NAME, STRENGTH]


def test_a_vanished_headset_keeps_the_place():
    wearer = Wearer(press(1) + double(9), deaf=lambda now: 2 < now < 8)
    assert wearer.said(9) == [STRENGTH]


def test_a_label_that_was_read_only_in_part_does_not_pass_for_whole():
    wearer = Wearer(press(1) + double(9), lambda _: (BOX, "The reader stopped."))
    assert wearer.said(9) == ["The rest was not read. Hold it up and press once."]


def test_a_look_that_never_ends_is_explained():
    assert Wearer(press(1), None).said() == ["Reading took too long. Press to try again."]


def test_a_storm_of_presses_is_explained_once():
    wearer = Wearer(press(1, taps=40) + press(15))
    assert wearer.said() == ["Too many presses. Press once to read.", NAME, STRENGTH]


def test_a_stuck_button_is_explained():
    assert Wearer([(1, Down()), *press(30)]).said() == ["The button is stuck down.", NAME, STRENGTH]


def test_the_menu_lists_its_items_and_times_out():
    wearer = Wearer(press(1, taps=4) + [edge for step in range(8) for edge in press(4 + step)])
    assert wearer.said(4) == [
        "Volume.", "Find the date.", "Read everything.", "Read round a can.", "Status.", "Practice.",
        "Power off.", "Speed.", "Menu closed.",
    ]  # fmt: skip


def test_each_speed_is_heard_before_it_is_chosen():
    wearer = Wearer(choose(1, 0) + press(8) + press(9) + hold(10) + press(15))
    assert [say.rate for say in wearer.all(Say)] == [180, 180, 220, 260, 260, 260, 260]
    assert wearer.all(Remember)[0].choices.rate == 260


def test_power_off_needs_a_second_hold():
    assert not Wearer(choose(1, 7)).all(PowerOff)
    assert not Wearer(choose(1, 7) + press(14) + hold(16)).all(PowerOff)
    assert Wearer(choose(1, 7) + hold(14)).all(PowerOff)


def test_read_everything_says_every_line():
    assert len(Wearer(press(1) + choose(5, 3)).said(13)) == len(BOX.lines)


def test_find_the_date_waits_for_the_side_that_has_it():
    wearer = Wearer(choose(1, 2), lambda now: WHOLE if now < 16 else reading("EXP 11/2028", named=False))
    assert wearer.said(9)[0] == "Turn it slowly."
    assert wearer.said(16) == [DATE]


def test_find_the_date_keeps_looking_while_it_is_doubtful():
    cut, whole = reading("EXP 11/2023", named=False, cut=["EXP 11/2023"]), reading("EXP 11/2028", named=False)
    said = Wearer(choose(1, 2), lambda now: cut if now < 16 else whole).said()
    assert said[-1] == DATE and not any("Cut off" in words for words in said)


def test_print_that_never_comes_clear_is_said_in_the_end_with_its_doubt():
    said = Wearer(press(1), reading("Lot 4471", named=False, cut=["Lot 4471"], advice=Advice.RIGHT)).said()
    assert said[0] == "Move it right." and said[-1].startswith("Cut off. Move it right. Not sure: Lot")


def test_find_the_date_never_says_that_there_is_none():
    assert Wearer(choose(1, 2), WHOLE).said()[-1] == "No date was found on the sides I saw."


def test_a_can_is_built_up_as_it_turns_with_nothing_said_twice():
    def can(now):
        if now < 13:
            return reading("Tomato soup", "Rich and creamy")
        return (
            ROOM if now < 14 else reading("Tomato soup", "Rich and creamy", "Contains milk", shift=(-90, 0))
        )

    more = double(24) + double(28) + double(32)
    assert Wearer(choose(1, 4) + press(20) + more, can).said(20) == [
        "Tomato soup.", "Contains milk.", "Rich and creamy.", "End of label."
    ]  # fmt: skip


@pytest.mark.parametrize(("move", "mounting"), [((1, 0), 0), ((0, -1), 90), ((-1, 0), 180), ((0, 1), 270)])
def test_practice_teaches_the_gestures_and_finds_the_mounting(move, mounting):
    def pack(now):
        return reading("Tomato soup", shift=[200 * way * (now > 32) for way in move])

    wearer = Wearer(choose(1, 6) + double(14) + press(17) + double(20) + hold(23) + press(40), pack)
    assert wearer.said(14)[0] == "That was a double press. Press once."
    assert "Now move it slowly to your right." in wearer.said()
    assert wearer.all(Remember)[0].choices.mounting == wearer.all(ReadFrame)[-1].mounting == mounting


def test_advice_follows_a_label_that_was_read_badly():
    assert Wearer(press(1), reading("Loratadine", advice=Advice.GLARE)).said() == [
        NAME,
        "Glare. Tilt it a little.",
    ]
