"""A label's print as sentences and table rows, each with what it is about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistreader.label.rows import rows_of
from assistreader.label.sentences import Context, continues, sentences
from assistreader.label.topics import OTHER_SUBJECTS, Topic, allergy_topic, own_topic, title_of
from assistreader.layout.order import Layout
from assistreader.layout.paragraphs import Paragraph
from assistreader.layout.tables import Table
from assistreader.reading import Cause, Doubt, Polygon
from assistreader.text.cues import Cue
from assistreader.text.tokens import Mark, Text, Tick
from assistreader.text.units import Measure

_MOST_OF = 0.6


@dataclass(frozen=True, eq=False)
class Passage:
    text: Text
    topic: Topic | None = None
    table: Table | None = None  # that it is a row of
    doubt: Doubt | None = None  # beyond that of its lines
    cause: Cause | None = None
    struck: tuple[Text, ...] = ()  # what is crossed out of it

    @property
    def ticks(self) -> set[Tick]:
        return {token.meaning for token in self.text.tokens if isinstance(token.meaning, Tick)}

    @property
    def has_headings(self) -> bool:
        """A blister's row of one name, cut at its ends, is no table's header."""
        header = self.table.header if self.table else None
        gists = ["".join(cell.text.gist) for cell in header or () if cell.strips]
        fullest = max(gists, key=lambda gist: (gists.count(gist), len(gist)), default="")
        pieces = sum(gist in fullest for gist in gists)
        return bool(header) and not (gists.count(fullest) > 1 and pieces > _MOST_OF * len(gists))


def passages(layout: Layout, context: Context, blanks: Sequence[Polygon]) -> list[Passage]:
    """Every word of the lines, in order."""
    found: list[Passage] = []
    group: list[Paragraph] = []
    for block in (*layout.blocks, None):
        if group and not (isinstance(block, Paragraph) and continues(group[-1], block)):
            found += _in_paragraph(sentences(group, context))
            group = []
        if isinstance(block, Paragraph):
            group.append(block)
        elif block:
            rows = list(_in_table(block, list(rows_of(block, context, blanks)), found[-1] if found else None))
            if found and rows[0].topic == "directions" and _is_caption(found[-1]):
                found[-1] = replace(found[-1], topic="directions")
            found += rows
    return found


def _is_caption(passage: Passage) -> bool:
    """It says whom or what the doses under it are for."""
    text = passage.text
    return not (passage.topic or passage.table) and (
        text.has(Cue.WHO) or text.tokens[-1].meaning is Mark.COLON
    )


def _in_paragraph(texts: Iterator[Text]) -> Iterator[Passage]:
    title: Topic | None = None
    carried: Topic | None = None  # "At most four a day" belongs with the directions before it
    for text in texts:
        if text.opens_with(*OTHER_SUBJECTS):
            title = carried = None
        own_title = title_of(text)
        title = own_title or title
        claim = None if own_title == "ingredients" else allergy_topic(text)
        topic = claim or title or own_topic(text) or carried
        yield Passage(text, topic)
        carried = topic if topic in ("directions", "warning") else None
        if title in ("ingredients", "allergy advice") and text.tokens[-1].meaning is Mark.STOP:
            title = None


def _in_table(table: Table, rows: Sequence[Text], before: Passage | None) -> Iterator[Passage]:
    """The rows stay together, as each may need the others' headings and limits."""
    topics = [title_of(text) or own_topic(text) for text in rows]
    has_doses = any(text.measures(Measure.DOSE, Measure.COUNT, Measure.VOLUME) for text in rows)
    topic: Topic | None = None
    if any(text.has(Cue.NUTRIENT, Cue.NUTRITION) for text in rows) and "directions" not in topics:
        topic = None
    elif 2 * topics.count("directions") >= len(rows) - bool(table.header) or (
        has_doses and "directions" in topics
    ):
        topic = "directions" if "directions" in topics else None
    elif before and before.topic in ("directions", "allergy advice") and not before.text.figures:
        topic = before.topic if title_of(before.text) else None
    for text in rows:
        yield Passage(text, topic or allergy_topic(text), table, Doubt.UNCLEAR if table.is_muddled else None)
