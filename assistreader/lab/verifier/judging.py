"""Fitting the verifier's judge, and choosing how sure it must be."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from assistreader.lab.verifier.trials import Trial
from assistreader.learned.arrays import Arrays
from assistreader.learned.network import Network
from assistreader.photo import Photo
from assistreader.reader.verify.inspection import Inspection
from assistreader.reader.verify.judge import Judge, Table
from assistreader.reader.verify.signs import Signs, Stake, claims
from assistreader.text.figures import signature
from assistreader.text.parser import parse
from assistreader.text.skeleton import skeletons, spelled
from assistreader.text.tokens import Date

# The share of trials that may be sure and wrong. Nearly half of them are harmed and all are worn, so
# photos give far fewer.
MOST_WRONG = {Stake.OTHER: 0.035, Stake.DATE: 0.012, Stake.VITAL: 0.005}
SHRINKAGE = 2.0
# One for each way to be wrong, named by the sign from which its fitting starts.
_CHANCES = "hidden_beside", "likeness_each", "firmness", "more_points", "more_figures"
_FOR = "likeness likeness_each firmness least_firmness confidence support pixels"
_AGAINST = "shortfall more_points more_units more_figures dissent lost_point"
_IN_THE_WAY = "hidden_within hidden_beside hidden_near"
_WAYS = dict.fromkeys(_FOR.split(), 1) | dict.fromkeys(f"{_AGAINST} {_IN_THE_WAY}".split(), -1)


class Hearing(NamedTuple):
    """A row for each claim, after each further reading of one trial."""

    signs: Table
    is_right: NDArray[np.bool_]
    stakes: NDArray[np.intp]


def hearing(network: Network, trial: Trial) -> Hearing:
    seen = Inspection(network, Photo(trial.image), trial.polygon, trial.readings[0])
    rows = [
        (signs, _is_right(reading.text, trial.printed, signs.stake), signs.stake)
        for count in range(1, len(trial.readings) + 1)
        for reading, signs in claims(trial.readings[:count], seen, 1)
        if not (reading.parsed.garbled or _is_only_partial(reading.text, trial.printed))
    ]
    return Hearing(*(np.array([row[part] for row in rows]) for part in range(len(Hearing._fields))))


def _is_right(read: str, printed: str, stake: Stake) -> bool:
    """A space more or less is no concern of the verifier's, nor how a date is punctuated."""
    if stake is Stake.DATE and _days(printed):
        return _days(read) <= _days(printed)
    one, other = (set(map(spelled, skeletons(text))) for text in (read, printed))
    return bool(one & other) or signature(parse(read)) == signature(parse(printed))


def _days(printed: str) -> set[tuple[int | None, ...]]:
    dates = (token.meaning for token in parse(printed).figures if isinstance(token.meaning, Date))
    return {(day.year, day.month, day.day) for date in dates for day in date.meanings}


def _is_only_partial(read: str, printed: str) -> bool:
    """A whole number or unit is missing, and all that was read is true. That teaches neither way."""
    return set(signature(parse(read))) < set(signature(parse(printed)))


def fit_judge(hearings: Sequence[Hearing]) -> Arrays:
    heard = [each for each in hearings if len(each.signs)]
    signs, is_right, _ = (np.concatenate(part) for part in zip(*heard, strict=True))
    mean, spread = signs.mean(0), signs.std(0)
    weights, biases = _fitted((signs - mean) / spread, is_right)
    weights = weights / spread[:, None]
    judge = Judge(weights, biases - mean @ weights, np.zeros(len(Stake)))
    odds = [judge.odds(each.signs) for each in heard]
    return judge._replace(bars=np.array([_bar(heard, odds, kind) for kind in Stake])).to_arrays()


def _fitted(signs: Table, is_right: NDArray[np.bool_]) -> tuple[Table, Table]:
    """No sign may count the wrong way, so that a new kind of harm cannot turn it into praise."""
    rows = np.column_stack([signs, np.ones(len(signs))])

    def loss(flat: Table) -> tuple[float, Table]:
        scores = rows @ flat.reshape(-1, len(_CHANCES))
        log_right = np.minimum(log_expit(scores).sum(1), -1e-9)
        wrong = -np.expm1(log_right)
        slopes = np.where(is_right, -1, np.exp(log_right) / wrong)[:, None] * expit(-scores)
        total = -np.where(is_right, log_right, np.log(wrong)).sum() + SHRINKAGE * flat @ flat
        return total, (rows.T @ slopes).ravel() + 2 * SHRINKAGE * flat

    ways = [_WAYS.get(name, 0) for name in (*Signs._fields, "bias")]
    bounds = [(0 if way > 0 else None, 0 if way < 0 else None) for way in ways for _ in _CHANCES]
    start = np.zeros((len(ways), len(_CHANCES)))
    for chance, name in enumerate(_CHANCES):
        start[Signs._fields.index(name), chance] = _WAYS[name]
    found = minimize(loss, start.ravel(), jac=True, bounds=bounds).x.reshape(-1, len(_CHANCES))
    return found[:-1], found[-1]


def _bar(hearings: Sequence[Hearing], odds: Sequence[Table], stake: Stake) -> float:
    """The lowest that lets few enough wrong claims of this kind pass."""
    worst = [
        own[of_kind & ~each.is_right].max(initial=-100)
        for each, own in zip(hearings, odds, strict=True)
        if (of_kind := each.stakes == stake).any()
    ]
    return float(np.quantile(worst, 1 - MOST_WRONG[stake]))
