"""Where a photo's lines stand, and which of them stand too close to be on two objects."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from assistreader import geometry
from assistreader.layout.carriers.surfaces import Places
from assistreader.reading import Line

# Objects have margins. In heights of the smaller line:
_LEADING = 0.5
_WORD_SPACE = 0.6


class Placed:
    """Each line as a rectangle, with the photo's long side as 1."""

    def __init__(self, lines: Sequence[Line], size: tuple[int, int]) -> None:
        self.lines = lines
        unit, polygons = max(size), [line.polygon for line in lines]
        self.frame = complex(*size) / unit
        self.centres = np.array([complex(*geometry.centre(polygon)) for polygon in polygons]) / unit
        self.heights = np.array([max(geometry.height(polygon), 1) for polygon in polygons]) / unit
        self.lengths = np.array([max(geometry.length(polygon), 1) for polygon in polygons]) / unit
        self.ways = np.exp(1j * np.array([geometry.direction(polygon) for polygon in polygons]))
        self.sizes = self.heights * np.minimum(self.lengths / self.heights, 5) ** 0.4

    def at(self, along: ArrayLike, across: ArrayLike, beyond: float = 0) -> Places:
        """For each line, the points at these shares of its length and height from its centre."""
        down = self.heights[:, None] * np.asarray(across) + beyond * np.sign(across)
        return self.centres[:, None] + self.ways[:, None] * (self.lengths[:, None] * along + 1j * down)

    def corners(self) -> Places:
        return self.at((-0.5, 0.5, 0.5, -0.5), (-0.5, -0.5, 0.5, 0.5))

    def off_centre(self, places: Places) -> NDArray[np.float64]:
        return np.hypot(places.real / self.frame.real - 0.5, places.imag / self.frame.imag - 0.5)

    def clumps(self) -> list[list[int]]:
        """Paragraphs, and the pieces of one line. The largest print comes first, inside each too."""
        clump_of = np.arange(len(self.lines))
        for line, (centre, way, height) in enumerate(zip(self.centres, self.ways, self.heights, strict=True)):
            apart, lower = (self.centres - centre) / way, np.minimum(self.heights, height)
            along = np.abs(apart.real) - (self.lengths + self.lengths[line]) / 2
            across = np.abs(apart.imag) - (self.heights + height) / 2
            stacked = (across < _LEADING * lower) & (
                along < -np.minimum(self.lengths, self.lengths[line]) / 2
            )
            in_line = (along < _WORD_SPACE * lower) & (across < -0.7 * lower)
            joined = (stacked | in_line) & ((self.ways / way).real > 0.98)
            clump_of[(clump_of[:, None] == clump_of[joined]).any(1)] = clump_of[line]
        clumps: dict[int, list[int]] = {}
        for line in np.argsort(-self.sizes, kind="stable").tolist():
            clumps.setdefault(clump_of[line], []).append(line)
        return list(clumps.values())
