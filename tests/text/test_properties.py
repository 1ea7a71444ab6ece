"""No digit, sign, point or unit is lost or invented between print and speech."""

import random
import re

import pytest

from assistreader.speech.script import speech
from assistreader.speech.wording import Wording
from assistreader.text.parser import parse
from assistreader.text.spelling import plain
from assistreader.text.tokens import Date, Money, Number, Ordinal, within
from tests.generating import jumble, sample
from tests.listening import with_digits, written_down
from tests.printing import line, say, understand


@pytest.mark.parametrize("seed", range(4))
def test_a_listener_can_write_down_what_was_printed(seed):
    rng = random.Random(seed)
    for printed, written in (sample(rng) for _ in range(1500)):
        assert written_down(say(printed)) == written, (printed, say(printed))
        assert not parse(printed).garbled, printed


def test_the_listener_notices_what_is_lost():
    assert written_down("minus two point five milligrams per hour") == "-2.5mg/h"
    assert written_down("one thousand and five, zero six") == "100506"


def is_reworded(meaning):
    match meaning:
        case Number(fraction=special) | Money(scale=special):
            return bool(special)
    return isinstance(meaning, Date | Ordinal)


@pytest.mark.parametrize("seed", range(4))
def test_any_jumble_keeps_its_characters_and_its_digits(seed):
    rng = random.Random(seed)
    for printed in (jumble(rng) for _ in range(2000)):
        text = parse(printed)
        assert "".join("".join(token.printed for token in text.tokens).split()) == plain(printed).replace(
            " ", ""
        )
        assert not re.search(r"[\d\[\]<>/\x00-\x1f]", Wording().say(text.tokens) + Wording().spell(text))
        for token in text.figures:
            if not any(map(is_reworded, within(token.meaning))):
                heard = with_digits(Wording().say([token]).replace("second", ""))
                shown = re.sub(r"(?<=[mM])[23]", "", token.printed) if "metre" in heard else token.printed
                assert re.sub("[^1-9]", "", heard) == re.sub("[^1-9]", "", shown), (printed, heard)


@pytest.mark.parametrize("seed", range(3))
def test_any_jumble_in_any_layout_is_worded_and_none_of_its_figures_goes_unsaid(seed):
    rng = random.Random(seed)
    for _ in range(150):
        cells = [(row, column) for row in range(6) for column in (0, 25, 50) if rng.random() < 0.6]
        printed = [line(jumble(rng, rng.randint(1, 4)), *cell, tight=seed == 1) for cell in cells]
        reading = understand(printed, name="Name")
        assert not re.search(r"\d", speech(reading))
        said = {place for each in reading.in_order for token in each.tokens for place in token.lines}
        assert said >= {place for place, each in enumerate(reading.lines) if each.parsed.content}
