"""A listener who writes down what was said. It shares no code or table with the product."""

import re

SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
VALUES = {word: value for value, word in enumerate(SMALL.split())}
VALUES |= {
    f"{stem}ty": 20 + 10 * at
    for at, stem in enumerate(["twen", "thir", "for", "fif", "six", "seven", "eigh", "nine"])
}
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
ORDINALS = {
    "first": "one",
    "second": "two",
    "third": "three",
    "fifth": "five",
    "eighth": "eight",
    "ninth": "nine",
    "twelfth": "twelve",
}
SYMBOLS = {
    **{"less than": "<", "more than": ">", "at most": "≤", "at least": "≥", "international units?": "iu"},
    **{"degrees? celsius": "°c", "degrees? fahrenheit": "°f", "milligrams?": "mg", "micrograms?": "mcg"},
    **{"kilograms?": "kg", "grams?": "g", "ounces?": "oz", "millilitres?": "ml", "centilitres?": "cl"},
    **{"decilitres?": "dl", "millimoles?": "mmol", "kilocalories?": "kcal", "percent": "%", "hours?": "h"},
    **{"pounds?": "£", "dollars?": "$", "euros?": "€", "rupees?": "₹", "pence|penny|cents?|paise|paisa": ""},
    **{"point": ".", "per|slash": "/", "minus|dash|to|colon": "-", "plus": "+"},
    "zinc|take|each has|strength|daily|tablets|or less|sort code|call|account|lot|flat": "",
}


def cardinal(word):
    return ORDINALS.get(word) or re.sub("ieth$", "y", word).removesuffix("th")


def with_digits(speech):
    """The words, with each spoken number as its digits."""
    written, total, group, room = [], None, 0, 0

    def finish():
        nonlocal total, group
        if total is not None:
            written.append(str(total + group))
        total, group = None, 0

    words = re.findall(r"[^\W\d_]+|[,.:]", speech.lower())
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if (value := VALUES.get(word, VALUES.get(cardinal(word)))) is not None:
            if total is None or not 0 < value < room:
                finish()
                total = 0
            group, room = group + value, 10 if value >= 20 else 0
        elif total is not None and word == "hundred":
            group, room = group * 100, 100
        elif total is not None and word in SCALES:
            total, group, room = total + group * SCALES[word], 0, 1000
        elif not (word == "and" and room >= 100 and following in VALUES):
            finish()
            written.append("" if word in ",.:" else word)
    finish()
    return " ".join(written)


def written_down(speech):
    words = with_digits(speech)
    for said, symbol in SYMBOLS.items():
        words = re.sub(rf"\b(?:{said})\b", symbol, words)
    return words.replace(" ", "")
