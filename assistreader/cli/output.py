"""Plain lines for a terminal or a screen reader."""

import json
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def _inert(text: str) -> str:
    """Control characters in a label or a file name must not steer the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def show(text: str) -> None:
    print(_inert(text), flush=True)


def show_json(record: object) -> None:
    print(json.dumps(record), flush=True)


def complain(text: str) -> None:
    print(_inert(text), file=sys.stderr, flush=True)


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
