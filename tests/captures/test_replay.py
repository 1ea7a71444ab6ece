import functools
import json
import shutil
import subprocess
import sys
import wave
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from assistreader.captures.capture import CaptureError
from assistreader.captures.presses import Presses
from assistreader.captures.records import record_of
from assistreader.captures.replay import Replay, touch_of, wav_listener
from assistreader.errors import DeviceError, UsageError
from assistreader.reader import Reader
from assistreader.settings import Settings
from assistreader.wearable.events import Read
from tests import drawing

EXAMPLE = Path(__file__).parents[2] / "docs/example-capture"
BOX = drawing.label(("CETIRIZINE", 64), ("10 mg", 48), ("EXP 04/2029", 30), size=(640, 480))
TOUCHES = [(0.2, 0.1), (8, 0.1), (8.2, 0.1), (9, 0.1)]


def play(source, touches=(), settings=None, **options):
    records = []
    witnesses = [lambda *moment: records.append(record_of(*moment))]
    difference = Replay(source, settings or Settings(), touches, witnesses=witnesses, **options).play()
    return [record for record in records if record], difference


def said(records):
    return [record["text"] for record in records if record["event"] == "say"]


def command(*arguments):
    line = [sys.executable, "-m", "assistreader", "replay", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module", autouse=True)
def one_reader():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("assistreader.captures.replay.Reader", functools.cache(Reader))
        yield


@pytest.fixture(scope="module")
def frames(tmp_path_factory):
    """Just over a second of dark, then a box."""
    folder = tmp_path_factory.mktemp("frames")
    for number in range(13):
        cv2.imwrite(str(folder / f"{number}.png"), BOX if number == 12 else BOX * 0)
    return folder


@pytest.fixture(scope="module")
def recorded(frames, tmp_path_factory):
    folder = tmp_path_factory.mktemp("capture")
    return folder, play(frames, TOUCHES, record_to=folder)[0]


@pytest.fixture
def capture(recorded, tmp_path):
    return shutil.copytree(recorded[0], tmp_path / "capture")


def test_a_capture_replays_to_the_very_same_events(recorded):
    folder, records = recorded
    assert said(records) == [
        "Too dark.",
        "Cetirizine.",
        "Ten milligrams.",
        "Expires April twenty twenty-nine.",
    ]
    assert play(folder) == (records, [])


def test_the_same_input_gives_the_same_events_in_json(frames):
    first, second = (command(frames, "--press", 3, "--json").stdout for _ in range(2))
    assert first == second
    assert said(map(json.loads, first.splitlines())) == ["Cetirizine.", "Ten milligrams."]


def test_check_shows_how_the_speech_has_changed(capture):
    for file in capture.glob("*/*.jpg"):
        if cv2.imread(str(file)).any():
            cv2.imwrite(str(file), drawing.label(("CETIRIZINE", 64), ("20 mg", 48), size=(640, 480)))
    result = command(capture, "--check")
    assert result.returncode == 1
    assert "recorded: Ten milligrams." in result.stderr
    assert "now: Twenty milligrams." in result.stderr


def test_the_example_capture_still_says_the_same():
    records, difference = play(EXAMPLE)
    assert not difference
    assert len(said(records)) >= 4


def test_the_sound_and_the_report_s_presses(recorded, tmp_path):
    presses = Presses()
    with wav_listener(tmp_path / "heard.wav") as listener:
        replay = Replay(recorded[0], Settings(), listeners=[listener])
        replay.follow(presses)
        replay.play()
    with wave.open(str(tmp_path / "heard.wav")) as wav:
        moments = (
            np.flatnonzero(np.frombuffer(wav.readframes(wav.getnframes()), np.int16)) / wav.getframerate()
        )
    assert moments[0] == pytest.approx(0.2, abs=0.01)  # the tick
    assert moments[-1] == pytest.approx(9, abs=0.1)  # the press that stopped the date
    assert [press.taps for press in presses] == [1, 2, 1]
    assert presses[0].reading.summary.text == "CETIRIZINE"
    assert presses[0].jpeg
    assert presses[0].sound.seconds > 2


@pytest.mark.parametrize("tail", [b"", b"\0" * 500, b"\0" * 500 + b"\n", b"\xc3"], ids=len)
def test_a_power_cut_loses_only_the_last_press(capture, tail):
    journal = capture / "0001/events.jsonl"
    content = journal.read_bytes()
    journal.write_bytes(content[: content.index(b"Expires")] + tail)
    records, difference = play(capture)
    assert said(records)[:3] == ["Too dark.", "Cetirizine.", "Ten milligrams."]
    assert not difference


def test_a_capture_saved_by_a_windows_editor(capture, recorded):
    journal = capture / "0001/events.jsonl"
    journal.write_bytes(b"\xef\xbb\xbf" + journal.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert play(capture)[0] == recorded[1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "Update"),
        ('"event": "look"', "?", "Line 5 "),
        ('"t": 0.2', '"t": "x"', "Line 2 "),
    ],
)
def test_a_damaged_or_newer_capture_is_refused(capture, old, new, cause):
    journal = capture / "0001/events.jsonl"
    journal.write_text(journal.read_text().replace(old, new, 1))
    with pytest.raises(CaptureError, match=cause):
        play(capture)


@pytest.mark.parametrize("damage", [b"\0" * 64, b"\0", b"\xff", b"\0" * 64 + b"\n"], ids=len)
@pytest.mark.parametrize("place", [b'{"format"', b'{"t": 8', b"Cetirizine.", b'"end"'])
@pytest.mark.parametrize("overwrites", [False, True])
def test_damage_before_the_end_names_its_line(capture, damage, place, overwrites):
    journal = capture / "0001/events.jsonl"
    content = journal.read_bytes()
    start = content.index(place)
    rest = min(start + overwrites * len(damage), len(content) - 2)
    journal.write_bytes(content[:start] + damage + content[rest:])
    number = content[:start].count(b"\n") + 1
    with pytest.raises(CaptureError, match=f"Line {number} of .*events.jsonl"):
        play(capture)


def test_check_fails_on_zeros_in_the_middle(capture):
    journal = capture / "0001/events.jsonl"
    lines = journal.read_bytes().splitlines(keepends=True)
    journal.write_bytes(b"".join([*lines[:20], bytes(64), *lines[20:]]))
    result = command(capture, "--check")
    assert (result.returncode, result.stderr) == (1, f"Line 21 of {journal} is damaged.\n")


@pytest.mark.parametrize(
    "spoil",
    [lambda _: b"", lambda jpeg: jpeg[:-500], lambda jpeg: jpeg[:-500] + bytes(64) + jpeg[-436:]],
    ids=["empty", "cut", "zeros"],
)
def test_a_damaged_frame_is_named(capture, spoil):
    *_, last = sorted(capture.glob("*/*.jpg"))
    last.write_bytes(spoil(last.read_bytes()))
    [fault] = Replay(capture, Settings()).frame_faults()
    assert f"0001/{last.name}" in fault


def test_check_fails_on_a_missing_frame_that_the_speech_does_not_need(capture):
    *_, last = sorted(capture.glob("*/*.jpg"))
    last.unlink()
    result = command(capture, "--check")
    assert result.returncode == 1
    assert result.stderr.splitlines() == [
        f"The capture's frame 0001/{last.name} is missing or damaged.",
        "The speech is the same.",
    ]


def readings(source, touches=(), **options):
    heard = []
    Replay(
        source, Settings(), touches, witnesses=[lambda _, happened: heard.append(happened)], **options
    ).play()
    return [event.reading.lines for event in heard if isinstance(event, Read)]


@pytest.mark.parametrize("name", ["box.jpg", "box.png", "box.gif"])
def test_a_picture_is_read_from_the_same_pixels_as_by_read(tmp_path, name):
    large = drawing.label(("CETIRIZINE", 260), ("10 mg", 190), size=(2600, 2000))
    Image.fromarray(large).save(file := tmp_path / name)
    with Reader() as reader:
        expected = [reader.read_all(file).lines]
    assert readings(file, [(0, 0.1)]) == expected
    assert readings(tmp_path, [(0, 0.1)], keep_frames=True) == expected


def test_a_recorded_jpeg_replays_from_those_pixels_too(tmp_path):
    large = drawing.label(("CETIRIZINE", 260), ("10 mg", 190), size=(2600, 2000))
    cv2.imwrite(str(file := tmp_path / "box.jpg"), large)
    capture = tmp_path / "capture"
    assert readings(file, [(0, 0.1)]) == readings(file, [(0, 0.1)], record_to=capture) == readings(capture)
    assert command(capture, "--check").returncode == 0


def test_a_second_run_is_added_and_the_cap_deletes_nothing(capture, frames):
    play(frames, [(3, 0.1)], record_to=capture)
    assert said(play(capture)[0]).count("Cetirizine.") == 2
    (capture / "0002/padding").write_bytes(bytes(1_000_000))
    files = {file: file.stat().st_size for file in capture.rglob("*")}
    with pytest.raises(DeviceError, match="size limit"):
        play(frames, [(3, 0.1)], Settings(wearable={"record_megabytes": 1}), record_to=capture)
    assert {file: file.stat().st_size for file in capture.rglob("*")} == files


def test_recording_stops_before_the_disk_is_full(frames, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _, real=shutil.disk_usage: real("/")._replace(free=4096))
    with pytest.raises(DeviceError, match="disk is full"):
        play(frames, [(3, 0.1)], record_to=tmp_path)


def test_a_number_at_the_frame_s_edge_is_never_spoken_as_whole(tmp_path):
    whole = drawing.draw([("WARFARIN", 60, 520, 170), ("125 mg", 60, 290, 290)], size=(900, 480))
    for number in range(61):
        cv2.imwrite(str(tmp_path / f"{number}.png"), whole[:, 100:740] if number == 60 else whole[:, 208:848])
    texts = said(play(tmp_path, [(0, 0.1)])[0])
    assert texts[1].startswith("Cut off. Move it right.")
    assert texts[-1] == "One hundred and twenty-five milligrams."


@pytest.mark.parametrize("text", ["", "soon", "-1", "nan", "inf", "2:0", "1,5"])
def test_a_wrong_press_is_refused(text):
    with pytest.raises(UsageError):
        touch_of(text)


def test_the_box_is_named(shared):
    assert "Lumia" in said(play(shared / "data/video/box.mp4", [(2, 0.1)])[0])[0]


def test_a_room_gets_advice_and_no_invented_text(shared):
    *advice, last = said(
        play(shared / "data/video/room.mjpeg", [(0, 0.1)], Settings(wearable={"aim_seconds": 4.2}))[0]
    )
    assert advice
    assert set(advice) <= {"No text found. Turn it slowly.", "Hold it still.", "Too dark."}
    assert last.startswith("Nothing read.")
