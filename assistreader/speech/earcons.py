"""Short tones that say what the reader is doing. Faults use words instead, while there is a voice."""

import functools
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from assistreader.speech.voices import Sound

_RATE = 22050


class Earcon(StrEnum):
    READY = "ready"
    TICK = "tick"
    GOT_IT = "got-it"
    WORKING = "working"
    END = "end"
    HOLD = "hold"
    MENU = "menu"
    NO_VOICE = "no-voice"


# Each note is hertz, then milliseconds.
_NOTES = {
    Earcon.READY: ((523, 80), (659, 80), (784, 120)),
    Earcon.TICK: ((1500, 20),),
    Earcon.GOT_IT: ((880, 35), (1320, 45)),
    Earcon.WORKING: ((440, 40),),
    Earcon.END: ((660, 60), (440, 90)),
    Earcon.HOLD: ((784, 70),),
    Earcon.MENU: ((784, 70), (1047, 70), (1047, 70)),
    Earcon.NO_VOICE: ((220, 300),) * 3,
}


@functools.cache
def sound_of(earcon: Earcon) -> Sound:
    notes: list[NDArray[np.float64]] = []
    for hertz, ms in _NOTES[earcon]:
        moments = np.arange(_RATE * ms // 1000) / _RATE
        from_ends = np.minimum(moments, moments[::-1])
        fade = np.clip(from_ends / 0.004, 0, 1)  # or it clicks
        tone = np.sin(2 * np.pi * hertz * moments)
        notes.append(tone * fade)
    return Sound((np.concatenate(notes) * 9000).astype(np.int16), _RATE)
