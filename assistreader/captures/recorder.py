"""Writes a capture. The format is described in docs/captures.md."""

import json
import os
import queue
import shutil
import threading
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from assistreader.captures.capture import EVENTS, header, run_folders
from assistreader.captures.records import Record, record_of
from assistreader.languages.catalogue import message
from assistreader.settings import Settings
from assistreader.wearable.events import Action, Choices, Event, KeptFrame, Notice
from assistreader.wearable.privacy import log
from assistreader.wearable.service.memory import sync_folder

BACKLOG_BYTES = 50_000_000
SPARE_BYTES = 20_000_000  # left free for the system and the wearer's choices


class _StopError(Exception):
    pass


class Recorder:
    """A witness of the service. It only ever adds files, and stops aloud when it cannot."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lines: queue.SimpleQueue[tuple[Record, bytes] | None] = queue.SimpleQueue()
        self._frames = self._queued = self._written = self._room = 0
        self._thread: threading.Thread | None = None
        self.trouble: str | None = None

    @property
    def on(self) -> bool:
        return self.trouble is None

    def start(self, settings: Settings, choices: Choices, post: Callable[[Event], None]) -> None:
        self._post = post
        self._room = settings.wearable.record_megabytes * 1_000_000
        self._lines.put((header(settings, choices), b""))
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def __call__(self, now: float, happened: Event | Action) -> None:
        if not self.on:
            return
        if isinstance(happened, KeptFrame):
            self._frames += 1
            self._queued += len(happened.jpeg)
            if self._queued - self._written > BACKLOG_BYTES:
                self._stop(message("The disk is too slow."))
                return
            line = {
                "t": round(now, 6),
                "event": "frame",
                "look": happened.request,
                "file": f"{self._frames:06}.jpg",
                "crc32": zlib.crc32(happened.jpeg),
            }
            self._lines.put((line | ({"as_file": True} if happened.as_file else {}), happened.jpeg))
        elif record := record_of(now, happened):
            self._lines.put((record, b""))

    def close(self) -> None:
        self._lines.put(None)
        if self._thread:
            self._thread.join(timeout=10)

    def _run(self) -> None:
        try:
            self._write_run()
        except _StopError as error:
            self._stop(str(error))
        except OSError as error:
            self._stop(message("The disk says: {cause}.", cause=error.strerror))

    def _write_run(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        earlier = run_folders(self._folder)
        self._room -= sum(file.stat().st_size for run in earlier for file in run.iterdir())
        self._claim(0)
        numbers = [int(path.name) for path in self._folder.iterdir() if path.name.isdecimal()]
        run = self._folder / f"{max(numbers, default=0) + 1:04}"
        run.mkdir(mode=0o700)  # labels say much about their owner
        with (run / EVENTS).open("xb") as journal:
            sync_folder(self._folder)
            while entry := self._lines.get():
                record, jpeg = entry
                line = json.dumps(record).encode() + b"\n"
                self._claim(len(line) + len(jpeg))
                if jpeg:  # on the disk before the line that names it
                    with (run / record["file"]).open("xb") as frame:
                        frame.write(jpeg)
                        _sync(frame)
                    sync_folder(run)
                    self._written += len(jpeg)
                journal.write(line)
                if self._lines.empty():
                    _sync(journal)
            _sync(journal)

    def _claim(self, size: int) -> None:
        self._room -= size
        if self._room <= 0:
            raise _StopError(message("Its folder has reached its size limit."))
        if shutil.disk_usage(self._folder).free < SPARE_BYTES + size:
            raise _StopError(message("The disk is full."))

    def _stop(self, cause: str) -> None:
        self.trouble = message("Recording has stopped. {cause}", cause=cause)
        log.warning(self.trouble)
        self._post(Notice(self.trouble))


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
