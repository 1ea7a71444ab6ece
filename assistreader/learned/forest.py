"""Boosted decision trees, run with NumPy alone."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from assistreader.learned.arrays import Arrays


@dataclass(frozen=True)
class Forest:
    """Full binary trees, one a row. Node i has the children 2i + 1 and, above its threshold, 2i + 2."""

    features: NDArray[np.int16]
    thresholds: NDArray[np.float32]
    leaves: NDArray[np.float32]

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str) -> "Forest":
        return cls(*(arrays[f"{prefix}_{field.name}"] for field in fields(cls)))

    def to_arrays(self, prefix: str) -> Arrays:
        return {f"{prefix}_{field.name}": getattr(self, field.name) for field in fields(self)}

    def margins(self, rows: NDArray[np.floating]) -> NDArray[np.float32]:
        """The log odds of each row of features."""
        count, forks = self.features.shape
        trees = np.arange(count)
        values, starts = rows.astype(np.float32).ravel(), np.arange(len(rows))[:, None] * rows.shape[1]
        nodes = np.zeros((len(rows), count), np.intp)
        for _ in range(forks.bit_length()):
            at = trees * forks + nodes
            nodes = 2 * nodes + 1 + (values.take(starts + self.features.take(at)) > self.thresholds.take(at))
        return self.leaves[trees, nodes - forks].sum(axis=1)

    def chances(self, rows: NDArray[np.floating]) -> NDArray[np.float32]:
        return 1 / (1 + np.exp(-self.margins(rows)))
