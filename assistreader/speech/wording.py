"""Turns print into what a person would say, so that a voice is given only words and pauses."""

import functools
import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from assistreader.label.conventions import Conventions
from assistreader.label.dates import Date, printed_dates
from assistreader.label.numerals import (
    DOSE_UNITS,
    LETTER,
    MISREAD,
    NOT_A_CODE,
    NUMBER,
    UNIT,
    plain,
    unit_name,
)
from assistreader.speech.english import ENGLISH
from assistreader.speech.language import Language
from assistreader.speech.number_words import NumberWords

FIGURE = r"[.,]?\d(?:[\d.,/:-]*\d)?"
"""Digits with whatever joins them, understood or not."""

_ROMAN = (
    *("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"),
    *("XI", "XII", "XIII", "XIV", "XV", "XVI", "XVII", "XVIII", "XIX", "XX"),
)
_CURRENCY = "[£$€₹₱¥₩¢]"
HAN_AND_KANA = "[\u3005\u3040-\u30ff\u3400-\u9fff]"
_compiled = functools.cache(lambda pattern: re.compile(pattern, re.I))


class Wording:
    """`spelling` says numbers digit by digit, for the slow repeat."""

    def __init__(
        self, conventions: Conventions | None = None, *, spelling: bool = False, language: Language = ENGLISH
    ) -> None:
        self._conventions = conventions or Conventions()
        self._language = language
        self._phrases = language.phrases
        self._numbers = NumberWords(language, self._conventions.decimal_mark, spelling)

    def say(self, text: str, partial: Collection[str] = ()) -> str:
        """`partial` holds figures that the frame cuts, which must not sound like whole numbers."""
        text = plain(text)
        text = _replace(
            r"(?<![\w.+-])(?:(?:https?://|www\.)\S*\w|[\w.+-]+@[\w.-]+\.\w+)", self._address, text
        )
        if partial:
            text = _replace(rf"({FIGURE})(?: ?({UNIT}))?", lambda m: self._part(m, partial), text, gap="")
        text = MISREAD.sub(self._misread, self._dates(text))
        text = _replace(rf"{HAN_AND_KANA}(?:\W*{HAN_AND_KANA})*", self._foreign, text)
        for pattern, words in self._language.abbreviations.items():
            text = _compiled(rf"(?<!{LETTER})(?:{pattern})").sub(f" {words} ", text)
        if re.search(r"\d", text):
            text = self._figures(" ".join(text.split()))
        text = _replace(
            rf"(?<![\w'])({LETTER}+\.? )?([IVX]+|(?-i:ii+|iv))(?![\w'])", self._roman, text, gap=""
        )
        text = _replace(
            rf"\b([μm]g|mcg|ml|kg|kcal|kj|(?<={self._phrases['per']} )(?:[gl]|hr?))\b(/(?=\w))?",
            self._bare_unit,
            text,
        )
        text = _replace(rf"{LETTER}+(?:'{LETTER}+)?", self._word, text, gap="")
        return self._punctuated(text)

    def spell(self, text: str) -> str:
        """Letter by letter, with a longer pause between words."""
        words = ([c for c in word if c.isalnum()] for word in re.sub(HAN_AND_KANA, "", plain(text)).split())
        return ". ".join(
            ", ".join(self._numbers.digits(c) if c in "0123456789" else c.upper() for c in word)
            for word in words
            if word
        )

    def date(self, printed: str, meanings: Sequence[Date]) -> str:
        if len(meanings) == 1:
            words = self._numbers.date(meanings[0])
            return words if meanings[0].year else self._phrases["no year"].format(words)
        return self._phrases["either"].format(
            printed=", ".join(self.say(part) for part in re.findall(rf"\d\d?|{LETTER}+", printed)),
            meanings=self._phrases["or"].join(map(self._numbers.date, meanings)),
        )

    def _dates(self, text: str) -> str:
        for date in reversed(printed_dates(text, self._conventions)):
            printed = text[date.start : date.end]
            if not (date.ragged or (printed.isdigit() and not date.start)):
                text = f"{text[: date.start]} {self.date(printed, date.meanings)}, {text[date.end :]}"
        return text

    def _figures(self, text: str) -> str:
        """Each rule leaves words where it found digits, so the order matters."""
        numbers, signs, phrases = self._numbers, self._language.signs, self._phrases
        text = re.sub(rf"(?<=\d)-(?={LETTER})", " ", text)
        rules: tuple[tuple[str, Callable[[re.Match[str]], str]], ...] = (
            (r"[<>≤≥~≈#^](?= ?[.,-]?\d)", lambda m: signs[m[0]]),
            (
                r"(?:(?<=\d)|(?<=\dg)|(?<=\dml)|(?<!\S)) ?[x×] ?(?=\d)|(?<=\d) ?[x×](?!\w)",
                lambda _: signs["×"],
            ),
            (r"(?<![\d:])([01]?\d|2[0-3]):([0-5]\d)(?![\d:])", lambda m: numbers.time(m[1], m[2])),
            (
                r"(?<![\d:])1:(\d+)(?![\d:]|[.,]\d)",
                lambda m: phrases["range"].format(*map(numbers.whole, (1, m[1]))),
            ),
            (rf"({_CURRENCY}) ?({NUMBER})", lambda m: numbers.price(m[2], m[1])),
            (rf"({NUMBER}) ?({_CURRENCY})", lambda m: numbers.price(m[1], m[2])),
            (r"(?<![\w.,])(\d\d?)(?-i:p)\b", lambda m: numbers.price(f"0.{m[1]:0>2}", "£")),
            (r"(?<!\d)(\d{1,3})(?:st|nd|rd|th)\b", lambda m: numbers.whole(m[1], "ordinal")),
            (rf"(?<![\w%°])(?<!\d )-(?={NUMBER} ?°)", lambda _: phrases["minus"].format("")),
            (
                r"(?<![\d/.,])\d+(?:-\d+){2,}(?![\d/])",
                lambda m: ", ".join(map(numbers.digits, m[0].split("-"))),
            ),
            (rf"(?<![\d/])(?!\d+-\d/\d)({NUMBER})( ?{UNIT})? ?[-~] ?(?=({NUMBER})( ?{UNIT})?)", self._range),
            (rf"({NUMBER})(?:( ?/ ?| )(?=[.,]?\d))?", self._set_apart),
            (
                rf"{NOT_A_CODE}({NUMBER}) ?({UNIT})(?:(?-i:e)\b| ?/ ?(?=({NUMBER})? ?({UNIT}|{LETTER})))?",
                self._amount,
            ),
            (rf"(?<={LETTER})\d+(?![.,/]?\d)", self._code),
            (NUMBER, self._bare_number),
        )
        for pattern, words in rules:
            text = _replace(pattern, words, text, gap="" if words == self._set_apart else " ")
        return text

    def _set_apart(self, match: re.Match[str]) -> str:
        """Without a pause, 100 25 would sound like 125."""
        return match[1] + ("" if not match[2] else f" {self._phrases['/']} " if "/" in match[2] else ", ")

    def _range(self, match: re.Match[str]) -> str:
        first, unit, second, second_unit = match.groups()
        looks_like_a_code = any(re.match(r"0\d|\d{4,}$", end) for end in (first, second)) and not second_unit
        years = all(_is_year(end) for end in (first, second))
        falling = first.isdigit() and second.isdigit() and (len(first), first) >= (len(second), second)
        unlike = unit and unit_name(unit.strip()) != (second_unit and unit_name(second_unit.strip()))
        start = first + (unit or "")
        if not years and (looks_like_a_code or falling or unlike):
            return f"{start} ,"
        return self._phrases["range"].format(start, "")

    def _amount(self, match: re.Match[str]) -> str:
        number, unit, other_number, other = match.groups()
        name, numbers = unit_name(unit), self._numbers
        if name in DOSE_UNITS and (re.fullmatch(r"\d+[.,]000", number) or name.endswith("unit")):
            numbers = replace(numbers, decimal_mark="no dose has three decimal places")
        words = numbers.amount(number, name)
        if not other:
            return words
        per_volume = re.fullmatch("ml|l|k?g", other, re.I) and (name in DOSE_UNITS or other_number == "100")
        return f"{words} {self._phrases['per' if per_volume or not other_number else '/']}"

    def _bare_unit(self, match: re.Match[str]) -> str:
        """Mg is left alone, as it may be magnesium."""
        singular = _word_before(match) == self._phrases["per"]
        unit = match[1] if match[1] == "Mg" else self._language.units[unit_name(match[1])][not singular]
        return f"{unit} {self._phrases['per']}" if match[2] else unit

    def _code(self, match: re.Match[str]) -> str:
        return self._numbers.whole(match[0]) if len(match[0]) <= 3 else self._numbers.digits(match[0])

    def _bare_number(self, match: re.Match[str]) -> str:
        printed = match[0]
        if _is_year(printed):
            return self._numbers.whole(printed, "year")
        is_code = printed.isdigit() and len(printed) > 4
        return self._numbers.digits(printed) if is_code else self._numbers.number(printed)

    def _part(self, match: re.Match[str], partial: Collection[str]) -> str:
        if match[1] not in partial:
            return match[0]
        unit = self._language.units[unit_name(match[2])][1] if match[2] else ""
        return f" {self._phrases['part of a number'].format(self._numbers.digits(match[1]))} {unit} "

    def _misread(self, match: re.Match[str]) -> str:
        """Sign by sign, so that it does not pass for a number."""
        unit = re.search(rf" ?({UNIT})$", match[0], re.I)
        figure = match[0][: unit.start()] if unit else match[0]
        signs = " ".join(sign if sign.isalpha() else self._numbers.digits(sign) for sign in figure)
        return f" {signs} {self._language.units[unit_name(unit[1])][1] if unit else ''} "

    def _roman(self, match: re.Match[str]) -> str:
        before, numeral = match[1] or "", match[2].upper()
        announced = before.strip(". ").lower() in self._language.numbered
        if numeral in _ROMAN and (announced or "II" in numeral) and (match[2].isupper() or len(numeral) > 1):
            return before + self._numbers.whole(_ROMAN.index(numeral) + 1)
        # Unannounced, IV is as likely to mean intravenous.
        return before + " ".join(numeral) if match[2].isupper() or numeral == "IV" else match[0]

    def _word(self, match: re.Match[str]) -> str:
        word = match[0]
        is_short = len(word) == 2 and word.isupper() and word.lower() not in self._language.two_letter_words
        if is_short or word in self._language.initialisms:
            return " ".join(self._language.letters.get(letter, letter) for letter in word)
        if word in self._language.letters and _word_before(match) in self._language.lettered:
            return self._language.letters[word]
        # The voices spell out some words in capitals, such as IT, and any that has no vowel.
        return word.capitalize() if word.isupper() and not re.fullmatch("[B-DF-HJ-NP-TV-XZ]+", word) else word

    def _foreign(self, match: re.Match[str]) -> str:
        """The voices would say "Chinese letter" for each character. A stray one is usually a misread logo."""
        return f", {self._phrases['foreign']}," if len(match[0]) > 2 else ""

    def _address(self, match: re.Match[str]) -> str:
        address = re.sub("^https?://", "", match[0].lower())
        return address.replace(".", f" {self._phrases['dot']} ").replace("/", f" {self._phrases['/']} ")

    def _punctuated(self, text: str) -> str:
        text = re.sub("[&+=@%±°]", lambda sign: f" {self._language.signs[sign[0]]} ", text)
        text = re.sub(r"(?<=\w)-(?= )|(?<=\band)/(?=or\b)", " ", text)
        text = re.sub(r"[/|•■●·()\[\]{};]|\.{2,}|(?<!\w)-|-(?!\w)", ", ", text)
        text = "".join(c if c.isalpha() or c in ".,:!?'-" or _is_accent(c) else " " for c in text)
        text = re.sub(r"\s*([.,:!?])[\s.,:!?]*", _one_mark, text)
        return " ".join(text.split()).lstrip(".,:!? ").rstrip(", ")


def _replace(pattern: str, words: Callable[[re.Match[str]], str], text: str, gap: str = " ") -> str:
    return _compiled(pattern).sub(lambda match: gap + words(match) + gap, text)


def _word_before(match: re.Match[str]) -> str:
    return "".join(match.string[max(match.start() - 20, 0) : match.start()].lower().split()[-1:])


def _is_year(printed: str) -> bool:
    return bool(re.fullmatch(r"(?:1[6-9]|20)\d\d", printed))


def _is_accent(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _one_mark(marks: re.Match[str]) -> str:
    return next((mark for mark in "?!.:" if mark in marks[0]), ",") + " "
