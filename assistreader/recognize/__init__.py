"""Crop to text."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Protocol

from assistreader.photo import Photo
from assistreader.reading import Polygon, Region, Word
from assistreader.text.parser import parse
from assistreader.text.tokens import Text


class View(Enum):
    """Ways to present one line to a recogniser. They differ enough that their mistakes differ too."""

    QUICK = auto()
    CAREFUL = auto()
    WIDE = auto()  # grey, at another scale, with room for a point or digit beyond each end
    DOTS = auto()  # ink-jet dots joined into strokes


@dataclass(frozen=True)
class Transcript:
    text: str = ""
    certainty: tuple[float, ...] = ()  # from 0 to 1, for each character of the text
    words: tuple[Word, ...] = ()
    outline: Polygon | None = None  # the region, with its ends moved to fit what was read
    overrun: tuple[bool, bool] = (False, False)  # whether the print runs past the region's start, and its end

    @cached_property
    def parsed(self) -> Text:
        return parse(self.text)

    @cached_property
    def confidence(self) -> float:
        # A leader's dots are always uncertain. They cost just enough for a reading without them to win.
        has_leader = self.text.endswith("..")
        own = self.text.rstrip(". ") if has_leader else self.text
        printed = [value for value, character in zip(self.certainty, own, strict=False) if character != " "]
        return sum(printed) / len(printed) - 0.02 * has_leader if printed else 0.0

    @cached_property
    def weakest(self) -> float:
        pairs = zip(self.certainty, self.text, strict=True)
        return min((value for value, character in pairs if character.isalnum()), default=0.0)

    @cached_property
    def letters(self) -> int:
        return sum(map(str.isalpha, self.text))

    @cached_property
    def evidence(self) -> float:
        """About how many characters were really read: the measure by which rival readings compete."""
        return sum(map(str.isalnum, self.text)) * self.confidence**6

    @cached_property
    def gist(self) -> str:
        """The text without the case and spacing on which readings differ harmlessly."""
        return self.text.replace(" ", "").casefold()

    def only(self, words: range) -> "Transcript":
        """These of its words, with no outline."""
        found = [word.span() for word in re.finditer(r"\S+", self.text)][words.start : words.stop]
        own = slice(found[0][0], found[-1][1]) if found else slice(0)
        return Transcript(self.text[own], self.certainty[own], self.words[words.start : words.stop])


class Recognizer(Protocol):
    def recognize(self, photo: Photo, region: Region, view: View) -> Transcript:
        """Reads the region from its polygon's start to its end. Several threads may call this at once."""
