"""The service's speaker. One thread owns the stream.

Between sounds the stream carries silence, so a Bluetooth headset stays awake and clips no word.
Its buffer is long enough for a busy processor, and is thrown away to stop or start a sound at once. After
a while in silence the stream is swapped for a slower one, which costs less of the battery.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from assistreader.devices.sound import Samples, output_stream, silence
from assistreader.errors import DeviceError
from assistreader.settings.wearable import WearableSettings

BLOCK_SECONDS = 0.01
BUFFER_SECONDS = 0.06
DOZE_AFTER_SECONDS = 1.0
DOZING_BUFFER_SECONDS = 0.4
RETRY_SECONDS = 1.0


@dataclass
class _Clip:
    samples: Samples
    done: Callable[[bool], None]


class Speaker:
    def __init__(self, settings: WearableSettings, changed: Callable[[str | None], None]) -> None:
        """`changed` is given the cause when sound is lost, and None when it is back."""
        self._settings = settings
        self._changed = changed
        self._clips: deque[_Clip] = deque()
        self._hushed = False
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._wanted = threading.Event()
        self.last_active = time.monotonic()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def play(self, samples: Samples, done: Callable[[bool], None] = lambda heard: None) -> None:
        """After what is already playing. `done` is told whether it was heard, unless it is hushed."""
        with self._lock:
            self._clips.append(_Clip(samples, done))
        self._wanted.set()

    def hush(self) -> None:
        with self._lock:
            self._clips.clear()
            self._hushed = True

    def close(self) -> None:
        self._closing.set()
        self._wanted.set()
        self._thread.join(timeout=1)

    def _run(self) -> None:
        device = self._settings.speaker
        lost, asleep = False, True
        while not self._closing.is_set():
            try:
                with output_stream(device, BUFFER_SECONDS) as stream:
                    if asleep:
                        stream.write(silence(self._settings.wake_seconds + BLOCK_SECONDS))
                    if lost:
                        self._changed(None)
                    lost = asleep = False
                    self._feed(stream)
                with output_stream(device, DOZING_BUFFER_SECONDS) as stream:
                    self._doze(stream)
            except DeviceError as error:
                if not lost:
                    self._changed(str(error))
                lost = asleep = True
                with self._lock:
                    unheard, self._clips = self._clips, deque()
                for clip in unheard:
                    clip.done(False)
                self.last_active = time.monotonic()
                self._closing.wait(RETRY_SECONDS)

    def _feed(self, stream: Any) -> None:
        quiet = silence(BLOCK_SECONDS)
        silent_for = 0.0
        while not self._closing.is_set():
            self.last_active = time.monotonic()
            with self._lock:
                stale, self._hushed = self._hushed, False
                if self._clips:
                    stale |= silent_for > 2 * stream.latency  # only silence lies ahead of the sound
                    clip, silent_for = self._clips[0], 0
                    block, clip.samples = clip.samples[: len(quiet)], clip.samples[len(quiet) :]
                    if not len(clip.samples):
                        self._clips.popleft().done(True)
                elif silent_for < DOZE_AFTER_SECONDS:
                    block, silent_for = quiet, silent_for + BLOCK_SECONDS
                else:
                    self._wanted.clear()
                    break
            if stale:
                stream.abort()
                stream.start()
            stream.write(block)
        stream.abort()

    def _doze(self, stream: Any) -> None:
        quiet = silence(DOZING_BUFFER_SECONDS)
        while not (self._wanted.is_set() or self._closing.is_set()):
            # A write that waited for room would keep the next tick waiting too.
            stream.write(quiet[: stream.write_available])
            self.last_active = time.monotonic()
            self._wanted.wait(DOZING_BUFFER_SECONDS / 3)
        stream.abort()
