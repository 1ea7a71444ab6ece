"""The six block patterns, which part a patch into 18 regions, grey and white by turns (section IV C)."""

import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.patches import HEIGHT, WIDTH

# The axis that each pattern parts (0 makes horizontal bands), and its regions' shares of that side.
PATTERNS = (
    (0, (1, 1)),
    (1, (1, 1)),
    (0, (1, 1, 1)),
    (0, (1, 4, 1)),
    (1, (1, 2, 1)),
    (0, (1, 1, 1, 1, 1)),
)


def regions() -> NDArray[np.float32]:
    """A row for each pixel of a patch, a column for each region: 1 where the region holds the pixel."""
    masks = []
    for axis, shares in PATTERNS:
        places = np.indices((HEIGHT, WIDTH))[axis].ravel() + 0.5
        ends = np.cumsum(shares) / sum(shares) * (HEIGHT, WIDTH)[axis]
        masks += [np.searchsorted(ends, places) == region for region in range(len(shares))]
    return np.array(masks, np.float32).T


def weightings() -> NDArray[np.float32]:
    """A row for each region, a column for each of the ten weightings: grey positive, white negative."""
    total = sum(len(shares) for _, shares in PATTERNS)
    columns, first = [], 0
    for _, shares in PATTERNS:
        grey = np.arange(len(shares)) % 2 == 0
        ways = [np.full(len(shares), 1 / len(shares))]
        if len(shares) > 2:
            inverse = 1 / np.array(shares)
            ways.append(0.5 * inverse / np.where(grey, inverse[grey].sum(), inverse[~grey].sum()))
        columns += [np.pad(np.where(grey, way, -way), (first, total - first - len(shares))) for way in ways]
        first += len(shares)
    return np.array(columns, np.float32).T


REGIONS, WEIGHTINGS = regions(), weightings()


def block_features(values: NDArray, interest: NDArray[np.bool_]) -> NDArray[np.float32]:
    """For each patch, 20 contrasts of grey with white at the points of interest: by sum, then by mean."""
    points = interest.reshape(len(values), -1).astype(np.float32)
    sums = (values.reshape(points.shape) * points) @ REGIONS
    means = sums / (points @ REGIONS).clip(1)
    return np.abs(np.hstack([sums @ WEIGHTINGS, means @ WEIGHTINGS]))
