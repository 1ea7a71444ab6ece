"""Doubtful print that is not worth the wearer's time, and is left for "read everything"."""

from collections.abc import Collection, Sequence

from assistreader.geometry import height
from assistreader.label.passages import Passage
from assistreader.label.trust import doubt_of, is_a_statement
from assistreader.reading import Doubt, Fact, Line
from assistreader.text.cues import Cue
from assistreader.text.figures import has_amount, is_priced
from assistreader.text.likeness import is_like_a_date, is_reference
from assistreader.text.tokens import Date, Text, Time, Word
from assistreader.text.units import Measure

# Confidences, from looking at the doubtful lines of real packs.
_LEGIBLE_WORDS = 0.85  # below it, few words are right
_LEGIBLE_FIGURES = 0.9
_WORDS_OF_A_SENTENCE = 5
_LONGEST_AMOUNT = 4  # tokens, with the words that say what it is
_LARGE = 0.5  # of the tallest line
_MEANINGLESS_ALONE = (None, Measure.PERCENT, Measure.ENERGY)


class Scraps:
    def __init__(self, lines: Sequence[Line], facts: Sequence[Fact], announced: Collection[int]) -> None:
        """`announced` are the lines that stand where a date should."""
        self._lines = lines
        sure = {fact.kind for fact in facts if fact.sure}
        self._announced = set() if "expiry" in sure else set(announced)
        # Until an amount is known, a bare number may be one that has lost its unit.
        is_medicine = any(line.parsed.has(Cue.MEDICINE) for line in lines)
        self._lacks_strength = is_medicine and not any(fact.kind == "strength" for fact in facts)
        tallest = max((height(line.polygon) for line in lines if line.text), default=0)
        is_known = "strength" in sure or ("quantity" in sure and not is_medicine)
        self._least_height = float("inf") if is_known else _LARGE * tallest

    def less(self, passage: Passage, text: Text) -> Text:
        """What is worth saying of the passage's text."""
        doubtful = [place for place in text.lines if doubt_of([self._lines[place]])]
        if not doubtful or passage.topic or passage.doubt or passage.ticks or self._matters(text):
            return text
        if self._is_useful(passage, text, [self._lines[place] for place in doubtful]):
            return text
        # A sure number beside a doubtful one may be only part of it.
        gone = {place for place in text.lines if place in doubtful or self._lines[place].parsed.figures}
        rest = Text(tuple(token for token in text.tokens if gone.isdisjoint(token.lines)))
        return rest if _plain_words(rest) and not passage.table else Text()

    def _matters(self, text: Text) -> bool:
        """It may be a dose, a date, a price, a direction, a warning or an allergen."""
        own = [self._lines[place].parsed for place in text.lines]
        return (
            text.measures(Measure.DOSE, Measure.SPOON, Measure.COUNT, Measure.TEMPERATURE)
            or any(has_amount(line) and not line.measures(*Measure) for line in own)
            or (text.has(Cue.UNIT) and not text.measures(*Measure))
            or is_priced(text)
            or text.holds(Date, Time)
            or is_like_a_date(text.printed)
            or text.has(Cue.EXPIRY, Cue.MADE, Cue.NET, Cue.BALANCE)
            or is_a_statement(text)
            or not self._announced.isdisjoint(text.lines)
        )

    def _is_useful(self, passage: Passage, text: Text, doubtful: Sequence[Line]) -> bool:
        own = [self._lines[place] for place in text.lines]
        confidence = sum(line.confidence * len(line.text) for line in own) / sum(
            len(line.text) for line in own
        )
        if not any(line.parsed.figures for line in doubtful):
            return confidence >= _LEGIBLE_WORDS or any(line.doubt is not Doubt.UNCLEAR for line in doubtful)
        is_legible, words = confidence >= _LEGIBLE_FIGURES, _plain_words(text)
        if any(token.measure not in _MEANINGLESS_ALONE for token in text.figures):
            return is_legible or len(text.content) <= _LONGEST_AMOUNT
        if text.has(Cue.LOT) or any(map(is_reference, text.figures)):
            is_sentence = words >= _WORDS_OF_A_SENTENCE and text.has(Cue.COMMON)
            return is_legible and (is_sentence or passage.has_headings)
        is_prominent = len(text.figures) == 1 and height(doubtful[0].polygon) >= self._least_height
        return (
            is_prominent
            or self._lacks_strength
            or (is_legible and bool(words or text.has(Cue.IDENTIFIER) or passage.has_headings))
        )


def _plain_words(text: Text) -> int:
    return sum(
        len(word.printed) > 2 and (isinstance(word.meaning, Word) or word.printed.isupper())
        for word in text.words
        if Cue.IDENTIFIER not in word.cues
    )
