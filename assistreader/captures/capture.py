"""Reads a capture. The format is described in docs/captures.md."""

import codecs
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from assistreader.captures.records import Record
from assistreader.errors import AssistReaderError
from assistreader.languages.catalogue import message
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


@dataclass(frozen=True)
class RecordedFrame:
    file: Path
    crc32: int | None = None
    as_file: bool = False  # as in `KeptFrame`


@dataclass
class RecordedRequest:
    began: float
    frames: list[RecordedFrame] = field(default_factory=list)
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
        file, run = folder / EVENTS, None
        for number, line in enumerate(_lines(file), 1):
            try:
                if line.strip() and run:
                    _add(run, json.loads(line.decode()), folder)
                elif line.strip():
                    run = Run(_settings(json.loads(line.decode()), settings, flags))
            except CaptureError:
                raise
            except (ValueError, LookupError, TypeError, RecursionError):
                raise CaptureError(
                    message("Line {number} of {file} is damaged.", number=number, file=file)
                ) from None
        if run:
            yield run


def _lines(file: Path) -> list[bytes]:
    """Less what a power cut leaves at the end: half a line, or zeros in place of the last lines."""
    try:
        content = file.read_bytes().removeprefix(codecs.BOM_UTF8)
    except OSError as error:
        raise CaptureError(
            message("{file} cannot be opened: {cause}.", file=file, cause=error.strerror)
        ) from None
    zeros = content.find(b"\0", len(content.rstrip(b"\0\r\n")))
    *lines, last = (content if zeros < 0 else content[:zeros]).split(b"\n")
    return lines if _is_torn(last) else [*lines, last]


def _is_torn(line: bytes) -> bool:
    """Zeros with more after them are damage, not a tear: they may have swallowed any number of lines."""
    try:
        json.loads(line.decode())
    except (ValueError, RecursionError):
        return b"\0" not in line
    return False


def _settings(head: Record, settings: Settings, flags: dict[str, Any]) -> Settings:
    if head["format"] != FORMAT:
        raise ValueError
    if head["version"] > VERSION:
        raise CaptureError(
            message(
                "The capture has version {version}. Update assistreader to replay it.",
                version=head["version"],
            )
        )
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
            frame = RecordedFrame(
                folder / Path(record["file"]).name, record.get("crc32"), bool(record.get("as_file"))
            )
            run.requests[record["look"]].frames.append(frame)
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
