"""The spoken menu, and the practice of the gestures."""

from dataclasses import dataclass, replace
from enum import Enum

from assistreader.wearable.dialogue.gestures import Gesture
from assistreader.wearable.dialogue.speech_queue import Phrase
from assistreader.wearable.events import Choices

RATES = (120, 150, 180, 220, 260, 300, 350, 400, 450, 500)
VOLUMES = (20, 40, 60, 80, 100)  # never silent: the wearer could not find the way back


class Command(Enum):
    FIND_DATE = "Find the date."
    READ_EVERYTHING = "Read everything."
    READ_ROUND = "Read round a can."
    STATUS = "Status."
    PRACTICE = "Practice."
    POWER_OFF = "Hold again to power off."
    CLOSE = "Stay on."
    CALIBRATE = "Calibrate."


@dataclass(frozen=True)
class Entry:
    phrase: Phrase
    chosen: "Command | Choices | tuple[Entry, ...]"


class Menu:
    closing = "Menu closed."

    def __init__(self, choices: Choices) -> None:
        def offer(command: Command) -> Entry:
            return Entry(Phrase(command.value), command)

        speeds = tuple(
            Entry(Phrase(f"{rate} words a minute.", rate=rate), replace(choices, rate=rate))
            for rate in _starting_at(choices.rate, RATES)
        )
        volumes = tuple(
            Entry(Phrase(f"Volume {volume}.", volume=volume), replace(choices, volume=volume))
            for volume in _starting_at(choices.volume, VOLUMES)
        )
        self._entries: tuple[Entry, ...] = (
            Entry(Phrase("Speed."), speeds),
            Entry(Phrase("Volume."), volumes),
            offer(Command.FIND_DATE),
            offer(Command.READ_EVERYTHING),
            offer(Command.READ_ROUND),
            offer(Command.STATUS),
            offer(Command.PRACTICE),
            Entry(Phrase("Power off."), (offer(Command.POWER_OFF), offer(Command.CLOSE))),
        )
        self.opening = Phrase("Menu. Press for next, hold to choose, press twice to leave. Speed.")

    def take(self, gesture: Gesture) -> Phrase | Command | Choices:
        """A phrase keeps the menu open."""
        if gesture == Gesture.DOUBLE:
            return Command.CLOSE
        if gesture == Gesture.PRESS:
            self._entries = (*self._entries[1:], self._entries[0])
        elif isinstance(chosen := self._entries[0].chosen, tuple):
            self._entries = chosen
        else:
            return chosen
        return self._entries[0].phrase


def _starting_at(current: int, steps: tuple[int, ...]) -> list[int]:
    return sorted({current, *steps}, key=lambda step: (step < current, step))


class Practice:
    closing = "Practice ended."

    _LESSONS = (
        (Gesture.PRESS, "Press once.", "That reads a label, or stops the speech."),
        (Gesture.DOUBLE, "Press twice, quickly.", "That goes on to more of the label."),
        (Gesture.HOLD, "Hold until the tone, then let go.", "That repeats slowly."),
    )

    def __init__(self) -> None:
        self._lessons = list(self._LESSONS)
        self.opening = Phrase(f"Practice. {self._LESSONS[0][1]}")

    def take(self, gesture: Gesture) -> Phrase | Command:
        wanted, request, meaning = self._lessons[0]
        if gesture != wanted:
            made = "double press" if gesture == Gesture.DOUBLE else gesture.name.lower()
            return Phrase(f"That was a {made}. {request}")
        del self._lessons[0]
        return Phrase(f"Good. {meaning} {self._lessons[0][1]}") if self._lessons else Command.CALIBRATE
