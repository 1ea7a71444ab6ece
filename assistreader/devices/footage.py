"""A video, a folder of frames or one picture, as frames in time."""

import contextlib
import functools
import itertools
import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import cv2

from assistreader.errors import ImageError
from assistreader.images import UnknownKindError, image_files, open_image
from assistreader.languages.catalogue import message
from assistreader.reading import Image

STILL_RATE = 10.0  # frames a second, of a folder, a picture and a pause in a video
_INSTANT = 1e-6


class _Entry(NamedTuple):
    seconds: float
    file: Path | None  # the picture that it is
    load: Callable[[], Image]
    rate: float = STILL_RATE  # at which it repeats, if it is the last


class Footage:
    """Raises `ImageError`. It only plays forwards, and decodes no picture that it skips."""

    def __init__(self, path: Path) -> None:
        if not (path.is_dir() or path.is_file()):
            raise ImageError(message("There is no video or folder called {path}.", path=path))
        self._entries = _folder(path) if path.is_dir() else _file(path)
        self._held = next(self._entries)
        self._next = next(self._entries, None)
        self._held.load()

    @property
    def file(self) -> Path | None:
        """The picture that the last frame came from. None for a video's."""
        return self._held.file

    def frame_from(self, seconds: float) -> tuple[float, Image]:
        """The first frame at or after that time, and its own time.

        Where none comes soon, in a pause of a video or after the end, the picture holds.
        """
        soon = seconds + 1 / STILL_RATE
        while self._held.seconds < seconds - _INSTANT and self._next and self._next.seconds <= soon:
            self._held, self._next = self._next, next(self._entries, None)
        moment = self._held.seconds
        if moment < seconds - _INSTANT:
            rate = STILL_RATE if self._next else max(self._held.rate, STILL_RATE)
            moment = math.ceil(seconds * rate - _INSTANT) / rate
        return moment, self._held.load()


def _folder(path: Path) -> Iterator[_Entry]:
    files = sorted(image_files([path]), key=_by_number)
    if not files:
        raise ImageError(message("The folder {path} holds no capture and no pictures.", path=path))
    return (_picture(place / STILL_RATE, file) for place, file in enumerate(files))


def _file(path: Path) -> Iterator[_Entry]:
    first = None
    if path.suffix.lower() not in (".mjpeg", ".mjpg"):  # these begin as a JPEG does
        with contextlib.suppress(UnknownKindError):
            (picture := _picture(0, path)).load()
            first = picture
    if first and path.suffix.lower() != ".gif":
        return iter([first])
    frames = _video(path)
    opening = next(frames, None)
    if not (first := first or opening):
        raise ImageError(message("{path} is not a video or a picture that can be read.", path=path))
    # An iterator lets go of its list once it is used up, and so of a whole frame.
    return itertools.chain(iter([first]), frames)


def _picture(seconds: float, file: Path) -> _Entry:
    return _Entry(seconds, file, functools.cache(lambda: open_image(file)))


def _video(path: Path) -> Iterator[_Entry]:
    """By each frame's timestamp, as a phone varies its rate."""
    # An absolute path, as FFmpeg takes a name such as "tcp:x" for an address.
    video = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, (cv2.CAP_PROP_N_THREADS, 1))
    rate = video.get(cv2.CAP_PROP_FPS)
    rate = rate if 0 < rate <= 1000 else STILL_RATE
    interval = 1 / rate
    seconds = -interval
    while video.grab():
        stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
        seconds = stamp if stamp > seconds else seconds + interval  # a bare stream has no timestamps
        # The frame after the one in hand is wanted only for its time, so its pixels can wait.
        pixels = functools.cache(lambda: video.retrieve()[1])
        yield _Entry(seconds, None, pixels, rate)
        pixels()
    video.release()  # the last entry would keep the decoder, and its frames, for ever


def _by_number(path: Path) -> list[str]:
    """Puts frame 2 before frame 10."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", str(path))]
