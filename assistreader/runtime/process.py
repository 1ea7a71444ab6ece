"""Lasting changes to the whole process. Our commands and workers make them, and `Reader` never does."""

import ctypes
import os
import warnings

from assistreader.settings import Settings

_M_ARENA_MAX = -8
_VARIABLES = {
    # We name the cause ourselves when a video or a camera does not open.
    "OPENCV_LOG_LEVEL": "ERROR",
    "OPENCV_FFMPEG_LOGLEVEL": "-8",
    "OMP_THREAD_LIMIT": "1",  # Tesseract's own threads collapse when the cores are busy
}


def set_up_libraries() -> None:
    """Before they are imported. A child process inherits the variables, but not the filter."""
    for name, value in _VARIABLES.items():
        os.environ.setdefault(name, value)
    warnings.filterwarnings("ignore", module=r"PIL\.")  # a picture that cannot be read is an error of ours


def set_up_heap(settings: Settings) -> None:
    """Glibc gives each thread its own, so Tesseract could not reuse what the localizer freed: about 25 MB."""
    if settings.recognizer == "tesseract" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_ARENA_MAX, 1)
