"""The one grammar: from left to right, the first reading that holds takes the characters."""

import bisect
import itertools
import re
from collections.abc import Sequence

from assistreader.text.amounts import read_garbled, read_term
from assistreader.text.codes import (
    read_address,
    read_code,
    read_figure,
    read_masked,
    read_phone,
    read_postcode,
    read_reference,
)
from assistreader.text.cues import NO_CUES, Cue, Cues
from assistreader.text.dates import month_named, read_date
from assistreader.text.marks import read_mark
from assistreader.text.money import read_money
from assistreader.text.quantities import read_quantity
from assistreader.text.source import Conventions, Found, Source
from assistreader.text.spelling import WRAP, plain
from assistreader.text.tokens import (
    Amount,
    Bracketed,
    Date,
    Mark,
    Meaning,
    Money,
    Number,
    Range,
    Sign,
    Text,
    Time,
    Token,
    unit_of,
    within,
)
from assistreader.text.units import CURRENCIES, Measure, Unit
from assistreader.text.vocabulary import vocabulary
from assistreader.text.words import read_word, word_end

_SPACE = re.compile(f"[ {WRAP}]*")
_DIGIT = re.compile(r"\d")
_DIGIT_NEAR = re.compile(r"[^\d]{0,24}\d")
_LONGEST_PREFIX = 3  # letters: B12 is a code, but Ibuprofen200 is a word that lost its space
_MONTH_LETTERS = 3
_COMPARING = (Sign.LESS, Sign.MORE, Sign.AT_MOST, Sign.AT_LEAST)
_UNKNOWN = Conventions()
_WHO = frozenset({Cue.WHO})


def parse(text: str, conventions: Conventions = _UNKNOWN, lead: Cues = NO_CUES) -> Text:
    """`lead` holds the cues of a heading or a neighbour that announces the text."""
    return Text(parse_lines([(0, plain(text))], conventions, lead).tokens, text)


def parse_lines(lines: Sequence[tuple[int, str]], conventions: Conventions, lead: Cues = NO_CUES) -> Text:
    """Each line has its place in the label, has been through `plain`, and ends with its joint to the next."""
    texts = [_respaced(text) for _, text in lines]
    source = Source("".join(texts), conventions, lead)
    ends = [0, *itertools.accumulate(map(len, texts))]
    tokens: list[Token] = []
    end = 0
    while (at := _SPACE.match(source.text, end).end()) < len(source.text):  # type: ignore[union-attr]
        spaced = at > end
        meaning, end = _read(source, at, tokens[-1] if tokens else None)
        printed = source.text[at:end]
        first, last = (min(bisect.bisect_right(ends, place), len(lines)) - 1 for place in (at, end - 1))
        tokens.append(
            Token(
                printed,
                meaning,
                spaced,
                *source.cues_in(at, end),
                is_figure=bool(_DIGIT.search(printed)),
                lines=tuple(place for place, _ in lines[first : last + 1]),
            )
        )
    return Text(tuple(_with_whom(tokens)))


def warm_up() -> None:
    """Loads the vocabulary and compiles the date forms, which would otherwise delay the first name."""
    parse("EXP 11/2028, net wt 2.5 g")


def _respaced(text: str) -> str:
    """With the space that a stamp such as BESTBYJUN2029 leaves out."""

    def parted(word: re.Match[str]) -> str:
        cue, month = word[0][:-_MONTH_LETTERS], word[0][-_MONTH_LETTERS:]
        announces = not vocabulary().cues_of(cue.lower()).isdisjoint((Cue.EXPIRY, Cue.MADE))
        return f"{cue} {month}" if announces and month_named(month.lower()) else word[0]

    return re.sub(r"\b[A-Za-z]{5,20}(?=[ ./-]?\d)", parted, text)


def _read(source: Source, at: int, previous: Token | None) -> Found:
    character = source.text[at]
    if character.isdigit() and character.isascii():
        return _from_digit(source, at, previous)
    if word_end(source, at) > at or character.isalpha():
        return _from_letter(source, at, previous) or read_word(source, at, previous)
    return _from_mark(source, at, previous) or read_mark(source, at, previous)


def _from_digit(source: Source, at: int, previous: Token | None) -> Found:
    if found := read_date(source, at):
        return _date_range(source, found)
    after_date = previous is not None and isinstance(previous.meaning, Date)
    quantity = read_garbled(source, at) or read_quantity(source, at, after_date=after_date)
    is_announced = Cue.IDENTIFIER in source.before(at)
    if quantity and _is_measured(source, at, quantity, wary=is_announced):
        return quantity
    codes = [read_reference(source, at) if is_announced else None, read_phone(source, at)]
    code = max(filter(None, codes), key=lambda found: found.end, default=None)
    # 1 250 000 is grouped as a phone number is.
    if code and quantity and isinstance(quantity.meaning, Number) and " " in source.text[at : quantity.end]:
        code = code if is_announced or code.end > quantity.end else None
    found = code or quantity or read_figure(source, at)
    assert found
    return found


def _is_measured(source: Source, at: int, found: Found, *, wary: bool) -> bool:
    """Whether it is a sum, a time or an amount. `wary` takes no single letter but g for a unit."""
    meaning = found.meaning
    if any(isinstance(part, Money | Time) for part in within(meaning)):
        return True
    if isinstance(meaning, Number):
        return len(meaning.places) == 2 and (meaning.whole[0] != "0" or meaning.whole == "0")
    symbol = source.text[at : found.end].lstrip("0123456789 ")
    return unit_of(meaning) is not None and not (
        wary and len(symbol) == 1 and symbol.isalpha() and symbol != "g"
    )


def _date_range(source: Source, first: Found) -> Found:
    """A period's dates are neither of them an expiry."""
    dash = re.match(r" ?- ?", source.text[first.end : first.end + 3])
    second = dash and read_date(source, first.end + dash.end())
    is_period = source.cues.isdisjoint((Cue.EXPIRY, Cue.MADE))
    return Found(Range(first.meaning, second.meaning), second.end) if second and is_period else first


def _from_letter(source: Source, at: int, previous: Token | None) -> Found | None:
    if found := read_address(source, at):
        return found
    if not _DIGIT_NEAR.match(source.text, at):
        return None
    end = word_end(source, at)
    word = source.folded[at:end]
    if (month_named(word) or source.folded.startswith("n0v", at)) and (found := read_date(source, at)):
        return _date_range(source, found)
    if read_money(source, at, None):
        return read_quantity(source, at)
    if found := read_masked(source, at) or read_postcode(source, at) or read_garbled(source, at):
        return found
    is_bound = source.at(end).isdigit() or (source.at(end) in "-/" and source.at(end + 1).isdigit())
    if not is_bound or at == end:
        return None
    cues = source.cues_in(at, end)[0]
    is_cue = not cues.isdisjoint(
        (Cue.EXPIRY, Cue.MADE, Cue.NET, Cue.IDENTIFIER, Cue.UNFINISHED, Cue.NUTRIENT)
    )
    if is_cue and len(word) > 1:
        return None
    if Cue.IDENTIFIER in source.before(at):
        return read_reference(source, at)
    is_times = source.text[at:end] == "x" or (word == "x" and previous is not None and previous.is_figure)
    if len(word) > _LONGEST_PREFIX or is_times or read_date(source, end):
        return None
    # Letters before a sum or an amount have only lost their space, but B12 and D3 are vitamins.
    term = read_term(source, end) if len(word) > 1 or word in ("x", "e") else None
    if term and _is_measured(source, end, term, wary=True):
        return None
    return read_code(source, at) if source.at(end).isdigit() or source.text[at:end].isupper() else None


def _from_mark(source: Source, at: int, previous: Token | None) -> Found | None:
    mark, before = source.text[at], source.at(at - 1)
    if mark in ".,":
        return _naked_decimal(source, at, previous)
    if mark in "*•":
        return read_masked(source, at)
    if mark == "(":
        return read_phone(source, at) or _bracketed(source, at)
    if mark in "+-":
        # Touching a word it is a hyphen, unless a sum follows.
        if before.isalnum() and (before.isdigit() or source.at(at + 1) not in CURRENCIES):
            return None
        return (read_phone(source, at) if mark == "+" else None) or read_quantity(source, at)
    return read_quantity(source, at) if mark in CURRENCIES else None


def _naked_decimal(source: Source, at: int, previous: Token | None) -> Found | None:
    """A point before digits belongs to them, unless it ends the word or the number that it touches."""
    if not source.at(at + 1).isdigit():
        return None
    found = read_quantity(source, at)
    if previous is None or not found or source.at(at - 1).isspace() or source.at(at - 1) in "(<>:=-/":
        return found
    is_dose = unit_of(found.meaning) in (Unit.MILLIGRAM, Unit.MICROGRAM, Unit.MILLILITRE)
    short = len(re.match(r"\d*", source.text[at + 1 : at + 5])[0]) <= 2  # type: ignore[index]
    after_word = previous.is_word and Cue.SHORTENED not in previous.cues
    return found if source.text[at] == "." and after_word and is_dose and short else None


def _bracketed(source: Source, at: int) -> Found | None:
    term = read_term(source, at + 1)
    if not term or source.at(term.end) != ")":
        return None
    is_sum = isinstance(term.meaning, Money) or (
        isinstance(term.meaning, Number) and len(term.meaning.places) == 2
    )
    return Found(Bracketed(term.meaning), term.end + 1) if is_sum else None


def _with_whom(tokens: list[Token]) -> list[Token]:
    """An age or a body weight with a bound says whom a dose is for, as "adults" does."""
    for place, token in enumerate(tokens):
        unit = unit_of(token.meaning) if token.is_figure else None
        if not unit or not (unit.measure is Measure.AGE or unit in (Unit.KILOGRAM, Unit.POUND)):
            continue
        before = tokens[place - 1] if place else None
        after = tokens[place + 1] if place + 1 < len(tokens) else None
        compared = before is not None and (before.meaning in _COMPARING or Cue.COMPARISON in before.cues)
        if compared or _is_span(token.meaning) or (after and after.meaning in (Mark.COLON, Sign.PLUS)):
            for index in range(place - compared, place + 1):
                each = tokens[index]
                tokens[index] = each._replace(cues=each.cues | _WHO, opens=each.opens | _WHO)
    return tokens


def _is_span(meaning: Meaning) -> bool:
    return isinstance(meaning, Range) or (isinstance(meaning, Amount) and isinstance(meaning.number, Range))
