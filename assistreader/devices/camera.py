"""Cameras. Every method may raise `DeviceError`."""

import threading
import time
from pathlib import Path
from typing import Protocol

import cv2

from assistreader.devices.camera_faults import MISSING, SILENT, TIMEOUT
from assistreader.devices.footage import Footage
from assistreader.devices.pi_camera import PiCamera
from assistreader.errors import DeviceError, ImageError
from assistreader.languages.catalogue import message
from assistreader.reading import Image
from assistreader.settings import home_expanded


class Camera(Protocol):
    def capture(self) -> Image:
        """A frame taken after this call began. It wakes a camera that sleeps."""

    def sleep(self) -> None: ...

    def close(self) -> None: ...


def open_camera(name: str) -> Camera:
    """`name` is "auto", "pi", a USB camera's number or device, or the path of some footage."""
    if name == "pi" or (name == "auto" and PiCamera.is_fitted()):
        return PiCamera()
    if name == "auto":
        # A Pi's own codecs and image processor are video devices too, but have no link here.
        plugged = sorted(Path("/dev/v4l/by-id").glob("*-video-index0"))
        return UsbCamera(str(plugged[0]) if plugged else 0)
    if name.isdecimal():
        return UsbCamera(int(name))
    path = home_expanded(name)
    return UsbCamera(name) if path.is_char_device() or name.startswith("/dev/v") else FilmCamera(path)


class UsbCamera:
    """OpenCV hands out stale frames unless they are taken as they come, so a thread takes them all."""

    def __init__(self, device: int | str) -> None:
        self._device = device
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._awake = False
        self._wanted = False
        self._frame: Image | None = None

    def capture(self) -> Image:
        with self._changed:
            if not self._awake:
                self._wake()
            self._frame, self._wanted = None, True
            self._changed.wait_for(lambda: self._frame is not None or not self._awake, TIMEOUT)
            frame, self._frame = self._frame, None
        if frame is None:
            raise DeviceError(message(SILENT))
        return frame

    def sleep(self) -> None:
        self._awake = False
        if self._thread:
            self._thread.join()

    close = sleep

    def _wake(self) -> None:
        video = cv2.VideoCapture(self._device)
        if not video.isOpened():
            raise DeviceError(message(MISSING))
        # The driver picks its nearest mode. Most cameras reach this size only with MJPEG.
        video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        video.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
        video.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
        self._awake = True
        self._thread = threading.Thread(target=self._drain, args=(video,), name="camera", daemon=True)
        self._thread.start()

    def _drain(self, video: cv2.VideoCapture) -> None:
        while self._awake:
            wanted = self._wanted  # asked first, so that the frame arrives after the request
            if not video.grab():
                break
            if wanted and (frame := video.retrieve()[1]) is not None:
                with self._changed:
                    self._frame, self._wanted = frame, False  # type: ignore[assignment]
                    self._changed.notify()
        video.release()
        with self._changed:
            self._awake = False
            self._changed.notify()


class FilmCamera:
    """Footage played in real time, for trying the service with no camera. Its last picture holds."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._footage: Footage | None = None
        self._began = time.monotonic()

    def capture(self) -> Image:
        if not self._path.exists():
            raise DeviceError(message(MISSING))
        try:
            self._footage = self._footage or Footage(self._path)
            moment, frame = self._footage.frame_from(time.monotonic() - self._began)
        except ImageError as error:
            raise DeviceError(str(error)) from None
        time.sleep(max(self._began + moment - time.monotonic(), 0))
        return frame

    def sleep(self) -> None:
        pass

    close = sleep
