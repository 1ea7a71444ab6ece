"""Buttons. Each reports True for down and False for up, from its own thread, until it is closed."""

import contextlib
import os
import select
import sys
import termios
import threading
import tty
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

from assistreader.errors import DeviceError
from assistreader.languages.catalogue import message

Report = Callable[[bool], None]

BOUNCE_SECONDS = 0.01
RESCAN_SECONDS = 1.0


def has_pins() -> bool:
    """Importing gpiozero on a laptop would only cost time and print warnings."""
    model = Path("/proc/device-tree/model")
    return "GPIOZERO_PIN_FACTORY" in os.environ or (model.exists() and b"Raspberry Pi" in model.read_bytes())


def open_pin(kind: str, pin: int, **options: Any) -> Any:
    """A gpiozero device, such as a "Button" or an "LED". Raises `DeviceError`."""
    import gpiozero

    os.environ.setdefault("GPIOZERO_PIN_FACTORY", "lgpio")  # the others fail quietly on a Pi 5
    try:
        with warnings.catch_warnings(action="ignore"):
            return getattr(gpiozero, kind)(pin, **options)
    except Exception as error:  # each back end has errors of its own
        raise DeviceError(
            message("Pin {pin} cannot be used. Another program may hold it.", pin=pin)
        ) from error


class PinButton:
    """A switch between the pin and ground."""

    def __init__(self, pin: int, report: Report) -> None:
        self._button = open_pin("Button", pin, bounce_time=BOUNCE_SECONDS)
        self._button.when_pressed = lambda: report(True)
        self._button.when_released = lambda: report(False)

    def close(self) -> None:
        self._button.close()


class Clicker:
    """Any key of the input devices whose names hold `name`. They may vanish and come back."""

    def __init__(self, name: str, report: Report, changed: Callable[[bool], None]) -> None:
        try:
            import evdev
        except ImportError:
            raise DeviceError(
                message("The clicker's library is missing. Install the package python3-evdev.")
            ) from None
        self._evdev = evdev
        self._name, self._report, self._changed = name.casefold(), report, changed
        self._devices: dict[str, Any] = {}
        self._others: set[tuple[str, int]] = set()
        self._keys: set[int] = set()
        self._closing = threading.Event()
        self._scan()
        self._thread = threading.Thread(target=self._run, name="clicker", daemon=True)
        self._thread.start()

    @property
    def connected(self) -> bool:
        return bool(self._devices)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        for device in self._devices.values():
            device.close()

    def _run(self) -> None:
        while not self._closing.is_set():
            was_connected = self.connected
            ready, _, _ = select.select(list(self._devices.values()), [], [], RESCAN_SECONDS)
            for device in ready:
                self._read(device)
            if not ready:
                self._scan()
            if self.connected != was_connected:
                self._changed(self.connected)

    def _scan(self) -> None:
        others = set()
        for path in set(self._evdev.list_devices()) - self._devices.keys():
            try:
                # Closing an input device is slow, so each stranger is opened only once.
                node = path, Path(path).stat().st_ctime_ns
                if node not in self._others:
                    device = self._evdev.InputDevice(path)
                    if self._name in device.name.casefold():
                        device.grab()  # or its key would also change the volume
                        self._devices[path] = device
                        continue
                    device.close()
                others.add(node)
            except OSError:
                continue
        self._others = others

    def _read(self, device: Any) -> None:
        try:
            for event in device.read():
                if event.type == self._evdev.ecodes.EV_KEY and event.value < 2:  # 2 repeats a held key
                    self._set_keys(self._keys | {event.code} if event.value else self._keys - {event.code})
        except BlockingIOError:
            pass
        except OSError:
            self._devices.pop(device.path).close()
            self._set_keys(set())

    def _set_keys(self, keys: set[int]) -> None:
        """Some clickers send two keys for one click."""
        if bool(keys) != bool(self._keys):
            self._report(bool(keys))
        self._keys = keys


class Keyboard:
    """A terminal reports no release, so letters stand for runs of taps."""

    HELP = "Keys: Space or Enter is a press, D a double press, H a hold, M the menu. Q quits."
    _TAPS = {" ": 1, "\n": 1, "d": 2, "h": 3, "m": 4}  # noqa: RUF012

    def __init__(self, report: Report, leave: Callable[[], None]) -> None:
        self._report, self._leave = report, leave
        self._input = sys.stdin.fileno()
        self._modes = termios.tcgetattr(self._input) if os.isatty(self._input) else None
        if self._modes:
            tty.setcbreak(self._input)
        threading.Thread(target=self._run, name="keyboard", daemon=True).start()

    @staticmethod
    def is_usable() -> bool:
        """A background job that touched its terminal would be stopped."""
        if sys.stdin is None:
            return False
        try:
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
        except OSError:
            return True

    def close(self) -> None:
        if self._modes:
            with contextlib.suppress(termios.error):
                termios.tcsetattr(self._input, termios.TCSANOW, self._modes)

    def _run(self) -> None:
        with contextlib.suppress(OSError):  # the terminal has closed
            while typed := os.read(self._input, 64).decode("latin-1").lower().replace("\r", ""):
                # From a pipe, a key comes with its line's end.
                for key in typed.replace("\n", "") or typed:
                    self._press(key)

    def _press(self, key: str) -> None:
        if key == "q":
            self._leave()
        for _ in range(self._TAPS.get(key, 0)):
            self._report(True)
            self._report(False)
