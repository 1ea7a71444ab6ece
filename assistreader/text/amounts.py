"""One number with its unit."""

import re
from typing import NamedTuple

from assistreader.text.codes import characters
from assistreader.text.cues import Cue
from assistreader.text.money import read_money
from assistreader.text.numbers import Numeral, numerals_at
from assistreader.text.source import Found, Source
from assistreader.text.spelling import LETTER, fold
from assistreader.text.tokens import Amount, Sign
from assistreader.text.units import EXACT_SYMBOLS, SYMBOLS, WEAK_SYMBOLS, Measure, Unit
from assistreader.text.vocabulary import vocabulary

MEASURED_OUT = (Measure.DOSE, Measure.MASS, Measure.VOLUME)
_WHOLE_UNITS = (Unit.INTERNATIONAL_UNIT, Unit.UNIT, Unit.KILOJOULE, Unit.KILOCALORIE)

_UNIT = re.compile(
    rf"""(\s?|-)
    ( (?i:fl\.?\ ?[o0]z|i\.\ ?[ue]|u\.i|mm\ ?hg|°\ ?[cf])(?!{LETTER}) | [%°] | c?m[23](?!\d)
    | (?:mg|mcg|ml)(?=[A-Z][a-z])
    | (?i:fluid|international|tea)\ {LETTER}{{1,8}} | {LETTER}{{1,20}}
    )""",
    re.VERBOSE,
)
_WORD_NEXT = re.compile(rf"\s({LETTER}){LETTER}")
_NETWORKS = 5  # 2G to 5G

_GARBLED = re.compile(
    r"""(?=[OIl.,]{0,9}\d)[\d.,]{0,9}(?:[OIl][\d.,OIl]{0,9}[\dO]|O)  # 5OO mg, l25 mg
      | (?<!\d\ )0\d{1,5}                                         # 05 mg has lost its point
      | (?:0[.,]?\ |\d{1,5}\ [.,]\ ?)\d{1,5}                      # 0 5 mg, 2 .5 mg
    """,
    re.VERBOSE,
)
_GARBLED_DOSE = re.compile(r"\d{1,5}\. \d{1,5}|^\d\d? \d")  # 2. 5 mg, 12 5 mg
_GARBLED_UNIT = re.compile(r"[\d.,]{1,9} ?(?:pg|mq|rng|m9)\b(?!/)", re.I)  # µg and mg
_GARBLED_FRACTION = re.compile(rf"[1-9](?:1/[234]|2/3|3/4)(?= ?{LETTER})")  # 11/2 was 1½
_FRACTION_AS_PERCENT = re.compile(r"[1-9]%")  # 2% cups


class PrintedUnit(NamedTuple):
    unit: Unit
    end: int
    word: str = ""
    weak: bool = False


def unit_at(source: Source, at: int) -> PrintedUnit | None:
    """A unit's symbol or name that starts here, or after a space."""
    match = _UNIT.match(source.text, at)
    if not match:
        return None
    printed, end = match[2], match.end()
    if unit := vocabulary().units.get(fold(printed)):
        return PrintedUnit(unit, end, printed)
    symbol = printed.replace(".", "").replace(" ", "")
    if "." in printed[:2] and source.at(end) == ".":
        end += 1
    spellings = [(symbol, end)]
    if symbol[-1] in "xX" and re.match(r" ?\d", source.text[end : end + 2]):
        spellings.append((symbol[:-1], end - 1))  # 25gx4
    elif symbol[-1] == "e" and len(symbol) <= 3:
        spellings.append((symbol[:-1], end))  # the estimated sign, read as a letter
    elif fold(symbol[2:]) in vocabulary().words and len(symbol) > 4:
        spellings.append((symbol[:2], end - len(symbol) + 2))  # "mlcans" has lost its space
    for index, (spelling, end) in enumerate(spellings):
        unit = SYMBOLS.get(spelling.lower()) or EXACT_SYMBOLS.get(spelling) or WEAK_SYMBOLS.get(spelling)
        if not unit or (index and unit.measure not in MEASURED_OUT):
            continue
        # The L of "22 L19520" starts a code.
        if len(spelling) == 1 and spelling.isalpha() and (match[1] == "-" or _starts_code(source, end, unit)):
            return None
        return PrintedUnit(unit, end, weak=spelling in WEAK_SYMBOLS)
    return None


def _starts_code(source: Source, end: int, unit: Unit) -> bool:
    return source.at(end).isdigit() and unit is not Unit.GRAM


def read_term(source: Source, at: int, sign: Sign | None = None) -> Found | None:
    """A sum of money, or a number with its unit if it has one."""
    if money := read_money(source, at, sign):
        return money
    for numeral in numerals_at(source, at):
        unit = unit_at(source, numeral.end)
        if unit and unit.weak and not _is_borne_out(source, numeral, unit):
            unit = None
        if numeral.is_spaced and not _groups_by_spaces(source, numeral, unit):
            continue
        if numeral.is_slashed and not _is_fraction(source, at, numeral, unit):
            continue
        if not unit:
            mark = source.conventions.decimal_mark or ("." if numeral.printed.endswith(",000") else None)
            return Found(numeral.value(mark, sign), numeral.end)
        number = numeral.value(_decimal_mark(source, numeral, unit.unit), sign)
        return Found(Amount(number, unit.unit, unit.word), unit.end)
    return None


def read_garbled(source: Source, at: int) -> Found | None:
    """An amount in a form that no pack prints, however confidently it was read."""
    if source.at(at - 1).isalnum() or source.at(at - 1) in (".", ",", "/"):
        return None
    if match := _GARBLED_UNIT.match(source.text, at) or _GARBLED_FRACTION.match(source.text, at):
        return Found(characters(match[0], by_digit=True, garbled=True), match.end())
    if match := _FRACTION_AS_PERCENT.match(source.text, at):
        unit = unit_at(source, match.end())
        if unit and unit.unit.measure is Measure.SPOON:
            return Found(characters(match[0], by_digit=True, garbled=True), match.end())
    for pattern in (_GARBLED, _GARBLED_DOSE):
        match = pattern.match(source.text, at)
        unit = match and unit_at(source, match.end())
        if not (match and unit) or unit.unit.measure not in MEASURED_OUT or unit.weak:
            continue
        if pattern is _GARBLED or unit.unit in (Unit.MILLIGRAM, Unit.MICROGRAM, Unit.MILLILITRE):
            return Found(Amount(characters(match[0], by_digit=True, garbled=True), unit.unit), unit.end)
    return None


def _is_borne_out(source: Source, numeral: Numeral, unit: PrintedUnit) -> bool:
    """Whether a capital such as G or L is a unit here. Said as a letter, it is never false."""
    if unit.unit is Unit.GRAM and (source.conventions.gauged or Cue.GAUGE in source.cues):
        return False
    if not source.cues.isdisjoint((Cue.NET, Cue.NUTRIENT, Cue.PORTION)) or source.at(unit.end) == "/":
        return True
    if unit.unit is Unit.PINT:
        return False
    if not numeral.printed.isdigit():
        return True
    word = _WORD_NEXT.match(source.text, unit.end)
    is_long = len(numeral.printed) > 2
    if numeral.end + 1 == unit.end and not is_long:
        # After a word it may name a bus, a table or a seat.
        is_alone = len(source.text) == len(numeral.printed) + 1 and unit.unit.measure in MEASURED_OUT
        return is_alone and not (unit.unit is Unit.GRAM and int(numeral.printed) <= _NETWORKS)
    return not (word and word[1].isupper()) or (is_long and unit.unit is Unit.GRAM)  # 10 W Main Street


def _groups_by_spaces(source: Source, numeral: Numeral, unit: PrintedUnit | None) -> bool:
    """In English, "2 500 mg tablets" is two tablets."""
    groups = re.findall(r" (\d{3})", numeral.printed)
    if not unit:
        return "," in numeral.printed or groups[-1] == "000"
    is_large = unit.unit in _WHOLE_UNITS or unit.unit.measure is Measure.OTHER
    if unit.unit.measure in (Measure.DOSE, Measure.COUNT) and source.conventions.decimal_mark == ".":
        is_large = False
    return groups[0][0] == "0" or len(groups) > 1 or is_large or source.conventions.decimal_mark == ","


def _is_fraction(source: Source, at: int, numeral: Numeral, unit: PrintedUnit | None) -> bool:
    """1/2 is also a page of two, a date, and two strengths."""
    if unit:
        return unit.unit.measure is not Measure.DOSE
    before = source.before(at)
    if not before.isdisjoint((Cue.OTHER_DATE, Cue.EXPIRY, Cue.MADE, Cue.IDENTIFIER)):
        return False
    in_scheme = "-" in source.text[max(at - 2, 0) : at] + source.text[numeral.end : numeral.end + 2]
    is_dose = not source.cues.isdisjoint((Cue.INSTRUCTION, Cue.DIRECTIONS_TITLE, Cue.WHEN, Cue.WHO))
    return in_scheme or is_dose or bool(_WORD_NEXT.match(source.text, numeral.end))


def _decimal_mark(source: Source, numeral: Numeral, unit: Unit) -> str | None:
    """The mark that would be a decimal one here, where three digits follow it."""
    marks = re.findall(r"[.,]", numeral.printed)
    if len(marks) == 1 and (
        unit in _WHOLE_UNITS or (unit.measure is Measure.DOSE and "000" in numeral.printed)
    ):
        return "," if marks == ["."] else "."  # no dose is given to three empty places
    if marks == ["."] and unit in (Unit.KILOGRAM, Unit.LITRE, Unit.POUND):
        return source.conventions.decimal_mark or "."  # no pack holds a tonne
    return source.conventions.decimal_mark
