"""The signs that the judge weighs, for each thing that a number has been read as."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from assistreader import geometry
from assistreader.label.trust import is_a_statement
from assistreader.reader.verify.inspection import Inspection
from assistreader.recognize import Transcript
from assistreader.text.figures import has_amount, is_closed, month_letters, points_in, signature
from assistreader.text.skeleton import FIGURES, UNIT_LETTERS, deciding_symbols, has_dose_unit, skeletons
from assistreader.text.tokens import Date, Money, Text

ON_IT = 0.3  # characters beyond a word: its outline may stop short of a half-hidden one
_LIMIT = 1e-4  # chances nearer than this to none or all tell no more


class Stake(IntEnum):
    """What a mistake would cost."""

    OTHER = 0
    DATE = 1
    VITAL = 2  # an amount, a price, or the number in an instruction


class Signs(NamedTuple):
    """Chances are log odds, so that they add up."""

    likeness: float  # that the network reads the same
    likeness_each: float  # of one symbol, on average: a long number has more chances to slip
    shortfall: float  # how much better it likes a reading of its own
    more_points: float  # that the network sees than were read
    more_units: float
    more_figures: float
    hidden_within: float
    hidden_beside: float
    hidden_near: float
    firmness: float  # of the firmest reading that says so
    least_firmness: float
    confidence: float
    support: float
    dissent: float
    lost_point: float
    pixels: float
    is_closed: float
    is_date: float
    is_vital: float

    @property
    def stake(self) -> Stake:
        return Stake.VITAL if self.is_vital else Stake.DATE if self.is_date else Stake.OTHER


def claims(
    readings: Sequence[Transcript], seen: Inspection, scale: float
) -> Iterator[tuple[Transcript, Signs]]:
    """The best reading of each camp that agrees on the numbers. `scale` is the photo's."""
    camps: dict[tuple[str, ...], list[Transcript]] = defaultdict(list)
    for reading in readings:
        camps[signature(reading.parsed)].append(reading)
    own_reading = seen.best_log_chance()
    for numbers, camp in camps.items():
        if not numbers:
            continue
        best = max(camp, key=lambda reading: reading.evidence)
        others = [reading for other in camps.values() if other is not camp for reading in other]
        spans = seen.numbers_in(best)
        likeness, firmness = seen.log_chance(best.text), [_firmness(reading) for reading in camp]
        more_units = _excess(seen, best.text, UNIT_LETTERS)
        stake = stake_of(best.parsed, shows_a_unit=more_units > math.log(0.5) or seen.unit_follows)
        # A full date has no room for another digit, so only what lies on it matters.
        reaches = (ON_IT,) * 3 if is_closed(best.parsed) else (0.6, 1.6, 3)
        within, beside, near = (_log_odds(seen.hidden(spans, reach)) for reach in reaches)
        yield (
            best,
            Signs(
                likeness=_log_odds(math.exp(likeness)),
                likeness_each=_log_odds(math.exp(likeness / max(len(deciding_symbols(best.text)), 1))),
                shortfall=min(max(own_reading - likeness, 0), 10),
                more_points=_excess(seen, best.text, "."),
                more_units=more_units,
                more_figures=_excess(seen, best.text, FIGURES),
                hidden_within=within,
                hidden_beside=beside,
                hidden_near=near,
                firmness=_log_odds(max(firmness)),
                least_firmness=_log_odds(min(firmness)),
                confidence=_log_odds(best.confidence),
                support=sum(each**4 for each in firmness),
                dissent=sum(_firmness(reading) ** 2 for reading in others),
                # A point is often dropped and seldom invented.
                lost_point=any(points_in(reading.parsed) > points_in(best.parsed) for reading in others),
                pixels=math.log(min(max(geometry.height(seen.polygon) * scale, 6), 32)),
                is_closed=is_closed(best.parsed),
                is_date=stake is Stake.DATE,
                is_vital=stake is Stake.VITAL,
            ),
        )


def stake_of(text: Text, shows_a_unit: bool = False) -> Stake:
    if has_amount(text) or text.holds(Money) or has_dose_unit(text.printed):
        return Stake.VITAL
    if text.holds(Date):
        return Stake.DATE
    # A g is often read as a 9.
    return Stake.VITAL if shows_a_unit or is_a_statement(text) else Stake.OTHER


def _excess(seen: Inspection, printed: str, symbols: str) -> float:
    read = max(sum(bone.symbol in symbols for bone in skeleton) for skeleton in skeletons(printed))
    return math.log(min(max(seen.expected(symbols) - read, 0.01), 1))


def _firmness(reading: Transcript) -> float:
    """The least certainty of any character that decides a number."""
    places = *deciding_symbols(reading.text), *month_letters(reading.parsed)
    return min((reading.certainty[place] for place in places), default=reading.weakest)


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _LIMIT), 1 - _LIMIT)
    return math.log(chance / (1 - chance))
