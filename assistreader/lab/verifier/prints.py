"""A level line of print with its surroundings, and the truth about it."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.learned.network import Floats

UNKNOWN = -1  # the sight of a column where either answer would be fair


@dataclass
class Print:
    """Harms change it in place."""

    image: Floats
    text: str
    spans: NDArray[np.float64]  # the left and right of each character
    top: float  # of its capitals
    bottom: float
    is_real: bool = False
    lost: NDArray[np.bool_] = field(init=False)  # the characters that are mostly out of sight
    sights: NDArray[np.int8] = field(init=False)  # for each column

    def __post_init__(self) -> None:
        self.lost = np.zeros(len(self.text), bool)
        self.sights = np.zeros(self.image.shape[1], np.int8)

    @property
    def size(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def ground(self) -> Floats:
        """The colour behind the print."""
        left, right = max(int(self.spans.min()) - 2, 0), int(self.spans.max()) + 2
        rows = np.clip(
            np.array([self.top - 0.15 * self.size, self.middle, self.bottom + 0.15 * self.size]),
            0,
            len(self.image) - 1,
        )
        return np.median(self.image[rows.astype(int), left:right].reshape(-1, 3), axis=0)

    def grid(self) -> tuple[Floats, Floats]:
        """A row of each column's x, and a column of each row's y."""
        rows, columns = self.image.shape[:2]
        return np.arange(columns, dtype=np.float32)[None], np.arange(rows, dtype=np.float32)[:, None]

    def paint(self, colour: NDArray[np.floating] | float, share: NDArray[np.floating]) -> None:
        colour, share = np.asarray(colour, np.float32), share.astype(np.float32)
        if colour.ndim < 3:
            colour = np.tile(np.broadcast_to(colour, 3), share.size).reshape(self.image.shape)
        self.image = cv2.blendLinear(colour, self.image, share, 1 - share)
