"""Renders tokens as a person would say them, so that a voice is given only words and pauses."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from assistreader.languages.catalogue import counted, message
from assistreader.speech.names import LETTERS, NAMES
from assistreader.speech.number_words import NumberWords, signed
from assistreader.text import tokens
from assistreader.text.cues import Cue
from assistreader.text.tokens import Mark, Meaning, Sign, Text, Token

_MARKS = {
    Mark.PAUSE: ",",
    Mark.BULLET: ",",
    Mark.STOP: ".",
    Mark.QUESTION: "?",
    Mark.COLON: ":",
    Mark.HYPHEN: "-",
    Mark.SILENT: "",
}
_MOST_STRAY_IDEOGRAPHS = 2  # so few are usually a misread logo


class Wording:
    """`spelling` says numbers digit by digit, for the slow repeat."""

    def __init__(self, *, spelling: bool = False) -> None:
        self._numbers = NumberWords(spelling)

    def say(self, said: Sequence[Token]) -> str:
        words = []
        after_number = False
        for token in said:
            # Without a pause, 100 25 would sound like 125.
            if after_number and token.is_figure:
                words.append(",")
            words.append(self._remnant(token.remnant) if token.remnant else self.meaning(token.meaning))
            if token.meaning is not Mark.SILENT:
                after_number = token.is_figure or (Cue.COUNT_WORD in token.cues and not token.is_mark)
        return _punctuated(words)

    def spell(self, text: Text) -> str:
        """Letter by letter, with a longer pause between words."""
        spelt = (token for token in text.content if not isinstance(token.meaning, tokens.Ideographs))
        words = ([c for c in token.printed if c.isalnum()] for token in spelt)
        return ". ".join(", ".join(map(self._character, word)) for word in words if word)

    def meaning(self, meaning: Meaning) -> str:
        match meaning:
            case Mark():
                return _MARKS[meaning]
            case Sign() | tokens.Abbreviation() | tokens.Gap() | tokens.Tick():
                return message(NAMES[meaning])
            case tokens.Word(text):
                return _word(text)
            case tokens.Letters(text):
                letters = [letter.upper() for letter in text if letter.isalpha()]
                return " ".join(message(LETTERS[each]) if each in LETTERS else each for each in letters)
            case tokens.Ideographs(count):
                # The voices would say "Chinese letter" for each character.
                return f", {message('Chinese or Japanese text')}," if count > _MOST_STRAY_IDEOGRAPHS else ""
            case tokens.Code(parts) | tokens.Address(parts):
                return self._joined(parts)
        return self._figure(meaning)

    def _figure(self, figure: Meaning) -> str:
        numbers = self._numbers
        match figure:
            case tokens.Number():
                return numbers.number(figure)
            case tokens.Digits(text):
                return numbers.digits(text)
            case tokens.Year(value):
                return numbers.whole(value, "year")
            case tokens.Ordinal(value):
                return numbers.whole(value, "ordinal")
            case tokens.Amount():
                return self._amount(figure)
            case tokens.Money():
                return signed(figure.sign, self._money(figure))
            case tokens.Bracketed(value):
                return message("in brackets, {sum},", sum=self.meaning(value))
            case tokens.Range(low, high):
                return self._joined((low, Sign.TO, high))
            case tokens.Ratio(parts, link):
                return f" {self.meaning(link)} ".join(map(self.meaning, parts))
            case tokens.Rate(top, tokens.Amount(None) as bottom, link):
                return f"{self._joined((top, link))} {_unit(bottom, 1)}"
            case tokens.Rate(top, bottom, link):
                return self._joined((top, link, bottom))
            case tokens.Pack(count, each, noun):
                fields = {"count": numbers.number(count), "each": self.meaning(each), "things": noun.lower()}
                if noun:
                    return message("{count} {things} of {each}", **fields)
                return message("{count} of {each} each", **fields)
            case tokens.Time():
                return numbers.time(figure)
            case tokens.Date():
                is_plain = len(figure.meanings) == 1 and not figure.ragged
                return numbers.day(figure.meanings[0]) if is_plain else self.meaning(figure.printed)
        raise TypeError(type(figure))

    def day(self, day: tokens.Day) -> str:
        return self._numbers.day(day)

    def _joined(self, parts: Iterable[Meaning]) -> str:
        return " ".join(map(self.meaning, parts))

    def _amount(self, amount: tokens.Amount) -> str:
        number = amount.number
        if number is None:
            return _unit(amount, 2)
        words = self.meaning(number)
        if isinstance(number, tokens.Number) and number.fraction and not number.whole:
            unit = _unit(amount, 1)
            # English alone needs this, and other catalogues can give both the same words.
            takes_an = unit.startswith(("a", "e", "i", "o", "hour"))
            one = message("an {unit}", unit=unit) if takes_an else message("a {unit}", unit=unit)
            if number.fraction == (1, 2):
                return f"{words} {one}"
            return message("{fraction} of {one_unit}", fraction=words, one_unit=one)
        return f"{words} {_unit(amount, _count(number))}"

    def _money(self, money: tokens.Money) -> str:
        number, main = money.number, money.currency.value.main
        if number is None:
            return counted(*main, 2)
        if money.scale:
            return f"{self.meaning(number)} {message(NAMES[money.scale])} {counted(*main, 2)}"
        price = isinstance(number, tokens.Number) and self._numbers.price(number, money.currency)
        return price or f"{self.meaning(number)} {counted(*main, _count(number))}"

    def _remnant(self, code: tokens.Code) -> str:
        """What the frame cuts must not sound like a whole number."""
        parts = (part for part in code.parts if part is not Mark.PAUSE)
        said = [
            f", {self.meaning(part)}" if isinstance(part, tokens.Amount) else self.meaning(part)
            for part in parts
        ]
        return message("part of a number, {characters},", characters=" ".join(said))

    def _character(self, character: str) -> str:
        return (
            character.upper()
            if character.isalpha()
            else self._numbers.digits(str(unicodedata.digit(character, 0)))
        )


def _count(number: Meaning) -> int:
    """For the plural: English has the singular only after a whole one."""
    if isinstance(number, tokens.Range):
        return _count(number.high)
    if isinstance(number, tokens.Ratio):
        return _count(number.parts[-1])
    is_whole = isinstance(number, tokens.Number) and not (number.places or number.fraction)
    return int(number.whole) if isinstance(number, tokens.Number) and is_whole else 2


def _unit(amount: tokens.Amount, count: int) -> str:
    return amount.word.lower() or counted(*amount.unit.forms, count)


def _word(word: str) -> str:
    word = "".join(c for c in word if c.isalpha() or c == "'" or unicodedata.category(c).startswith("M"))
    # The voices spell out some words in capitals, such as IT, and any that has no vowel.
    return word.capitalize() if word.isupper() and not re.fullmatch("[B-DF-HJ-NP-TV-XZ]+", word) else word


def _punctuated(words: list[str]) -> str:
    def one_mark(marks: re.Match[str]) -> str:
        return next((mark for mark in "?.:" if mark in marks[0]), ",") + " "

    text = " ".join(" ".join(words).split()).replace(" - ", "-")
    return re.sub(r" ?[.,:?][ .,:?]*", one_mark, text).lstrip(".,:? ").rstrip(", ")
