"""Keeps what a label says out of the log and off the disk."""

import ctypes
import logging
import resource
import sys
import threading
import traceback

from assistreader.errors import AssistReaderError, ImageError
from assistreader.languages.catalogue import message

_EACH_PAGE_ONCE_USED = 1 | 2 | 4  # MCL_CURRENT, MCL_FUTURE and MCL_ONFAULT

log = logging.getLogger("assistreader")


def log_without_message(error: BaseException | None) -> None:
    """An error's message may quote the label."""
    if error:
        log.error("%s at:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


def cause_of(error: Exception) -> str:
    """What to say of a picture that failed. An error that would fail every picture is raised again."""
    if isinstance(error, ImageError):
        return str(error)
    if isinstance(error, AssistReaderError):
        raise error
    log_without_message(error)
    return message("The reader went wrong on this picture.")


def keep_private() -> None:
    """Starts the log, on standard error, and rules out core dumps and, where that is allowed, swapping."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Under a limit, locking would make allocations fail. The systemd unit lifts it.
    if resource.getrlimit(resource.RLIMIT_MEMLOCK)[0] == resource.RLIM_INFINITY:
        ctypes.CDLL(None).mlockall(_EACH_PAGE_ONCE_USED)
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    sys.excepthook = lambda _, error, __: log_without_message(error)
    threading.excepthook = lambda failure: log_without_message(failure.exc_value)
