"""The service's log. It never holds what a label says."""

import logging
import sys
import threading
import traceback

log = logging.getLogger("assistreader")


def log_without_message(error: BaseException | None) -> None:
    """An error's message may quote the label."""
    if error:
        log.error("%s at:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


def start_log() -> None:
    """To standard error, which systemd keeps."""
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    sys.excepthook = lambda _, error, __: log_without_message(error)
    threading.excepthook = lambda failure: log_without_message(failure.exc_value)
