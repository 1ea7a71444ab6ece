import errno
import os
import pty
import sys
import termios
from contextlib import closing

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from assistreader.devices import buttons
from assistreader.errors import DeviceError
from tests.rig import until


@pytest.fixture
def pins(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    yield Device.pin_factory
    Device.pin_factory.reset()


def test_a_pin_reports_both_edges_and_cannot_be_taken_twice(pins):
    edges = []
    with closing(buttons.PinButton(17, edges.append)):
        pins.pin(17).drive_low()
        pins.pin(17).drive_high()
        with pytest.raises(DeviceError, match="Pin 17"):
            buttons.PinButton(17, edges.append)
    assert edges == [True, False]


class Node:
    """An evdev.InputDevice, which needs a kernel's device. Reading one that has gone raises ENODEV."""

    def __init__(self, path, name):
        self.path, self.name, self.grabbed = str(path), name, False
        self._file, self._events = path, []
        self._bell = os.eventfd(0)
        path.touch()

    def send(self, *keys):
        import evdev

        self._events += [evdev.InputEvent(0, 0, evdev.ecodes.EV_KEY, code, value) for code, value in keys]
        os.eventfd_write(self._bell, 1)

    def vanish(self):
        self._file.unlink()
        os.eventfd_write(self._bell, 1)

    def fileno(self):
        return self._bell

    def read(self):
        os.eventfd_read(self._bell)
        if not self._file.exists():
            raise OSError(errno.ENODEV, "No such device")
        while self._events:
            yield self._events.pop(0)

    def grab(self):
        self.grabbed = True

    def close(self):
        self.grabbed = False


def test_a_clicker_that_vanishes_while_down_lets_go_and_comes_back(monkeypatch, tmp_path):
    evdev = pytest.importorskip("evdev")
    keyboard, shutter = (
        Node(tmp_path / "event0", "Keyboard"),
        Node(tmp_path / "event1", "AB Shutter3 Consumer Control"),
    )
    monkeypatch.setattr(evdev, "list_devices", lambda: [str(path) for path in tmp_path.glob("event*")])
    monkeypatch.setattr(evdev, "InputDevice", {node.path: node for node in (keyboard, shutter)}.get)
    monkeypatch.setattr(buttons, "RESCAN_SECONDS", 0.02)
    edges, changes = [], []
    with closing(buttons.Clicker("ab shutter", edges.append, changes.append)):
        assert (shutter.grabbed, keyboard.grabbed) == (True, False)
        shutter.send((28, 1), (115, 1), (115, 2), (28, 0), (115, 0), (115, 1))
        until(lambda: edges == [True, False, True])
        shutter.vanish()
        until(lambda: changes == [False])
        assert edges[3:] == [False]
        (tmp_path / "event1").touch()
        until(lambda: changes == [False, True])
        shutter.send((115, 1), (115, 0))
        until(lambda: edges[4:] == [True, False])


def test_keys_are_taps_and_the_terminal_is_put_back(monkeypatch):
    keys, terminal = pty.openpty()
    before = termios.tcgetattr(terminal)
    edges, left = [], []
    with os.fdopen(terminal) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        with closing(buttons.Keyboard(edges.append, lambda: left.append(True))):
            os.write(keys, b" Hxq")
            until(lambda: left)
        assert termios.tcgetattr(terminal) == before
        os.close(keys)
    assert edges == [True, False] * 4
