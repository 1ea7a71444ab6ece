"""A replay gathered press by press, for a report."""

from dataclasses import dataclass, field

import numpy as np

from assistreader.devices.sound import RATE, Samples, silence
from assistreader.reading import Reading
from assistreader.speech.voices import Sound
from assistreader.wearable.events import Action, Down, Event, KeptFrame, Named, Read, Say

SAME_GESTURE_SECONDS = 0.6
LONGEST_PAUSE = 1.0


@dataclass
class Press:
    """One gesture and all that followed it, until the next."""

    t: float  # seconds into the replay; the other times count from here
    taps: int = 1
    jpeg: bytes | None = None  # the frame of the last request that was read, which `reading` belongs to
    reading: Reading | None = None
    frames_read: int = 0
    named_after: float | None = None
    read_after: float | None = None
    said: list[tuple[float, str]] = field(default_factory=list)
    clips: list[Samples] = field(default_factory=list, repr=False)

    @property
    def sound(self) -> Sound:
        """Tones and speech as heard, with long pauses shortened."""
        return Sound(np.concatenate([silence(0), *self.clips]), RATE)


class Presses(list[Press]):
    """Both a witness and a listener of a replay."""

    def __init__(self) -> None:
        super().__init__()
        self._last_down = self._heard_until = 0.0
        self._frame = KeptFrame(0, b"")

    def witness(self, now: float, happened: Event | Action) -> None:
        if isinstance(happened, Down):
            if self and now - self._last_down < SAME_GESTURE_SECONDS and not self[-1].said:
                self[-1].taps += 1
            else:
                self.append(Press(now))
            self._last_down = now
        if not self:
            return
        press = self[-1]
        match happened:
            case KeptFrame(request) if request != self._frame.request:
                self._frame = happened
            case Named(_, summary) if summary.phrases:
                press.named_after = now - press.t
            case Read(request, reading) if request == self._frame.request:
                press.jpeg, press.reading, press.read_after = self._frame.jpeg, reading, now - press.t
                press.frames_read += 1
            case Say(_, text):
                press.said.append((now - press.t, text))

    def hear(self, began: float, samples: Samples) -> None:
        if press := next((press for press in reversed(self) if press.t <= began), None):
            if press.clips:
                press.clips.append(silence(min(max(began - self._heard_until, 0), LONGEST_PAUSE)))
            press.clips.append(samples)
        self._heard_until = began + len(samples) / RATE
