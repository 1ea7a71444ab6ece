"""Made-up lines, in the forms that labels print."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from assistreader.lab.synthesis import random_word
from assistreader.lab.verifier import fonts

Rng = np.random.Generator
Choice = TypeVar("Choice")

_UNITS = ("mg",) * 8 + ("mcg", "mcg", "mcg", "µg", "µg", "g", "g", "g", "ml", "ml", "mL", "kg", "cl", "L")
_OTHER_UNITS = ("IU", *"%" * 6, "oz", "kcal", "kJ", "tablets", "hours", "°C", "cm", "x", "days", "gr", "m")
_WORDS = (
    "Take", "take", "daily", "NET WT", "Net", "Tablets", "every", "max", "No.", "Lot", "Tel:", "per",
    "each", "of", "DO NOT", "Contains", "Oil", "II", "or", "Sol", "with food", "OIL",
    "Il", "to", "SOS", "BIO", "egg", "go",
)  # fmt: skip
SIGNED = 0.2  # the share of lines with a sign, which must not pass for something in the way
_SIGNS_BEFORE = ("<", ">", "< ", "> ", "<", ">", "≤", "≥ ", "~", "+", "-", "#", "*", "= ", "±", "€ ")
_SIGNS_AFTER = (
    "+",
    "-",
    ",-",
    "*",
    ":",
    ";",
    "!",
    "nd",
    "th",
    "/day",
    " units/mL",
    " min",
    ":45 min",
    " m³",
    "/dL",
)
_DATE_CUES = ("",) * 8 + ("EXP ", "EXP:", "BB ", "BEST BY ", "SELL BY ", "DATE:", "E: ", "MHD ")
# What each symbol may be misread as.
SLIPS = dict(
    zip(
        "0123456789gμ",
        ("689", "47", "37", "258", "1", "368", "058", "12", "03569", "058", "9", "m"),
        strict=True,
    )
)
_MONTHS = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC"
_HANGUL = "".join(map(chr, range(0xAC00, 0xD7A4, 4)))
_SCRIPTS = (
    *[("абвгдежзийклмнопрстуфхцчшщыьэюяаеиилнтп", fonts.CYRILLIC)] * 6,
    ("".join(map(chr, range(0x627, 0x63B))) + "فقكلمنهوياللم", fonts.SEMITIC),
    ("".join(map(chr, range(0x5D0, 0x5EB))), fonts.SEMITIC),
    ("".join(map(chr, range(0x915, 0x939))) + "ािीुे" * 3, fonts.INDIC),
    ("".join(map(chr, range(0xE01, 0xE2F))) + "าาาเเิี่้", {"FreeSerif.ttf": "fonts-freefont-ttf"}),
    (_HANGUL, fonts.KOREAN),
)
_LIKE_LATIN = set("аеорсух" + "АВЕКМНОРСТХУЗ")
_CYRILLIC_UNITS = ("мг", "мг", "мкг", "мл", "г", "кг", "шт")


def one_of(choices: Sequence[Choice], rng: Rng) -> Choice:
    return choices[int(rng.integers(len(choices)))]


def digits(count: int, rng: Rng) -> str:
    return "".join(one_of("0123456789001255", rng) for _ in range(count))


def number(rng: Rng) -> str:
    whole = str(rng.integers(1, 10)) + digits(one_of((0, 0, 1, 1, 1, 2, 2, 2, 3), rng), rng)
    if rng.random() < 0.62:
        return whole
    whole = one_of((whole[:2], whole[:2], whole[0], whole[0], whole, "0", "0", ""), rng)
    return whole + one_of("...," if whole else ".", rng) + digits(one_of((1, 1, 1, 2, 2, 3), rng), rng)


def amount(rng: Rng) -> str:
    unit = one_of(_UNITS, rng)
    unit = unit.upper() if rng.random() < 0.12 and unit.isascii() else unit
    return number(rng) + one_of(("", " ", " "), rng) + unit


def date(rng: Rng) -> str:
    day, month, year = f"{rng.integers(1, 32):02}", f"{rng.integers(1, 13):02}", str(rng.integers(2010, 2040))
    year = one_of((year, year, year[2:]), rng)
    parts = one_of(
        ((day, month, year), (year, month, day), (month, year), (day, one_of(_MONTHS.split(), rng), year)),
        rng,
    )
    return one_of(("/", "/", ".", ".", "-", " ", ". "), rng).join(parts)


def _stamp_end(rng: Rng) -> str:
    """A time, a lot or a machine's letter."""
    letter = one_of("ABCDEFGHKLLLMNPRSTUVWXYZ", rng)
    ends = f"{rng.integers(24):02}:{rng.integers(60):02}", letter + digits(int(rng.integers(5)), rng)
    return one_of((" ", " ", "  ", "/"), rng) + one_of(ends, rng)


def word(rng: Rng) -> str:
    return (
        one_of(_WORDS, rng) if rng.random() < 0.4 else "".join(filter(str.isalpha, random_word(rng))) or "a"
    )


def line(rng: Rng, dated: bool = False) -> str:
    """It has a number."""
    match (
        "date" if dated else one_of(["amount"] * 11 + ["date", "date", "bare", "bare", *"ooopfrclnts"], rng)
    ):
        case "amount":
            text = amount(rng)
        case "date":
            text = one_of(_DATE_CUES, rng) + date(rng) + one_of(("", "", "", _stamp_end(rng)), rng)
        case "n":
            text = f"{amount(rng)} " + one_of(("{}%", "({}%)", "({} kcal)", "/ {} oz"), rng).format(
                number(rng)
            )
        case "t":
            text = one_of(("{}:{}", "{}:{}0", "{}°-{}°F", "{}° - {}°C", "{}¢/{}", "00{},{}"), rng)
            text = text.format(one_of((1, rng.integers(100)), rng), rng.integers(1, 100))
        case "s":  # a sentence that wraps between a number and its unit
            text = f"{one_of(_UNITS, rng)} {word(rng)} {number(rng)}"
        case "bare":
            text = number(rng)
        case "o":
            text = number(rng) + one_of(("", " "), rng) + one_of(_OTHER_UNITS, rng)
        case "p":
            text = (
                one_of(("£", "$", "€", ""), rng) + f"{rng.integers(200)}{one_of('..,', rng)}{digits(2, rng)}"
            )
        case "f":
            text = one_of(("", "", "1", "2", "1 "), rng) + one_of(("½", "½", "¼", "¾", "1/2", "1/4"), rng)
        case "r":
            text = number(rng) + one_of(("-", "/", ":", " x ", "x", " mg/", " - "), rng) + amount(rng)
        case "c":
            text = word(rng).upper()[:2] + digits(int(rng.integers(1, 6)), rng) + one_of(("", "A", "B"), rng)
        case _:
            text = " ".join(digits(int(rng.integers(2, 5)), rng) for _ in range(rng.integers(1, 4)))
    if rng.random() < SIGNED:
        text = one_of(_SIGNS_BEFORE, rng) + text if rng.random() < 0.6 else text + one_of(_SIGNS_AFTER, rng)
    text = f"({text})" if rng.random() < 0.03 else text
    before = word(rng) + one_of((" ", " ", " ", ": ", ", ", "....", ". "), rng) if rng.random() < 0.22 else ""
    return (
        before + text + (one_of((" ", " ", " ", ". ", ", "), rng) + word(rng) if rng.random() < 0.22 else "")
    )


def words(rng: Rng) -> str:
    return " ".join(word(rng) for _ in range(rng.integers(1, 4)))


def foreign(rng: Rng) -> tuple[str, fonts.Families]:
    """In letters that the neural recogniser lacks."""
    letters, families = one_of(_SCRIPTS, rng)
    if families is fonts.CYRILLIC and rng.random() < 0.3:
        return number(rng) + one_of(("", " ", " "), rng) + one_of(_CYRILLIC_UNITS, rng), families
    while True:
        text = "".join(one_of(letters, rng) for _ in range(rng.integers(3, 11)))
        text = one_of((text, text.upper(), text.title()), rng)
        if not _LIKE_LATIN.issuperset(text):
            return text, families


def among_hangul(rng: Rng) -> str:
    """A number with Latin units, between words that the recogniser drops."""
    before, after = ("".join(one_of(_HANGUL, rng) for _ in range(rng.integers(1, 4))) for _ in range(2))
    figures = line(rng).encode("ascii", "ignore").decode()
    return before + one_of(("", " ", " "), rng) + figures + one_of(("", " " + after, after), rng)


def ideographs(rng: Rng) -> str:
    """These it can read."""
    ranges = (0x4E00, 0x9FA5), (0x4E00, 0x6000), (0x3042, 0x3093), (0x30A2, 0x30F3)
    text = "".join(chr(rng.integers(*one_of(ranges, rng))) for _ in range(rng.integers(2, 6)))
    return text + (amount(rng) if rng.random() < 0.3 else "")
