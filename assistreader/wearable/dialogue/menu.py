"""The spoken menu, and the practice of the gestures."""

from dataclasses import dataclass, replace
from enum import Enum

from assistreader.languages.catalogue import counted, deferred, message
from assistreader.wearable.dialogue.gestures import Gesture
from assistreader.wearable.dialogue.speech_queue import Phrase
from assistreader.wearable.events import Choices

RATES = (120, 150, 180, 220, 260, 300, 350, 400, 450, 500)
VOLUMES = (20, 40, 60, 80, 100)  # never silent: the wearer could not find the way back


class Command(Enum):
    FIND_DATE = deferred("Find the date.")
    READ_EVERYTHING = deferred("Read everything.")
    READ_ROUND = deferred("Read round a can.")
    STATUS = deferred("Status.")
    PRACTICE = deferred("Practice.")
    POWER_OFF = deferred("Hold again to power off.")
    CLOSE = deferred("Stay on.")
    CALIBRATE = ""  # never offered: practice ends in it


@dataclass(frozen=True)
class Entry:
    phrase: Phrase
    chosen: "Command | Choices | tuple[Entry, ...]"


class Menu:
    closing = deferred("Menu closed.")

    def __init__(self, choices: Choices) -> None:
        def offer(command: Command) -> Entry:
            return Entry(Phrase(message(command.value)), command)

        speeds = tuple(
            Entry(
                Phrase(counted("{count} word a minute.", "{count} words a minute.", rate), rate=rate),
                replace(choices, rate=rate),
            )
            for rate in _starting_at(choices.rate, RATES)
        )
        volumes = tuple(
            Entry(
                Phrase(message("Volume {volume}.", volume=volume), volume=volume),
                replace(choices, volume=volume),
            )
            for volume in _starting_at(choices.volume, VOLUMES)
        )
        self._entries: tuple[Entry, ...] = (
            Entry(Phrase(message("Speed.")), speeds),
            Entry(Phrase(message("Volume.")), volumes),
            offer(Command.FIND_DATE),
            offer(Command.READ_EVERYTHING),
            offer(Command.READ_ROUND),
            offer(Command.STATUS),
            offer(Command.PRACTICE),
            Entry(Phrase(message("Power off.")), (offer(Command.POWER_OFF), offer(Command.CLOSE))),
        )
        self.opening = Phrase(message("Menu. Press for next, hold to choose, press twice to leave. Speed."))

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


_MEANINGS = {
    Gesture.PRESS: deferred("Good. That reads a label, or stops the speech."),
    Gesture.DOUBLE: deferred("Good. That goes on to more of the label."),
}
_MISTAKES = {
    Gesture.PRESS: deferred("That was a press."),
    Gesture.DOUBLE: deferred("That was a double press."),
    Gesture.HOLD: deferred("That was a hold."),
}


class Practice:
    closing = deferred("Practice ended.")

    _LESSONS = (
        (Gesture.PRESS, deferred("Press once.")),
        (Gesture.DOUBLE, deferred("Press twice, quickly.")),
        (Gesture.HOLD, deferred("Hold until the tone, then let go.")),
    )

    def __init__(self) -> None:
        self._lessons = list(self._LESSONS)
        self.opening = self._asking(deferred("Practice."))

    def take(self, gesture: Gesture) -> Phrase | Command:
        if gesture != self._lessons[0][0]:
            return self._asking(_MISTAKES[gesture])
        del self._lessons[0]
        return self._asking(_MEANINGS[gesture]) if self._lessons else Command.CALIBRATE

    def _asking(self, lead_in: str) -> Phrase:
        return Phrase(f"{message(lead_in)} {message(self._lessons[0][1])}")
