"""From a label's lines to its facts, and to what is said of it. A fact is sure only if its lines are."""

from dataclasses import replace

from assistreader.label.amounts import amounts
from assistreader.label.date_cues import announcers
from assistreader.label.date_kinds import dates
from assistreader.label.parts import parts
from assistreader.label.passages import Passage, passages
from assistreader.label.sentences import Context
from assistreader.label.trust import doubt_of, statement
from assistreader.layout.order import Layout
from assistreader.reading import Fact, Reading
from assistreader.text.conventions import conventions_of
from assistreader.text.cues import Cue


def understood(reading: Reading, layout: Layout) -> Reading:
    """The reading with the layout's lines, and all that follows from them."""
    lines = layout.lines
    reading = replace(reading, lines=lines)
    announced = announcers(lines)
    leads = {place: lines[cues[0]].parsed.cues & {Cue.EXPIRY, Cue.MADE} for place, cues in announced.items()}
    found = passages(layout, Context(conventions_of([line.parsed for line in lines]), leads), reading.blanks)
    stated, dated = amounts(lines, found), dates(lines, found, announced, reading.barcodes)
    statements = (_fact(passage, reading) for passage in found if passage.topic)
    reading = replace(
        reading, facts=(*(each.fact for each in stated), *(each.fact for each in dated), *statements)
    )
    in_order = tuple(
        statement(each.text, lines, otherwise=each.doubt, is_row=bool(each.table)) for each in found
    )
    return replace(reading, parts=parts(reading, found, stated, dated), in_order=in_order)


def _fact(passage: Passage, reading: Reading) -> Fact:
    text, places = passage.text.printed, passage.text.lines
    doubt = doubt_of(reading.lines[place] for place in places) or passage.doubt
    if passage.topic == "warning" or passage.topic == "directions":
        return Fact(passage.topic, text, text, doubt, places)
    return Fact("allergens", str(passage.topic), text, doubt, places)
