"""Seeded print of every kind, each piece with what a listener must be able to write down from its speech."""

import datetime
from typing import NamedTuple

UNITS = {
    **{
        "mg": "mg",
        "MG": "mg",
        "mcg": "mcg",
        "MCG": "mcg",
        "µg": "mcg",
        "ug": "mcg",
        "IU": "iu",
        "mmol": "mmol",
    },
    **{
        "g": "g",
        "kg": "kg",
        "oz": "oz",
        "ml": "ml",
        "mL": "ml",
        "ML": "ml",
        "cl": "cl",
        "%": "%",
        "kcal": "kcal",
    },
}
PER = {"ml": "ml", "kg": "kg", "H": "h", "hr": "h", "dL": "dl", "dose": "dose", "day": "day"}
CURRENCIES = {"£": "£", "$": "$", "€": "€", "₹": "₹", "Rs. ": "₹", "EUR ": "€"}
BEFORE = ["", "", "Zinc ", "Take ", "Each has ", "(", "Strength: "]
AFTER = ["", "", ".", " daily", " Tablets", ", or less"]

PIECES = [
    *(
        "0",
        "1",
        "2",
        "5",
        "05",
        "12",
        "28",
        "100",
        "500",
        "1000",
        "2028",
        "00",
        "1234567",
        "½",
        "¾",
        "²",
        "٣",
    ),
    *(
        ".",
        ",",
        "/",
        "-",
        ":",
        " ",
        " ",
        " ",
        " ",
        "'",
        '"',
        "(",
        ")",
        "+",
        "*",
        "x",
        "X",
        "<",
        ">",
        "~",
        "^",
        "…",
    ),
    *(
        "mg",
        "MG",
        "ml",
        "g",
        "G",
        "L",
        "H",
        "h",
        "U",
        "m",
        "p",
        "%",
        "°",
        "°C",
        "min",
        "tablets",
        "years",
        "kWh",
    ),
    *(
        "£",
        "€",
        "$",
        "Rs",
        "CR",
        "DR",
        "million",
        "k",
        "EXP",
        "LOT",
        "MAR",
        "SET",
        "May",
        "Flat",
        "Call",
        "No",
    ),
    *(
        "Take",
        "per",
        "to",
        "in",
        "am",
        "pm",
        "th",
        "IV",
        "O",
        "l",
        "A",
        "www.",
        "@",
        "not",
        "contain",
        "nuts",
    ),
    *(
        "Morning",
        "Adults",
        "Ingredients",
        "年",
        "月",
        "까지",
        "é",
        "\u0301",
        "İ",
        "ß",
        "\x00",
        "[[",
        "ǅ",
        "⅟",
    ),
]


class Sample(NamedTuple):
    printed: str
    written: str  # what the listener writes: digits, points, signs and units, with no spaces


def number(rng):
    whole = str(rng.choice([rng.randint(1, 9), rng.randint(10, 999), rng.randint(1000, 9999)]))
    if rng.random() < 0.6:
        return Sample(whole, whole)
    whole = rng.choice([whole, "0"])
    places = "".join(rng.choices("0123456789", k=rng.choice([1, 2, 3 if whole == "0" else 1])))
    return Sample(whole + rng.choice(".,") + places, f"{whole}.{places}")


def amount(rng):
    value, unit = number(rng), rng.choice(list(UNITS))
    sign = rng.choice(["", "", "", "<", ">", "≤", "≥"])
    return Sample(sign + value.printed + rng.choice(["", " "]) + unit, sign + value.written + UNITS[unit])


def temperature(rng):
    sign, degrees, scale = rng.choice(["", "-", "−", "+"]), rng.randint(1, 250), rng.choice("CF")
    return Sample(f"{sign}{degrees}°{scale}", f"{sign.replace('−', '-')}{degrees}°{scale.lower()}")


def rate(rng):
    top, per = amount(rng), rng.choice(list(PER))
    count = rng.choice(["", "", "5", "24", "100"]) if per in ("ml", "hr") else ""
    return Sample(f"{top.printed}/{count}{per}", f"{top.written}/{count}{PER[per]}")


def joined(rng):
    """A range, a combination or a ratio: whichever it is taken for, its mark must be heard."""
    parts = [number(rng) for _ in range(2)]
    mark, unit = rng.choice("-–/+"), rng.choice(["mg", "MG", "mcg", "IU"])
    each = f" {unit}" if rng.random() < 0.3 else ""
    printed = f"{parts[0].printed}{each}{mark}{parts[1].printed} {unit}"
    written = (
        f"{parts[0].written}{each and UNITS[unit]}{mark.replace('–', '-')}{parts[1].written}{UNITS[unit]}"
    )
    return Sample(printed, written)


def ratio(rng):
    second = rng.choice([5, 100, 1000, 200])
    return Sample(f"1:{second}", f"1-{second}")


def money(rng):
    whole, cents = rng.choice([rng.randint(1, 99), rng.randint(100, 2_000_000)]), rng.randint(1, 99)
    symbol, minus = rng.choice(list(CURRENCIES)), rng.choice(["", "", "-"])
    if symbol == "€" and rng.random() < 0.5:
        printed = minus + f"{whole:,}".replace(",", rng.choice(". ")) + f",{cents:02} €"
    else:
        figure = f"{whole:{rng.choice([',', ''])}}.{cents:02}"
        printed = rng.choice(
            [f"{minus}{symbol}{figure}", f"{symbol}{minus}{figure}", f"{symbol}{figure}{minus}"]
        )
    return Sample(printed, f"{minus}{whole}{CURRENCIES[symbol]}{cents}")


def date(rng):
    day = datetime.date(2016, 1, 1) + datetime.timedelta(rng.randrange(10_000))
    printed = f"{day:{rng.choice(['%d/%m/%Y', '%m/%d/%Y', '%Y-%m-%d', '%d %b %Y', '%B %d, %Y', '%d.%m.%Y'])}}"
    is_open = day.day <= 12 and day.day != day.month and printed[:2].isdigit() and printed[2] in "/."
    return Sample(printed, printed if is_open else f"{day:%B}{day.day}{day.year}".lower())


def code(rng):
    def digits(count):
        return "".join(rng.choices("0123456789", k=count))

    cue, printed = rng.choice(
        [
            ("Sort code ", f"{digits(2)}-{digits(2)}-{digits(2)}"),
            ("Call ", f"0{digits(4)} {digits(6)}"),
            ("", f"+44 {digits(2)} {digits(4)} {digits(4)}"),
            ("Account ", digits(8)),
            ("LOT ", rng.choice("BCDKT") + digits(5) + rng.choice(["", "G", "L"])),
            ("Flat ", f"{rng.randint(1, 40)}{rng.choice('BGHLM')}"),
        ]
    )
    return Sample(cue + printed, "".join(c for c in printed.lower() if c.isalnum() or c == "+"))


def sample(rng):
    kind = rng.choice([amount, amount, temperature, rate, joined, ratio, money, date, code])
    found = kind(rng)
    return (
        found
        if kind is code
        else found._replace(printed=rng.choice(BEFORE) + found.printed + rng.choice(AFTER))
    )


def jumble(rng, pieces=None):
    """What a recogniser might make of anything."""
    return "".join(rng.choices(PIECES, k=pieces or rng.randint(1, 14)))
