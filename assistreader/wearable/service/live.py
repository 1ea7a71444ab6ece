"""The service on real devices and the real clock."""

import contextlib
import os
import queue
import signal
import socket
import sys
import time
from collections.abc import Callable
from typing import Protocol

from assistreader.devices import buttons
from assistreader.errors import DeviceError
from assistreader.languages.catalogue import message
from assistreader.settings import Settings
from assistreader.settings.wearable import WearableSettings
from assistreader.wearable.events import Action, Choices, Down, Event, Hush, Notice, Quit, Say, Up
from assistreader.wearable.privacy import log
from assistreader.wearable.service import memory
from assistreader.wearable.service.board import LiveBoard
from assistreader.wearable.service.camera_process import CameraProcess
from assistreader.wearable.service.speech_output import SpeechOutput

Post = Callable[[Event], None]


class Recording(Protocol):
    @property
    def on(self) -> bool: ...

    def start(self, settings: Settings, choices: Choices, post: Post) -> None: ...

    def __call__(self, now: float, happened: Event | Action) -> None: ...

    def close(self) -> None: ...


def run(settings: Settings, complaint: str | None = None, recording: Recording | None = None) -> None:
    """Until SIGTERM, SIGINT or the Q key."""
    inbox = LiveInbox()
    post = inbox.post
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: post(Quit()))
    with contextlib.ExitStack() as stack:
        camera = stack.enter_context(contextlib.closing(CameraProcess(settings, bool(recording), post)))
        speech = SpeechOutput(settings, post)
        # Imported only now, so that it loads while the reader and the voice do.
        from assistreader.wearable.dialogue.machine import Dialogue
        from assistreader.wearable.service.loop import serve

        dialogue = Dialogue(settings.wearable, memory.recall_choices(settings))
        stack.callback(
            lambda: speech.part(
                Say(0, message("Reader stopping."), dialogue.choices.rate, dialogue.choices.volume)
            )
        )
        if stack.enter_context(memory.running()):
            post(Notice(message("The reader stopped unexpectedly, and has started again.")))
        if complaint:
            post(Notice(complaint))
        if recording:
            recording.start(settings, dialogue.choices, post)
            stack.callback(recording.close)
        board = LiveBoard(settings, lambda: bool(recording and recording.on), post)
        stack.callback(board.close)
        _open_buttons(settings.wearable, post, speech, stack)
        dialogue.warm_up()
        stack.callback(notify, "STOPPING=1")
        inbox.watch(camera.started.is_set, lambda: camera.responds and speech.responds)
        serve(dialogue, inbox, camera.do, speech.do, board.do, [recording] if recording else [])


class LiveInbox:
    """It also feeds systemd's watchdog, which therefore goes hungry when the loop stops turning."""

    def __init__(self) -> None:
        self._events: queue.SimpleQueue[tuple[float, Event]] = queue.SimpleQueue()  # safe in a signal handler
        self._began = time.monotonic()
        self._now = 0.0
        self._interval = min(int(os.environ.get("WATCHDOG_USEC", 30e6)) / 4e6, 5)
        self._feeding = 0.0
        self._ready = False
        self._started: Callable[[], bool] = lambda: False
        self._healthy: Callable[[], bool] = lambda: False

    def watch(self, started: Callable[[], bool], healthy: Callable[[], bool]) -> None:
        self._started, self._healthy = started, healthy

    def post(self, event: Event) -> None:
        """The event keeps its own time, so a busy loop cannot mistake a gesture."""
        self._events.put((self._clock(), event))

    def wait(self, until: float) -> tuple[float, Event | None]:
        self._feed()
        try:
            moment, event = self._events.get(timeout=max(min(until, self._feeding) - self._clock(), 0))
        except queue.Empty:
            moment, event = self._clock(), None
        # No two events share a time, so their times alone give their order.
        self._now = round(max(moment, self._now + 1e-6), 6)
        return self._now, event

    def _clock(self) -> float:
        return time.monotonic() - self._began

    def _feed(self) -> None:
        if not self._ready and self._started():
            self._ready, self._feeding = True, 0.0
            notify("READY=1")
            log.info("Started.")
        if self._clock() >= self._feeding:
            self._feeding = self._clock() + self._interval
            if self._ready and self._healthy():
                notify("WATCHDOG=1")


def notify(state: str) -> None:
    """systemd's sd_notify protocol."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager, contextlib.suppress(OSError):
            address = "\0" + address[1:] if address.startswith("@") else address
            manager.sendto(state.encode(), socket.MSG_DONTWAIT, address)


def _open_buttons(
    settings: WearableSettings, post: Post, speech: SpeechOutput, stack: contextlib.ExitStack
) -> None:
    def report(down: bool) -> None:
        if down:
            speech.do(Hush())  # the loop will ask for this too, but may be wording a long leaflet
        post(Down() if down else Up())

    def clicker_changed(connected: bool) -> None:
        post(
            Notice(
                message("Clicker connected.") if connected else message("Clicker lost. Press it to wake it.")
            )
        )

    def open_clicker(name: str) -> buttons.Clicker:
        clicker = buttons.Clicker(name, report, clicker_changed)
        if not clicker.connected:
            clicker_changed(False)
        return clicker

    def attach(open_button: Callable[[], buttons.PinButton | buttons.Clicker | buttons.Keyboard]) -> None:
        try:
            stack.callback(open_button().close)
        except DeviceError as error:
            log.error(error)
            post(Notice(message("A button does not work. {cause}", cause=error)))

    if buttons.has_pins():
        attach(lambda: buttons.PinButton(settings.button_pin, report))
    if name := settings.clicker:
        attach(lambda: open_clicker(name))
    if buttons.Keyboard.is_usable():
        attach(lambda: buttons.Keyboard(report, lambda: post(Quit())))
        if sys.stdin.isatty():
            log.info(buttons.Keyboard.HELP)
