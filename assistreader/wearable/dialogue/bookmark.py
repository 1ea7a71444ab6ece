"""The last label, and the wearer's place in it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from assistreader.label.siblings import strengths_differ
from assistreader.languages.catalogue import message
from assistreader.reading import Reading, Summary
from assistreader.speech import script
from assistreader.speech.script import Item, Section


@dataclass
class Bookmark:
    sections: tuple[Section, ...]
    readings: tuple[Reading, ...] = ()
    whole: bool = True  # False while only the name is known
    section: int = 0
    item: int = 0  # the first that has not been heard to its end
    playing: bool = True
    slow: bool = False
    in_hand: bool = False  # just read and not yet stopped, so advice about aiming still applies
    outdated: bool = False  # the wearer has since tried to read something else
    looked_again: set[str] = field(default_factory=set)  # the sections whose doubt it has tried to clear
    _heard: Collection[Item] = ()  # from an earlier frame, so they are passed over this once
    _repeated: int | None = None
    _ended: bool = False
    _more_wanted: bool = False

    @classmethod
    def of_name(cls, summary: Summary) -> "Bookmark":
        return cls((Section("Name", (script.name_item(summary),)),), whole=False, in_hand=True)

    @classmethod
    def of(cls, *sides: Reading) -> "Bookmark":
        """What one side has already said is left out of the next, unless that is another pack's."""
        sections: list[Section] = []
        for place, side in enumerate(sides):
            if any(strengths_differ(earlier, side) for earlier in sides[:place]):
                sections += script.as_another_pack(side)
                continue
            said = {item for section in sections for item in section.items}
            for section in script.sections(side):
                if items := tuple(item for item in section.items if item not in said):
                    sections.append(Section(section.title, items))
        return cls(tuple(sections), sides)

    def complete(self, reading: Reading) -> None:
        self.sections, self.readings, self.whole = script.sections(reading) or self.sections, (reading,), True
        self._go_on_if_wanted()

    def abandon(self) -> None:
        """The rest will never come, which must not pass for a label with nothing more on it."""
        unread = message("The rest was not read. Hold it up and press once.")
        self.sections += (Section("Rest", (Item(unread, unread),)),)
        self.whole = True
        self._go_on_if_wanted()

    @property
    def reminder(self) -> str:
        """Its dose must not be taken for that of the pack now in the hand."""
        name = script.name_item(self.readings[0].summary).words if self.readings else ""
        return message("This is the earlier label. {name}", name=name).strip()

    @property
    def title(self) -> str:
        return self.sections[self.section].title if self.section < len(self.sections) else ""

    @property
    def ahead(self) -> tuple[Item, ...]:
        """What is left of this section."""
        return self._items[self.item :]

    @property
    def in_last_section(self) -> bool:
        return self.section >= len(self.sections) - 1

    @property
    def past_end(self) -> bool:
        return self.whole and self.section >= len(self.sections)

    @property
    def _items(self) -> tuple[Item, ...]:
        return self.sections[self.section].items if self.section < len(self.sections) else ()

    def reminded(self) -> None:
        self.outdated = False

    def advance(self) -> None:
        self.item += 1
        self._pass_the_heard()
        self.playing = self._repeated is None

    def go_to(self, title: str, heard: Collection[Item]) -> None:
        """To say what is new in a section."""
        titles = [section.title for section in self.sections]
        self.section, self._heard = titles.index(title) if title in titles else 0, heard
        self._pass_the_heard()

    def rest_at_end(self) -> None:
        self.section = len(self.sections) - 1
        self.item, self.playing, self._ended = len(self._items), False, True

    def next_section(self) -> None:
        self.section, self.item = 0 if self._ended else self.section + 1, 0
        self._play()

    def resume(self) -> None:
        if self.ahead or not self.whole:
            self._play()
            self._more_wanted = not self.ahead
        else:
            self.next_section()

    def read_everything(self) -> None:
        """Every line in order, as a section after the others."""
        if lines := tuple(item for reading in self.readings for item in script.everything(reading)):
            self.sections = (*(s for s in self.sections if s.items != lines), Section("Everything", lines))
        self.section, self.item = len(self.sections) - 1, 0
        self._play()

    def repeat(self) -> None:
        """Slowly: the item that was stopped or last repeated, or else the section that was finished."""
        if self._repeated is None and self.ahead:
            self._repeated = self.item
        self.section, self.item = min(self.section, len(self.sections) - 1), self._repeated or 0
        self.playing, self.slow, self._ended, self._more_wanted = True, True, False, False
        self._heard = ()

    def _pass_the_heard(self) -> None:
        while self.ahead and self.ahead[0] in self._heard:
            self.item += 1

    def _go_on_if_wanted(self) -> None:
        """A resume after the name must bring words, even if no strength turns out to follow it."""
        if self._more_wanted and self.playing and not self.ahead:
            self.next_section()

    def _play(self) -> None:
        self._more_wanted, self._heard = False, ()
        self.playing, self.slow, self._repeated, self._ended = True, False, None, False
