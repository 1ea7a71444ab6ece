"""Joins clumps of print, the likeliest first, until those left are judged to be different objects."""

import itertools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from assistreader.layout.carriers.groups import Group, signs_between
from assistreader.layout.carriers.pairs import Indices, Print
from assistreader.learned.forest import Forest

MOST_LINES = 20  # that are compared with one another. The rest follow those
_PLAINLY_ONE = -2.5  # mean log odds of being apart, below which two groups join unjudged

Judge = Callable[[Group, Group, NDArray[np.float32]], bool]
"""Whether two groups, with these signs between them, are different objects."""


def leaders(clumps: list[list[int]]) -> list[list[int]]:
    """The lines that stand for the largest clumps: one of each, then a second of each, and so on."""
    by_turns = (line for turn in itertools.zip_longest(*clumps) for line in turn if line is not None)
    chosen = set(itertools.islice(by_turns, MOST_LINES))
    return [[line for line in clump if line in chosen] for clump in clumps[:MOST_LINES]]


def pairs_across(clumps: list[list[int]]) -> tuple[Indices, Indices]:
    pairs = [pair for two in itertools.combinations(clumps, 2) for pair in itertools.product(*two)]
    first, second = np.array(pairs).T
    return first, second


def grouped(print_: Print, clumps: list[list[int]], pair_model: Forest, are_apart: Judge) -> list[Group]:
    """Every line is in one group. There must be two clumps or more."""
    leading = leaders(clumps)
    compared = list(itertools.chain(*leading))
    slot = {line: place for place, line in enumerate(compared)}
    first, second = pairs_across(leading)
    signs = print_.signs(first, second)
    odds = pair_model.margins(signs)
    # Each pair's row in `signs`, by the slots of its lines.
    rows = np.zeros((len(compared), len(compared)), np.intp)
    rows[[slot[line] for line in first], [slot[line] for line in second]] = np.arange(len(first))
    rows += rows.T

    groups = {place: Group(print_, clump) for place, clump in enumerate(clumps[:MOST_LINES])}
    slots = {place: [slot[line] for line in lines] for place, lines in enumerate(leading)}

    def across(one: int, other: int) -> Indices:
        return rows[slots[one]][:, slots[other]].ravel()

    def distance(one: int, other: int) -> float:
        own = odds[across(one, other)]
        return float(own.sum()) / len(own)

    def stay_apart(one: int, other: int) -> bool:
        own = across(one, other)
        row = np.r_[
            odds[own].mean(),
            odds[own].min(),
            odds[own].max(),
            signs[own].mean(0),
            signs_between(groups[one], groups[other]),
        ]
        return are_apart(groups[one], groups[other], row.astype(np.float32))

    waiting = {pair: distance(*pair) for pair in itertools.combinations(groups, 2)}
    while waiting:
        one, other = min(waiting, key=waiting.__getitem__)
        if waiting.pop((one, other)) > _PLAINLY_ONE and stay_apart(one, other):
            continue
        groups[one] = Group(print_, [*groups[one].lines, *groups.pop(other).lines])
        slots[one] += slots.pop(other)
        waiting = {pair: value for pair, value in waiting.items() if one not in pair and other not in pair}
        waiting |= {(one, rest): distance(one, rest) for rest in groups if rest != one}

    members = {place: group.lines.tolist() for place, group in groups.items()}
    for clump in clumps[MOST_LINES:]:
        nearest = next(iter(members))
        if len(members) > 1:
            own = pair_model.margins(print_.signs(np.full(len(compared), clump[0]), np.array(compared)))
            _, nearest = min((own[slots[place]].min(), place) for place in members)
        members[nearest] += clump
    return [
        groups[place] if len(lines) == len(groups[place].lines) else Group(print_, lines)
        for place, lines in members.items()
    ]
