"""The one table of units, and the one of currencies. Units spelt out in words are in each `cues.toml`."""

from enum import Enum, auto
from typing import NamedTuple

from assistreader.languages.catalogue import Forms


class Measure(Enum):
    DOSE = auto()
    MASS = auto()
    VOLUME = auto()
    SPOON = auto()
    COUNT = auto()
    PERCENT = auto()
    ENERGY = auto()
    LENGTH = auto()
    TIME = auto()
    AGE = auto()
    TEMPERATURE = auto()
    OTHER = auto()


class _Row(NamedTuple):
    measure: Measure
    forms: Forms
    symbols: str = ""  # in any case
    exact: str = ""  # only as written here
    weak: str = ""  # capitals that as often name a flat, a size or a network


class Unit(Enum):
    NANOGRAM = _Row(Measure.DOSE, Forms("nanogram", "nanograms"), exact="ng")
    MICROGRAM = _Row(Measure.DOSE, Forms("microgram", "micrograms"), "mcg mcgs μg ug мкг")
    MILLIGRAM = _Row(Measure.DOSE, Forms("milligram", "milligrams"), "mg mgs мг")
    INTERNATIONAL_UNIT = _Row(
        Measure.DOSE, Forms("international unit", "international units"), "iu ui", "IE МЕ"
    )
    UNIT = _Row(Measure.DOSE, Forms("unit", "units"), exact="u", weak="U")
    MICROMOLE = _Row(Measure.DOSE, Forms("micromole", "micromoles"), "μmol umol")
    MILLIMOLE = _Row(Measure.DOSE, Forms("millimole", "millimoles"), "mmol")
    MILLIEQUIVALENT = _Row(Measure.DOSE, Forms("milliequivalent", "milliequivalents"), "meq")
    # "gr" is left out: it means grams on food, but grains on medicine.
    GRAM = _Row(Measure.MASS, Forms("gram", "grams"), "gm gms г", "g", "G")
    KILOGRAM = _Row(Measure.MASS, Forms("kilogram", "kilograms"), "kg kgs кг")
    OUNCE = _Row(Measure.MASS, Forms("ounce", "ounces"), "oz")
    POUND = _Row(Measure.MASS, Forms("pound", "pounds"), "lb lbs")
    MICROLITRE = _Row(Measure.VOLUME, Forms("microlitre", "microlitres"), "μl mcl")
    MILLILITRE = _Row(Measure.VOLUME, Forms("millilitre", "millilitres"), "ml mls мл")
    CUBIC_CENTIMETRE = _Row(Measure.VOLUME, Forms("cubic centimetre", "cubic centimetres"), "cm3", "cc")
    CENTILITRE = _Row(Measure.VOLUME, Forms("centilitre", "centilitres"), "cl")
    DECILITRE = _Row(Measure.VOLUME, Forms("decilitre", "decilitres"), "dl")
    LITRE = _Row(Measure.VOLUME, Forms("litre", "litres"), "ltr ltrs л", "l", "L")
    FLUID_OUNCE = _Row(Measure.VOLUME, Forms("fluid ounce", "fluid ounces"), "floz fl0z")
    PINT = _Row(Measure.VOLUME, Forms("pint", "pints"), weak="pt PT")
    QUART = _Row(Measure.VOLUME, Forms("quart", "quarts"), "qt")
    GALLON = _Row(Measure.VOLUME, Forms("gallon", "gallons"), "gal")
    TEASPOON = _Row(Measure.SPOON, Forms("teaspoon", "teaspoons"), "tsp tsps")
    TABLESPOON = _Row(Measure.SPOON, Forms("tablespoon", "tablespoons"), "tbsp tbsps tbs")
    CUP = _Row(Measure.SPOON, Forms("cup", "cups"))
    TABLET = _Row(Measure.COUNT, Forms("tablet", "tablets"), "tab tabs")
    PIECE = _Row(Measure.COUNT, Forms("piece", "pieces"), "pcs", "pc")
    ITEM = _Row(Measure.COUNT, Forms("count", "count"), "ct")
    PERCENT = _Row(Measure.PERCENT, Forms("percent", "percent"), "%")
    KILOCALORIE = _Row(Measure.ENERGY, Forms("kilocalorie", "kilocalories"), "kcal ккал")
    KILOJOULE = _Row(Measure.ENERGY, Forms("kilojoule", "kilojoules"), "kj кдж")
    KILOWATT_HOUR = _Row(Measure.OTHER, Forms("kilowatt hour", "kilowatt hours"), "kwh")
    MILLIMETRE = _Row(Measure.LENGTH, Forms("millimetre", "millimetres"), "mm")
    CENTIMETRE = _Row(Measure.LENGTH, Forms("centimetre", "centimetres"), "cm")
    KILOMETRE = _Row(Measure.LENGTH, Forms("kilometre", "kilometres"), "km")
    FOOT = _Row(Measure.LENGTH, Forms("foot", "feet"), "ft")
    SQUARE_CENTIMETRE = _Row(Measure.OTHER, Forms("square centimetre", "square centimetres"), "cm2")
    SQUARE_METRE = _Row(Measure.OTHER, Forms("square metre", "square metres"), exact="m2")
    CUBIC_METRE = _Row(Measure.OTHER, Forms("cubic metre", "cubic metres"), exact="m3")
    SECOND = _Row(Measure.TIME, Forms("second", "seconds"), "sec secs")
    MINUTE = _Row(Measure.TIME, Forms("minute", "minutes"), "min mins")
    HOUR = _Row(Measure.TIME, Forms("hour", "hours"), "hr hrs", "h", "H")
    DAY = _Row(Measure.TIME, Forms("day", "days"))
    WEEK = _Row(Measure.TIME, Forms("week", "weeks"), "wk wks")
    MONTH = _Row(Measure.AGE, Forms("month", "months"), "mth mths", "mo mos")
    YEAR = _Row(Measure.AGE, Forms("year", "years"), "yr yrs")
    CELSIUS = _Row(Measure.TEMPERATURE, Forms("degree Celsius", "degrees Celsius"), "°c")
    FAHRENHEIT = _Row(Measure.TEMPERATURE, Forms("degree Fahrenheit", "degrees Fahrenheit"), "°f")
    DEGREE = _Row(Measure.TEMPERATURE, Forms("degree", "degrees"), "°")
    MILLIMETRE_OF_MERCURY = _Row(
        Measure.OTHER, Forms("millimetre of mercury", "millimetres of mercury"), "mmhg"
    )
    PART_PER_MILLION = _Row(Measure.OTHER, Forms("part per million", "parts per million"), "ppm")
    VOLT = _Row(Measure.OTHER, Forms("volt", "volts"), weak="V")
    WATT = _Row(Measure.OTHER, Forms("watt", "watts"), weak="W")
    KILOWATT = _Row(Measure.OTHER, Forms("kilowatt", "kilowatts"), exact="kW")

    @property
    def measure(self) -> Measure:
        return self.value.measure

    @property
    def forms(self) -> Forms:
        return self.value.forms


SYMBOLS = {symbol: unit for unit in Unit for symbol in unit.value.symbols.split()}
EXACT_SYMBOLS = {symbol: unit for unit in Unit for symbol in unit.value.exact.split()}
WEAK_SYMBOLS = {symbol: unit for unit in Unit for symbol in unit.value.weak.split()}


class _Coinage(NamedTuple):
    symbols: str
    main: Forms
    hundredth: Forms | None = None
    decimal_mark: str | None = None  # where all who print it agree


_CENT = Forms("cent", "cents")
_PENNY = Forms("penny", "pence")


class Currency(Enum):
    POUND = _Coinage("£ GBP", Forms("pound", "pounds"), _PENNY, ".")
    PENNY = _Coinage("p", _PENNY, None, ".")
    DOLLAR = _Coinage("$", Forms("dollar", "dollars"), _CENT)
    US_DOLLAR = _Coinage("US$ USD", Forms("U S dollar", "U S dollars"), _CENT)
    CANADIAN_DOLLAR = _Coinage("CA$ CAD", Forms("Canadian dollar", "Canadian dollars"), _CENT)
    AUSTRALIAN_DOLLAR = _Coinage("AU$ A$ AUD", Forms("Australian dollar", "Australian dollars"), _CENT, ".")
    CENT = _Coinage("¢", _CENT)
    EURO = _Coinage("€ EUR", Forms("euro", "euros"), _CENT)
    FRANC = _Coinage("CHF", Forms("Swiss franc", "Swiss francs"), Forms("centime", "centimes"))
    RUPEE = _Coinage("₹ Rs RS INR", Forms("rupee", "rupees"), Forms("paisa", "paise"), ".")
    PESO = _Coinage("₱", Forms("peso", "pesos"), Forms("centavo", "centavos"), ".")
    REAL = _Coinage("R$", Forms("real", "reais"), Forms("centavo", "centavos"), ",")
    ZLOTY = _Coinage("zł PLN", Forms("zloty", "zlotys"), None, ",")
    LIRA = _Coinage("₺", Forms("lira", "lira"), None, ",")
    ROUBLE = _Coinage("₽", Forms("rouble", "roubles"), Forms("kopek", "kopeks"), ",")
    YEN = _Coinage("¥", Forms("yen or yuan", "yen or yuan"), None, ".")
    WON = _Coinage("₩", Forms("won", "won"), None, ".")


CURRENCIES = {symbol: currency for currency in Currency for symbol in currency.value.symbols.split()}
