"""Reads a capture. The format is described in docs/captures.md."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from assistreader.captures.records import Record
from assistreader.errors import AssistReaderError
from assistreader.settings import Settings
from assistreader.wearable import events
from assistreader.wearable.events import Choices, Event

FORMAT = "assistreader-capture"
VERSION = 1
EVENTS = "events.jsonl"

# The settings that decide what is said. The rest belong to the machine that replays.
_ENGINES = ("localizer", "recognizer", "language")
_TIMINGS = ("double_seconds", "hold_seconds", "menu_seconds", "aim_seconds")
_SECONDS = TypeAdapter(Annotated[float, Field(ge=0, le=1e8, strict=True)])
_INSTANT = 1e-7


class CaptureError(AssistReaderError, ValueError):
    """A capture is damaged, or from a later release."""


@dataclass
class RecordedRequest:
    began: float
    frames: list[Path] = field(default_factory=list)
    named: float | None = None
    ended: float | None = None  # read, failed or abandoned
    failure: str | None = None


@dataclass
class RecordedSpeech:
    began: float
    text: str
    ended: float | None = None
    heard: bool = True


@dataclass
class Run:
    """From one start of the service to its end."""

    settings: Settings
    inputs: list[tuple[float, Event]] = field(default_factory=list)
    requests: dict[int, RecordedRequest] = field(default_factory=dict)
    speech: dict[int, RecordedSpeech] = field(default_factory=dict)
    end: float = 0.0


def header(settings: Settings, choices: Choices) -> Record:
    return {
        "format": FORMAT,
        "version": VERSION,
        "release": version("assistreader"),
        **{name: getattr(settings, name) for name in _ENGINES},
        **{name: getattr(settings.wearable, name) for name in _TIMINGS},
        **asdict(choices),
    }


def run_folders(capture: Path) -> list[Path]:
    """Empty when it is not a capture."""
    if (capture / EVENTS).is_file():
        return [capture]
    return sorted((file.parent for file in capture.glob(f"*/{EVENTS}")), key=lambda run: run.name.zfill(12))


def read_runs(capture: Path, settings: Settings, flags: dict[str, Any]) -> Iterator[Run]:
    """Each run's settings are as recorded, but for the `flags` that are not None. Raises `CaptureError`."""
    for folder in run_folders(capture):
        try:
            content = (folder / EVENTS).read_text("utf-8-sig", errors="replace")
        except OSError as error:
            raise CaptureError(f"{folder / EVENTS} cannot be opened: {error.strerror}.") from None
        run = None
        # A power cut can leave half a line at the end, or zeros in place of the last lines.
        lines = content.partition("\0")[0].split("\n")
        for number, line in enumerate(lines, 1):
            try:
                if line.strip() and run:
                    _add(run, json.loads(line), folder)
                elif line.strip():
                    run = Run(_settings(json.loads(line), settings, flags))
            except CaptureError:
                raise
            except (ValueError, LookupError, TypeError):
                if number < len(lines):
                    raise CaptureError(f"Line {number} of {folder / EVENTS} is damaged.") from None
        if run:
            yield run


def _settings(head: Record, settings: Settings, flags: dict[str, Any]) -> Settings:
    if head["format"] != FORMAT:
        raise ValueError
    if head["version"] > VERSION:
        raise CaptureError(f"The capture has version {head['version']}. Update assistreader to replay it.")
    values = settings.model_dump() | {name: head[name] for name in (*_ENGINES, "rate")}
    values["wearable"] |= {name: head[name] for name in (*_TIMINGS, "volume", "mounting")}
    return Settings.model_validate(
        values | {name: value for name, value in flags.items() if value is not None}
    )


def _add(run: Run, record: Record, folder: Path) -> None:
    now = _SECONDS.validate_python(record["t"])
    match record["event"]:
        case "down":
            run.inputs.append((now, events.Down()))
        case "up":
            run.inputs.append((now, events.Up()))
        case "ready":
            run.inputs.append((now, events.Ready()))
        case "notice":
            run.inputs.append((now, events.Notice(str(record["notice"]))))
        case "look":
            _abandon(run, now)
            run.requests[record["look"]] = RecordedRequest(now)
        case "rest":
            _abandon(run, now)
        case "frame":
            run.requests[record["look"]].frames.append(folder / Path(record["file"]).name)
        case "named":
            run.requests[record["look"]].named = now
        case "read" | "failed":
            request = run.requests[record["look"]]
            request.ended, request.failure = now, str(record["cause"]) if "cause" in record else None
        case "say":
            run.speech[record["utterance"]] = RecordedSpeech(now, str(record["text"]))
        case "spoken":
            speech = run.speech[record["utterance"]]
            speech.ended, speech.heard = now, bool(record["heard"])
        case "hush" if run.speech:
            speech = next(reversed(run.speech.values()))
            speech.ended = speech.ended or now + _INSTANT
    run.end = max(run.end, now)


def _abandon(run: Run, now: float) -> None:
    if run.requests:
        request = next(reversed(run.requests.values()))
        request.ended = request.ended or now + _INSTANT
