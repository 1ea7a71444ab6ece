"""Print that is said character by character: references, phone numbers, and whatever stays open."""

import re

from assistreader.text.cues import Cue
from assistreader.text.source import Found, Source
from assistreader.text.spelling import FRACTION_BAR, IDEOGRAPH, LETTER
from assistreader.text.tokens import (
    Address,
    Amount,
    Code,
    Digits,
    Letters,
    Mark,
    Meaning,
    Money,
    Number,
    Sign,
    Word,
    Year,
)
from assistreader.text.units import CURRENCIES, EXACT_SYMBOLS, SYMBOLS

SIGNS = {
    ".": Sign.POINT,
    ",": Sign.COMMA,
    "'": Sign.APOSTROPHE,
    "/": Sign.SLASH,
    FRACTION_BAR: Sign.SLASH,
    "-": Sign.DASH,
    ":": Sign.COLON,
    "*": Sign.STAR,
    "•": Sign.STAR,
    "+": Sign.PLUS,
    "±": Sign.PLUS_OR_MINUS,
    "×": Sign.TIMES,
    "÷": Sign.DIVIDED,
    "^": Sign.POWER,
    "=": Sign.EQUALS,
    "≠": Sign.UNEQUAL,
    "<": Sign.LESS,
    ">": Sign.MORE,
    "≤": Sign.AT_MOST,
    "≥": Sign.AT_LEAST,
    "~": Sign.ABOUT,
    "≈": Sign.ABOUT,
    "&": Sign.AND,
    "@": Sign.AT,
    "#": Sign.NUMBER,
}
_LONGEST_WHOLE = 3  # digits: B12 is "B twelve", but A12345 goes digit by digit
_YEAR_DIGITS = 4
_SHORTEST_WORD = 4

_PART = re.compile(rf"\d+|{LETTER}+|\s+|.")
_ALPHANUMERIC = rf"(?:(?!{IDEOGRAPH})[^\W_])"
_RUN = re.compile(rf"{_ALPHANUMERIC}+(?:[-/.,:](?=\d|[A-Z]+\d|[A-Z]\b){_ALPHANUMERIC}+)*")
_FIGURE = re.compile(rf"[.,]?\d+(?:[-/.,:'{FRACTION_BAR}]\d+)*")
_MORE_GROUPS = re.compile(r"(?: \d{2,8}(?![.,:/]\d|[^\W_])(?:-\d+)*){1,8}")
_PHONE = re.compile(
    r"""(?: \+\d{1,3}[ -]?(?:\(0?\d{0,4}\)[ ]?)?\d{1,10}
          | \(\d{2,5}\)[ -]?\d{3,8}
          | 0\d{2,10}
          | \d{3,4}(?=(?:[ ]\d{3,4}\b){2}|(?:\.\d{3}\.\d{4})\b)
          | \d{1,4}(?=-\d{3,4}-\d{3,}|-\d{4}-\d)
        )(?:[ .-]\d{2,8}(?![^\W_]|[,:/]\d)){0,6}(?!\d|[.,/:-]\d)""",
    re.VERBOSE,
)
_FEWEST_PHONE_DIGITS = 7
_MASKED = re.compile(r"(?:[*•]{2,20}[ -]?|[xX]{3,20}[ -]?|XX[ -]){1,5}\d{2,8}(?![^\W_]|[.,]\d)")
# British and Canadian. B12 5MG is a vitamin.
_POSTCODE = re.compile(r"(?:[A-Z]{1,2}\d[A-Z\d]? \d(?!MG|IU)[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)(?![^\W_])")
_ADDRESS = re.compile(r"(?:https?://|(?=www\.))(\S{0,300}\w)|([\w.+-]{1,64}@[\w.-]{1,64}\.\w{1,20})", re.I)


def characters(printed: str, *, by_digit: bool = False, words: bool = False, garbled: bool = False) -> Code:
    """The print with nothing understood. `words` says that its letters are words and units, not a code's."""
    parts = _PART.findall(printed)
    longest = _YEAR_DIGITS if words else _LONGEST_WHOLE
    by_digit = by_digit or any(
        part.isdigit() and (len(part) > longest or (len(part) > 2 and part[0] == "0")) for part in parts
    )

    def meaning(part: str) -> Meaning:
        if part.isdigit():
            if by_digit or part[0] == "0":
                return Digits(part)
            return Year(int(part)) if len(part) == _YEAR_DIGITS else Number(part)
        if (words or not part.isalpha()) and (unit := SYMBOLS.get(part.lower()) or EXACT_SYMBOLS.get(part)):
            return Amount(None, unit)
        if part.isalpha():
            is_word = len(part) > 2 if words else len(part) >= _SHORTEST_WORD and not part.isupper()
            return Word(part) if is_word else Letters(part)
        return Money(None, CURRENCIES[part]) if part in CURRENCIES else SIGNS.get(part, Mark.PAUSE)

    return Code(tuple(map(meaning, parts)), garbled)


def in_groups(printed: str) -> Code:
    """Digits whose separators only group them."""
    parts = (
        Digits(part) if part.isdigit() else Sign.PLUS if part == "+" else Mark.PAUSE
        for part in re.findall(r"\d+|\+|[^\d+]+", printed.lstrip("("))
    )
    return Code(tuple(parts))


def read_code(source: Source, at: int) -> Found | None:
    """A run of letters and digits, with the marks that bind it."""
    run = _RUN.match(source.text, at)
    if not (run and any(map(str.isdigit, run[0]))):
        return None
    # B-12 is only B12.
    printed = run[0].replace("-", "") if re.fullmatch(rf"{LETTER}+-\d+", run[0]) else run[0]
    return Found(characters(printed), run.end())


def read_figure(source: Source, at: int) -> Found | None:
    """Digits and their marks, where no other reading holds."""
    figure = _FIGURE.match(source.text, at)
    return figure and Found(characters(figure[0]), figure.end())


def read_reference(source: Source, at: int) -> Found | None:
    """What follows a word such as "account" or "flat"."""
    run = _RUN.match(source.text, at)
    if not run:
        return None
    more = _MORE_GROUPS.match(source.text, run.end()) if len(run[0]) > 1 else None
    # "Flat 2 14 High Street" is two numbers, and "Ref 20 11 27" one.
    end = more.end() if more and (len(run[0]) > 2 or more[0].count(" ") > 1) else run.end()
    printed = source.text[at:end]
    if re.fullmatch(r"\d+(?:[ -]\d+){2,}|\d+ \d+", printed):
        return Found(in_groups(printed), end)
    return Found(characters(printed, by_digit=printed.isdigit() and len(printed) > 2), end)


def read_phone(source: Source, at: int) -> Found | None:
    phone = _PHONE.match(source.text, at)
    if not phone or sum(map(str.isdigit, phone[0])) < _FEWEST_PHONE_DIGITS:
        return None
    return Found(in_groups(phone[0]), phone.end())


def read_postcode(source: Source, at: int) -> Found | None:
    postcode = _POSTCODE.match(source.text, at)
    return postcode and Found(characters(postcode[0]), postcode.end())


def read_masked(source: Source, at: int) -> Found | None:
    """A card or account of which only the last digits are shown."""
    masked = _MASKED.match(source.text, at)
    if not masked:
        return None
    digits = re.split(r"\D", masked[0])[-1]
    # Two stars before a short number are as likely a footnote's.
    if len(masked[0]) - len(digits) < 4 and len(digits) < 4 and Cue.IDENTIFIER not in source.before(at):
        return None
    return Found(Code((Sign.ENDING, Digits(digits))), masked.end())


def read_address(source: Source, at: int) -> Found | None:
    address = _ADDRESS.match(source.text, at)
    if not address:
        return None
    parts: list[Meaning] = [
        Word(part) if part.isalpha() else Sign.DOT if part == "." else characters(part)
        for part in _PART.findall((address[1] or address[2]).lower())
    ]
    return Found(Address(tuple(parts)), address.end())
