"""From a label's lines to its facts, and to what is said of it. A fact is sure only if its lines are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistreader.label.amounts import amounts, distinct
from assistreader.label.breaks import with_breaks_seen
from assistreader.label.date_cues import announcers
from assistreader.label.date_kinds import dates
from assistreader.label.notices import notices
from assistreader.label.parts import of_a_neighbour, parts
from assistreader.label.passages import Passage, passages
from assistreader.label.repeats import with_conflicts, without_echoes
from assistreader.label.scraps import Scraps
from assistreader.label.standing import StandingContext, layout_of, standing, with_print_set_aside
from assistreader.label.trust import doubt_of, marked_as_elsewhere, statements
from assistreader.layout.order import Layout
from assistreader.reading import Doubt, Fact, Line, Part, Polygon, Reading, Statement
from assistreader.text.conventions import conventions_of
from assistreader.text.cues import Cue


class _Print(NamedTuple):
    """Of one object. Its lines keep the places that they have in the whole reading."""

    lines: tuple[Line, ...]
    announced: dict[int, list[int]]
    passages: list[Passage]

    @property
    def in_order(self) -> list[Statement]:
        return [said for each in self.passages for said in statements(each, each.text, self.lines)]


def understood(reading: Reading, layout: Layout) -> Reading:
    """The reading with the layout's lines, and all that follows from them."""
    reading = replace(reading, lines=layout.lines)
    held, *others = (
        _print_on(carrier, layout, reading.blanks)
        for carrier in sorted({0, *(line.carrier for line in layout.lines)})
    )
    lines, name = held.lines, reading.summary.parsed
    found = held.passages
    stated = amounts(lines, found)
    if strengths := [each for each in stated if each.fact.kind == "strength"]:
        held = held._replace(passages=with_conflicts(found, strengths, name))
        found = without_echoes(held.passages, strengths, lines, name)
        stated = amounts(lines, found)
    stated = distinct(stated, lines)
    dated = dates(lines, found, held.announced, () if others else reading.barcodes)
    if others:  # nothing shows which pack a barcode is on
        known = {each.fact.value for each in dated}
        coded = (each for each in dates(lines, (), {}, reading.barcodes) if each.fact.value not in known)
        dated += [replace(each, doubt=Doubt.UNCLEAR) for each in coded]
    facts = (*(each.fact for each in stated), *(each.fact for each in dated), *_facts(found, lines))
    unread = notices(reading)
    own = parts(
        replace(reading, lines=lines, facts=facts),
        found,
        stated,
        dated,
        Scraps(lines, facts, held.announced),
        unread,
    )
    beside = tuple(said for other in others for said in of_a_neighbour(other.lines, other.passages))
    in_order = (
        *held.in_order,
        *unread.first,
        *unread.last,
        *(said for other in others for said in marked_as_elsewhere(other.in_order)),
    )
    last = (Part("Another pack", beside),) if beside else ()
    return replace(reading, facts=facts, parts=own + last, in_order=in_order)


def _print_on(carrier: int, layout: Layout, blanks: Sequence[Polygon]) -> _Print:
    lines = standing(layout.lines, carrier)
    announced = announcers(lines)
    leads = {place: lines[cues[0]].parsed.cues & {Cue.EXPIRY, Cue.MADE} for place, cues in announced.items()}
    context = StandingContext(conventions_of([line.parsed for line in lines]), leads)
    found = with_print_set_aside(passages(layout_of(layout, carrier), context, blanks), layout.lines, carrier)
    return _Print(lines, announced, with_breaks_seen(found, lines))


def _facts(found: Sequence[Passage], lines: Sequence[Line]) -> Iterator[Fact]:
    for passage in found:
        text, places = passage.text.printed, passage.text.lines
        if passage.topic and places:
            doubt = doubt_of(lines[place] for place in places) or passage.doubt
            if passage.topic == "warning" or passage.topic == "directions":
                yield Fact(passage.topic, text, text, doubt, places)
            else:
                yield Fact("allergens", passage.topic, text, doubt, places)
