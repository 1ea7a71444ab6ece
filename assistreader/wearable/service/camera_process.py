"""Keeps a worker process alive, and passes requests to it."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, Pipe, wait

from assistreader.languages.catalogue import deferred, message
from assistreader.settings import Settings
from assistreader.wearable.events import (
    AbandonRead,
    Event,
    Failed,
    KeptFrame,
    Named,
    Notice,
    Read,
    ReadFrame,
    Ready,
)
from assistreader.wearable.privacy import log

LOADING_SECONDS = 80.0
CRASHED = deferred("The reader stopped, and is starting again. Press to try again.")
HUNG = deferred("The camera or the reader stopped answering, and is starting again. Press to try again.")
CANNOT_START = deferred("The reader could not start. Press to try again, or run the doctor.")


class CameraProcess:
    def __init__(self, settings: Settings, keep_frames: bool, post: Callable[[Event], None]) -> None:
        self._settings, self._keep_frames, self._post = settings, keep_frames, post
        self._order: ReadFrame | AbandonRead = AbandonRead()
        self._answered = 0  # the last request to have ended
        self._bell = os.eventfd(0)
        self._closing = False
        self.started = threading.Event()  # the first worker has loaded, or failed to
        self._thread = threading.Thread(target=self._run, name="camera-process", daemon=True)
        self._thread.start()

    @property
    def responds(self) -> bool:
        return self._thread.is_alive()

    def do(self, order: ReadFrame | AbandonRead) -> None:
        self._order = order
        os.eventfd_write(self._bell, 1)

    def close(self) -> None:
        self._closing = True
        self.do(AbandonRead())
        self._thread.join(timeout=3)

    @property
    def _open_request(self) -> int | None:
        order = self._order
        return order.request if isinstance(order, ReadFrame) and order.request > self._answered else None

    def _run(self) -> None:
        while not self._closing:
            loaded, cause = self._live_once()
            if self._closing:
                return
            log.error(cause)
            self.started.set()
            if request := self._open_request:
                self._answered = request
                self._post(Failed(request, cause))
            elif not loaded:
                self._post(Notice(cause))
            # Loading again and again would only drain the battery.
            while not (loaded or self._open_request or self._closing):
                os.eventfd_read(self._bell)

    def _live_once(self) -> tuple[bool, str]:
        """Whether the worker ever loaded, and why it ended."""
        ours, theirs = Pipe()
        with theirs:
            process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    "assistreader.wearable.service.camera_worker",
                    str(theirs.fileno()),
                ],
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
                stale = isinstance(order, ReadFrame) and order.request <= self._answered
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
                answer = worker.recv()
                due = time.monotonic() + patience
                match answer:
                    case str():
                        trouble = answer
                    case int():
                        if not loaded:
                            self._greet(trouble)
                        loaded, due = True, None if answer == orders else due
                    case Read() | Failed() | Named() | KeptFrame():
                        if isinstance(answer, Read | Failed):
                            self._answered = answer.request
                        self._post(answer)
        except (EOFError, OSError):
            return loaded, message(CRASHED) if loaded else trouble or message(CANNOT_START)
        return loaded, message(HUNG) if loaded else trouble or message(CANNOT_START)

    def _greet(self, trouble: str | None) -> None:
        if trouble:
            log.warning(trouble)
        if not self.started.is_set():
            self.started.set()
            self._post(Notice(trouble) if trouble else Ready())
