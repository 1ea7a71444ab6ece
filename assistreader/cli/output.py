"""Plain lines for a terminal or a screen reader."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO, TypeVar

from assistreader.errors import AssistReaderError
from assistreader.languages.catalogue import message

Item = TypeVar("Item")


def _inert(text: str) -> str:
    """Control characters in a label or a file name must not steer the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def set_up_streams() -> None:
    """A stream may be closed, or lack a label's letters."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
        getattr(sys, name).reconfigure(errors="backslashreplace")


def show(text: str) -> None:
    _print(_inert(text))


def show_json(record: object) -> None:
    _print(json.dumps(record))


def _print(line: str) -> None:
    try:
        print(line, flush=True)
    except OSError as error:
        discard(sys.stdout)
        if isinstance(error, BrokenPipeError):  # whoever was reading has had enough
            sys.exit(AssistReaderError.exit_status)
        raise AssistReaderError(
            message("The output cannot be written: {cause}.", cause=error.strerror)
        ) from None


def complain(text: str) -> None:
    try:
        print(_inert(text), file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)  # the exit status still tells


def discard(stream: TextIO) -> None:
    """Python would try to write the rest again as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def progress(items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
    """Shows a bar on standard error, when that is a terminal and there is more than a moment's work."""
    if total < 4 or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    # One refresh a second keeps a screen reader from chattering.
    with Progress(
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=1,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        yield from bar.track(items, total=total, description=doing)
