"""How a label writes numbers and dates, by its own text alone: packs travel, so locale shows nothing."""

import re
from dataclasses import dataclass

from assistreader.label import cues
from assistreader.label.numerals import UNIT, plain

_ENGLISH = cues.cue(
    "the; and; with; of; each; take; tablets?; capsules; daily; contains; per day; net wt; keep"
)
_CONTINENTAL = cues.cue(rf"""
    avec; conserver; valeurs; dans; et; poids; comprimes
    und; mit; zutaten; tabletten; inhalt; para; con; ingredientes
    comprimidos; ingredienti; della; het; voor; {cues.DAY_FIRST_EXPIRY}
""")
_DAY, _MONTH, _YEAR = "dd|jj|tt|gg|day|일|日", "mm|month|월|月", "y{2,4}|a{2,4}|j{2,4}|year|[년연年]"
_LEGENDS = {
    order: re.compile(r"(?<![\da-z])" + r"\W{0,3}".join(f"(?:{part})" for part in parts) + "(?![a-z])")
    for order, parts in {
        "dmy": (_DAY, _MONTH, _YEAR),
        "mdy": (_MONTH, _DAY, _YEAR),
        "ymd": (_YEAR, _MONTH, _DAY),
    }.items()
}
_ORDER_CUES = [
    (cues.cue(cues.DAY_FIRST_EXPIRY), {"dmy"}),
    (cues.cue(cues.MONTH_FIRST_EXPIRY), {"mdy"}),
    (cues.cue("best before; use by; display until"), {"dmy", "mdy"}),
    (cues.cue("meilleur avant", r"\d\s*까지; [賞消][味費]期限"), {"ymd"}),
]
_BY_THE_MONTH = cues.cue(
    "lot; batch; mg; tablets; capsules; before end; bbe; avant fin; bis ende; mm.?yy(?:yy)?"
)


@dataclass(frozen=True)
class Conventions:
    decimal_mark: str | None = None
    date_orders: frozenset[str] = frozenset()  # of "dmy", "mdy" and "ymd"; empty when nothing shows
    dated_by_month: bool = False  # 11/28 is a month and a year, as on medicine


def conventions_of(text: str) -> Conventions:
    text = cues.fold(plain(text))
    return Conventions(_decimal_mark(text), _date_orders(text), bool(_BY_THE_MONTH.search(text)))


def _decimal_mark(text: str) -> str | None:
    marks = set(re.findall(rf"(?<![\d.,])(?:0|\d+(?=.\d\d?\D))([.,])\d+ ?(?:{UNIT}|€)", text))
    if not marks:
        marks = {mark for mark, words in ((".", _ENGLISH), (",", _CONTINENTAL)) if words.search(text)}
    return marks.pop() if len(marks) == 1 else None


def _date_orders(text: str) -> frozenset[str]:
    if legends := frozenset(order for order, legend in _LEGENDS.items() if legend.search(text)):
        return legends
    shown = [orders for words, orders in _ORDER_CUES if words.search(text)]
    # Beside English, French or Spanish may be for North America.
    if len(_CONTINENTAL.findall(text)) >= 3 and not _ENGLISH.search(text):
        shown.append({"dmy"})
    return frozenset(set.intersection(*shown) or set.union(*shown) if shown else ())
