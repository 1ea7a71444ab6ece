"""Joins a paragraph's lines into sentences, and parses each once."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from assistreader.label.topics import OTHER_SUBJECTS, STATEMENTS, TITLES, claims_in, title_of
from assistreader.layout.cells import is_a_time, is_key, occasion_of
from assistreader.layout.nearness import offset
from assistreader.layout.paragraphs import Paragraph, is_unfinished, runs_on
from assistreader.layout.pieces import Strip
from assistreader.text.cues import NO_CUES, Cue, Cues
from assistreader.text.parser import parse_lines
from assistreader.text.source import Conventions
from assistreader.text.spelling import PAUSE, WRAP, fold, plain
from assistreader.text.tokens import Date, Mark, Text, Tick, Time, Token
from assistreader.text.vocabulary import vocabulary

_SHORTEST_STEM = 4  # letters: a shorter word before a hyphen is as likely a syllable
_WORDS_IN_A_FULL_LINE = 4
_WORDS_IN_PLAIN_PROSE = 6
_OPENINGS = (
    *TITLES,
    *OTHER_SUBJECTS,
    Cue.OPENING,
    Cue.ACTIVE,
    Cue.WHO,
    Cue.WHEN,
    Cue.IDENTIFIER,
    Cue.NUTRIENT,
)


class Context(NamedTuple):
    """What the rest of the label shows of a line's meaning."""

    conventions: Conventions
    leads: Mapping[int, Cues]  # by a line's place: the cues of a neighbour that announces it

    def parse(self, strips: Sequence[Strip], joints: Sequence[str], lead: Cues = NO_CUES) -> Text:
        """There is one joint fewer than strips."""
        lines: list[tuple[int, str]] = []
        for strip, following, joint in itertools.zip_longest(strips, strips[1:], joints, fillvalue=None):
            assert strip
            lines += [(piece.place, f"{plain(piece.text.source)} ") for piece in strip.pieces]
            place, text = lines.pop()
            lines.append(
                (place, _ended(text[:-1], following.text, joint) if following and joint else text[:-1])
            )
        return parse_lines(lines, self.conventions, lead | self.leads.get(lines[0][0], NO_CUES))


def continues(upper: Paragraph, lower: Paragraph) -> bool:
    """A title, or whom a dose is for, may be set apart from what follows it."""
    last, first = upper.strips[-1], lower.strips[0]
    where = offset(first.pieces[0].line, last.pieces[-1].line)
    if not (where.gap < 2 and -1 < where.rise < 2.5):
        return False
    is_like = max(last.box.height, first.box.height) < 1.45 * min(last.box.height, first.box.height)
    return (
        bool(_bond(last.text, first.text))
        or _is_for(last.text, first.text)
        or (is_like and where.rise > 0.5 and runs_on(last.text, first.text))
    )


def sentences(paragraphs: Sequence[Paragraph], context: Context) -> Iterator[Text]:
    strips = [(strip, paragraph) for paragraph in paragraphs for strip in paragraph.strips]
    doses_first = _puts_doses_first([strip.text for strip, _ in strips])
    run, joints, cues = [strips[0][0]], [], _stated(strips[0][0].text)
    for (upper, paragraph), (lower, _) in itertools.pairwise(strips):
        if joint := _joint(upper, lower, paragraph, cues, doses_first):
            run.append(lower)
            joints.append(joint)
            cues |= _stated(lower.text)
        else:
            yield from _split(context.parse(run, joints))
            run, joints, cues = [lower], [], _stated(lower.text)
    yield from _split(context.parse(run, joints))


def _stated(text: Text) -> Cues:
    """Less the words that count only where they open it, as "dose" and "mix" do."""
    opening = text.content[0].opens if text.content else NO_CUES
    return text.cues - {Cue.INSTRUCTION, *(() if title_of(text) else TITLES)} | opening


def _ended(text: str, following: Text, joint: str) -> str:
    """A line with its joint. The hyphen of a broken word goes, and that of a compound stays."""
    if not (text.endswith("-") and text[-2:-1].isalnum() and following.tokens):
        return text + joint
    start, rest = (
        fold(text[:-1].rpartition(" ")[2].rpartition("-")[2].lstrip("(")),
        following.tokens[0].printed,
    )
    words = vocabulary().words
    is_compound = any(len(part) >= _SHORTEST_STEM and part in words for part in (start, fold(rest)))
    is_alike = rest[0].islower() or (rest[:2].isupper() and text[-2].isupper())
    is_broken = start.isalpha() and is_alike and (start + fold(rest) in words or not is_compound)
    return text[:-1] if is_broken else text


def _is_occasion(text: Text) -> bool:
    """Whom or when, and nothing yet about what."""
    is_whom_or_when = is_key(text) and (Cue.WHO in occasion_of(text) or is_a_time(text) or text.holds(Time))
    has_dose = any(token.cues.isdisjoint((Cue.WHO, Cue.WHEN)) for token in text.figures)
    return is_whom_or_when and not has_dose and not text.has(Cue.DIRECTIONS, Cue.WARNING)


def _puts_doses_first(texts: Sequence[Text]) -> bool:
    """As in "2 tablets / Morning / 1 tablet / Night", where the last occasion has no dose under it."""
    places = [place for place, text in enumerate(texts) if _is_occasion(text)]
    return (
        bool(places)
        and all(place and texts[place - 1].figures and not _is_occasion(texts[place - 1]) for place in places)
        and not any(text.figures or text.has(*STATEMENTS) for text in texts[places[-1] + 1 :][:1])
    )


def _is_for(upper: Text, lower: Text) -> bool:
    """A dose must never be parted from whom or when it is for."""
    if not _is_occasion(upper) or upper.tokens[-1].meaning is Mark.STOP or upper.holds(Date):
        return False
    if _is_occasion(lower):
        return bool(lower.figures) and not upper.figures and upper.has(Cue.WHO) and not lower.words
    return bool(lower.figures) or lower.has(*STATEMENTS, Cue.COUNT_WORD, Cue.ANSWER)


def _bond(upper: Text, lower: Text) -> str | None:
    """The joint where the first line cannot stand without the second."""
    if not (upper.content and lower.content):
        return None
    starts_with_figure = lower.content[0].is_figure
    if upper.tokens[-1].meaning is Mark.STOP:
        return WRAP if upper.ends_with(Cue.SHORTENED) and lower.figures and not upper.figures else None
    if is_unfinished(upper) or lower.is_only(Cue.FREE):
        return WRAP
    announces = upper.ends_with(Cue.IDENTIFIER) or (upper.ends_with(Cue.OTHER_DATE) and lower.holds(Date))
    if announces and starts_with_figure and not upper.figures:
        return WRAP
    return PAUSE if upper.is_only(*TITLES) and not upper.figures else None


def _joint(upper: Strip, lower: Strip, paragraph: Paragraph, cues: Cues, doses_first: bool) -> str | None:
    """How two lines are joined, or None between two passages. `cues` are those of the passage so far."""
    first, second = upper.text, lower.text
    if not (first.content and second.content) or second.tick:
        return None
    if doses_first and (_is_occasion(first) or _is_occasion(second)):
        return PAUSE if _is_occasion(second) else None
    if joint := _bond(first, second):
        return joint
    if first.tokens[-1].meaning in (Mark.STOP, Mark.QUESTION) or second.tokens[0].meaning is Mark.BULLET:
        return None
    if runs_on(first, second):
        return WRAP
    if _is_for(first, second):
        return PAUSE
    under_name = upper.pieces[0].line.heading and not lower.pieces[0].line.heading
    is_statement = not cues.isdisjoint((*STATEMENTS, *TITLES))
    if (under_name and not is_statement) or (
        second.opens_with(*_OPENINGS) and not _is_mid_sentence(first, second)
    ):
        return None
    if claims_in(second) and not cues.isdisjoint((Cue.CONTAINS, Cue.MAY_CONTAIN, Cue.FREE_FROM, Cue.FREE)):
        return None
    if _is_wrapped(upper, lower, paragraph, is_statement):
        return WRAP
    return PAUSE if is_statement or (first.figures and second.opens_with(Cue.DIRECTIONS)) else None


def _is_mid_sentence(first: Text, second: Text) -> bool:
    """In capitals, "IN THE / MORNING" shows nothing by its case."""
    return (
        second.opens_with(Cue.WHEN)
        and first.opens_with(Cue.INSTRUCTION)
        and not second.figures
        and (first.printed.isupper())
    )


def _is_wrapped(upper: Strip, lower: Strip, paragraph: Paragraph, is_statement: bool) -> bool:
    """By the line's length, where the case of the next one's first letter shows nothing."""
    first, second = upper.text, lower.text
    if lower not in paragraph.strips or not paragraph.is_full(upper, lower):
        return False
    if not is_statement and (len(first.words) < _WORDS_IN_A_FULL_LINE or len(paragraph.strips) < 3):
        return False
    if first.content[-1].is_figure:
        return is_statement and first.printed.isupper() and not second.content[0].is_figure
    has_no_case = all(word.printed[0].isupper() for word in first.words)
    return has_no_case or second.content[0].is_figure or len(first.words) >= _WORDS_IN_PLAIN_PROSE


def _split(text: Text) -> Iterator[Text]:
    sentence: list[Token] = []
    for token in text.tokens:
        if (token.meaning is Mark.BULLET and _has_words(sentence)) or (
            isinstance(token.meaning, Tick) and sentence
        ):
            yield Text(tuple(sentence))
            sentence = []
        sentence.append(token)
        # "1." numbers the sentence that follows it.
        if token.meaning in (Mark.STOP, Mark.QUESTION) and (len(sentence) > 2 or _has_words(sentence)):
            yield Text(tuple(sentence))
            sentence = []
    if sentence:
        yield Text(tuple(sentence))


def _has_words(tokens: Sequence[Token]) -> bool:
    return any(token.is_word or token.measure for token in tokens)
