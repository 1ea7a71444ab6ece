"""Numbers in words."""

import re
from dataclasses import dataclass

from num2words import num2words

from assistreader.label.dates import Date
from assistreader.label.numerals import parse_decimal
from assistreader.speech.language import Language

_LONGEST_NUMBER = 12  # digits


@dataclass(frozen=True)
class NumberWords:
    language: Language
    decimal_mark: str | None = None
    digit_by_digit: bool = False

    def whole(self, digits: str | int, form: str = "cardinal") -> str:
        digits = str(digits)
        if len(digits) > _LONGEST_NUMBER or (form != "ordinal" and (self.digit_by_digit or digits[0] == "0")):
            return self.digits(digits)
        return num2words(int(digits), lang=self.language.code, to=form).replace(",", "")

    def digits(self, printed: str) -> str:
        """As printed, with a pause after every few digits of a long run."""
        if re.search(r"\d{6}", printed):
            printed = re.sub(r"\d{3}(?=\d\d)", r"\g<0> ", printed)
        words = (
            num2words(int(c), lang=self.language.code) if c.isdigit() else self.language.phrases.get(c, ",")
            for c in printed
        )
        return " ".join(words).replace(" ,", ",")

    def number(self, printed: str) -> str:
        """Anything that matches `NUMBER`. One that could mean two things is said as printed."""
        if "/" in printed:
            return self._fraction(printed)
        decimal = parse_decimal(printed, self.decimal_mark)
        if decimal is None:
            first = re.split("[., ]", printed)[0]
            return f"{self.whole(first) if first else ''} {self.digits(printed.removeprefix(first))}".strip()
        places = " ".join(map(self.digits, f".{decimal.places}")) if decimal.places else ""
        return f"{self.whole(decimal.whole)} {places}".strip()

    def amount(self, printed: str, unit: str) -> str:
        singular, plural = self.language.units[unit]
        number, phrases = self.number(printed), self.language.phrases
        if printed == "1/2":
            return phrases["half unit"].format(self.language.article(singular))
        if re.fullmatch(r"\d/\d+", printed):
            return phrases["fraction of unit"].format(number, self.language.article(singular))
        return f"{number} {singular if printed == '1' else plural}"

    def price(self, printed: str, sign: str) -> str:
        main, small = self.language.currencies[sign]
        decimal = parse_decimal(printed, self.decimal_mark)
        if not (small and decimal and len(decimal.places) == 2):
            return f"{self.number(printed)} {main[printed != '1']}"
        whole, cents = decimal.whole.lstrip("0"), decimal.places.lstrip("0")
        words = [f"{self.whole(whole or 0)} {main[whole != '1']}"] if whole or not cents else []
        if cents:
            words += (
                [self.whole(cents)] if whole and len(cents) == 2 else [self.whole(cents), small[cents != "1"]]
            )
        return " ".join(words)

    def date(self, date: Date) -> str:
        form = "full date" if date.year and date.day else "month and year" if date.year else "month and day"
        return self.language.phrases[form].format(
            month=self.language.months[date.month - 1],
            day=self.whole(date.day, "ordinal"),
            year=self.whole(date.year, "year"),
        )

    def time(self, hour: str, minute: str) -> str:
        hour_words = self.whole(int(hour))
        if minute == "00":
            return self.language.phrases["o'clock"].format(hour_words)
        if minute[0] == "0":
            return self.language.phrases["early minute"].format(hour_words, self.whole(minute[1]))
        return f"{hour_words} {self.whole(minute)}"

    def _fraction(self, printed: str) -> str:
        *whole, top, bottom = re.split("[ /-]", printed)
        singular, plural = self.language.denominators[int(bottom)]
        phrases = self.language.phrases
        part = phrases["one part"].format(singular) if top == "1" else f"{self.whole(top)} {plural}"
        if whole:
            return phrases["mixed"].format(self.whole(whole[0]), part)
        return phrases["half"] if printed == "1/2" else part
