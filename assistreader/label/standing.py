"""The print that speaks for one object: not a neighbour's, and not crossed out, mirrored or foreign."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistreader.geometry import direction
from assistreader.label.passages import Passage
from assistreader.label.sentences import Context
from assistreader.label.topics import allergy_topic, own_topic
from assistreader.label.trust import is_vital
from assistreader.layout.nearness import offset
from assistreader.layout.order import Layout, lay_out
from assistreader.layout.paragraphs import is_unfinished
from assistreader.layout.pieces import Strip
from assistreader.reading import Cause, Doubt, Line
from assistreader.text.cues import NO_CUES, Cue, Cues
from assistreader.text.tokens import Gap, Mark, Text, Token

FEWEST_CHARACTERS = 8  # that show print, and not a pattern
_UNREADABLE = (Cause.MIRRORED, Cause.SCRIPT)
_SET_ASIDE = (*_UNREADABLE, Cause.STRUCK)
_NEXT_WORD = 3  # line heights: any farther, and print in the same row is another column
_REVERSING = (Cue.DENIAL, Cue.WITHOUT, Cue.FREE, Cue.WARNING)


def stands(line: Line, carrier: int = 0) -> bool:
    return line.carrier == carrier and line.cause not in _SET_ASIDE


def is_unreadable(line: Line) -> bool:
    """Its text is not what is printed."""
    return line.cause in _UNREADABLE


def is_back_to_front(lines: Sequence[Line], carrier: int = 0) -> bool:
    """Beside ordinary print, mirrored lines only show through from the other side."""
    ordinary = " ".join(line.text for line in lines if line.sure and stands(line, carrier))
    is_mirrored = any(line.cause is Cause.MIRRORED and line.carrier == carrier for line in lines)
    return is_mirrored and len(ordinary) < FEWEST_CHARACTERS


def standing(lines: Sequence[Line], carrier: int) -> tuple[Line, ...]:
    """The lines in their places, with no text in those that do not speak for this object."""
    if is_back_to_front(lines, carrier):  # a scrap that looks right in a mirror is as reversed as the rest
        lines = [replace(line, doubt=line.doubt or Doubt.UNCLEAR) for line in lines]
    return tuple(
        line if stands(line, carrier) else Line("", line.polygon, carrier=line.carrier) for line in lines
    )


def layout_of(layout: Layout, carrier: int) -> Layout:
    """Of one object's side alone, with the places of the whole. What is crossed out still fills its cell."""
    own = {
        (line.polygon, line.text): place
        for place, line in enumerate(layout.lines)
        if line.carrier == carrier and line.cause is not Cause.MIRRORED
    }
    lines = [layout.lines[place] for place in own.values()]
    if len(lines) == len(layout.lines):
        return layout
    blocks = lay_out(lines, direction(lines[0].polygon)).blocks if lines else ()
    for piece in (piece for block in blocks for group in block.groups for piece in group):
        piece.place = own[piece.line.polygon, piece.line.text]
    return replace(layout, blocks=blocks)


class StandingContext(Context):
    """Parses only what stands, so that a crossed-out digit cannot join the number beside it."""

    def parse(self, strips: Sequence[Strip], joints: Sequence[str], lead: Cues = NO_CUES) -> Text:
        kept = [
            (strip if len(pieces) == len(strip.pieces) else Strip(pieces), joint)
            for strip, joint in zip(strips, ("", *joints), strict=False)
            if (pieces := tuple(piece for piece in strip.pieces if piece.line.cause not in _SET_ASIDE))
        ]
        if not kept:
            return Text((_LEFT_OUT,))
        return super().parse([strip for strip, _ in kept], [joint for _, joint in kept[1:]], lead)


_LEFT_OUT = Token(" ", Gap.UNREAD)


def with_print_set_aside(passages: Sequence[Passage], lines: Sequence[Line], carrier: int) -> list[Passage]:
    """What was crossed out goes with its sentence, and a sentence that lost words to it may be doubted."""
    aside = [
        place
        for place, line in enumerate(lines)
        if line.carrier == carrier and line.cause in (Cause.STRUCK, Cause.SCRIPT)
    ]
    if not aside:
        return list(passages)
    found = [replace(each, text=_closed_up(each)) for each in passages if each.text.lines]
    for place in aside:
        line, host = lines[place], next(_hosts(found, lines, place), None)
        if line.cause is Cause.SCRIPT:
            if host is not None and not found[host].table and is_vital(found[host].text):
                found[host] = replace(found[host], doubt=Doubt.UNCLEAR, cause=Cause.SCRIPT)
            continue
        struck = line.parsed
        if host is None:
            host = next(
                (at for at, each in enumerate(found) if max(each.text.lines, default=0) > place), len(found)
            )
            found.insert(host, Passage(Text(), allergy_topic(struck) or own_topic(struck)))
        elif struck.has(*_REVERSING):  # if the stroke was only a crease, what is left means the opposite
            topic = found[host].topic or own_topic(struck)
            found[host] = replace(found[host], topic=topic, doubt=Doubt.UNCLEAR)
        found[host] = replace(found[host], struck=(*found[host].struck, struck))
    return found


def _closed_up(passage: Passage) -> Text:
    """Under headings a cell keeps its place, or its heading would pass to the next value."""
    if passage.table and passage.table.header:
        return passage.text
    tokens = (Token("", Mark.PAUSE) if token == _LEFT_OUT else token for token in passage.text.tokens)
    return Text(tuple(tokens))


def _hosts(passages: Sequence[Passage], lines: Sequence[Line], place: int) -> Iterator[int]:
    """The passages that the line may be part of, the likeliest first."""
    line = lines[place]
    holders = {own: at for at, each in enumerate(passages) for own in each.text.lines}
    for other in (place + 1, place - 1):
        if other in holders:
            where = offset(line, lines[other])
            in_its_row = passages[holders[other]].table and lines[other].block == line.block
            if in_its_row or (where.same_row and where.gap < _NEXT_WORD):
                yield holders[other]
    if place + 1 in holders and (is_unfinished(line.parsed) or holders.get(place - 1) == holders[place + 1]):
        yield holders[place + 1]
