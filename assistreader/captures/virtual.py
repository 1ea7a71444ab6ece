"""The service's parts on a virtual clock. Work is done in line, and its results are booked for later."""

import bisect
import math
import operator
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from assistreader.captures.capture import RecordedRequest, RecordedSpeech
from assistreader.captures.frames import jpeg_of
from assistreader.captures.track import Track
from assistreader.devices.footage import Footage
from assistreader.devices.sound import samples_of
from assistreader.languages.catalogue import message
from assistreader.photo import Picture
from assistreader.reader import Reader
from assistreader.speech.earcons import sound_of
from assistreader.speech.voices import Voice
from assistreader.wearable.events import (
    AbandonRead,
    Cue,
    Event,
    Failed,
    Hush,
    KeptFrame,
    Named,
    Quit,
    Read,
    ReadFrame,
    Rehearse,
    Say,
    Spoken,
)
from assistreader.wearable.service import frame_reading
from assistreader.wearable.service.speech_output import render_or_excuse

NAMING_SECONDS = 0.1
READING_SECONDS = 0.25

_time = operator.itemgetter(0)


class Timetable:
    """An inbox that jumps to whatever is next, and ends when nothing is."""

    def __init__(self, inputs: Iterable[tuple[float, Event]]) -> None:
        self.now = 0.0
        self._inputs = deque(sorted(inputs, key=_time))
        self._booked: deque[tuple[float, Event]] = deque()

    def book(self, moment: float, event: Event) -> None:
        bisect.insort(self._booked, (max(moment, self.now), event), key=_time)

    def unbook(self, *kinds: type) -> None:
        self._booked = deque(entry for entry in self._booked if not isinstance(entry[1], kinds))

    def wait(self, until: float) -> tuple[float, Event | None]:
        # Timers come first, and one at a time, as each may book something.
        due = [line for line in (self._inputs, self._booked) if line and line[0][0] < until]
        if due:
            self.now, event = min(due, key=lambda line: line[0][0]).popleft()
            return self.now, event
        if until == math.inf:
            return self.now, Quit()
        self.now = until
        return until, None


class FootageFrameReader:
    def __init__(
        self,
        footage: Footage,
        reader: Reader,
        clock: Timetable,
        keeping: frame_reading.Keeping | None = None,
        *,
        is_still: bool = False,
    ) -> None:
        self._footage, self._reader, self._clock, self._keeping = footage, reader, clock, keeping
        self._moment = 0.0
        self._results: dict[int, list[Named | Read | Failed]] = {}  # of a lone picture, by its mounting
        self._is_still = is_still

    def do(self, order: ReadFrame | AbandonRead) -> None:
        self._clock.unbook(Named, Read, Failed)
        if isinstance(order, AbandonRead):
            return
        self._moment = self._clock.now
        taken = frame_reading.frames_of(order, self._capture)
        frames = self._keeping(order, taken, self._keep) if self._keeping else taken
        for event in self._read(order, frames):
            self._moment += NAMING_SECONDS if isinstance(event, Named) else READING_SECONDS - NAMING_SECONDS
            self._clock.book(round(self._moment, 6), event)

    def _read(self, order: ReadFrame, frames: Iterator[Picture]) -> Iterator[Named | Read | Failed]:
        """After a doubt a picture is looked at dozens of times, and it reads the same each time."""
        if self._is_still and order.mounting in self._results:
            next(frames)  # it still takes its time, and may be recorded
            yield from (replace(event, request=order.request) for event in self._results[order.mounting])
            return
        results = self._results[order.mounting] = []
        for event in frame_reading.read_frames(self._reader, order, frames):
            results.append(event)
            yield event

    def _keep(self, frame: KeptFrame) -> None:
        self._clock.book(self._moment, frame)

    def _capture(self) -> frame_reading.Frame:
        moment, frame = self._footage.frame_from(self._moment)
        self._moment = moment + 0.001
        return frame_reading.Frame(moment, frame, self._footage.file)


class CaptureFrameReader:
    """Reads the recorded frames afresh. A request that the capture lacks gets those of the nearest one."""

    def __init__(self, requests: Iterable[RecordedRequest], reader: Reader, clock: Timetable) -> None:
        self._by_time = {request.began: request for request in requests}
        self._with_frames = [request for request in self._by_time.values() if request.frames]
        self._reader, self._clock = reader, clock

    def do(self, order: ReadFrame | AbandonRead) -> None:
        self._clock.unbook(Named, Read, Failed)
        if isinstance(order, AbandonRead):
            return
        now = self._clock.now
        request = self._by_time.get(round(now, 6)) or self._nearest(now)
        ended = request.ended or request.began + 1e6  # the recording stopped first
        for event in (
            frame_reading.read_frames(self._reader, order, self._frames(order, request))
            if request.frames
            else ()
        ):
            if isinstance(event, Named):
                self._clock.book(request.named or ended, event)
            elif not request.failure:
                self._clock.book(ended, event)
        if request.failure or not request.frames:
            self._clock.book(
                ended, Failed(order.request, request.failure or message("The capture has no frame here."))
            )

    def _nearest(self, now: float) -> RecordedRequest:
        index = max(bisect.bisect(self._with_frames, now, key=lambda request: request.began) - 1, 0)
        frames = self._with_frames[index].frames if self._with_frames else []
        return RecordedRequest(now, frames, round(now + NAMING_SECONDS, 6), round(now + READING_SECONDS, 6))

    def _frames(self, order: ReadFrame, request: RecordedRequest) -> Iterator[Picture]:
        for frame in request.frames:
            jpeg = jpeg_of(frame)
            self._clock.book(self._clock.now, KeptFrame(order.request, jpeg, frame.as_file))
            yield jpeg if frame.as_file else frame_reading.decoded(jpeg)


class VirtualSpeechOutput:
    """Speech lasts as long as it did in the capture, or else as long as the voice makes it."""

    def __init__(
        self, voice: Voice, clock: Timetable, track: Track, speech: Iterable[RecordedSpeech]
    ) -> None:
        self._voice, self._clock, self._track = voice, clock, track
        self._recorded = {(said.began, said.text): said for said in speech}

    def do(self, action: Say | Rehearse | Cue | Hush) -> None:
        now = self._clock.now
        match action:
            case Hush():
                self._track.cut(now)
                self._clock.unbook(Spoken)
            case Cue(earcon, volume):
                self._track.add(now, samples_of(sound_of(earcon), volume))
            case Say(utterance, text, rate, volume):
                sound, faithful = render_or_excuse(self._voice.render, text, rate)
                ended = self._track.add(now, samples_of(sound, volume))
                if said := self._recorded.get((round(now, 6), text)):
                    self._clock.book(said.ended or now + 1e6, Spoken(utterance, said.heard and faithful))
                else:
                    self._clock.book(round(ended, 6), Spoken(utterance, faithful))
