"""One spelling for the many ways in which a digit, sign or letter is encoded."""

import re
import unicodedata

LETTER = r"[^\W\d_]"
IDEOGRAPH = "[\u3005\u3040-\u30ff\u3400-\u9fff]"
FRACTION_BAR = "⁄"  # from a fraction's own glyph, so unlike a slash it can mean nothing else

# What stands between two printed lines of one passage.
WRAP = "\n"
PAUSE = "\f"

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("®™©℮", " ")
    | {"º": "°", "˚": "°", "’": "'", "′": "'", "″": '"', "”": '"', "“": '"', "⩽": "≤", "⩾": "≥"}
    | {"≦": "≤", "≧": "≥", "\xad": "-"}
)
_RAISED = "[⁰¹²³⁴-⁹]"


def plain(text: str) -> str:
    if not text.isascii():
        # Raised digits and fractions are set apart first, or 1½ would become 11/2, and 10⁹ would become 109.
        text = re.sub(rf"({_RAISED}{{1,2}})[/⁄]", rf" \1{FRACTION_BAR}", text)
        text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])|(?<=[¼-¾⅐-⅞])(?=\d)", " ", text)
        text = re.sub(rf"(?<=\d)(?={_RAISED})", "^", text)
        text = unicodedata.normalize("NFKC", text.translate(_LOOK_ALIKES)).translate(_LOOK_ALIKES)
        text = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)
        text = re.sub(r"(?<=\d)[·٫](?=\d)", ".", text)
    if not text.isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(text.split())


def fold(text: str) -> str:
    """Lower case without accents, letter for letter, so that places in it are places in `text`."""
    if text.isascii():
        return text.lower()
    return "".join(
        unicodedata.normalize("NFD", c)[0].lower() if "\x7f" < c < "\u0400" and c.isalpha() else c.lower()[0]
        for c in text
    )


def ideographs_in(text: str) -> int:
    return 0 if text.isascii() else len(re.findall(IDEOGRAPH, text))
