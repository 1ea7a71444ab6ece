"""The light, the power and the disk. They can all be slow, so they have a thread of their own."""

import queue
import threading
import time
from collections.abc import Callable

from assistreader.devices import power
from assistreader.devices.buttons import open_pin
from assistreader.errors import DeviceError
from assistreader.languages.catalogue import message
from assistreader.settings import Settings
from assistreader.wearable.events import BoardAction, Event, Light, Notice, PowerOff, Remember, ReportStatus
from assistreader.wearable.privacy import log
from assistreader.wearable.service import memory

POLL_SECONDS = 5.0


class LiveBoard:
    def __init__(
        self, settings: Settings, recording: Callable[[], bool], post: Callable[[Event], None]
    ) -> None:
        self._settings, self._recording, self._post = settings, recording, post
        self._orders: queue.SimpleQueue[BoardAction | None] = queue.SimpleQueue()
        self._light = None
        if settings.wearable.light_pin is not None:
            try:
                self._light = open_pin("LED", settings.wearable.light_pin)
            except DeviceError as error:
                self._warn(message("The light does not work. {cause}", cause=error))
        self._thread = threading.Thread(target=self._run, name="board", daemon=True)
        self._thread.start()

    def do(self, action: BoardAction) -> None:
        self._orders.put(action)

    def close(self) -> None:
        self._orders.put(None)
        self._thread.join(timeout=3)
        if self._light:
            self._light.close()

    def _run(self) -> None:
        warnings = power.Warnings()
        while True:
            for text in warnings.due(power.read_power(), time.monotonic()):
                self._warn(text)
            try:
                action = self._orders.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            if action is None:
                return
            self._obey(action)

    def _obey(self, action: BoardAction) -> None:
        match action:
            case Light(on) if self._light:
                self._light.value = on
            case Remember(choices):
                try:
                    memory.save_choices(choices, self._settings)
                except OSError as error:
                    self._warn(
                        message(
                            "The choice holds only until power off. The disk says: {cause}.",
                            cause=error.strerror,
                        )
                    )
            case ReportStatus():
                recording = message("Recording is on.") if self._recording() else message("Recording is off.")
                self._post(Notice(f"{power.read_power().report} {recording}"))
            case PowerOff():
                try:
                    power.power_off()
                except DeviceError as error:
                    self._warn(str(error))

    def _warn(self, text: str) -> None:
        log.warning(text)
        self._post(Notice(text))
