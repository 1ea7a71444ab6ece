"""The process that holds the camera and the reader, so that either can hang and be replaced.

It is sent the settings and whether to keep frames, then one `ReadFrame` or `AbandonRead` after another. A new
order cancels the one in hand. It answers with events, with a number when it has finished that many orders,
with None to show that it is still working, and with a string for trouble that belongs to no request.
"""

import contextlib
import os
import sys
import time
from multiprocessing.connection import Connection

from assistreader.devices.camera import Camera, open_camera
from assistreader.errors import AssistReaderError, DeviceError
from assistreader.reader import Reader
from assistreader.runtime.process import set_up_heap, set_up_libraries
from assistreader.settings import Settings
from assistreader.wearable.events import ReadFrame
from assistreader.wearable.privacy import keep_private
from assistreader.wearable.service import frame_reading

AWAKE_SECONDS = 30.0  # the camera's, after a request


class Worker:
    def __init__(self, service: Connection, settings: Settings, keep_frames: bool) -> None:
        self._service, self._settings, self._keep_frames = service, settings, keep_frames
        set_up_heap(settings)
        self._reader = Reader(settings)
        self._camera: Camera | None = None
        self._broken = False
        self._beat = 0.0

    def run(self) -> None:
        try:
            self._capture()
        except DeviceError as error:
            self._service.send(str(error))
        finished = 0
        while True:
            if self._broken and self._camera:
                self._camera.close()
                self._camera = None
            self._broken = False
            self._service.send(finished)
            if not self._service.poll(AWAKE_SECONDS) and self._camera:
                self._camera.sleep()
            order = self._service.recv()
            if isinstance(order, ReadFrame) and not self._cancelled():
                self._read(order)
            finished += 1

    def _read(self, request: ReadFrame) -> None:
        taken = frame_reading.frames_of(request, self._capture)
        frames = frame_reading.recorded(request, taken, self._service.send) if self._keep_frames else taken
        for event in frame_reading.read_frames(self._reader, request, frames, self._cancelled):
            self._service.send(event)

    def _capture(self) -> frame_reading.Frame:
        try:
            self._camera = self._camera or open_camera(self._settings.wearable.camera)
            frame = self._camera.capture()
        except DeviceError:
            self._broken = True  # closing may hang, so the wearer is told first
            raise
        return frame_reading.Frame(time.monotonic(), frame)

    def _cancelled(self) -> bool:
        if time.monotonic() - self._beat > 0.2:
            self._beat = time.monotonic()
            self._service.send(None)
        return self._service.poll()


def main() -> None:
    keep_private()
    set_up_libraries()
    os.nice(5)  # speech must not stutter while every core reads
    with Connection(int(sys.argv[1])) as service, contextlib.suppress(EOFError, ConnectionError):
        try:
            worker = Worker(service, *service.recv())
        except AssistReaderError as error:
            service.send(str(error))
        else:
            worker.run()


if __name__ == "__main__":
    main()
