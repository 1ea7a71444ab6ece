"""How likely a number is to be the printed one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from assistreader.learned.arrays import Arrays

Table = NDArray[np.float64]


class Judge(NamedTuple):
    """A product of logistic chances: that the number is whole, that it was rightly read, and so on.

    So no firmness of reading can make up for a finger, or for a digit that the network sees beyond it.
    """

    weights: Table  # signs by chances
    biases: Table
    bars: Table  # the log odds that are sure, for each `Stake`

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Judge":
        return cls(*(arrays[f"judge_{name}"] for name in cls._fields))

    def to_arrays(self) -> Arrays:
        return {f"judge_{name}": values for name, values in self._asdict().items()}

    def odds(self, signs: ArrayLike) -> Table:
        """Their logarithm, for one row of signs or several."""
        log_chance = -np.logaddexp(0, -(np.asarray(signs) @ self.weights + self.biases)).sum(-1)
        return -np.log(np.expm1(-log_chance))
