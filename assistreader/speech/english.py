"""The English table."""

from assistreader.label.numerals import UNITS
from assistreader.reading import Advice, Doubt, Edge
from assistreader.speech.language import Language

_CENT = ("cent", "cents")

ENGLISH = Language(
    code="en",
    units={name: (name, f"{name}s") for name in UNITS}
    | {
        "celsius": ("degree Celsius", "degrees Celsius"),
        "fahrenheit": ("degree Fahrenheit", "degrees Fahrenheit"),
        "percent": ("percent", "percent"),
    },
    currencies={
        "£": (("pound", "pounds"), ("penny", "pence")),
        "$": (("dollar", "dollars"), _CENT),
        "€": (("euro", "euros"), _CENT),
        "₹": (("rupee", "rupees"), ("paisa", "paise")),
        "₱": (("peso", "pesos"), ("centavo", "centavos")),
        "¥": (("yen or yuan", "yen or yuan"), None),
        "₩": (("won", "won"), None),
        "¢": (_CENT, None),
    },
    denominators={
        2: ("half", "halves"),
        3: ("third", "thirds"),
        4: ("quarter", "quarters"),
        5: ("fifth", "fifths"),
        6: ("sixth", "sixths"),
        7: ("seventh", "sevenths"),
        8: ("eighth", "eighths"),
        10: ("tenth", "tenths"),
        16: ("sixteenth", "sixteenths"),
    },
    months=(
        *("January", "February", "March", "April", "May", "June"),
        *("July", "August", "September", "October", "November", "December"),
    ),
    signs={
        "&": "and",
        "+": "plus",
        "=": "equals",
        "@": "at",
        "%": "percent",
        "±": "plus or minus",
        "°": "degrees",
        # These are said only before a number.
        "<": "less than",
        ">": "more than",
        "≤": "at most",
        "≥": "at least",
        "~": "about",
        "≈": "about",
        "#": "number",
        "×": "times",
        "^": "to the power",
    },
    abbreviations={
        r"ne?t\.? ?wt\b\.?": "net weight",
        r"alc\.? ?(?:/|by) ?vol\b\.?": "alcohol by volume",
        r"alc\b\.?": "alcohol",
        r"(?<=%) ?vol\b\.?|(?<=% )vol\b\.?": "by volume",
        r"w/v\b": "weight by volume",
        r"w/w\b": "weight by weight",
        r"v/v\b": "volume by volume",
        r"w/o\b": "without",
        r"approx\b\.?": "approximately",
        r"max\.(?= ?\d)|max(?= \d)": "maximum",
        r"n[or]\.(?= ?\d)|n[or]?°\.?(?= ?\d)": "number",
        r"exp\b\.?": "expiry",
        r"mf[gd]\b\.?": "manufactured",
        r"qty\b\.?": "quantity",
        r"(?<=\d) ?pcs\b": "pieces",
        r"(?<=\d) ?ct\b": "count",
        r"vit\b\.?": "vitamin",
        r"tel\b\.?": "telephone",
        r"e\.g\.": "for example",
    },
    initialisms=frozenset(
        {
            "ABV",
            "AOC",
            "AOP",
            "API",
            "CFU",
            "FDA",
            "GMO",
            "IGP",
            "IPA",
            "OTC",
            "PDO",
            "RDA",
        }
        | {"UHT", "USA", "USDA", "USP", "UVA", "UVB", "VSOP"}
    ),
    two_letter_words=frozenset(
        {"ah", "al", "am", "an", "as", "at", "au", "be", "by", "co", "da", "de", "di", "do", "dr", "du", "el"}
        | {
            "en",
            "et",
            "ex",
            "go",
            "he",
            "hi",
            "if",
            "il",
            "in",
            "is",
            "it",
            "la",
            "le",
            "lo",
            "me",
            "mr",
            "my",
        }
        | {"no", "of", "oh", "on", "or", "ox", "re", "so", "st", "to", "un", "up", "us", "we"}
    ),
    numbered=frozenset(
        {"act", "book", "chapter", "class", "factor", "grade", "level", "mark", "part", "phase", "schedule"}
        | {"series", "stage", "step", "type", "vol", "volume", "war"}
    ),
    lettered=frozenset({"class", "grade", "hepatitis", "type", "vitamin", "vitamins"}),
    letters={"A": "eigh"},
    article=lambda noun: f"{'an' if noun.startswith(('ou', 'hou', 'in')) else 'a'} {noun}",
    phrases={
        # Numbers
        ".": "point",
        ",": "comma",
        "/": "slash",
        "minus": "minus {}",
        "range": "{} to {}",
        "per": "per",
        "half": "half",
        "half unit": "half {}",
        "fraction of unit": "{} of {}",
        "mixed": "{} and {}",
        "one part": "a {}",
        "o'clock": "{} hundred",
        "early minute": "{} oh {}",
        "part of a number": "part of a number, {},",
        "dot": "dot",
        "foreign": "Chinese or Japanese text",
        # Dates
        "full date": "{month} {day}, {year}",
        "month and year": "{month} {year}",
        "month and day": "{month} {day}",
        "either": "not sure of the order, {printed}, which is either {meanings}",
        "or": ", or ",
        "expiry": "Expires",
        "best before": "Best before",
        "use by": "Use by",
        "sell by": "Sell by",
        "later date": "Expiry, going by the later of two dates:",
        "made": "Made",
        "date": "A date, with no word of what it means:",
        # Codes
        "barcode": "Barcode: {}",
        "code": "A code that says: {}",
        "and more": "{}, and more",
    },
    doubts={
        Doubt.CUT_OFF: ("Cut off, hold it farther away. It may be wrong:", "Cut off:"),
        Doubt.HIDDEN: ("Part may be hidden, turn it a little. Not sure:", "Not sure:"),
        Doubt.TURNED: ("This could be upside down. Not sure:", "Not sure:"),
        Doubt.UNCLEAR: ("Not sure of this, try it closer:", "Not sure:"),
    },
    cut_off_at={
        Edge.LEFT: "Cut off. Move it right. It may be wrong:",
        Edge.RIGHT: "Cut off. Move it left. It may be wrong:",
        Edge.TOP: "Cut off. Move it down. It may be wrong:",
        Edge.BOTTOM: "Cut off. Move it up. It may be wrong:",
    },
    advice={
        Advice.DARK: "Too dark.",
        Advice.GLARE: "Glare. Tilt it a little.",
        Advice.BLUR: "Hold it still.",
        Advice.CLOSER: "Closer.",
        Advice.FARTHER: "Farther.",
        Advice.LEFT: "Move it left.",
        Advice.RIGHT: "Move it right.",
        Advice.UP: "Move it up.",
        Advice.DOWN: "Move it down.",
        Advice.NO_TEXT: "No text found. Turn it slowly.",
    },
)
