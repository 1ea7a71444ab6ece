"""eSpeak NG through pyttsx3, used only to render: its own playback cannot be interrupted."""

import functools
import tempfile
import wave
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from assistreader.errors import SetupError
from assistreader.speech.voice import Sound, trimmed, without_markup

# A process has one eSpeak, and pyttsx3 does not lock it.
_thread = ThreadPoolExecutor(1, "system-voice")


class SystemVoice:
    def __init__(self) -> None:
        _thread.submit(_engine).result()

    def render(self, words: str, rate: int) -> Sound:
        return trimmed(_thread.submit(_render, without_markup(words) or ".", rate).result(), rate)


@functools.cache
def _engine() -> Any:
    try:
        import pyttsx3
        from pyttsx3.drivers import espeak
    except RuntimeError:
        raise SetupError("The system voice is missing. Install the package espeak-ng.") from None
    # The driver prints each file's name. Redirecting standard output would swallow other threads' lines.
    espeak.print = lambda *_: None
    engine = pyttsx3.init("espeak")
    engine.runAndWait()  # an engine's first run returns without waiting, so spend it on nothing
    return engine


def _render(words: str, rate: int) -> Sound:
    engine = _engine()
    # The file holds what the label says, so it has no name and stays in memory.
    with tempfile.TemporaryFile(dir="/dev/shm") as file:
        engine.setProperty("rate", rate)
        engine.save_to_file(words, f"/proc/self/fd/{file.fileno()}")
        engine.runAndWait()
        with wave.open(file, "rb") as audio:
            return Sound(np.frombuffer(audio.readframes(audio.getnframes()), np.int16), audio.getframerate())
