"""Sentences with a part out of sight, which may be the very word that made them a warning."""

from collections.abc import Sequence
from dataclasses import replace

from assistreader.label.passages import Passage
from assistreader.label.topics import allergy_topic, own_topic
from assistreader.label.trust import cause_of, doubt_of, has_lost_words
from assistreader.layout.nearness import offset
from assistreader.reading import Doubt, Line
from assistreader.text.cues import Cue
from assistreader.text.tokens import Mark, Text, Token
from assistreader.text.units import Measure

_WIDEST_FINGER = 8  # line heights, of small print
_A_WORD = 3  # line heights, where only one side of the gap shows what lies in it


def with_breaks_seen(passages: Sequence[Passage], lines: Sequence[Line]) -> list[Passage]:
    """The two ends of a broken line as one passage, and doubt for words that may have been an instruction."""
    if not any(map(has_lost_words, lines)):
        return list(passages)
    instructs = any(
        each.topic in ("directions", "warning")
        or each.text.has(Cue.MEDICINE)
        or each.text.measures(Measure.DOSE)
        for each in passages
    )
    found = _rejoined(passages, lines)
    for at, passage in enumerate(found):
        own = [lines[place] for place in passage.text.lines]
        broken = list(filter(has_lost_words, own))
        if broken and not passage.doubt and _may_instruct(passage.text, own, instructs):
            found[at] = replace(passage, doubt=doubt_of(broken), cause=cause_of(broken))
    return found


def _rejoined(passages: Sequence[Passage], lines: Sequence[Line]) -> list[Passage]:
    def is_hidden(passage: Passage, end: int) -> bool:
        places = passage.text.lines
        return bool(places) and not passage.table and lines[places[end]].doubt is Doubt.HIDDEN

    def goes_on(first: Passage, second: Passage) -> bool:
        ends = is_hidden(first, -1) + is_hidden(second, 0)
        if not ends or first.table or second.table or not (first.text.lines and second.text.lines):
            return False
        where = offset(lines[second.text.lines[0]], lines[first.text.lines[-1]])
        return where.same_row and where.before and 0 < where.gap < (_WIDEST_FINGER if ends == 2 else _A_WORD)

    found = list(passages)
    broken_off = [each for each in found if is_hidden(each, -1)]  # few are, so few pairs are tried
    for second in passages:
        firsts = (each for each in (found if is_hidden(second, 0) else broken_off) if each is not second)
        first = next((each for each in firsts if goes_on(each, second)), None)
        if first and second in found and (first.topic or second.topic):
            text = Text((*first.text.tokens, Token("", Mark.PAUSE), *second.text.tokens))
            topic = allergy_topic(text) or first.topic or second.topic or own_topic(text)
            whole = replace(first, text=text, topic=topic, struck=first.struck + second.struck)
            found = [whole if each is first else each for each in found if each is not second]
            broken_off = [each for each in found if is_hidden(each, -1)]
    return found


def _may_instruct(text: Text, lines: Sequence[Line], label_instructs: bool) -> bool:
    """As "drive after use" may. A name, a maker and a slogan with no sentence's marks do not."""
    words = [word.printed for word in text.words]
    if not words or text.has(Cue.OTHER_TITLE) or all(map(str.istitle, words)):
        return False
    is_sentence = words[0].islower() or text.tokens[-1].meaning is Mark.STOP or text.ends_with(Cue.UNFINISHED)
    if all(line.heading for line in lines):
        return False
    return (len(words) > 1 and (is_sentence or label_instructs or text.has(Cue.UNFINISHED))) or (
        is_sentence and label_instructs
    )
