"""Where words part. The neural recogniser drops narrow spaces, and adds false ones in wide-set capitals."""

import statistics
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

FAINT_SPACE = 0.12


class Mark(NamedTuple):
    character: str
    certainty: float
    place: float  # as a share of the crop's width
    space: float  # the chance of a space before it; 1 where the network wrote one


def spaced(marks: Sequence[Mark]) -> tuple[str, list[float], list[float]]:
    """The text, and each of its characters' certainty and place."""
    pairs = list(pairwise(marks))
    pitch = statistics.median(after.place - before.place for before, after in pairs) if pairs else 0
    wide_set = sum(after.space > FAINT_SPACE for _, after in pairs) >= max(0.4 * len(pairs), 3)
    written = list(marks[:1])
    for before, after in pairs:
        parted = after.space == 1
        # Only letters: a space among digits changes a number, so it stays as it was read.
        if before.character.isalpha() and after.character.isalpha() and after.space > FAINT_SPACE:
            gap = (after.place - before.place) / pitch
            parted = gap > 1.35 if wide_set else parted or gap > 1.1
        if parted:
            written.append(Mark(" ", 1, (before.place + after.place) / 2, 0))
        written.append(after)
    text = "".join(mark.character for mark in written)
    return text, [mark.certainty for mark in written], [mark.place for mark in written]
