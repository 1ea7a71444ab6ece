"""What the wearer hears, laid out in time."""

from collections.abc import Callable, Sequence

from assistreader.devices.sound import RATE, Samples

Listener = Callable[[float, Samples], None]
"""Is given each sound as it was heard, in order, with the time at which it began."""


class Track:
    """One sound follows another, as in the real speaker. Only those that can still be cut are held."""

    def __init__(self, listeners: Sequence[Listener]) -> None:
        self._listeners = listeners
        self._clips: list[tuple[float, Samples]] = []

    def add(self, now: float, samples: Samples) -> float:
        """Gives the time at which it will end."""
        while self._clips and _end(*self._clips[0]) <= now:
            self._pass_on(*self._clips.pop(0))
        self._clips.append((_end(*self._clips[-1]) if self._clips else now, samples))
        return _end(*self._clips[-1])

    def cut(self, now: float) -> None:
        for began, samples in self._clips:
            if began < now:
                self._pass_on(began, samples[: round(min(now - began, len(samples)) * RATE)])
        self._clips = []

    def _pass_on(self, began: float, samples: Samples) -> None:
        for listener in self._listeners:
            listener(began, samples)


def _end(began: float, samples: Samples) -> float:
    return began + len(samples) / RATE
