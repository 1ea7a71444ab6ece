"""Numbers and units as packs print them."""

import re
import unicodedata
from typing import NamedTuple

UNITS = {
    "microgram": r"mcg|[μu]g|microgram(?:me)?s?",
    "milligram": r"mg|milligram(?:me)?s?|мг",
    "kilogram": r"kgs?|kilo(?:gram(?:me)?)?s?|кг",
    # "gr" is left out: it means grams on food, but grains on medicine.
    "gram": r"gms?|g|gram(?:me)?s?|г",
    "millilitre": r"mls?|cc|millilit(?:re|er)s?|мл",
    "centilitre": r"cl",
    "decilitre": r"dl",
    "litre": r"l(?!\d)|ltrs?|lit(?:re|er)s?|л",
    "fluid ounce": r"fl\.? ?[o0]z|fluid ounces?",
    "ounce": r"oz|ounces?",
    "pound": r"lbs?",
    "pint": r"pt|pints?",
    "quart": r"qt|quarts?",
    "gallon": r"gal|gallons?",
    "teaspoon": r"tsps?|teaspoons?",
    "tablespoon": r"tbsps?|tbs|tablespoons?",
    "international unit": r"i\.?u|u\.?i|(?-i:I\.?E)",
    "unit": r"units?",
    "millimole": r"mmol",
    "milliequivalent": r"meq",
    "kilocalorie": r"kcal",
    "kilojoule": r"kj",
    "millimetre": r"mm",
    "centimetre": r"cm",
    "hour": r"hrs?|(?-i:h)",
    "minute": r"mins?",
    "second": r"secs?",
    "year": r"yrs?",
    "celsius": r"° ?c",
    "fahrenheit": r"° ?f",
    "degree": r"°",
    "percent": r"%",
}
DOSE_UNITS = {"microgram", "milligram", "international unit", "unit", "millimole", "milliequivalent"}
SIZE_UNITS = {
    *("gram", "kilogram", "ounce", "pound"),
    *("millilitre", "centilitre", "decilitre", "litre", "fluid ounce", "pint", "quart", "gallon"),
}

LETTER = r"[^\W\d_]"
# A unit may run into a multiplication or an estimated sign, as in "25gx4" and "250ge".
UNIT = rf"(?:{'|'.join(UNITS.values())})(?:(?<=[%°])|(?!{LETTER})|(?=x ?\d|(?-i:e)\b))"
FRACTION = r"(?:\d{1,3}[ -])?(?:1/[2-8]|2/[35]|3/[458]|[57]/8|1/1[06])(?![\d/]|[.,]\d)"
_DECIMAL = r"[1-9]\d{0,2}(?: 0\d\d)+(?!\d)|\d++(?:[.,]\d++){0,5}|(?<![\w.,)%°])[.,]\d+"
NUMBER = rf"(?<!\d)(?:(?<!/){FRACTION}|{_DECIMAL})"
# The end of a model number such as PP41L is no amount.
NOT_A_CODE = r"(?-i:(?!(?<=[A-WYZ])(?<!WT)(?<!NET)\d+[GL]\b))"

_UNIT_PATTERNS = {name: re.compile(pattern, re.I) for name, pattern in UNITS.items()}
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("®™©℮", " ") | {"º": "°", "˚": "°", "⁄": "/", "’": "'"}
)
_RAISED = "[⁰¹²³⁴-⁹]+"
_ABBREVIATED = r"no|nr|approx|ca|max|min|vol|alc|wt|net|cont|exp|tab|caps?|inj|rs"
_MISREAD_FORMS = (
    rf"(?=[\d.,]*(?-i:[OoIl]))(?=[OIl.,]*\d)[\d.,OIl]+[\dO] ?(?!oz){UNIT}",  # 5OO mg, l25 mg
    rf"(?<!\d )0\d+ ?(?!%|h|min){UNIT}",  # 05 mg has lost its point
    rf"(?:0[.,]? |\d+ [.,] ?)\d+ ?(?!%){UNIT}",  # 0 5 mg, 2 .5 mg
    r"\d+\. \d+ ?(?:mg|mcg|μg|ml)\b",  # 2. 5 mg
    r"^\d\d? \d ?(?:mg|mcg|μg|ml)\b",  # 12 5 mg
    r"[\d.,]+ ?(?:pg|mq|rng|m9)\b",  # µg and mg, misread
    r"[1-9](?:1/[234]|2/3|3/4)(?![\d/]|[.,]\d)",  # 11/2 was 1½
)
MISREAD = re.compile(rf"(?<![\w.,/])(?:{'|'.join(_MISREAD_FORMS)})", re.I)


class Decimal(NamedTuple):
    whole: str
    places: str = ""


def plain(text: str) -> str:
    """One spelling for each digit, fraction, dash and unit sign."""
    # Raised digits and fractions are set apart first, or 1½ would become 11/2, and 10⁹ would become 109.
    text = re.sub(rf"[¼-¾⅐-⅞]|{_RAISED}[/⁄]", r" \g<0>", text)
    text = re.sub(rf"(?<=\d){_RAISED}", r"^\g<0>", text)
    text = unicodedata.normalize("NFKC", text.translate(_LOOK_ALIKES)).translate(_LOOK_ALIKES)
    text = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)
    text = re.sub(r"(?<=\d)·(?=\d)", ".", text)
    # A point between a word and a dose belongs to the dose, unless it ends an abbreviation.
    text = re.sub(rf"\b({_ABBREVIATED})\.(?=\d)", r"\1. ", text, flags=re.I)
    text = re.sub(
        rf"(?<={LETTER})(?<![\d ][oil])(?<!^[oil])(?=\.\d{{1,2}} ?(?:mg|ml|mcg)\b)", " ", text, flags=re.I
    )
    if not text.isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(text.split())


def unit_name(printed: str) -> str:
    return next(name for name, pattern in _UNIT_PATTERNS.items() if pattern.fullmatch(printed))


def parse_decimal(printed: str, decimal_mark: str | None = None) -> Decimal | None:
    """None where the print could mean two things, as 1,500 can, or is no number, as 1.2.3 is not."""
    first, *groups = re.split(r"[., ]", printed)
    marks = re.findall(r"[., ]", printed)
    if not marks:
        return Decimal(first)
    leads_thousands = 1 <= len(first) <= 3 and first[0] != "0"
    thousands = leads_thousands and len(set(marks)) == 1 and all(len(group) == 3 for group in groups)
    if thousands and (len(marks) > 1 or marks[0] == " "):
        return Decimal(first + "".join(groups))
    if thousands and marks[0] != decimal_mark:
        return Decimal(first + groups[0]) if decimal_mark else None
    if len(marks) == 1:
        return Decimal(first or "0", groups[0])
    if leads_thousands and marks[-1] not in marks[:-1] and all(len(group) == 3 for group in groups[:-1]):
        return Decimal(first + "".join(groups[:-1]), groups[-1])
    return None


def looks_misread(text: str) -> bool:
    """Whether an amount has a form that no pack prints, however confidently it was read."""
    return bool(MISREAD.search(plain(text)))
