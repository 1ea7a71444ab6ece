"""Numbers, sums, times and dates in words."""

from dataclasses import dataclass

from num2words import num2words

from assistreader.languages.catalogue import SPOKEN, counted, message
from assistreader.speech.names import FRACTIONS, MONTHS, NAMES
from assistreader.text.tokens import Day, Number, Sign, Time
from assistreader.text.units import Currency

_LONGEST_UNBROKEN = 5  # digits
_GROUP = 3


@dataclass(frozen=True)
class NumberWords:
    digit_by_digit: bool = False  # for the slow repeat

    def whole(self, digits: str | int, form: str = "cardinal") -> str:
        digits = str(digits)
        if form != "ordinal" and (self.digit_by_digit or digits[0] == "0"):
            return self.digits(digits)
        return num2words(int(digits), lang=SPOKEN, to=form).replace(",", "")

    def digits(self, digits: str, grouped: bool = True) -> str:
        """One by one, with a pause after every few of a long run."""
        words = [num2words(int(digit), lang=SPOKEN) for digit in digits]
        if grouped and len(digits) > _LONGEST_UNBROKEN:
            for place in range(_GROUP - 1, len(digits) - 2, _GROUP):
                words[place] += ","
        return " ".join(words)

    def number(self, number: Number) -> str:
        if number.fraction:
            words = self._fraction(number.whole, *number.fraction)
        elif number.places:
            places = self.digits(number.places, grouped=False)
            words = message("{whole} point {places}", whole=self.whole(number.whole), places=places)
        else:
            words = self.whole(number.whole)
        return signed(number.sign, words)

    def price(self, number: Number, currency: Currency) -> str | None:
        """In the main unit and its hundredths, where it was printed so."""
        main, hundredth = currency.value.main, currency.value.hundredth
        if not hundredth or len(number.places) != 2:
            return None
        whole, cents = int(number.whole), int(number.places)
        large = f"{self.whole(whole)} {counted(*main, whole)}"
        small = f"{self.whole(cents)} {counted(*hundredth, cents)}"
        if not (whole and cents):
            return small if cents else large
        return f"{large} {self.whole(cents) if cents >= 10 else small}"

    def day(self, day: Day) -> str:
        fields = {
            "month": message(MONTHS[day.month - 1]),
            "day": self.whole(day.day, "ordinal"),
            "year": self.whole(f"{day.year:02}", "year"),
        }
        if not day.day:
            return message("{month} {year}", **fields)
        return message("{month} {day}, {year}", **fields) if day.year else message("{month} {day}", **fields)

    def time(self, time: Time) -> str:
        words = self.whole(time.hour)
        if time.minute:
            minute = self.whole(time.minute)
            early = message("{hour} oh {minute}", hour=words, minute=minute)
            words = early if time.minute < 10 else message("{hour} {minute}", hour=words, minute=minute)
        elif not time.half:
            words = message("{hour} o'clock", hour=words)
        if time.second is not None:
            seconds = self.whole(time.second)
            words = counted(
                "{time} and {seconds} second",
                "{time} and {seconds} seconds",
                time.second,
                time=words,
                seconds=seconds,
            )
        if time.half:
            words = message("{time} AM", time=words) if time.half == "a" else message("{time} PM", time=words)
        return words

    def _fraction(self, whole: str, top: int, bottom: int) -> str:
        if bottom in FRACTIONS:
            part = counted(*FRACTIONS[bottom], top, number=self.whole(top))
        else:
            part = message("{top} over {bottom}", top=self.whole(top), bottom=self.whole(bottom))
        if whole:
            return message("{whole} and {fraction}", whole=self.whole(whole), fraction=part)
        return message("half") if (top, bottom) == (1, 2) else part


def signed(sign: Sign | None, words: str) -> str:
    return f"{message(NAMES[sign])} {words}" if sign else words
