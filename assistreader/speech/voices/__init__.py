"""Voices render words to samples. They never play them, so speech can always be stopped."""

import re
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

_QUIET = 150  # of 32,767
_MARGIN_SECONDS = 0.01
_PAUSE_IN_WORDS = 0.6


@dataclass(frozen=True, eq=False)
class Sound:
    samples: NDArray[np.int16]  # mono
    rate: int  # samples a second

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate


class Voice(Protocol):
    def render(self, words: str, rate: int) -> Sound:
        """`rate` is in words a minute. The sound starts at once and ends in a short pause."""
        ...


def without_markup(words: str) -> str:
    """eSpeak NG, which is inside both voices, takes brackets for phonemes and control codes for commands."""
    printable = "".join(character if character.isprintable() else " " for character in words)
    return re.sub(r"[\[\]<>]", " ", printable).strip()


def trimmed(sound: Sound, rate: int, *, same_length: bool = False) -> Sound:
    """With no silence before it, and after it a pause that suits `rate` words a minute.

    With `same_length`, the silence that was cut is added to the pause.
    """
    loud = np.flatnonzero(np.abs(sound.samples.astype(np.int32)) > _QUIET)
    if not len(loud):
        return Sound(sound.samples[:0], sound.rate)
    margin = round(_MARGIN_SECONDS * sound.rate)
    spoken = sound.samples[max(loud[0] - margin, 0) : loud[-1] + margin]
    pause = round(_PAUSE_IN_WORDS * 60 / rate * sound.rate) + same_length * (len(sound.samples) - len(spoken))
    return Sound(np.pad(spoken, (0, pause)), sound.rate)
