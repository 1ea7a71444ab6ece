"""What a language must supply to be spoken. `english.py` is the model for another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from assistreader.reading import Advice, Doubt

Forms = tuple[str, str]
"""Singular and plural."""


@dataclass(frozen=True)
class Language:
    code: str  # as num2words knows it
    units: Mapping[str, Forms]  # under the names of `label.numerals.UNITS`
    currencies: Mapping[str, tuple[Forms, Forms | None]]  # the main unit and its hundredth
    denominators: Mapping[int, Forms]
    months: Sequence[str]
    signs: Mapping[str, str]
    abbreviations: Mapping[str, str]  # regular expression, words
    initialisms: frozenset[str]  # capitals that could be pronounced, but are said letter by letter
    two_letter_words: frozenset[str]  # any other pair of capitals is said as letters
    numbered: frozenset[str]  # words after which a Roman numeral is a number
    lettered: frozenset[str]  # words after which a lone capital is a letter
    letters: Mapping[str, str]  # those that the voices take for words
    article: Callable[[str], str]  # puts "a" before a unit
    phrases: Mapping[str, str]  # format strings
    doubts: Mapping[Doubt, tuple[str, str]]  # in full with the remedy, and in short
    advice: Mapping[Advice, str]
