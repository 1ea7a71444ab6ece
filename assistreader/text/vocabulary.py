"""The words of every language's `cues.toml`, and where they stand in a piece of text."""

import bisect
import functools
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from typing import Any, NamedTuple

from assistreader.text.cues import IMPLIED, NO_CUES, Cue, Cues
from assistreader.text.spelling import IDEOGRAPH, LETTER, fold
from assistreader.text.tokens import Abbreviation, Scale
from assistreader.text.units import Unit

# Scripts that put no spaces between words go character by character.
_ATOM = re.compile(rf"\d+|{IDEOGRAPH}|[\uac00-\ud7a3]|(?:(?!{IDEOGRAPH}|[\uac00-\ud7a3]){LETTER})+")
_WITHIN_PHRASE = re.compile(r"[\s.'/-]{0,3}")
_CHOICE = re.compile(r"\(([^()]*)\)")
_ORDERS = {"dmy": Cue.DAY_FIRST, "ymd": Cue.YEAR_FIRST}
_ANY_NUMBER, _ANY_WORD = "#", "*"


class Atom(NamedTuple):
    """A run of letters or of digits."""

    start: int
    end: int
    inside: set[Cue]  # the cues that hold it
    opens: set[Cue]
    closes: set[Cue]


class Month(NamedTuple):
    number: int
    english: bool


class Vocabulary:
    def __init__(self) -> None:
        self.months: dict[str, Month] = {}
        self.month_codes: dict[str, int] = {}  # Canada's two letters
        self.units: dict[str, Unit] = {}
        self.scales: dict[str, Scale] = {}
        self.abbreviations: dict[str, Abbreviation] = {}
        self.ordinals: set[str] = set()
        self.words: set[str] = set()
        found: dict[str, set[Cue]] = defaultdict(set)
        for folder in sorted(files("assistreader.languages").iterdir(), key=lambda folder: folder.name):
            if (file := folder / "cues.toml").is_file():
                self._add(tomllib.loads(file.read_text("utf-8")), folder.name, found)
        for word in self.units:
            found[word.replace(" ", "")].add(Cue.UNIT)
        shared: dict[Cues, Cues] = {}
        self._cues = {key: shared.setdefault(frozenset(cues), frozenset(cues)) for key, cues in found.items()}
        self._keys = sorted(self._cues)
        self.words |= self.units.keys()

    def cues_of(self, folded: str) -> Cues:
        return self._cues.get(folded, NO_CUES)

    def atoms(self, folded: str) -> list[Atom]:
        """Each with the cues that it is part of. The spaces in a cue are optional: recognisers drop them."""
        matches = list(_ATOM.finditer(folded))
        atoms = [Atom(*match.span(), set(), set(), set()) for match in matches]
        keys = [self._keys_of(match[0]) for match in matches]
        for first in range(len(atoms)):
            phrases = list(keys[first][:-1])
            for last in range(first, len(atoms)):
                for phrase in phrases:
                    if cues := self._cues.get(phrase):
                        atoms[first].opens.update(cues)
                        atoms[last].closes.update(cues)
                        for atom in atoms[first : last + 1]:
                            atom.inside.update(cues)
                phrases = [phrase for phrase in phrases if self._goes_on(phrase)]
                if not phrases or last + 1 == len(atoms):
                    break
                gap = folded[atoms[last].end : atoms[last + 1].start]
                if not self._joins(matches[last][0], gap):
                    break
                # "Don't" is not the French "dont".
                phrases = [phrase + "'" * (gap == "'") + key for phrase in phrases for key in keys[last + 1]]
        return atoms

    def _keys_of(self, atom: str) -> tuple[str, ...]:
        if atom.isdigit() or Cue.COUNT_WORD in self.cues_of(atom):
            return atom, _ANY_NUMBER, _ANY_WORD
        return atom, _ANY_WORD

    def _goes_on(self, phrase: str) -> bool:
        place = bisect.bisect_right(self._keys, phrase)
        return place < len(self._keys) and self._keys[place].startswith(phrase)

    def _joins(self, word: str, gap: str) -> bool:
        if (
            gap.startswith(".")
            and len(word) > 2
            and word.isalpha()
            and Cue.SHORTENED not in self.cues_of(word)
        ):
            return False
        return bool(_WITHIN_PHRASE.fullmatch(gap))

    def _add(self, table: dict[str, Any], code: str, found: dict[str, set[Cue]]) -> None:
        own: dict[str, set[Cue]] = defaultdict(set)
        for name, patterns in table["cues"].items():
            for phrase in _spelt_out(patterns):
                own[re.sub(r"[\s./-]", "", phrase)] |= {Cue(name), *IMPLIED.get(Cue(name), ())}
                self.words.update(phrase.split())
        for key, cues in own.items():
            if Cue.COMMON in cues:
                cues.add(Cue.POINT_LANGUAGE if table["decimal_mark"] == "." else Cue.COMMA_LANGUAGE)
            if Cue.EXPIRY in cues and "date_order" in table and cues.isdisjoint(_ORDERS.values()):
                cues.add(_ORDERS[table["date_order"]])
            found[key] |= cues
        for number, names in enumerate(table.get("months", ()), 1):
            for name in _spelt_out(names):
                if code == "en" or name not in self.months:
                    self.months[name] = Month(number, code == "en")
        self.month_codes |= {name: number for number, name in enumerate(table.get("month_codes", ()), 1)}
        self.ordinals.update(table.get("ordinals", ()))
        for words, key, kind in (
            (self.units, "units", Unit),
            (self.scales, "scales", Scale),
            (self.abbreviations, "abbreviations", Abbreviation),
        ):
            for name, patterns in table.get(key, {}).items():
                words.update(dict.fromkeys(_spelt_out(patterns), kind[name.upper()]))  # type: ignore[arg-type]


@functools.cache
def vocabulary() -> Vocabulary:
    return Vocabulary()


def _spelt_out(listed: str) -> Iterator[str]:
    """Every phrase in a list parted by semicolons or line ends. `egg(s|)` is `eggs` and `egg`."""
    for pattern in filter(str.strip, re.split(r"[;\n]", listed)):
        if choice := _CHOICE.search(pattern):
            for option in choice[1].split("|"):
                yield from _spelt_out(pattern[: choice.start()] + option + pattern[choice.end() :])
        else:
            yield " ".join(fold(pattern).split())
