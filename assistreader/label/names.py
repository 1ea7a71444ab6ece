"""Which of a line's words could be a name."""

from collections.abc import Iterator, Sequence

from assistreader.label.topics import STATEMENTS, TITLES, claims_in, is_direction
from assistreader.layout.paragraphs import is_unfinished, runs_on
from assistreader.text.cues import Cue
from assistreader.text.figures import has_amount, is_long_number, is_priced
from assistreader.text.skeleton import has_dose_unit
from assistreader.text.tokens import (
    Abbreviation,
    Address,
    Amount,
    Code,
    Date,
    Letters,
    Mark,
    Money,
    Number,
    Ordinal,
    Pack,
    Range,
    Ratio,
    Sign,
    Text,
    Time,
    Token,
    Word,
    Year,
)
from assistreader.text.units import Measure

_MOST_WORDS_AROUND_A_FIGURE = 6
_LONGEST_UNIT = 3  # letters
_ANNOUNCING = (Cue.NET, Cue.ALCOHOL, Cue.EXPIRY, Cue.MADE)
_UNLIKELY = (
    *(Cue.FURNITURE, Cue.WARNING, Cue.DIRECTIONS, Cue.CONTAINS, Cue.MAY_CONTAIN),
    *(Cue.EXPIRY, Cue.NET, Cue.NUTRITION, *TITLES),
)
_HEADINGS = (Cue.FIELD, Cue.NUTRIENT, Cue.WHEN, Cue.OTHER_DATE, Cue.BALANCE)


def name_in(text: Text, *, checked: bool) -> str:
    """Without any dose, sum, date or reference, and without any other number until its line is `checked`."""
    kept = list(_nameable(text, checked))
    if len(kept) < len(text.tokens):
        kept = [token for token in kept if token.cues.isdisjoint(_ANNOUNCING)]
    words = [
        word for word in Text(tuple(kept)).printed.split() if word in "&+" or any(map(str.isalnum, word))
    ]
    widely_spaced = len(words) >= 4 and sum(map(len, words)) < 1.6 * len(words)
    name = ("" if widely_spaced else " ").join(words)
    start = next((place for place, c in enumerate(name) if c.isalnum()), len(name))
    end = next(
        (
            place
            for place in range(len(name), 0, -1)
            if name[place - 1].isalnum() or name[place - 1] in "!?+)"
        ),
        0,
    )
    return name[start:end]


def _nameable(text: Text, checked: bool) -> Iterator[Token]:
    dropped, dose_end = False, 0
    for place, (token, following) in enumerate(zip(text.tokens, (*text.tokens[1:], None), strict=False)):
        dose_end = max(dose_end, place + _misread_dose(text.tokens[place : place + 4]))
        if place >= dose_end and (not token.is_figure or _is_part_of_a_name(token, following, checked)):
            yield token._replace(spaced=True) if dropped else token
            dropped = False
            continue
        dropped = True
        match token.meaning:
            case Pack(noun=noun) | Amount(word=noun) if noun and (
                token.measure is Measure.COUNT or token.holds(Pack)
            ):
                yield Token(noun, Word(noun))


def _misread_dose(tokens: Sequence[Token]) -> int:
    """How many of the first tokens are a figure and its unit that did not parse: "A0 mg", "15★mg", "3 mr"."""
    figure, *rest = tokens
    if not figure.is_figure or figure.holds(Amount, Pack):
        return 0
    for count, token in enumerate(rest, 2):
        if any(map(str.isalnum, token.printed)):
            is_misspelt = figure.holds(Number, Year) and has_amount(Text((figure, token)))
            if not token.is_figure and (
                is_misspelt or has_dose_unit(f"{figure.printed[-1]} {token.printed}")
            ):
                return count if len(token.printed) <= _LONGEST_UNIT else 1
            break
    return int(has_dose_unit(figure.printed))


def _is_part_of_a_name(token: Token, following: Token | None, checked: bool) -> bool:
    """As in B12, 7UP, Omega 3 and 12 Years Old."""
    match token.meaning:
        case Code(parts, garbled=False) if any(isinstance(part, Letters | Word) for part in parts):
            is_plain = not any(isinstance(part, Sign) and part is not Sign.DASH for part in parts)
            return is_plain and (checked or not is_long_number(token))
        case Number(places="", fraction=None, sign=None) | Year() | Ordinal():
            is_bound = not token.spaced or (
                following is not None and following.is_word and not following.spaced
            )
            return checked or (is_bound and not is_long_number(token))
        case Amount(Number(places="", fraction=None), word=word) if word:
            return checked and token.measure in (Measure.TIME, Measure.AGE)
    return False


def is_no_name(text: Text) -> bool:
    """Said without its figures, or without the rest of its sentence, it would mislead."""
    if not text.words:
        return False
    if text.figures and (len(text.words) > _MOST_WORDS_AROUND_A_FIGURE or is_direction(text)):
        return True
    if text.figures and text.is_only(*_HEADINGS, Cue.IDENTIFIER, Cue.DIRECTIONS_TITLE):
        return True
    if text.figures and _hangs_on_its_figures(text):
        return True
    if text.holds(Money, Time, Ratio) and not text.measures(*Measure):
        return len(text.words) > 1 or not text.words[0].printed.isupper()  # a pack may be price-marked
    return _is_fragment(text) or bool(claims_in(text) - {"free from"})


def _hangs_on_its_figures(text: Text) -> bool:
    """As "Max 8 in 24 hrs" does, and "Ibuprofen 200 mg" does not."""
    first = text.content[0]
    is_limit = first.meaning in (Abbreviation.MAXIMUM, Abbreviation.MINIMUM) or (
        first.is_figure and first.holds(Ratio) and text.words[0].printed.islower()
    )
    is_setting = text.measures(Measure.TEMPERATURE) or (text.holds(Range) and text.has(Cue.FIELD))
    return is_limit or is_setting or Cue.UNFINISHED in text.words[-1].cues


def _is_fragment(text: Text) -> bool:
    """A sentence, or the part of one that falls on this line."""
    first, *others = text.words
    if not others:
        return first.printed.islower() and (Cue.UNFINISHED in first.cues or text.printed.endswith("."))
    if is_unfinished(text) and text.has(Cue.DENIAL, Cue.MAY_CONTAIN, Cue.FREE_FROM, Cue.CONTAINS):
        return True
    if not all(word.printed.islower() for word in others):
        return False
    if len(others) > 1 and (text.opens_with(Cue.INSTRUCTION) or text.has(Cue.WARNING, Cue.DIRECTIONS)):
        return True
    if first.printed.islower() and text.printed.endswith(("-", ",")):
        return True
    starts_inside = first.printed.islower() and (
        Cue.UNFINISHED in first.cues or text.tokens[-1].meaning is Mark.STOP
    )
    return starts_inside or (len(others) > 1 and (is_unfinished(text) or Cue.UNFINISHED in others[-1].cues))


def goes_on_from(text: Text, upper: Text) -> bool:
    """Alone it could say the opposite, as "crush or chew" does under "do not"."""
    is_statement = upper.has(Cue.DENIAL, Cue.INGREDIENTS, *STATEMENTS)
    is_broken_word = upper.printed.endswith("-") and text.printed[:1].islower()
    return is_broken_word or (is_statement and runs_on(upper, text))


def is_unlikely(text: Text) -> bool:
    """What any pack or bill may print large without naming what it is."""
    return (
        text.has(*_UNLIKELY)
        or text.opens_with(Cue.INSTRUCTION)
        or text.measures(Measure.COUNT)
        or text.holds(Money, Date)
        or (text.opens_with(Cue.WHO) and bool(text.figures))
        or is_priced(text)
        or text.is_only(*_HEADINGS)
        or any(isinstance(token.meaning, Address) for token in text.tokens)
    )
