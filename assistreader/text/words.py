"""What starts with a letter: words, abbreviations, letters, Roman numerals, and units without a number."""

import functools
import re
import unicodedata

from assistreader.text.amounts import unit_at
from assistreader.text.cues import Cue
from assistreader.text.source import Found, Source
from assistreader.text.spelling import IDEOGRAPH, LETTER, fold
from assistreader.text.tokens import (
    Abbreviation,
    Amount,
    Ideographs,
    Letters,
    Meaning,
    Money,
    Number,
    Rate,
    Sign,
    Token,
    Word,
)
from assistreader.text.units import Measure, Unit
from assistreader.text.vocabulary import vocabulary

_LETTERS = rf"(?:(?!{IDEOGRAPH}){LETTER})+"
_WORD = re.compile(rf"{_LETTERS}(?:'{_LETTERS})?")
_IDEOGRAPHS = re.compile(rf"{IDEOGRAPH}+")
_NUMBER_NEXT = re.compile(r" ?\d")
_LETTER_TIMES = re.compile(r"[A-Z]x ?\d")  # 31Gx5
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split()  # noqa: SIM905
_OF_A_SUM = (Abbreviation.CREDIT, Abbreviation.DEBIT, Abbreviation.OVERDRAWN)
# Alone, other symbols are more often words or names: Mg is magnesium, and CM is anybody.
_ALONE = {"mg", "mcg", "μg", "ml", "mL", "kg", "kcal", "kJ", "kj", "kWh", "IU", "mmol", "mmHg", "MCG"}


def word_end(source: Source, at: int) -> int:
    """Vowel signs and accents that are characters of their own belong to their word."""
    end = at
    while True:
        if word := _WORD.match(source.text, end):
            end = word.end()
        if not (source.at(end) and unicodedata.category(source.at(end)).startswith("M")):
            return end
        end += 1


def read_word(source: Source, at: int, previous: Token | None) -> Found:
    if run := _IDEOGRAPHS.match(source.text, at):
        return Found(Ideographs(len(run[0])), run.end())
    end = word_end(source, at)
    if source.at(at - 1).isdigit() and _LETTER_TIMES.match(source.text, at):
        end = at + 1
    return (
        _abbreviation(source, at, previous)
        or _unit_alone(source, at, end, previous)
        or Found(_meaning(source, at, end, previous), end)
    )


@functools.cache
def _abbreviations() -> tuple[re.Pattern[str], list[Abbreviation]]:
    """In a form, a space is optional, and `#` is a number that must follow."""
    forms = sorted(vocabulary().abbreviations, key=len, reverse=True)

    def pattern(form: str) -> str:
        letters = re.escape(form.removesuffix(" #")).replace(r"\ ", " ?")
        return rf"({letters})(?= ?\d)" if form.endswith("#") else rf"({letters})(?!{LETTER})(?:\.(?=.))?"

    return re.compile("|".join(map(pattern, forms))), [vocabulary().abbreviations[form] for form in forms]


def _abbreviation(source: Source, at: int, previous: Token | None) -> Found | None:
    is_marked = source.folded.startswith(("no.", "no:", "nr.", "nr:"), at)
    if is_marked and previous and Cue.IDENTIFIER in previous.cues:
        return Found(Abbreviation.NUMBER, at + 3)
    pattern, meanings = _abbreviations()
    match = pattern.match(source.folded, at)
    if not (match and match.lastindex):
        return None
    meaning, before = meanings[match.lastindex - 1], previous and previous.meaning
    if meaning in _OF_A_SUM and not (
        isinstance(before, Money) or (isinstance(before, Number) and before.places)
    ):
        return None
    if meaning is Abbreviation.DEBIT and re.match(r"\.? [A-Z]", source.text[at + 2 : at + 5]):
        return None  # the doctor
    if meaning is Abbreviation.BY_VOLUME and not (previous and previous.measure is Measure.PERCENT):
        return None
    return Found(meaning, match.end())


def _unit_alone(source: Source, at: int, end: int, previous: Token | None) -> Found | None:
    after_per = previous is not None and Cue.PER in previous.cues
    in_brackets = source.at(at - 1) == "(" and source.at(end) in (")", "/") and source.text[at:end].islower()
    if not (source.text[at:end] in _ALONE or after_per or in_brackets):
        return None
    unit = unit_at(source, at)
    if not unit or unit.word or unit.weak or unit.unit is Unit.ITEM:
        return None
    found = Found(Amount(None, unit.unit), unit.end)
    if source.at(unit.end) == "/" and (other := unit_at(source, unit.end + 1)):
        return Found(Rate(found.meaning, Amount(None, other.unit, other.word)), other.end)
    return found


def _meaning(source: Source, at: int, end: int, previous: Token | None) -> Meaning:
    word = source.text[at:end]
    folded = fold(word)
    cues, before = vocabulary().cues_of(folded), previous.cues if previous else frozenset()
    after_figure = previous is not None and previous.is_figure
    if folded == "x" and (_NUMBER_NEXT.match(source.text, end) or (after_figure and word == "x")):
        return Sign.TIMES
    if folded == "x" and after_figure and Cue.FREQUENCY in source.after(end):
        return Sign.TIMES
    if folded in _ROMAN and (word.isupper() or len(word) > 1):
        if Cue.NUMBERED in before or ("ii" in folded and word.isupper()):
            return Number(str(_ROMAN.index(folded) + 1))
        if word.isupper() and len(word) > 1:
            return Letters(word)  # unannounced, IV is as likely to mean intravenous
    if len(word) == 1:
        touches_figure = after_figure and source.at(at - 1) != " "
        is_letter = touches_figure or (word.isupper() and (Cue.LETTERED in before or source.at(end) == "."))
        return Letters(word) if is_letter else Word(word)
    is_short = len(word) == 2 and word.isascii() and Cue.SHORT_WORD not in cues
    return Letters(word) if word.isupper() and (is_short or Cue.INITIALISM in cues) else Word(word)
