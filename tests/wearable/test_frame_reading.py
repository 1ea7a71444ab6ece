import itertools

import cv2
import numpy as np
import pytest

from assistreader.wearable.events import Failed, ReadFrame
from assistreader.wearable.privacy import log
from assistreader.wearable.service import frame_reading
from tests import drawing

CARD = drawing.label(("Cetirizine", 70), ("10 mg", 50), size=(640, 480))


def camera(*frames):
    shots = zip(itertools.count(0, 0.1), itertools.chain(frames, itertools.repeat(frames[-1])))
    return lambda: frame_reading.Frame(*next(shots))


def shaken(pixels):
    return cv2.blur(CARD, (pixels, 1))


def test_a_sharp_frame_is_taken_at_once():
    capture = camera(CARD, shaken(9))
    assert frame_reading.sharpest(capture).pixels is CARD
    assert capture()[0] == 0.1


def test_of_shaken_frames_the_sharpest_is_taken():
    frames = [shaken(pixels) for pixels in (21, 7, 13, 17)]
    assert frame_reading.sharpest(camera(*frames)).pixels is frames[1]


@pytest.mark.parametrize(("mounting", "quarters"), [(0, 0), (30, 0), (90, 1), (170, 2), (270, 3), (-90, 3)])
def test_frames_are_turned_upright_by_the_mounting(mounting, quarters):
    worn = np.ascontiguousarray(np.rot90(CARD, quarters))
    assert np.array_equal(next(frame_reading.frames_of(ReadFrame(1, mounting), camera(worn))), CARD)


def test_a_frozen_picture_is_not_offered_as_a_second_opinion():
    assert len(list(frame_reading.frames_of(ReadFrame(1, 0), camera(CARD)))) == 1
    assert len(list(frame_reading.frames_of(ReadFrame(1, 0), camera(CARD, CARD // 2, CARD)))) == 3


def test_an_error_in_the_reader_is_spoken_and_logged_without_the_label(caplog, monkeypatch):
    class Broken:
        def read(self, frame, **_):
            int("".join(["Warf", "arin"]))

    monkeypatch.setattr(log, "propagate", True)
    assert list(frame_reading.read_frames(Broken(), ReadFrame(3, 0), iter([CARD]))) == [
        Failed(3, "The reader went wrong. Press to try again.")
    ]
    assert "ValueError" in caplog.text
    assert "Warfarin" not in caplog.text
