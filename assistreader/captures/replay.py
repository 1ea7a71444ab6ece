"""Drives the service from a capture or from footage, on a virtual clock."""

import contextlib
import difflib
import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from assistreader.captures.capture import CaptureError, Run, read_runs, run_folders
from assistreader.captures.frames import fault_of
from assistreader.captures.presses import Presses
from assistreader.captures.recorder import Recorder
from assistreader.captures.track import Listener, Track
from assistreader.captures.virtual import (
    CaptureFrameReader,
    FootageFrameReader,
    Timetable,
    VirtualSpeechOutput,
)
from assistreader.devices.footage import Footage
from assistreader.devices.sound import Samples, WavFile, silence
from assistreader.errors import DeviceError, UsageError
from assistreader.languages.catalogue import message
from assistreader.reader import Reader
from assistreader.runtime.process import set_up_heap
from assistreader.settings import Settings
from assistreader.speech.voice import open_voice
from assistreader.wearable.dialogue.machine import Dialogue
from assistreader.wearable.events import Action, BoardAction, Down, Event, Notice, Quit, ReportStatus, Say, Up
from assistreader.wearable.service import frame_reading
from assistreader.wearable.service.loop import Witness, serve
from assistreader.wearable.service.memory import set_choices

TAP_SECONDS = 0.1
LATEST_PRESS = 86_400
LONGEST_SILENCE = 60.0  # in a WAV file: a day's capture is mostly silence

Touch = tuple[float, float]
"""When the button goes down, and for how long."""


def touch_of(text: str) -> Touch:
    """From "2" for a tap at two seconds, or "2:1.5" for a hold of a second and a half."""
    moment, _, length = text.partition(":")
    with contextlib.suppress(ValueError):
        touch = float(moment), float(length or TAP_SECONDS)
        if 0 <= touch[0] <= LATEST_PRESS and 0 < touch[1] <= 60:
            return touch
    raise UsageError(
        message(
            "A press cannot be {text!r}. Give its time in seconds, such as 2.5, or 2.5:1 to hold it for 1.",
            text=text,
        )
    )


@dataclass
class Replay:
    """`touches` stand in for a capture's own presses. `flags` override the settings that it recorded."""

    source: Path
    settings: Settings
    touches: Sequence[Touch] = ()
    flags: dict[str, Any] = field(default_factory=dict)
    witnesses: list[Witness] = field(default_factory=list)
    listeners: list[Listener] = field(default_factory=list)
    keep_frames: bool = False  # footage's frames are shown to the witnesses too, as a capture's always are
    record_to: Path | None = None

    def __post_init__(self) -> None:
        self._reader = functools.lru_cache(maxsize=1)(_open_reader)
        self._offset = 0.0

    @property
    def is_capture(self) -> bool:
        return bool(run_folders(self.source))

    def follow(self, presses: Presses) -> None:
        self.witnesses.append(presses.witness)
        self.listeners.append(presses.hear)
        self.keep_frames = True

    def play(self) -> list[str]:
        """Gives the lines of a diff from the speech that a capture recorded: none when it is the same."""
        if not self.is_capture:
            footage = Footage(self.source)
            clock = Timetable(self._presses())
            keeping = (
                frame_reading.recorded
                if self.record_to
                else frame_reading.shown
                if self.keep_frames
                else None
            )
            self._serve(
                self.settings,
                clock,
                FootageFrameReader(
                    footage, self._reader(self.settings), clock, keeping, is_still=footage.file == self.source
                ),
            )
            return []
        if self.record_to:
            raise UsageError(message("{source} is already a capture. Copy it instead.", source=self.source))
        difference = []
        runs = 0
        for runs, run in enumerate(read_runs(self.source, self.settings, self.flags), 1):
            clock = Timetable(self._presses() if self.touches else [*run.inputs, (run.end + 1e-8, Quit())])
            camera = CaptureFrameReader(run.requests.values(), self._reader(run.settings), clock)
            said = self._serve(run.settings, clock, camera, None if self.touches else run)
            difference += _difference(run, said, runs)
        if not runs:
            raise CaptureError(message("The capture {source} is empty or damaged.", source=self.source))
        return difference

    def frame_faults(self) -> list[str]:
        """Of every frame in the capture, as the speech need not depend on them all."""
        runs = read_runs(self.source, self.settings, self.flags)
        frames = (frame for run in runs for request in run.requests.values() for frame in request.frames)
        return [fault for frame in frames if (fault := fault_of(frame))]

    def _presses(self) -> Iterator[tuple[float, Event]]:
        for moment, length in sorted(self.touches):
            yield moment, Down()
            yield round(moment + length, 6), Up()

    def _serve(
        self,
        settings: Settings,
        clock: Timetable,
        camera: FootageFrameReader | CaptureFrameReader,
        run: Run | None = None,
    ) -> list[tuple[float, str]]:
        said = []

        def witness(now: float, happened: Event | Action) -> None:
            if isinstance(happened, Say):
                said.append((now, happened.text))
            for other in self.witnesses:
                other(self._offset + now, happened)

        def listen(began: float, samples: Samples) -> None:
            for listener in self.listeners:
                listener(self._offset + began, samples)

        def board(action: BoardAction) -> None:
            if isinstance(action, ReportStatus) and not run:  # a capture holds its own answer
                clock.book(clock.now, Notice(message("This is a replay.")))

        track = Track([listen])
        speech = VirtualSpeechOutput(open_voice(settings), clock, track, run.speech.values() if run else ())
        dialogue = Dialogue(settings.wearable, set_choices(settings))
        with self._recording(settings) as recorders:
            serve(dialogue, clock, camera.do, speech.do, board, [witness, *recorders])
        track.cut(math.inf)
        self._offset += clock.now
        return said

    @contextlib.contextmanager
    def _recording(self, settings: Settings) -> Iterator[list[Witness]]:
        if not self.record_to:
            yield []
            return
        with contextlib.closing(Recorder(self.record_to)) as recorder:
            recorder.start(settings, set_choices(settings), lambda _: None)
            yield [recorder]
        if recorder.trouble:
            raise DeviceError(recorder.trouble)


def _open_reader(settings: Settings) -> Reader:
    set_up_heap(settings)
    return Reader(settings)


@contextlib.contextmanager
def wav_listener(path: Path) -> Iterator[Listener]:
    skipped = 0.0

    def write(wav: WavFile, began: float, samples: Samples) -> None:
        nonlocal skipped
        pause = max(began - skipped - wav.seconds, 0)
        skipped += max(pause - LONGEST_SILENCE, 0)
        wav.write(silence(min(pause, LONGEST_SILENCE)))
        wav.write(samples)

    with contextlib.closing(WavFile(path)) as wav:
        yield functools.partial(write, wav)


def _difference(run: Run, said: list[tuple[float, str]], number: int) -> list[str]:
    recorded = [(speech.began, speech.text) for speech in run.speech.values()]
    # A recording that was cut short may have lost the answer to its very last event.
    said = said[: len(recorded)] + [entry for entry in said[len(recorded) :] if entry[0] < run.end]
    matcher = difflib.SequenceMatcher(None, [text for _, text in recorded], [text for _, text in said])
    lines = []
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        if change != "equal":
            lines += [
                message("Run {run}, {seconds:.2f} s, recorded: {text}", run=number, seconds=t, text=text)
                for t, text in recorded[start:end]
            ]
            lines += [
                message("Run {run}, {seconds:.2f} s, now: {text}", run=number, seconds=t, text=text)
                for t, text in said[new_start:new_end]
            ]
    return lines
