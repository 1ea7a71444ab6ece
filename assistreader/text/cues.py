"""What a word or phrase can announce. Each name is a key under `[cues]` in a language's `cues.toml`."""

from enum import StrEnum, auto


class Cue(StrEnum):
    # Dates
    EXPIRY = auto()
    BEST_BEFORE = auto()
    USE_BY = auto()
    SELL_BY = auto()
    EXPIRY_AFTER = auto()  # it follows its date
    MADE = auto()
    PACKED = auto()
    MADE_AFTER = auto()
    INITIAL_FOR_EXPIRY = auto()  # counts only before a colon
    INITIAL_FOR_MADE = auto()
    OTHER_DATE = auto()
    BIRTH = auto()
    ELSEWHERE = auto()
    HERE = auto()
    BY_THE_MONTH = auto()
    DAY_FIRST = auto()
    MONTH_FIRST = auto()
    YEAR_FIRST = auto()
    YEAR_LAST = auto()
    DAY_FIRST_LEGEND = auto()
    MONTH_FIRST_LEGEND = auto()
    YEAR_FIRST_LEGEND = auto()
    YEAR = auto()
    CLOCK = auto()

    # Numbers
    IDENTIFIER = auto()  # what follows names something, and measures nothing
    LOT = auto()
    GAUGE = auto()
    DILUTION = auto()
    BALANCE = auto()
    TO = auto()
    PER = auto()
    IN = auto()
    COMPARISON = auto()
    COUNT_WORD = auto()
    UNIT = auto()  # the name of one, which comes from `[units]`
    ANSWER = auto()  # a word that a table has for a value
    NUMBERED = auto()  # a Roman numeral after it is a number
    LETTERED = auto()  # a lone capital after it is a letter

    # Amounts
    NET = auto()
    ALCOHOL = auto()
    MEDICINE = auto()
    PREPARATION = auto()
    NUTRITION = auto()
    NUTRIENT = auto()
    PORTION = auto()
    ACTIVE = auto()

    # Statements
    INGREDIENTS = auto()
    ALLERGY_TITLE = auto()
    ALLERGEN = auto()
    CONTAINS = auto()
    MAY_CONTAIN = auto()
    FREE_FROM = auto()
    FREE = auto()
    WITHOUT = auto()
    DENIAL = auto()
    UNSUITABLE = auto()
    WARNING_TITLE = auto()
    WARNING = auto()
    DIRECTIONS_TITLE = auto()
    DIRECTIONS = auto()
    INSTRUCTION = auto()  # a verb, which counts at the start of a sentence
    DEED = auto()  # a verb that a warning may forbid
    FREQUENCY = auto()
    WHO = auto()
    WHEN = auto()
    WEEKDAY = auto()
    OTHER_TITLE = auto()
    FIELD = auto()  # a form's word for what stands beside it
    FURNITURE = auto()  # what any pack may print large without naming what it holds

    # Grammar
    OPENING = auto()  # it starts a sentence, though no full stop came before
    UNFINISHED = auto()  # no sentence ends with it
    FILLER = auto()  # it may stand between a cue and its number
    SHORTENED = auto()  # its full stop ends no sentence
    INITIALISM = auto()  # capitals that could be pronounced, but are said letter by letter
    SHORT_WORD = auto()  # any other pair of capitals is said as letters
    COMMON = auto()  # it shows the label's language
    POINT_LANGUAGE = auto()  # a common word of a language with a decimal point
    COMMA_LANGUAGE = auto()


Cues = frozenset[Cue]
NO_CUES: Cues = frozenset()

IMPLIED = {
    Cue.BEST_BEFORE: (Cue.EXPIRY,),
    Cue.USE_BY: (Cue.EXPIRY,),
    Cue.SELL_BY: (Cue.EXPIRY,),
    Cue.PACKED: (Cue.MADE,),
    Cue.WEEKDAY: (Cue.WHEN,),
    Cue.BIRTH: (Cue.OTHER_DATE,),
    Cue.LOT: (Cue.IDENTIFIER,),
    Cue.FREQUENCY: (Cue.DIRECTIONS,),
}
