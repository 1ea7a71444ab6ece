"""Arguments in, text out. This file imports next to nothing, so that Ctrl-C is handled from the start."""

import os
import sys

INTERRUPTED = 130


def main() -> None:
    try:
        import signal

        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
            signal.signal(signal.SIGINT, _interrupt)
        from assistreader.cli.app import run

        try:
            run()
        finally:
            signal.signal(signal.SIGINT, _leave)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _interrupt(*_: object) -> None:
    """A library that is interrupted as it loads reports that it is broken, or aborts."""
    frame = sys._getframe()
    while frame.f_back:
        frame = frame.f_back
        if frame.f_code.co_filename == "<frozen importlib._bootstrap>":
            _leave()
    raise KeyboardInterrupt


def _leave(*_: object) -> None:
    os._exit(INTERRUPTED)
