"""What the camera is being read for. Each goal takes readings one by one, until it has an outcome."""

import cmath
import math
import re
import statistics
from dataclasses import dataclass

from rapidfuzz import fuzz

from assistreader import geometry
from assistreader.label.merge import merge
from assistreader.label.standing import FEWEST_CHARACTERS, stands
from assistreader.languages.catalogue import message
from assistreader.reading import Advice, Fact, FactKind, Reading, Summary
from assistreader.speech import script
from assistreader.speech.script import FLAWS, Section, advice_words
from assistreader.text.figures import has_several_digits
from assistreader.wearable.dialogue.bookmark import Bookmark

TURNING_SECONDS = 40


@dataclass(frozen=True)
class Mounting:
    degrees: int


Outcome = Bookmark | Mounting | str
"""An empty string ends a goal in silence."""


class Goal:
    unasked = False  # the wearer did not start it, so only a plain press cancels it aloud
    quiet = False  # it makes no sound unless it succeeds, and the button works as if it were not there

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.instruction: str | None = None  # what the wearer should do now
        self.gained = False  # whether the last reading brought something new

    def names(self, summary: Summary) -> bool:
        """Whether this name ends the goal, before the rest is read."""
        return False

    def take(self, reading: Reading) -> Outcome | None:
        raise NotImplementedError

    def told(self, instruction: str) -> None:
        """The wearer has been given it."""

    def give_up(self) -> Outcome:
        raise NotImplementedError

    def stop(self) -> Outcome:
        return message("Cancelled.")


class Naming(Goal):
    """One press: aim until something can be read."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self._causes: list[Advice] = []
        self._glimpses: list[str] = []
        self._doubtful: Reading | None = None

    def names(self, summary: Summary) -> bool:
        return bool(script.name_item(summary).words) and self._believes(summary.text)

    def take(self, reading: Reading) -> Outcome | None:
        text = _substance(reading)
        if (reading.barcodes or (text and self._believes(text))) and (label := Bookmark.of(reading)).sections:
            label.in_hand = True
            return label
        self._doubtful = reading if reading.parts and self._believes(_printed(reading)) else None
        self._glimpses += [
            glimpse for glimpse in (reading.summary.text, text or _printed(reading)) if glimpse
        ]
        self._causes.append(reading.advice or Advice.NO_TEXT)
        self.instruction = None if reading.summary.phrases else advice_words(self._causes[-1])
        return None

    def give_up(self) -> Outcome:
        """Print that never came clear is still said, with its doubt."""
        if self._doubtful and len(self._causes) > 1 and (label := Bookmark.of(self._doubtful)).sections:
            label.in_hand = True
            return label
        return script.nothing_read(statistics.mode(self._causes[len(self._causes) // 2 :]))

    def _believes(self, text: str) -> bool:
        """Dozens of frames of a room would invent a word in the end, so after a miss two must agree."""
        if not self._causes:
            return True
        words = _words(text)
        return any(
            fuzz.ratio(word, earlier) >= 80
            for glimpse in self._glimpses[-4:]
            for earlier in _words(glimpse)
            for word in words
        )


class DateFinding(Goal):
    def __init__(self) -> None:
        super().__init__(TURNING_SECONDS)
        self._best: Reading | None = None

    def take(self, reading: Reading) -> Outcome | None:
        dates = _facts(reading, "expiry", "date", "made") if script.date_items(reading) else []
        # The day it was made is seldom the one wanted, and the other is usually near it.
        if any(fact.sure and fact.kind != "made" for fact in dates):
            return self._found(reading)
        self.gained = bool(dates) and self._best is None
        if dates:
            self._best = reading
            self.instruction = _instruction(reading) or advice_words(Advice.BLUR)
        else:
            self.instruction = (
                _instruction(reading) if reading.advice in FLAWS else message("Turn it slowly.")
            )
        return None

    def give_up(self) -> Outcome:
        return self._found(self._best) if self._best else message("No date was found on the sides I saw.")

    @staticmethod
    def _found(reading: Reading) -> Bookmark:
        dates = Section("Dates", script.date_items(reading))
        others = (section for section in script.sections(reading) if section.title != dates.title)
        return Bookmark((dates, *others), (reading,))


class Turning(Goal):
    """Builds up a label that goes round a can, until the wearer presses."""

    def __init__(self) -> None:
        super().__init__(TURNING_SECONDS)
        self._sides: list[Reading] = []

    def take(self, reading: Reading) -> Outcome | None:
        before = sum(map(_letters, self._sides))
        for place in reversed(range(len(self._sides))):
            if (merged := merge(self._sides[place], reading)) is not reading:
                self._sides[place] = merged
                break
        else:
            # Nothing ties it to what was seen, so it stays apart rather than be joined by guess.
            if _substance(reading) or reading.barcodes:
                self._sides.append(reading)
        self.gained = sum(map(_letters, self._sides)) > before
        self.instruction = _instruction(reading) if reading.advice in FLAWS else None
        return None

    def give_up(self) -> Outcome:
        bookmark = Bookmark.of(*self._sides)
        return bookmark if bookmark.sections else script.nothing_read(Advice.NO_TEXT)

    stop = give_up


class Calibrating(Goal):
    """Finds which way up the camera is worn, from how print moves when the wearer moves it to the right.

    The print's own direction would not do: the wearer cannot tell which way up the pack is.
    """

    def __init__(self, mounting: int) -> None:
        super().__init__(TURNING_SECONDS)
        self._quarters = round(mounting / 90)
        self._start: dict[str, complex] = {}
        self._steady = False

    def take(self, reading: Reading) -> Outcome | None:
        places = {
            line.text: complex(*geometry.centre(line.polygon)) / min(reading.size)
            for line in reading.lines
            if len(line.text) > 2
        }
        moves = sorted((places[text] - self._start[text] for text in places if text in self._start), key=abs)
        if not self._steady:
            self._start, self._steady = places, bool(moves) and abs(moves[-1]) < 0.03
            self.instruction = (
                message("Now move it slowly to your right.") if self._steady else _instruction(reading)
            )
        elif moves and abs(moves[-1]) > 0.15:  # the farthest, as print behind the pack stays still
            quarters = cmath.phase(moves[-1]) / (math.pi / 2)
            return Mounting((self._quarters - round(quarters)) % 4 * 90)
        return None

    def give_up(self) -> Outcome:
        return message("I did not see it move. The directions are unchanged.")


def _facts(reading: Reading, *kinds: FactKind) -> list[Fact]:
    return [fact for fact in reading.facts if fact.kind in kinds]


def _substance(reading: Reading) -> str:
    """The print that is worth saying even with no name. A stray letter or two is more often a pattern."""
    sure = [line for line in reading.lines if line.sure and stands(line)]
    printed = " ".join(line.text for line in sure)
    is_enough = len(printed) >= FEWEST_CHARACTERS or any(has_several_digits(line.parsed) for line in sure)
    return " ".join(fact.printed for fact in reading.facts) or (printed if is_enough else "")


def _printed(reading: Reading) -> str:
    return " ".join(line.text for line in reading.lines) if reading.parts else ""


def _instruction(reading: Reading) -> str | None:
    return advice_words(reading.advice) if reading.advice else None


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _letters(reading: Reading) -> int:
    return sum(len(line.text) for line in reading.lines)
