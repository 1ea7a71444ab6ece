"""A video, a folder of frames or one picture, as frames in time."""

import math
import re
from pathlib import Path

import cv2

from assistreader.errors import ImageError
from assistreader.images import image_files, open_image
from assistreader.reading import Image

FOLDER_RATE = 10.0


class Footage:
    """Raises `ImageError`. It only plays forwards, and holds one frame in memory."""

    def __init__(self, path: Path) -> None:
        self._files: list[Path] = []
        self._video: cv2.VideoCapture | None = None
        self._index = 0
        self._rate = FOLDER_RATE
        if path.is_dir():
            self._files = sorted(map(Path, image_files([path])), key=_by_number)
            if not self._files or self._files == [path]:
                raise ImageError(f"The folder {path} holds no capture and no pictures.")
            self._frame = open_image(self._files[0])
        elif not path.is_file():
            raise ImageError(f"There is no video or folder called {path}.")
        else:
            self._frame = self._open_file(path)

    def frame_from(self, seconds: float) -> tuple[float, Image]:
        """The first frame at or after that time, and its own time. After the last frame the picture holds."""
        index = math.ceil(seconds * self._rate - 1e-6)
        if self._files and (held := min(index, len(self._files) - 1)) > self._index:
            self._frame, self._index = open_image(self._files[held]), held
        while self._video and self._index < index:
            # Any frame may be the last, and a frame that was only grabbed is lost at the end.
            more, frame = self._video.read()
            if more:
                self._frame, self._index = frame, self._index + 1  # type: ignore[assignment]
            else:
                self._video = None
        return index / self._rate, self._frame

    def _open_file(self, path: Path) -> Image:
        if path.suffix.lower() not in (".mjpeg", ".mjpg", ".gif"):  # these begin as pictures do
            try:
                return open_image(path)
            except ImageError:
                pass
        # An absolute path, as FFmpeg takes a name such as "tcp:x" for an address.
        self._video = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, (cv2.CAP_PROP_N_THREADS, 1))
        opened, frame = self._video.read()
        if not opened:
            raise ImageError(f"{path} is not a video or a picture that can be read.")
        rate = self._video.get(cv2.CAP_PROP_FPS)
        self._rate = rate if 0 < rate <= 1000 else FOLDER_RATE
        return frame  # type: ignore[return-value]


def _by_number(path: Path) -> list[str]:
    """Puts frame 2 before frame 10."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", str(path))]
