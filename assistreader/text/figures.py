"""What the checks need to know of a line's numbers."""

import re
from collections.abc import Sequence

from assistreader.text.codes import characters
from assistreader.text.spelling import FRACTION_BAR
from assistreader.text.tokens import (
    Amount,
    Code,
    Date,
    Money,
    Number,
    Pack,
    Sign,
    Text,
    Time,
    Token,
    Word,
    within,
)
from assistreader.text.units import Measure

_FIGURE = re.compile(r"(?<![\d.])\.?\d+(?: ?[./:-] ?\d+)*")
_MONTH_NAME = re.compile(r"[^\W\d_]{2,}")
_BOUNDS = (Sign.LESS, Sign.MORE, Sign.AT_MOST, Sign.AT_LEAST, Sign.MINUS)
_DOSED = (Measure.DOSE, Measure.MASS, Measure.VOLUME, Measure.PERCENT)
_FULL_DATE = re.compile(r"0000\D{1,2}00\D{1,2}00|00\D{1,2}00\D{1,2}0000")
# A digit, or after it what may be the start of a unit: "5 m" could be 5 mg or 5 ml.
_OPEN_END = re.compile(r"\d\s?(?:[cdgiklmuμ][a-z]{0,2})?\W{0,9}$", re.I)


def signature(text: Text) -> tuple[str, ...]:
    """What two readings must agree on: each number with its points, sign, currency, unit and month."""
    found: list[str] = []
    for token, previous in zip(text.tokens, (None, *text.tokens), strict=False):
        if not token.is_figure:
            continue
        if previous and previous.meaning in _BOUNDS:
            found.append(previous.printed)
        tidy = token.printed.replace(",", ".").replace(FRACTION_BAR, "/")
        found += [figure.replace(" ", "") for figure in _FIGURE.findall(re.sub(r"(?<=[^\W\d])\.", " ", tidy))]
        for part in within(token.meaning):
            if isinstance(part, Number | Money) and part.sign is Sign.MINUS:
                found.append("-")
            if isinstance(part, Money):
                found.append(part.currency.name)
            elif isinstance(part, Date) and _MONTH_NAME.search(token.printed):
                found.append(f"month {part.meanings[0].month}")
            elif isinstance(part, Amount) and part.unit.measure in _DOSED:
                found.append(part.unit.name)
    return tuple(found)


def month_letters(text: Text) -> list[int]:
    """Their places in the line. JAN and JUN differ by less than most digits."""
    starts = ((token, text.source.find(token.printed)) for token in text.figures if token.holds(Date))
    names = (
        name
        for token, start in starts
        if start >= 0
        for name in _MONTH_NAME.finditer(text.source, start, start + len(token.printed))
    )
    return [place for name in names for place in range(*name.span())]


def points_in(text: Text) -> int:
    return "".join(signature(text)).count(".")


def has_amount(text: Text) -> bool:
    """Also where the unit is misspelt, as blur leaves it."""
    for token, following in zip(text.tokens, (*text.tokens[1:], None), strict=False):
        if token.is_figure and token.holds(Amount, Pack):
            return True
        is_stub = following and isinstance(following.meaning, Word) and len(following.printed) <= 3
        if (
            token.is_figure
            and following
            and following.printed[0] == "m"
            and (is_stub or not following.spaced)
        ):
            return True
    return text.garbled


def is_priced(text: Text) -> bool:
    """Whether it holds a sum, with its currency or without."""
    # A tax code's letter or two may follow a bare one.
    last = next(
        (token for token in reversed(text.content) if token.is_figure or len(token.printed) > 2), None
    )
    is_sum = last is not None and isinstance(last.meaning, Number) and len(last.meaning.places) == 2
    return text.holds(Money) or (is_sum and not text.printed.endswith(")"))


def has_several_digits(text: Text) -> bool:
    return any(sum(map(str.isdigit, token.printed)) > 1 for token in text.figures)


def is_long_number(token: Token) -> bool:
    """Not the digit or two inside a name, as in B12 or 7UP."""
    return bool(re.search(r"\d{3}", token.printed))


def open_ends(text: Text) -> tuple[bool, bool]:
    """Whether one more character at the start, or the end, could change a number. A full date is closed."""
    if not text.figures:
        return False, False
    first, last = text.content[0], text.content[-1]
    # A half-hidden first digit of an amount may be read as a letter.
    starts = re.match(r"\W*\w?\d" if has_amount(text) else r"\W*\d", text.printed)
    ends = _OPEN_END.search(text.printed[-20:])
    return bool(starts and not _is_full_date(first)), bool(ends and not _is_full_date(last))


def could_be_one_number(tokens: Sequence[Token]) -> bool:
    """Whether a lost point, stroke or digit could be all that parts the first of these from the last."""
    first = tokens[0]
    is_ended = (
        first.holds(Time)
        or (first.holds(Date) and first.printed.count(" ") == 0)
        or not first.printed[-1].isdigit()
    )
    return not is_ended and sum(len(token.printed) for token in tokens[1:-1]) < 2


def is_closed(text: Text) -> bool:
    """Whether its numbers are all full dates, which have no room for another digit."""
    return bool(text.figures) and all(map(_is_full_date, text.figures))


def _is_full_date(token: Token) -> bool:
    return isinstance(token.meaning, Date) and bool(_FULL_DATE.fullmatch(token.meaning.form))


def cut_short(token: Token, *, start: bool, end: bool) -> Token:
    """The token with its remnant, if one of its digits lies at an end that the frame cuts."""
    if (start and re.match(r"\D?\d", token.printed)) or (end and token.printed[-1].isdigit()):
        return token._replace(remnant=characters(token.printed, by_digit=True, words=True))
    return token


def is_all_digits(printed: str) -> bool:
    return printed.isascii() and printed.isdigit()


def digit_by_digit(digits: str) -> Text:
    return Text((Token(digits, characters(digits, by_digit=True), is_figure=True),))


def plain_value(token: Token) -> str:
    """An amount as printed, but with a decimal point, no groups, and a space before its unit."""
    numbers = iter(part for part in within(token.meaning) if isinstance(part, Number | Code))

    def tidied(printed: re.Match[str]) -> str:
        wanted = re.sub(r"\D", "", printed[0]).lstrip("0")
        number = next(
            (
                each
                for each in numbers
                if isinstance(each, Number) and (each.whole + each.places).lstrip("0") == wanted
            ),
            None,
        )
        return f"{f'{number.whole}.{number.places}'.rstrip('.') if number else printed[0]} "

    printed = " ".join(token.printed.replace(FRACTION_BAR, "/").split())
    printed = re.sub(r"(?<=[\d mck][gl])e\b", "", printed)  # the estimated sign
    if token.holds(Code) or any(isinstance(part, Number) and part.fraction for part in within(token.meaning)):
        return re.sub(r"(?<=\d)(?=[^\W\d])", " ", printed)
    spaced = re.sub(r"[.,]?\d+(?:[.,']\d+| \d{3}(?!\d))*", tidied, printed)
    return re.sub(r" (?=[/%+-])", "", " ".join(spaced.split()))


def each_in(token: Token, pack: Pack) -> Token:
    """The 50 mg of "28 x 50 mg tablets", and of "50 mg x 28"."""
    first, second = re.split(r"[xX×*](?= ?[.,]?\d)", " ".join(token.printed.split()), maxsplit=1)
    printed = second.removesuffix(pack.noun) if first.strip() == pack.count.whole else first
    return token._replace(printed=printed.strip(), meaning=pack.each)


def numbers_for_scoring(printed: str) -> list[str]:
    """As the benchmarks' `numbers` figure defines them, which must not change with the grammar."""
    return re.findall(r"\d+(?:\.\d+)*|(?<![\w.])\.\d+", printed.replace(",", "."))
