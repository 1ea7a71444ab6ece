"""eSpeak NG through pyttsx3, used only to render: its own playback cannot be interrupted."""

import atexit
import functools
import re
import tempfile
import wave
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from assistreader.errors import SetupError
from assistreader.languages.catalogue import message
from assistreader.speech.voices import Sound, trimmed, without_markup

# A process has one eSpeak, and pyttsx3 does not lock it.
_thread = ThreadPoolExecutor(1, "system-voice")
_ENGLISH = "gmw/en"
# The English voice would spell these alphabets out. It changes language by itself for Indic and Korean.
_ALPHABETS = {"ru": "\u0400-\u04ff", "el": "\u0386-\u03ce", "ar": "\u0620-\u06d3", "he": "\u05d0-\u05ea"}
_RUNS = re.compile(
    "|".join(f"(?P<{voice}>[{letters}]{{2}}[{letters}\\W]*)" for voice, letters in _ALPHABETS.items())
)


class SystemVoice:
    def __init__(self) -> None:
        _thread.submit(_engine).result()

    def render(self, words: str, rate: int) -> Sound:
        runs = _by_alphabet(without_markup(words))
        sounds = [_thread.submit(_render, *run, rate).result() for run in runs]
        samples = [trimmed(sound, rate).samples for sound in sounds]
        return Sound(np.concatenate(samples), sounds[0].rate)


def _by_alphabet(words: str) -> list[tuple[str, str]]:
    runs, start = [], 0
    for run in _RUNS.finditer(words):
        runs += [(words[start : run.start()], _ENGLISH), (run[0], str(run.lastgroup))]
        start = run.end()
    runs.append((words[start:], _ENGLISH))
    return [run for run in runs if run[0]] or [(".", _ENGLISH)]  # pyttsx3 refuses empty text


@functools.cache
def _engine() -> Any:
    try:
        import pyttsx3
        from pyttsx3.drivers import espeak
    except RuntimeError:
        raise SetupError(message("The system voice is missing. Install the package espeak-ng.")) from None
    # The driver prints each file's name. Redirecting standard output would swallow other threads' lines.
    espeak.print = lambda *_: None
    atexit.register(_engine.cache_clear)  # an engine that lives into shutdown complains on standard error
    return pyttsx3.init("espeak")


def _render(words: str, voice: str, rate: int) -> Sound:
    engine = _engine()
    # The file holds what the label says, so it has no name and stays in memory.
    with tempfile.TemporaryFile(dir="/dev/shm") as file:
        engine.setProperty("voice", voice)
        engine.setProperty("rate", rate)
        engine.save_to_file(words, f"/proc/self/fd/{file.fileno()}")
        # Not runAndWait: its first run does not wait, and a later one can cancel its own utterance.
        engine.proxy.startLoop(useDriverLoop=True)
        with wave.open(file, "rb") as audio:
            return Sound(np.frombuffer(audio.readframes(audio.getnframes()), np.int16), audio.getframerate())
