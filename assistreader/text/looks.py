"""What the reader needs of a line's characters to judge their look, and how it writes what it saw."""

import re

from assistreader.text.cues import Cue
from assistreader.text.spelling import LETTER, ideographs_in, plain
from assistreader.text.tokens import Amount, Code, Date, Money, Number, Text, Tick, Year, within
from assistreader.text.units import CURRENCIES, Measure

_MOST_WORDS_BY_A_PRICE = 4
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_CURRENCY = "|".join(map(re.escape, sorted(CURRENCIES, key=len, reverse=True)))
_FRACTION = "[¼-¾⅐-⅞]"
_READ_FOR_A_BOX = frozenset("□☐☑☒■✓√⊗O0口")
_LIMITED = (Cue.DEED, Cue.INSTRUCTION, Cue.DIRECTIONS, Cue.WARNING, Cue.CONTAINS, Cue.MAY_CONTAIN)


def may_hold_a_sign(text: Text) -> bool:
    """A fraction may have been read as digits or as a percent sign, or dropped from before its unit."""
    has_unit = text.has(Cue.UNIT) or any(isinstance(token.meaning, Amount) for token in text.tokens)
    return (has_unit or bool(text.figures)) and not (text.holds(Date) or ideographs_in(text.printed) > 1)


def could_count_in_fractions(text: Text) -> bool:
    """Whether a fraction is likely enough here that a shape like one is cause for doubt."""
    counted = text.measures(Measure.SPOON, Measure.COUNT, Measure.TIME, Measure.DOSE)
    return counted or text.has(Cue.UNIT, Cue.INSTRUCTION, Cue.DIRECTIONS)


def has_fraction(text: Text) -> bool:
    parts = (part for token in text.figures for part in within(token.meaning))
    return any(isinstance(part, Number) and part.fraction for part in parts)


def has_fraction_sign(printed: str) -> bool:
    return bool(re.search(_FRACTION, printed))


def has_misplaced_sign(printed: str) -> bool:
    """Inside a number, where none is printed."""
    return bool(re.search(rf"\d{{4}}{_FRACTION}|{_FRACTION} ?\d{{4}}|₹(?! ?\d)", printed))


def has_letter_for_a_digit(printed: str) -> bool:
    """An old-style 1 before a fraction is read as I."""
    return bool(re.search(rf"\b[Il] ?{_FRACTION}", printed))


def is_plain_word(printed: str) -> bool:
    """So long, and so free of figures, that it is no misread sign."""
    return bool(re.fullmatch(rf"\W?{LETTER}{{3,}}(?:-{LETTER}+)?\W?", printed))


def may_lack_a_point(text: Text) -> bool:
    """Whether it could be a price, or part of one, whose pence are shown only by their size."""
    return len(text.words) <= _MOST_WORDS_BY_A_PRICE and any(
        isinstance(token.meaning, Money | Number | Year | Code)
        and not re.search(r"\d[-.,/:]\d", token.printed)
        for token in text.figures
    )


def could_be_pence(text: Text) -> bool:
    return bool(re.fullmatch(rf"\.?\d\d ?(?:{_CURRENCY})?", text.printed))


def digits_of(printed: str) -> str:
    return re.sub(r"\D", "", plain(printed))


def ends_in_a_digit(printed: str) -> bool:
    return bool(re.search(r"\d[.,]?$", printed))


def could_be_old_style(small: str) -> bool:
    """Old-style 0, 1 and 2 are only as tall as an x, with no meaning in that."""
    return set(digits_of(small)) <= set("012")


def with_small_digits(large: str, small: str, rest: str, *, raised: bool) -> str | None:
    """The line that these three stretches make, or None where the small one holds no digits."""
    found = re.fullmatch(rf"[.,]?(\d) ?(\d?) ?({_CURRENCY}|\*?)", plain(small))
    if not (found and ends_in_a_digit(large)):
        return None
    digits, after = found[1] + found[2], f"{found[3]} {rest}".strip()
    whole = large.rstrip(".,")
    has_currency = re.search(rf"(?:{_CURRENCY}) ?[\d., ]+$", whole) or re.match(_CURRENCY, after)
    has_places = re.search(r"[.,]\d\d?$", whole)
    is_power = (
        not has_currency
        and re.search(r"(?:[x×] ?|^)10$", whole)
        and (after or len(whole) > 2 or not found[2])
    )
    is_bare_sum = re.search(r"(?:^|\s)(?:0|[1-9]\d{0,3})$", whole) and not re.match(r"\d", after)
    if len(digits) == 2 and (has_currency or is_bare_sum) and not (has_places or is_power):
        return f"{whole}{',' if re.search(r'[.][0-9]{3}$', whole) else '.'}{digits} {after}".strip()
    is_marked = raised and (has_currency or is_power)
    return f"{large}{digits.translate(_RAISED)} {after}".strip() if is_marked else None


def with_sign(before: str, sign: str, after: str, *, touching: bool) -> str:
    """A fraction goes with the digit before it, and a currency with the one after it."""
    start = before if touching or not before else f"{before} "
    is_closed = after.startswith((")", ",", ".", "-", "/")) or (sign in CURRENCIES and after[:1].isdigit())
    return f"{start}{sign}{'' if is_closed else ' '}{after}".strip()


def shows_a_box(text: Text) -> bool:
    """Whether a character at either end, or a sign anywhere, may be a box that was read."""
    ends = (*text.content[:1], *text.content[-1:])
    return any(
        token.printed in _READ_FOR_A_BOX for token in (*ends, *(t for t in text.tokens if not t.is_word))
    )


def is_a_number_at(printed: str, *, at_start: bool) -> bool:
    """Two blurred digits look like a box. But a box may have been read as the first digit of a dose."""
    digits = len(digits_of(printed))
    return digits > 4 or (digits > 2 and not (at_start and re.match(r"[08O][1-9]\d{0,2}(?![\d.,])", printed)))


def holds_a_box(printed: str) -> bool:
    return any(box in printed for box in "□☐☑☒")


def boxed(tick: Tick, words: str) -> str:
    return f"{tick.value} {words}"


def could_be_limited(text: Text) -> bool:
    """Whether one lost word, such as "not", could turn it round."""
    if text.has(Cue.DENIAL):
        return False
    return any(not word.opens.isdisjoint(_LIMITED) for word in text.words[:2])
