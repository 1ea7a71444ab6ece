"""Fitting the three parts of the model."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from assistreader.lab.boosting import fit_forest
from assistreader.lab.carriers.examples import Example
from assistreader.layout.carriers.grouping import grouped, leaders, pairs_across
from assistreader.layout.carriers.groups import Group
from assistreader.layout.carriers.pairs import Print
from assistreader.layout.carriers.placed import Placed
from assistreader.layout.carriers.surfaces import Surfaces
from assistreader.learned.forest import Forest

_PAIRS_AN_EXAMPLE = 24
_REAL_WEIGHT = 3  # real photos are few, and are what the model will meet
_DOSE_WEIGHT = 2  # of two groups that each have a strength: either mistake there says a false dose


class Rows(NamedTuple):
    signs: NDArray[np.float32]
    apart: NDArray[np.bool_]
    weights: NDArray[np.float64]


def pair_rows(examples: Iterable[Example]) -> Rows:
    rng, rows = np.random.default_rng(0), []
    for example, print_, clumps in _undecided(examples):
        first, second = rng.permutation(np.array(pairs_across(leaders(clumps))).T)[:_PAIRS_AN_EXAMPLE].T
        carriers = np.array([line.carrier for line in example.lines])
        weights = np.full(len(first), (_REAL_WEIGHT if example.is_real else 1) * 4 / len(first) ** 0.5)
        rows.append(Rows(print_.signs(first, second), carriers[first] != carriers[second], weights))
    return joined(rows)


def group_rows(examples: Iterable[Example], pairs: Forest) -> tuple[Rows, NDArray[np.float64]]:
    """What grouping asks when it is told the truth, and how each held object stands beside a neighbour.

    `pairs` must not have been trained on these examples.
    """
    asked: list[tuple[NDArray[np.float32], bool, float]] = []
    leads = []
    for example, print_, clumps in _undecided(examples):

        def truly_apart(
            one: Group, other: Group, signs: NDArray[np.float32], real: bool = example.is_real
        ) -> bool:
            apart = _carrier(one) != _carrier(other)
            have_doses = all(group.print.doses[group.lines].any() for group in (one, other))
            asked.append((signs, apart, (_REAL_WEIGHT if real else 1) * (_DOSE_WEIGHT if have_doses else 1)))
            return apart

        held, *others = sorted(grouped(print_, clumps, pairs, truly_apart), key=_carrier)
        leads += [held.standing - other.standing for other in others if _carrier(held) == 0]
    return Rows(*map(np.array, zip(*asked, strict=True))), np.array(leads)


def joined(rows: Sequence[Rows]) -> Rows:
    return Rows(*map(np.concatenate, zip(*rows, strict=True)))


def fit_pairs(rows: Rows) -> Forest:
    return fit_forest(*rows, trees=120, depth=6, rate=0.15)


def fit_groups(rows: Rows) -> Forest:
    return fit_forest(*rows, trees=250, depth=5, rate=0.06)


def fit_held(leads: NDArray[np.float64]) -> NDArray[np.float32]:
    spread = leads.std(0)
    ranking = LogisticRegression(C=0.05, fit_intercept=False)
    ranking.fit(np.vstack([leads, -leads]) / spread, np.repeat([True, False], len(leads)))
    return np.asarray(ranking.coef_[0] / spread, np.float32)


def _undecided(examples: Iterable[Example]) -> Iterator[tuple[Example, Print, list[list[int]]]]:
    for example in examples:
        photo = example.photo
        placed = Placed(example.lines, photo.size)
        if len(clumps := placed.clumps()) > 1:
            yield example, Print(placed, Surfaces(photo)), clumps


def _carrier(group: Group) -> int:
    return group.print.placed.lines[group.largest].carrier
