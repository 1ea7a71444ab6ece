"""Sums of money: the currency before or after, a scale, and the ways to print a negative one."""

import re

from assistreader.text.cues import Cue
from assistreader.text.numbers import Numeral, numerals_at
from assistreader.text.source import Found, Source
from assistreader.text.spelling import LETTER
from assistreader.text.tokens import Money, Number, Scale, Sign
from assistreader.text.units import CURRENCIES, Currency
from assistreader.text.vocabulary import vocabulary

_AFTER_ONLY = (Currency.PENNY, Currency.CENT)
_SYMBOL = "|".join(map(re.escape, sorted(CURRENCIES, key=len, reverse=True)))
_BEFORE = re.compile(rf"({_SYMBOL})(?:(?<={LETTER})\.)? ?(-?)(?=[.,]?\d)")
_AFTER = re.compile(rf"\s?({_SYMBOL})(?:(?<!{LETTER})|(?![^\W_]))")
_SCALE = re.compile(rf"(\s?)({LETTER}{{1,12}})(?![^\W_])(?:\.(?= ?(?:{_SYMBOL})))?")
_NO_CENTS = re.compile(r"[/.,]--?(?!\d)")
_RAISED_CENTS = re.compile(r"\^(\d\d)(?!\d)")
_CENTS_AFTER_SIGN = re.compile(r"(\d\d)(?![.,]?\d)")
_TRAILING_MINUS = re.compile(rf"-(?![^\s).,;])(?![.,]\d)(?!\s?(?:{_SYMBOL})?\d)")


def read_money(source: Source, at: int, sign: Sign | None) -> Found | None:
    before = _BEFORE.match(source.text, at)
    if before and CURRENCIES[before[1]] in _AFTER_ONLY:
        return None
    for numeral in numerals_at(source, before.end() if before else at):
        end = _skip(_NO_CENTS, source, numeral.end)
        scale, end = _scale(source, numeral, end)
        if before:
            currency = CURRENCIES[before[1]]
            sign = Sign.MINUS if before[2] else sign
        elif after := _currency_after(source, numeral, end):
            currency, end = CURRENCIES[after[1]], after.end()
        else:
            continue
        if numeral.is_slashed or (numeral.is_spaced and not _groups_by_spaces(source, numeral, currency)):
            continue
        number = numeral.value(_decimal_mark(source, numeral, currency, bool(before)))
        cents = (_RAISED_CENTS if before else _CENTS_AFTER_SIGN).match(source.text, end)  # £3⁴⁹, 2€50
        if cents and isinstance(number, Number) and not (number.places or number.fraction or scale):
            number, end = Number(number.whole, cents[1]), cents.end()
        if not sign and ends_in_minus(source, end):
            sign, end = Sign.MINUS, end + 1
        return Found(Money(number, currency, scale, sign), end)
    return None


def ends_in_minus(source: Source, end: int) -> bool:
    """As tills and bank statements print a negative sum."""
    return bool(_TRAILING_MINUS.match(source.text, end))


def _skip(pattern: re.Pattern[str], source: Source, at: int) -> int:
    match = pattern.match(source.text, at)
    return match.end() if match else at


def _scale(source: Source, numeral: Numeral, at: int) -> tuple[Scale | None, int]:
    word = _SCALE.match(source.text, at)
    # A lone letter counts only when it touches its number.
    if not word or (word[1] and len(word[2]) == 1):
        return None, at
    # Cr is a crore after a small number, and on a statement a credit.
    is_small = re.fullmatch(r"\d\d?(?:\.\d+)?", numeral.printed) and Cue.BALANCE not in source.cues
    if word[2].lower() in vocabulary().abbreviations and (word[2].isupper() or not is_small):
        return None, at
    scale = vocabulary().scales.get(word[2].lower())
    return scale, word.end() if scale else at


def _currency_after(source: Source, numeral: Numeral, at: int) -> re.Match[str] | None:
    after = _AFTER.match(source.text, at)
    if not after:
        return None
    spaced, whole = after[0] != after[1], numeral.printed.isdigit()
    if CURRENCIES[after[1]] is Currency.PENNY:
        return None if spaced or at != numeral.end or (whole and len(numeral.printed) > 2) else after
    # In "2 £3.50" it belongs to the next number.
    following = _BEFORE.match(source.text, after.start(1))
    if following and (whole or following.end() == after.end()):
        is_cents = whole and not spaced and _CENTS_AFTER_SIGN.match(source.text, after.end())
        return after if is_cents else None
    return after


def _groups_by_spaces(source: Source, numeral: Numeral, currency: Currency) -> bool:
    """In "£5 100 tickets" and "2 100.00 $" the space parts two numbers."""
    mark = currency.value.decimal_mark or source.conventions.decimal_mark
    return mark != "." or " 0" in numeral.printed or "," in numeral.printed


def _decimal_mark(source: Source, numeral: Numeral, currency: Currency, is_before: bool) -> str | None:
    if mark := currency.value.decimal_mark or source.conventions.decimal_mark:
        return mark
    # With nothing else to go by, three places are thousands where the sum is written in that way's style.
    style = "." if is_before else ","
    return style if style not in numeral.printed else None
