"""The one event loop. The live service and replay differ only in the parts that they give it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from assistreader.wearable.dialogue.machine import Dialogue
from assistreader.wearable.events import (
    AbandonRead,
    Action,
    BoardAction,
    Cue,
    Event,
    Hush,
    Quit,
    ReadFrame,
    Rehearse,
    Say,
)
from assistreader.wearable.privacy import log_without_message

Witness = Callable[[float, Event | Action], None]
"""Is told of every event and action, with its time in seconds."""


class Inbox(Protocol):
    def wait(self, until: float) -> tuple[float, Event | None]:
        """The time and the next event, or no event once `until` has come."""


def serve(
    dialogue: Dialogue,
    inbox: Inbox,
    camera: Callable[[ReadFrame | AbandonRead], None],
    speech: Callable[[Say | Rehearse | Cue | Hush], None],
    board: Callable[[BoardAction], None],
    witnesses: Sequence[Witness],
) -> None:
    """Until `Quit`. No part may keep it waiting: they report back through the inbox."""

    def step(now: float, event: Event | None) -> None:
        for witness in witnesses if event else ():
            witness(now, event)  # type: ignore[arg-type]
        try:
            actions = dialogue.handle(now, event)
        except Exception as error:  # a label can hold anything, and its wording must not end the service
            log_without_message(error)
            actions = dialogue.recover()
        for action in actions:
            if isinstance(action, ReadFrame | AbandonRead):
                camera(action)
            elif isinstance(action, Say | Rehearse | Cue | Hush):
                speech(action)
            else:
                board(action)
            for witness in witnesses:
                witness(now, action)

    event = None
    while not isinstance(event, Quit):
        now, event = inbox.wait(dialogue.deadline)
        # A timer runs at its own time, however late we woke, so that a replay takes the same path.
        while dialogue.deadline <= now:
            step(dialogue.deadline, None)
        if event:
            step(now, event)
