"""Keeps a worker process alive, and passes looks to it."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, Pipe, wait

from assistreader.settings import Settings
from assistreader.wearable.events import Event, Failed, Look, Named, Notice, Read, Ready, Rest, Saw
from assistreader.wearable.privacy import log

LOADING_SECONDS = 80.0
CRASHED = "The reader stopped, and is starting again. Press to try again."
HUNG = "The camera or the reader stopped answering, and is starting again. Press to try again."
CANNOT_START = "The reader could not start. Press to try again, or run the doctor."


class ProcessEye:
    def __init__(self, settings: Settings, keep_frames: bool, post: Callable[[Event], None]) -> None:
        self._settings, self._keep_frames, self._post = settings, keep_frames, post
        self._order: Look | Rest = Rest()
        self._answered = 0  # the last look to have ended
        self._bell = os.eventfd(0)
        self._closing = False
        self.started = threading.Event()  # the first worker has loaded, or failed to
        self._thread = threading.Thread(target=self._run, name="eye", daemon=True)
        self._thread.start()

    @property
    def responds(self) -> bool:
        return self._thread.is_alive()

    def do(self, order: Look | Rest) -> None:
        self._order = order
        os.eventfd_write(self._bell, 1)

    def close(self) -> None:
        self._closing = True
        self.do(Rest())
        self._thread.join(timeout=3)

    @property
    def _open_look(self) -> int | None:
        order = self._order
        return order.look if isinstance(order, Look) and order.look > self._answered else None

    def _run(self) -> None:
        while not self._closing:
            loaded, cause = self._live_once()
            if self._closing:
                return
            log.error(cause)
            self.started.set()
            if look := self._open_look:
                self._answered = look
                self._post(Failed(look, cause))
            elif not loaded:
                self._post(Notice(cause))
            # Loading again and again would only drain the battery.
            while not (loaded or self._open_look or self._closing):
                os.eventfd_read(self._bell)

    def _live_once(self) -> tuple[bool, str]:
        """Whether the worker ever loaded, and why it ended."""
        ours, theirs = Pipe()
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "assistreader.wearable.worker", str(theirs.fileno())],
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # its idle threads would spin
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                process_group=0,  # Ctrl-C is the service's to handle
            )
        with ours:
            outcome = self._attend(ours)
        process.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):  # a stuck camera driver can outlive a kill
            process.wait(timeout=2)
        return outcome

    def _attend(self, worker: Connection) -> tuple[bool, str]:
        loaded, trouble = False, None
        given, orders = None, 0
        due: float | None = time.monotonic() + LOADING_SECONDS
        patience = self._settings.wearable.hung_seconds
        try:
            worker.send((self._settings, self._keep_frames))
            while not self._closing:
                order = self._order
                stale = isinstance(order, Look) and order.look <= self._answered
                if loaded and order is not given and not stale:
                    worker.send(given := order)
                    orders += 1
                    due = due or time.monotonic() + patience
                ready = wait([worker, self._bell], None if due is None else due - time.monotonic())
                if not ready:
                    break
                if self._bell in ready:
                    os.eventfd_read(self._bell)
                if worker not in ready:
                    continue
                message = worker.recv()
                due = time.monotonic() + patience
                match message:
                    case str():
                        trouble = message
                    case int():
                        if not loaded:
                            self._greet(trouble)
                        loaded, due = True, None if message == orders else due
                    case Read() | Failed() | Named() | Saw():
                        if isinstance(message, Read | Failed):
                            self._answered = message.look
                        self._post(message)
        except (EOFError, OSError):
            return loaded, CRASHED if loaded else trouble or CANNOT_START
        return loaded, HUNG if loaded else trouble or CANNOT_START

    def _greet(self, trouble: str | None) -> None:
        if trouble:
            log.warning(trouble)
        if not self.started.is_set():
            self.started.set()
            self._post(Notice(trouble) if trouble else Ready())
