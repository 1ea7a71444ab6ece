"""Renders speech on a thread of its own, and hands it to the speaker."""

import functools
import queue
import threading
import time
from collections.abc import Callable

from assistreader.devices.sound import samples_of
from assistreader.devices.speaker import Speaker
from assistreader.errors import AssistReaderError
from assistreader.languages.catalogue import message
from assistreader.settings import Settings
from assistreader.speech.earcons import Earcon, sound_of
from assistreader.speech.voice import open_voice
from assistreader.speech.voices import Sound, Voice
from assistreader.wearable.events import WENT_WRONG, Cue, Event, Hush, Notice, Rehearse, Say, Spoken
from assistreader.wearable.privacy import log, log_without_message

LONGEST_RENDER = 60.0
LONGEST_WRITE = 10.0


def render_or_excuse(render: Callable[[str, int], Sound], text: str, rate: int) -> tuple[Sound, bool]:
    """The sound, and whether it is that of `text`. A voice that stumbles on one label can still say so."""
    try:
        return render(text, rate), True
    except AssistReaderError:
        raise
    except Exception as error:
        log_without_message(error)
        return render(message(WENT_WRONG), rate), False


class SpeechOutput:
    def __init__(self, settings: Settings, post: Callable[[Event], None]) -> None:
        self._settings, self._post = settings, post
        self._speaker = Speaker(settings.wearable, self._sound_changed)
        self._orders: queue.SimpleQueue[tuple[int, Say | Rehearse] | None] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._hushes = 0
        self._voice: Voice | None = None
        self._busy_since: float | None = None
        self._render = functools.lru_cache(maxsize=4)(self._render_now)
        self._thread = threading.Thread(target=self._run, name="speech", daemon=True)
        self._thread.start()

    @property
    def responds(self) -> bool:
        now = time.monotonic()
        rendering = now - (self._busy_since or now)
        return (
            self._thread.is_alive()
            and rendering < LONGEST_RENDER
            and now - self._speaker.last_active < LONGEST_WRITE
        )

    def do(self, action: Say | Rehearse | Cue | Hush) -> None:
        match action:
            case Hush():
                with self._lock:
                    self._hushes += 1
                    self._speaker.hush()
            case Cue(earcon, volume):
                self._speaker.play(samples_of(sound_of(earcon), volume))
            case _:
                self._orders.put((self._hushes, action))

    def part(self, say: Say) -> None:
        """Says last words, if it can do so soon, and closes."""
        ended = threading.Event()
        self._post = lambda _: ended.set()
        self.do(Hush())
        self.do(say)
        if ended.wait(timeout=2.5):
            time.sleep(0.1)  # for the device's buffer
        self._orders.put(None)
        self._thread.join(timeout=1)
        self._speaker.close()

    def _run(self) -> None:
        self._busy_since = time.monotonic()
        self._rendered(message("Ready."), self._settings.rate)
        self._busy_since = None
        while order := self._orders.get():
            hushes, action = order
            if hushes == self._hushes:
                self._busy_since = time.monotonic()
                sound, faithful = self._rendered(action.text, action.rate)
                self._busy_since = None
                if isinstance(action, Say):
                    self._play(hushes, action, sound, faithful)

    def _play(self, hushes: int, say: Say, sound: Sound, faithful: bool) -> None:
        samples = samples_of(sound, say.volume)
        with self._lock:
            if hushes == self._hushes:
                self._speaker.play(
                    samples, lambda heard: self._post(Spoken(say.utterance, heard and faithful))
                )

    def _rendered(self, text: str, rate: int) -> tuple[Sound, bool]:
        try:
            return render_or_excuse(self._render, text, rate)
        except AssistReaderError as error:
            log.error(error)
        except Exception as error:
            log_without_message(error)
        self._voice = None
        if self._settings.voice == "system":
            return sound_of(Earcon.NO_VOICE), False
        self._settings = self._settings.model_copy(update={"voice": "system"})
        self._post(Notice(message("The chosen voice does not work, so the system voice is used.")))
        return self._rendered(text, rate)

    def _render_now(self, text: str, rate: int) -> Sound:
        self._voice = self._voice or open_voice(self._settings)
        return self._voice.render(text, rate)

    def _sound_changed(self, trouble: str | None) -> None:
        log.warning(trouble or "Sound is back.")
        if not trouble:
            self._post(Notice(message("Sound is back.")))
