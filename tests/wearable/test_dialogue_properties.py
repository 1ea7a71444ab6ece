"""No sequence of events leaves the dialogue stuck or silent."""

from hypothesis import given, settings
from hypothesis import strategies as st

from assistreader.wearable.dialogue.machine import State
from assistreader.wearable.events import Cue, Down, Hush, Light, Notice, Say, Up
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

LATE = 1500

moves = st.sampled_from(
    [
        *[press, double, hold] * 4,
        *(lambda at, place=place: choose(at, place) for place in range(8)),
        lambda at: press(at, taps=7),
        lambda at: [(at, Down())],
        lambda at: [(at, Up())],
        lambda at: [(at, Notice(f"Warning {at}."))],
    ]
)
pauses = st.sampled_from([0.01, 0.15, 0.35, 0.6, 1.1, 2.5, 6, 20])
scenes = st.sampled_from(
    [
        BOX,
        SOUP,
        reading("Green tea", "Best served hot"),
        CUT,
        WHOLE,
        ROOM,
        DARK,
        reading("EXP 01/2030", named=False),
        reading("***"),
        "No camera.",
        (BOX, "Crashed."),
        None,
    ]
)


@settings(max_examples=200)
@given(
    st.lists(st.tuples(moves, pauses), max_size=14),
    st.lists(scenes, min_size=1, max_size=5),
    st.sampled_from([0.01, 0.1, 0.8, 3]),
    st.sampled_from([0.01, 0.3, 4]),
    st.sampled_from([None, 3, 11]),
)
def test_it_always_answers_comes_to_rest_and_reads_again(script, views, naming, rest, deaf_every):
    inputs, now = [], 1.0
    for move, pause in script:
        inputs += move(now)
        now = inputs[-1][0] + pause
    wearer = Wearer(
        inputs + press(LATE),
        lambda now: BOX if now >= LATE else views[int(now / 2) % len(views)],
        naming,
        rest,
        lambda now: bool(deaf_every) and now < LATE and int(now) % deaf_every == 0,
    )

    assert wearer.said(LATE) == ["Loratadine.", "Ten milligrams."]
    assert wearer.dialogue.state == State.IDLE
    assert wearer.all(Light)[-1:] != [Light(True)]
    assert all(say.text for say in wearer.all(Say))
    # It rests by itself, and then keeps quiet.
    assert not [moment for moment, _ in wearer.log if now + 250 < moment < LATE]

    # Each button-down falls in a gesture that began with a tick or by stopping speech.
    hushes = [moment for moment, _ in wearer.timed(Hush)]
    assert all(any(0 <= down - hush < 30 for hush in hushes) for down, _ in wearer.timed(Down))

    if not deaf_every:
        # Left alone, a gesture that ticked ends in words. One that did not tick stopped the speech.
        downs = [moment for moment, _ in wearer.timed(Down) if moment < LATE]
        if began := max(set(downs) & set(hushes), default=None):
            ticked = any(moment == began for moment, _ in wearer.timed(Cue))
            assert not ticked or any(downs[-1] <= moment < LATE for moment, _ in wearer.timed(Say))
        assert {notice.text for notice in wearer.all(Notice)} <= set(wearer.said())
