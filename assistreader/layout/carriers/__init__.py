"""Which object each line is printed on, and which of those is held. See docs/objects.md."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from assistreader.layout.carriers.grouping import grouped
from assistreader.layout.carriers.groups import Group
from assistreader.layout.carriers.pairs import Print
from assistreader.layout.carriers.placed import Placed
from assistreader.layout.carriers.surfaces import Surfaces
from assistreader.learned.arrays import Arrays, load_arrays
from assistreader.learned.forest import Forest
from assistreader.photo import Photo
from assistreader.reading import Line

MODEL = "carriers"


@dataclass(frozen=True)
class Model:
    pairs: Forest  # whether two lines are on different objects
    groups: Forest  # whether two groups are
    held: NDArray[np.float32]  # weights for `Group.standing`
    least_odds: float  # from `groups`, for a split

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        forests = (Forest.from_arrays(arrays, name) for name in ("pairs", "groups"))
        return cls(next(forests), next(forests), arrays["held"], float(arrays["least_odds"]))

    def are_apart(self, _first: Group, _second: Group, signs: NDArray[np.float32]) -> bool:
        return bool(self.groups.margins(signs[None])[0] > self.least_odds)


@cache
def shipped_model() -> Model:
    return Model.from_arrays(load_arrays(MODEL))


def with_carriers(
    photo: Photo,
    lines: Sequence[Line],
    is_name: Callable[[Line], bool] | None = None,
    model: Model | None = None,
) -> list[Line]:
    """The same lines, each with its `carrier`.

    Once a name has been said, the held object is one that prints it: its strength must not be another's.
    """
    if len(lines) < 2:
        return list(lines)
    placed = Placed(lines, photo.size)
    if len(clumps := placed.clumps()) < 2:
        return list(lines)
    model = model or shipped_model()
    groups = grouped(Print(placed, Surfaces(photo)), clumps, model.pairs, model.are_apart)
    if len(groups) < 2:
        return list(lines)

    def claim(group: Group) -> tuple[bool, float]:
        is_named = is_name is not None and any(is_name(lines[line]) for line in group.lines)
        return is_named, float(group.standing @ model.held)

    ranked = sorted(groups, key=claim, reverse=True)
    carriers = {line: carrier for carrier, group in enumerate(ranked) for line in group.lines.tolist()}
    return [replace(line, carrier=carriers[place]) for place, line in enumerate(lines)]
