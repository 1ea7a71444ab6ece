"""JSON's `speech` is what a press, then "more" to the end, says of the same picture."""

import functools

import cv2
import numpy as np
import pytest

from assistreader.captures.replay import Replay
from assistreader.cli.records import reading_record
from assistreader.reader import Reader
from assistreader.reading import Advice
from assistreader.settings import Settings
from assistreader.speech.script import advice_words
from assistreader.wearable.events import Say
from tests.drawing import SANS, draw, label, turned

MORE = [(moment + tap, 0.1) for moment in range(60, 600, 60) for tap in (0, 0.2)]
PICTURES = {
    "pack": label(
        ("ZINC", 90), ("15 mg", 60), ("EXP 04/2029", 36), ("Take one daily.", 36), ("Acme Ltd", 24)
    ),
    "large": label(("ZINC", 300), ("15 mg", 200), ("Lot 4471", 70), size=(3200, 2400)),
    "cut": draw([("OATMEAL", 70, 480, 200), ("Batch 20417", 50, 820, 400)]),
    "price": label(("£4.99", 120)),
    "doubtful": turned(label(("69", 140), font=SANS), 180),
    "blank": np.full((480, 640, 3), 200, np.uint8),
}
the_reader = functools.cache(Reader)


@pytest.mark.parametrize("name", PICTURES)
def test_it_is_what_replay_says(name, tmp_path, monkeypatch):
    monkeypatch.setattr("assistreader.captures.replay.Reader", the_reader)
    file, said = tmp_path / "picture.jpg", []
    cv2.imwrite(str(file), PICTURES[name])
    witness = lambda _, happened: isinstance(happened, Say) and said.append(happened.text)  # noqa: E731
    Replay(file, Settings(), [(0, 0.1), *MORE], witnesses=[witness]).play()
    # Help with aiming comes before anything is read, and only for as long as that takes.
    while said[0] in map(advice_words, Advice):
        del said[0]
    heard = said[: said.index("End of label.")] if "End of label." in said else said[:1]
    assert " ".join(heard) == reading_record(file, the_reader(Settings()).read_all(file))["speech"]
