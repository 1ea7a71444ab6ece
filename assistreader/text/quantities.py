"""Numbers that stand together: ranges, rates, ratios, combinations, dosing schemes and packs."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistreader.text.amounts import read_term, unit_at
from assistreader.text.codes import SIGNS, characters, in_groups, read_figure
from assistreader.text.cues import Cue
from assistreader.text.money import ends_in_minus
from assistreader.text.source import Found, Source
from assistreader.text.spelling import LETTER, fold
from assistreader.text.times import read_time
from assistreader.text.tokens import (
    Amount,
    Code,
    Letters,
    Mark,
    Meaning,
    Money,
    Number,
    Ordinal,
    Pack,
    Range,
    Rate,
    Ratio,
    Sign,
    Time,
    Year,
    unit_of,
)
from assistreader.text.units import Measure, Unit
from assistreader.text.vocabulary import vocabulary

_LINK = re.compile(r"(\s?)([-~/:+x×X*])(\s?)(?=[-+]?[^\w\s]?[.,]?\d)")
_WORD = re.compile(rf"\s?({LETTER}+(?:-{LETTER}+)?)")
_SLASH = re.compile(r"\s?/\s?")
_MOST_PARTS = 8
_LONGEST_PLAIN = 4  # digits: a longer number without groups or a unit is a reference
_WIDEST_DOSE_RANGE = 10  # times: 5-325 mg is two strengths wherever it stands
_WORDS_BEFORE_NOUN = 3
_YEARS = range(1900, 2100)
_NEVER_NEGATIVE = (Measure.DOSE, Measure.VOLUME, Measure.SPOON, Measure.COUNT, Measure.TIME, Measure.AGE)
_TO_TAKE = (Cue.FREQUENCY, Cue.DIRECTIONS_TITLE, Cue.INSTRUCTION)
_SIGNS = {"-": Sign.MINUS, "+": Sign.PLUS}
_TIMES = ("x", "×", "X", "*")


def read_quantity(source: Source, at: int, *, after_date: bool = False) -> Found | None:
    first = _signed(source, at, after_date)
    if not first:
        return None
    found = _with_rates(source, _linked(source, at, first))
    if found is first and isinstance(first.meaning, Number):
        return _alone(source, at, first.meaning, first.end)
    return found


def _signed(source: Source, at: int, time_expected: bool = False) -> Found | None:
    sign = _SIGNS.get(source.at(at))
    if not sign:
        return read_time(source, at, expected=time_expected) or read_term(source, at)
    term = read_term(source, at + 1, sign)
    return None if term and _measure(term.meaning) in _NEVER_NEGATIVE and sign is Sign.MINUS else term


def _measure(meaning: Meaning) -> Measure | None:
    unit = unit_of(meaning)
    return unit.measure if unit else None


def _alone(source: Source, at: int, number: Number, end: int) -> Found | None:
    if re.match(r"[/:⁄]\d", source.text[end : end + 2]):
        return None if number.sign else read_figure(source, at)
    if len(number.places) == 2 and not number.sign and ends_in_minus(source, end):
        return Found(replace(number, sign=Sign.MINUS), end + 1)
    # Where decimals have points, "days 1,3" is a list.
    if number.mark == "," and source.conventions.decimal_mark == "." and not number.sign:
        return Found(characters(source.text[at:end]), end)
    if not source.text[at:end].isdigit():
        return Found(number, end)
    ending = _WORD.match(source.folded, end)
    if ending and ending[0] in vocabulary().ordinals and len(number.whole) <= 3:
        return Found(Ordinal(int(number.whole)), ending.end())
    if len(number.whole) > _LONGEST_PLAIN:
        return Found(characters(number.whole), end)
    is_year = len(number.whole) == 4 and number.whole[0] != "0" and Cue.YEAR in source.before(at)
    is_year = is_year or (int(number.whole) in _YEARS and not (ending and ending[1][0].islower() and at == 0))
    return Found(Year(int(number.whole)) if is_year else number, end)


def _linked(source: Source, at: int, first: Found) -> Found:
    """With the terms that one kind of mark joins to it."""
    link = _LINK.match(source.text, first.end)
    if not link:
        return _worded_range(source, first) or first
    mark, spaced = link[2], bool(link[1] or link[3])
    if (mark in ":*" and spaced) or (mark in "-+" and link[1] and not link[3]):
        return first  # a label's colon, a footnote, or the next number's own sign
    terms = [first]
    while link and link[2] == mark and len(terms) < _MOST_PARTS:
        term = _signed(source, link.end(), isinstance(first.meaning, Time))
        if not term or (mark == "/" and _is_rate(terms[-1].meaning, term.meaning)):
            break
        terms.append(term)
        link = _LINK.match(source.text, term.end)
    if len(terms) == 1:
        return first
    parts, end = [term.meaning for term in terms], terms[-1].end
    if re.fullmatch(r"(?:19|20)\d\d[/-][1-9]\d", source.text[at:end]):
        return Found(Ratio((Year(int(source.text[at : at + 4])), parts[1]), SIGNS[mark]), end)
    if mark in _TIMES:
        return _multiplied(source, parts, end)
    if mark in "-~":
        return _dashed(source, at, parts, end, spaced) or first
    if mark == ":":
        is_ratio = Cue.DILUTION in source.cues or (len(parts) == 2 and _has_a_one(parts))
        return Found(_shared(parts, Sign.TO if is_ratio else Sign.COLON), end)
    is_pressure = unit_of(parts[-1]) is Unit.MILLIMETRE_OF_MERCURY
    return Found(_shared(parts, Sign.PLUS if mark == "+" else Sign.OVER if is_pressure else Sign.SLASH), end)


def _has_a_one(parts: Sequence[Meaning]) -> bool:
    """1:30 could be a time, but 1:1000 and 3:1 could not."""
    first, second = parts
    return (
        Number("1") in parts
        and isinstance(second, Number)
        and len(second.whole) != 2
        and first != Number("0")
    )


def _shared(parts: Sequence[Meaning], link: Sign | Mark | None) -> Meaning:
    """A range where there is no link. A unit printed only at the end belongs to all the parts."""
    *others, last = parts
    if isinstance(last, Amount) and last.number and all(isinstance(part, Number | Code) for part in others):
        return replace(last, number=_shared([*others, last.number], link))
    return Ratio(tuple(parts), link) if link else Range(*parts)


def _worded_range(source: Source, first: Found) -> Found | None:
    word = _WORD.match(source.folded, first.end)
    if not (word and Cue.TO in vocabulary().cues_of(word[1]) and source.at(word.end()).isspace()):
        return None
    second = read_term(source, word.end() + 1)
    if second and isinstance(first.meaning, Number) and isinstance(second.meaning, Amount):
        return Found(_shared([first.meaning, second.meaning], None), second.end)
    return None


def _size(meaning: Meaning | None) -> float | None:
    if isinstance(meaning, Amount | Money):
        return _size(meaning.number)
    return meaning.size if isinstance(meaning, Number) else None


def _dashed(source: Source, at: int, parts: list[Meaning], end: int, spaced: bool) -> Found | None:
    printed = source.text[at:end]
    if len(parts) > 2:
        if re.fullmatch(r"[\d -]+", printed) and re.search(r"\d{3}|\b0\d", printed):
            return Found(in_groups(printed), end)
        bare = all(isinstance(part, Number) for part in parts[:-1])
        return Found(_shared(parts, Mark.PAUSE if bare else Sign.DASH), end)
    first, second = parts
    if isinstance(second, Time) and isinstance(first, Time | Number):
        return Found(Range(first, second), end)
    if re.fullmatch(r"(?:19|20)\d\d ?- ?(?:19|20)\d\d", printed) and printed[:4] < printed[-4:]:
        return Found(Range(Year(int(printed[:4])), Year(int(printed[-4:]))), end)
    if (
        isinstance(second, Number)
        and isinstance(first, Number)
        and re.search(r"\d{4}|(?<![\d.,])0\d", printed)
    ):
        return Found(characters(printed), end) if not (first.places or second.places) else None
    if _is_range(source, at, first, second, end):
        if isinstance(first, Money) and isinstance(second, Number):
            return Found(replace(first, number=Range(first.number or second, second)), end)
        return Found(_shared(parts, None), end)
    # "30 tablets - 50 mg" is two things.
    return None if spaced and not isinstance(first, Number) else Found(_shared(parts, Sign.DASH), end)


def _is_range(source: Source, at: int, first: Meaning, second: Meaning, end: int) -> bool:
    low, high = _size(first), _size(second)
    if low is None or high is None:
        return False
    if unit_of(first) and unit_of(first) is not unit_of(second):
        # 6 months-2 years, and 68°-77°F
        is_alike = _measure(first) is _measure(second)
        return is_alike and (_measure(first) is Measure.AGE or unit_of(first) is Unit.DEGREE)
    if isinstance(second, Money) and not isinstance(first, Money):
        return low < high and source.text[end - 1] not in "0123456789"  # but not "Table 2 - £15"
    if _measure(second) is not Measure.DOSE:
        return low < high or (low < 0 and high < 0)
    # A pack's 10-20 mg is two strengths, unless its words make it a dose to take.
    to_take = not source.before(at).isdisjoint(
        (Cue.INSTRUCTION, Cue.DIRECTIONS_TITLE, Cue.WHO, Cue.WHEN)
    ) or Cue.FREQUENCY in source.after(end)
    return (to_take or source.at(end) == "/") and low < high <= _WIDEST_DOSE_RANGE * low


def _multiplied(source: Source, parts: list[Meaning], end: int) -> Found:
    count, each = parts[0], parts[-1]
    if _measure(each) is Measure.LENGTH:
        # A needle's 31G x 5 mm is no weight.
        if isinstance(count, Amount) and count.unit is Unit.GRAM and count.number:
            parts[0] = Code((count.number, Letters("G")))
        return Found(_shared(parts, Sign.BY), end)
    if len(parts) == 2 and _measure(count) is Measure.DOSE and source.cues.isdisjoint(_TO_TAKE):
        match each:  # 50 mg x 28 tablets
            case Number(places="", fraction=None):
                return Found(Pack(each, count), end)
            case Amount(Number(places="", fraction=None) as many, unit, noun) if (
                unit.measure is Measure.COUNT and noun
            ):
                return Found(Pack(many, count, noun), end)
    each, end = _with_rates(source, _linked_strengths(source, Found(each, end)))
    is_count = len(parts) == 2 and isinstance(count, Number) and not (count.places or count.fraction)
    if (
        isinstance(count, Number)
        and is_count
        and _measure(each) in (Measure.DOSE, Measure.MASS, Measure.VOLUME)
    ):
        if noun_end := _noun_after(source, end):
            return Found(Pack(count, each, " ".join(source.text[end:noun_end].split())), noun_end)
        # "3 x 500 mg daily" does mean three times.
        if _measure(each) is Measure.DOSE and source.cues.isdisjoint(_TO_TAKE):
            return Found(Pack(count, each), end)
    return Found(Ratio((*parts[:-1], each), Sign.TIMES), end)


def _linked_strengths(source: Source, first: Found) -> Found:
    """The 5/325 mg of "28 x 5/325 mg"."""
    link = _LINK.match(source.text, first.end)
    second = read_term(source, link.end()) if link and link[0] in "/-" else None
    if not (link and second) or _measure(second.meaning) is not Measure.DOSE:
        return first
    return Found(
        _shared([first.meaning, second.meaning], Sign.SLASH if link[0] == "/" else Sign.DASH), second.end
    )


def _noun_after(source: Source, at: int) -> int | None:
    """The end of "film-coated tablets"."""
    for _ in range(_WORDS_BEFORE_NOUN):
        word = _WORD.match(source.text, at)
        if not word or not vocabulary().cues_of(fold(word[1])).isdisjoint((Cue.UNFINISHED, Cue.DENIAL)):
            return None
        at = word.end()
        unit = unit_at(source, word.start())
        if unit and unit.end == at and unit.unit.measure is Measure.COUNT:
            return at
    return None


def _is_rate(top: Meaning, bottom: Meaning) -> bool:
    """5 mg/5 ml is a rate. 20 mg/12.5 mg is two strengths, and 500 g/1.1 lb one weight twice."""
    upper, lower = _measure(top), _measure(bottom)
    if not isinstance(bottom, Amount) or not (upper or isinstance(top, Money)):
        return False
    if lower in (Measure.MASS, Measure.VOLUME) and _size(bottom) == 100 and upper is not Measure.PERCENT:
        return upper is not lower or bottom.unit is unit_of(top) or upper is Measure.MASS
    if upper is Measure.DOSE:
        return lower in (Measure.VOLUME, Measure.SPOON, Measure.TIME)
    if upper is Measure.MASS:
        return lower is Measure.TIME or (lower is Measure.VOLUME and (_size(top) or 0) <= 20)
    return lower is Measure.TIME and upper is not Measure.TIME


def _with_rates(source: Source, found: Found) -> Found:
    for _ in range(_MOST_PARTS):
        if not (unit_of(found.meaning) or isinstance(found.meaning, Money | Rate)):
            break
        rate = _slashed_rate(source, found) or _worded_rate(source, found)
        if not rate:
            break
        found = rate
    return found


def _slashed_rate(source: Source, top: Found) -> Found | None:
    slash = _SLASH.match(source.text, top.end)
    if not slash:
        return None
    if bottom := read_term(source, slash.end()):
        return (
            Found(Rate(top.meaning, bottom.meaning), bottom.end)
            if _is_rate(top.meaning, bottom.meaning)
            else None
        )
    unit = unit_at(source, slash.end())
    if not unit or (_measure(top.meaning) is unit.unit.measure is Measure.TEMPERATURE):
        return None
    return Found(Rate(top.meaning, Amount(None, unit.unit, unit.word)), unit.end)


def _worded_rate(source: Source, top: Found) -> Found | None:
    word = _WORD.match(source.folded, top.end)
    cues = vocabulary().cues_of(word[1]) if word else frozenset()
    if not (word and _measure(top.meaning) is Measure.DOSE and not cues.isdisjoint((Cue.PER, Cue.IN))):
        return None
    link = Sign.PER if Cue.PER in cues else Sign.IN
    bottom = read_term(source, word.end() + source.at(word.end()).isspace())
    if bottom and _measure(bottom.meaning) is Measure.VOLUME:
        return Found(Rate(top.meaning, bottom.meaning, link), bottom.end)
    unit = unit_at(source, word.end())
    if unit and link is Sign.PER and not unit.weak:
        return Found(Rate(top.meaning, Amount(None, unit.unit, unit.word)), unit.end)
    return None
