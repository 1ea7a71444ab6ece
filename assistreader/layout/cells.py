"""What a table's cell holds, by its tokens: a value, or a key that says what a value is of."""

from assistreader.text.cues import Cue, Cues
from assistreader.text.tokens import Date, Mark, Sign, Text, Time, Year
from assistreader.text.units import Measure

_MOST_WORDS_IN_A_VALUE = 3
_MOST_WORDS_IN_A_KEY = 4
_MOST_WORDS_IN_A_HEADING = 5
_FIELDS = (
    Cue.FIELD,
    Cue.NUTRIENT,
    Cue.IDENTIFIER,
    Cue.EXPIRY,
    Cue.MADE,
    Cue.OTHER_DATE,
    Cue.NET,
    Cue.ALLERGEN,
)
_AROUND_A_TIME = (
    Cue.FIELD,
    Cue.UNFINISHED,
    Cue.IN,
    Cue.CLOCK,
    Cue.COMMON,
    Cue.UNIT,
    Cue.COUNT_WORD,
    Cue.DIRECTIONS,
)
_TITLES = (
    *(Cue.INGREDIENTS, Cue.ALLERGY_TITLE, Cue.WARNING_TITLE, Cue.OTHER_TITLE),
    *(Cue.CONTAINS, Cue.MAY_CONTAIN, Cue.FREE_FROM),
)


def is_value(text: Text) -> bool:
    if not text.content:
        return False
    if not text.figures:
        return (text.is_only(Cue.ANSWER, Cue.UNIT) and text.opens_with(Cue.ANSWER)) or _is_a_sign(text)
    before = text.content[: text.content.index(text.figures[0])]
    words_before = [token for token in before if token.is_word and Cue.COMPARISON not in token.cues]
    return len(text.words) <= _MOST_WORDS_IN_A_VALUE and all(len(word.printed) <= 2 for word in words_before)


def _is_a_sign(text: Text) -> bool:
    return len(text.content) == 1 and isinstance(text.content[0].meaning, Sign)


def occasion_of(text: Text) -> Cues:
    """Whether it says whom or when something is for."""
    if text.content and text.content[0].holds(Time, Date):
        return frozenset({Cue.WHEN})
    early = (token.opens for token in text.content[:3])
    return frozenset({Cue.WHO, Cue.WHEN}).intersection(frozenset().union(*early))


def is_a_time(text: Text) -> bool:
    """Whether its words say when and nothing else, unlike those of "Night Nurse"."""
    return text.has(Cue.WHEN) and text.is_only(Cue.WHEN, *_AROUND_A_TIME)


def is_key(text: Text) -> bool:
    if not text.content:
        return False
    is_short = len(text.words) <= _MOST_WORDS_IN_A_KEY
    is_field = is_short and (text.tokens[-1].meaning is Mark.COLON or text.is_only(*_FIELDS))
    return is_field or bool(text.content[0].opens & occasion_of(text)) or text.content[0].holds(Time, Date)


def is_title(text: Text) -> bool:
    """Of a column of text, not of values."""
    return text.is_only(*_TITLES)


def can_head_values(text: Text, *, alone: bool = False) -> bool:
    """A figure may be a heading, as a time, an age or a portion is. `alone` has nothing to its left."""
    if len(text.words) > _MOST_WORDS_IN_A_HEADING or text.printed.endswith(","):
        return False
    if not text.figures:
        return not is_value(text) or text.is_only(Cue.FIELD)
    is_portion = text.has(Cue.PORTION) or (
        alone and not text.words and text.measures(Measure.MASS, Measure.VOLUME)
    )
    return is_portion or bool(occasion_of(text)) or text.measures(Measure.AGE) or text.holds(Year)
