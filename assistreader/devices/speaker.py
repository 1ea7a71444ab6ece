"""The service's speaker. One thread owns the stream.

Between sounds the stream carries silence, so a Bluetooth headset stays awake and clips no word.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from assistreader.devices.sound import RATE, Samples, output_stream, silence
from assistreader.errors import DeviceError
from assistreader.settings.wearable import WearableSettings

BLOCK_SECONDS = 0.01
BUFFER_SECONDS = 0.03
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
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self.last_active = time.monotonic()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def play(self, samples: Samples, done: Callable[[bool], None] = lambda heard: None) -> None:
        """After what is already playing. `done` is told whether it was heard, unless it is hushed."""
        with self._lock:
            self._clips.append(_Clip(samples, done))

    def hush(self) -> None:
        with self._lock:
            self._clips.clear()

    def close(self) -> None:
        self._closing.set()
        self._thread.join(timeout=1)

    def _run(self) -> None:
        lost = False
        while not self._closing.is_set():
            try:
                with output_stream(self._settings.speaker, BUFFER_SECONDS) as stream:
                    stream.write(silence(self._settings.wake_seconds + BLOCK_SECONDS))
                    if lost:
                        lost = False
                        self._changed(None)
                    self._feed(stream)
            except DeviceError as error:
                if not lost:
                    lost = True
                    self._changed(str(error))
                with self._lock:
                    unheard, self._clips = self._clips, deque()
                for clip in unheard:
                    clip.done(False)
                self.last_active = time.monotonic()
                self._closing.wait(RETRY_SECONDS)

    def _feed(self, stream: Any) -> None:
        quiet = silence(BLOCK_SECONDS)
        size = round(BLOCK_SECONDS * RATE)
        while not self._closing.is_set():
            block = quiet
            with self._lock:
                if self._clips:
                    clip = self._clips[0]
                    block, clip.samples = clip.samples[:size], clip.samples[size:]
                    if not len(clip.samples):
                        self._clips.popleft().done(True)
            stream.write(block)
            self.last_active = time.monotonic()
