"""Looking again after a doubtful strength or date, to say it once a frame has cleared it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from assistreader.label.standing import stands
from assistreader.languages.catalogue import message
from assistreader.reading import Doubt, Fact, FactKind, Part, PartTitle, Reading
from assistreader.speech.script import Item, Section, advice_words, name_item
from assistreader.text.likeness import is_left_of
from assistreader.text.tokens import Text
from assistreader.wearable.dialogue.bookmark import Bookmark
from assistreader.wearable.dialogue.goals import Goal, Outcome

_SOUGHT: dict[str, tuple[tuple[FactKind, ...], ...]] = {
    "Name": (("strength",), ("quantity",)),
    "Dates": (("expiry",), ("date",)),
}
_SHORTEST_WORD = 3  # letters


class Clearing(Goal):
    """It guides a cut-off amount into the frame. Any other doubt has said its cause, so it looks quietly."""

    unasked = True

    def __init__(self, seconds: float, label: Bookmark) -> None:
        super().__init__(seconds)
        self._label, self._title, [self._first] = label, label.title, label.readings
        self._heard = label.sections[label.section].items
        self._doubtful = _doubtful(self._first, self._title)
        self._stayed_in_view = True
        is_cut = self._title == "Name" and any(fact.doubt is Doubt.CUT_OFF for fact in self._doubtful)
        self.quiet = not (is_cut and self._first.advice)
        self._given = {advice_words(self._first.advice)} if self._first.advice else set()

    @staticmethod
    def needed(label: Bookmark) -> bool:
        """Once for each of a label's first two parts, and only while it may still be in the hand."""
        if len(label.readings) != 1 or label.outdated or label.title in label.looked_again:
            return False
        return (label.in_hand or label.title == "Dates") and bool(_doubtful(label.readings[0], label.title))

    def take(self, reading: Reading) -> Outcome | None:
        instruction = advice_words(reading.advice) if reading.advice and not self.quiet else None
        self.instruction = None if instruction in self._given else instruction
        old, new = _words(self._first, reading)
        shared = [word for word in old if any(word in other or other in word for other in new)]
        if old and not shared:  # nothing is in view, or something else
            self._stayed_in_view = False
            return None
        facts = _sought(reading, self._title)
        known = {fact.value for fact in self._first.facts if fact.sure}
        if not all(fact.sure for fact in facts) or all(fact.value in known for fact in facts):
            return None
        if self._title == "Name" and facts[0].kind != self._doubtful[0].kind:
            return None
        fits = all(any(_could_be(each, fact) for fact in facts) for each in self._doubtful)
        if self._first.summary.phrases and reading.summary.phrases:
            is_alike = old == new or (self._first.advice is not None and len(shared) == len(old) == len(new))
        else:
            is_alike = 2 * len(shared) >= len(old)
        is_same = fits and is_alike and self._stayed_in_view
        return self._same_label(reading) if is_same else self._new_label(reading)

    def told(self, instruction: str) -> None:
        self._given.add(instruction)

    def give_up(self) -> Outcome:
        return "" if self.quiet else message("I could not see the whole number.")

    def _same_label(self, reading: Reading) -> Bookmark:
        """Only what is new is said. What has left the frame is kept from the first reading."""
        parts = {part.title: part for part in self._first.parts}
        for part in reading.parts:
            if part.title == self._title or _sure_tokens(part) > _sure_tokens(parts.get(part.title)):
                parts[part.title] = part
        merged = replace(
            reading,
            summary=reading.summary if reading.summary.phrases else self._first.summary,
            parts=tuple(parts[title] for title in get_args(PartTitle) if title in parts),
            in_order=reading.in_order
            if 2 * len(reading.in_order) > len(self._first.in_order)
            else self._first.in_order,
        )
        label = Bookmark.of(merged)
        label.looked_again = set(self._label.looked_again)
        label.go_to(self._title, heard=self._heard)
        return label

    def _new_label(self, reading: Reading) -> Bookmark:
        """It may be a misreading put right, or the same drug in another strength."""
        label, warning = Bookmark.of(reading), message("This may be another pack.")
        wanted = [section for section in label.sections if section.title == self._title]
        name = [item for item in [name_item(reading.summary)] if item.words and self._title != "Name"]
        first = Section(
            self._title, (Item(warning, warning), *name, *(i for each in wanted for i in each.items))
        )
        label.sections = (first, *(section for section in label.sections if section not in wanted))
        label.looked_again = set(_SOUGHT)
        return label


def _sought(reading: Reading, title: str) -> list[Fact]:
    groups = ([fact for fact in reading.facts if fact.kind in kinds] for kinds in _SOUGHT.get(title, ()))
    return next(filter(None, groups), [])


def _doubtful(reading: Reading, title: str) -> list[Fact]:
    """Those whose doubt was heard, and that a better picture could clear: it cannot settle a date's order."""
    heard = {
        place
        for part in reading.parts
        if part.title == title
        for said in part.statements
        if said.doubt
        for place in Text(said.tokens).lines
        if not reading.lines[place].sure
    }
    return [
        fact
        for fact in _sought(reading, title)
        if not (fact.sure or heard.isdisjoint(fact.lines))
        if fact.kind != "quantity" or fact.doubt is Doubt.CUT_OFF
    ]


def _could_be(doubtful: Fact, sure: Fact) -> bool:
    return (
        doubtful.value == sure.value
        or is_left_of(doubtful.value, sure.value)
        or is_left_of(doubtful.printed, sure.printed)
    )


def _words(*readings: Reading) -> Iterator[set[str]]:
    """Those that tell one product from another: the name's, where each reading has one."""
    by_name = all(reading.summary.phrases for reading in readings)
    for reading in readings:
        texts = (
            [reading.summary.parsed] if by_name else [line.parsed for line in reading.lines if stands(line)]
        )
        yield {word for text in texts for word in Text(text.words).gist if len(word) >= _SHORTEST_WORD}


def _sure_tokens(part: Part | None) -> int:
    return sum(len(said.tokens) for said in part.statements if not said.doubt) if part else -1
