"""Lasting changes to the whole process. Our commands and workers make them, and `Reader` never does."""

import ctypes
import os
import warnings

from assistreader.settings import Settings

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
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
    """Glibc gives each thread a heap of its own, so none could reuse what another freed: about 20 MB."""
    if set_option := getattr(ctypes.CDLL(None), "mallopt", None):
        set_option(_M_ARENA_MAX, 1)
        # Large pictures stay out of the heap, where they leave holes: 10 MB less, for a hundredth more time.
        # A classic localizer makes too many middling ones to fetch each from the system.
        set_option(_M_MMAP_THRESHOLD, (1 if settings.localizer == "neural" else 3) << 20)
        set_option(_M_TRIM_THRESHOLD, 32 << 20)  # the line above would fix it at 128 kB
