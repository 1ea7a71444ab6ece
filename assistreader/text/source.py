"""The characters that are being parsed, with the context that picks among their meanings."""

import bisect
from dataclasses import dataclass
from typing import NamedTuple

from assistreader.text.cues import NO_CUES, Cue, Cues
from assistreader.text.spelling import fold
from assistreader.text.tokens import Meaning
from assistreader.text.vocabulary import Atom, vocabulary

_MOST_FILLERS = 3
_INITIALS = {Cue.INITIAL_FOR_EXPIRY: Cue.EXPIRY, Cue.INITIAL_FOR_MADE: Cue.MADE}


@dataclass(frozen=True)
class Conventions:
    """How a label writes numbers and dates."""

    decimal_mark: str | None = None
    date_orders: frozenset[str] = frozenset()  # of "dmy", "mdy" and "ymd"; empty when nothing shows
    dated_by_month: bool = False  # 11/28 is a month and a year, as on medicine
    gauged: bool = False  # 25G is a needle's thickness
    has_a_legend: bool = False  # such as MM.DD.YY, from which the orders come


class Found(NamedTuple):
    meaning: Meaning
    end: int


class Source:
    def __init__(self, text: str, conventions: Conventions, lead: Cues) -> None:
        """`text` has been through `plain`. `lead` holds the cues of what announces it, as a heading does."""
        self.text, self.folded = text, fold(text)
        self.conventions = conventions
        self._lead = lead
        self._atoms = vocabulary().atoms(self.folded)
        self._starts = [atom.start for atom in self._atoms]
        for atom in self._atoms:
            for initial in _INITIALS.keys() & atom.inside:
                if text.startswith(":", atom.end):
                    for cues in (atom.inside, atom.opens, atom.closes):
                        cues.add(_INITIALS[initial])
        self.cues = lead.union(*(atom.inside for atom in self._atoms))
        self.is_prose = (
            sum(atom.end - atom.start > 3 and text[atom.start].isalpha() for atom in self._atoms) > 1
        )

    def before(self, at: int) -> Cues:
        """The cues that announce what starts here."""
        cues: set[Cue] = set()
        place = bisect.bisect_left(self._starts, at)
        for atom in reversed(self._atoms[max(place - 1 - _MOST_FILLERS, 0) : place]):
            if self._ends_sentence(atom, at):
                return frozenset(cues)
            cues |= atom.closes
            if Cue.FILLER not in atom.inside:
                return frozenset(cues)
        return self._lead | cues if place <= _MOST_FILLERS else frozenset(cues)

    def after(self, at: int) -> Cues:
        """The cues that start with the next word."""
        place = bisect.bisect_left(self._starts, at)
        return frozenset(self._atoms[place].opens) if place < len(self._atoms) else NO_CUES

    def cues_in(self, start: int, end: int) -> tuple[Cues, Cues]:
        """Those that hold any of this stretch, and those that start with it."""
        atoms = self._atoms[bisect.bisect_left(self._starts, start) : bisect.bisect_left(self._starts, end)]
        if not atoms:
            return NO_CUES, NO_CUES
        return NO_CUES.union(*(atom.inside for atom in atoms)), frozenset(atoms[0].opens)

    def at(self, place: int) -> str:
        """The character there, or none beyond either end."""
        return self.text[place] if 0 <= place < len(self.text) else ""

    def _ends_sentence(self, atom: Atom, before: int) -> bool:
        is_shortened = atom.end - atom.start == 1 or not atom.inside.isdisjoint(
            (Cue.SHORTENED, Cue.EXPIRY, Cue.BIRTH)
        )
        return not is_shortened and self.text.startswith(". ", atom.end, before)
