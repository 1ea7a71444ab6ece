"""What the first release wrote still opens whole. How a label is worded is free to change."""

import json
import shutil
from pathlib import Path

import pytest

from assistreader.captures.capture import read_runs
from assistreader.captures.records import record_of
from assistreader.captures.replay import Replay
from assistreader.settings import Settings, load_settings
from assistreader.wearable.events import Choices
from assistreader.wearable.service import memory

RELEASED = Path(__file__).parent / "released/0.1.0"
CAPTURE = RELEASED / "capture"
HEADER, *RECORDS = map(json.loads, (CAPTURE / "0001/events.jsonl").read_text().splitlines())


def having(records, event, *fields):
    return [tuple(record[field] for field in fields) for record in records if record["event"] == event]


@pytest.fixture
def state():
    shutil.copytree(RELEASED / "state", memory.state_folder())


def test_every_event_and_frame_of_the_capture_is_loaded():
    [run] = read_runs(CAPTURE, Settings(), {})
    inputs = [record for record in RECORDS if record["event"] in ("down", "up", "ready", "notice")]
    requests = run.requests.items()
    assert (run.settings.rate, run.settings.wearable.volume, run.end) == (350, 60, RECORDS[-1]["t"])
    assert [record_of(*each) for each in run.inputs] == inputs
    assert [(said.began, said.text) for said in run.speech.values()] == having(RECORDS, "say", "t", "text")
    assert [(request.began, number) for number, request in requests] == having(RECORDS, "look", "t", "look")
    assert [(request.named,) for _, request in requests if request.named] == having(RECORDS, "named", "t")
    assert [(request.failure,) for _, request in requests if request.failure] == having(
        RECORDS, "failed", "cause"
    )
    assert [frame.file for _, request in requests for frame in request.frames] == sorted(
        CAPTURE.glob("*/*.jpg")
    )


def test_the_capture_replays_to_its_end():
    records = []
    replay = Replay(CAPTURE, Settings(), witnesses=[lambda *moment: records.append(record_of(*moment))])
    replay.play()
    records = list(filter(None, records))
    assert replay.frame_faults() == []
    for event, *fields in [
        ("down", "t"),
        ("light", "on"),
        ("failed", "cause"),
        ("choices", "rate"),
        ("end",),
    ]:
        assert having(records, event, *fields) == having(RECORDS, event, *fields)
    assert ("CETIRIZINE",) in having(records, "named", "summary")


def test_every_choice_is_recalled(state):
    settings = load_settings(RELEASED / "settings.toml")
    assert memory.recall_choices(settings) == Choices(rate=400, volume=60, mounting=0)


def test_every_last_setting_is_recalled(state, tmp_path):
    settings, complaint = memory.working_settings(tmp_path / "lost.toml")
    saved = json.loads((RELEASED / "state/last-settings.json").read_text())["settings"]
    assert settings.model_dump(exclude_defaults=True) == saved
    assert complaint.endswith("The last settings that worked are used.")
