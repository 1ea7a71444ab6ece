"""Which way is up, for the label as a whole."""

import cmath
import math
from collections.abc import Sequence

from assistreader import geometry

LEAST_VOTE = 1.5  # characters


def agrees(direction: float, up: float) -> bool:
    return geometry.angle_between(direction, up) < math.radians(50)


def label_direction(votes: Sequence[tuple[float, float, float]]) -> float | None:
    """The way that the label's lines run, or None while nothing shows it: 90 reads as well as 06.

    Each vote is a line's direction, by how many characters it reads better that way, and its height.
    """
    votes = sorted(votes, key=lambda vote: -vote[1] * vote[2])[:40]
    camps = [[vote for vote in votes if agrees(vote[0], direction)] for direction, _, _ in votes]
    largest = max(camps, key=lambda camp: sum(margin * height for _, margin, height in camp), default=[])
    if sum(margin for _, margin, _ in largest) < LEAST_VOTE:
        return None
    return cmath.phase(
        sum(cmath.rect(margin**2 * height, direction) for direction, margin, height in largest)
    )
