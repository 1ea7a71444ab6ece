"""Where one line lies from another, as a reader holding the label upright would see it."""

import math
from typing import NamedTuple

from assistreader.geometry import centre, direction, height, length
from assistreader.reading import Line


class Offset(NamedTuple):
    """In line heights."""

    gap: float  # between the lines' nearer ends; 0 where one is above the other
    before: bool  # whether the other line lies towards this one's start
    rise: float  # of the other line's centre above this one's

    @property
    def same_row(self) -> bool:
        return abs(self.rise) < 0.6


def offset(line: Line, other: Line) -> Offset:
    angle = direction(max(line.polygon, other.polygon, key=length))
    (x, y), (other_x, other_y) = centre(line.polygon), centre(other.polygon)
    along = (other_x - x) * math.cos(angle) + (other_y - y) * math.sin(angle)
    rise = (other_x - x) * math.sin(angle) - (other_y - y) * math.cos(angle)
    unit = max(height(line.polygon), height(other.polygon), 1)
    gap = max(abs(along) - (length(line.polygon) + length(other.polygon)) / 2, 0)
    return Offset(gap / unit, along < 0, rise / unit)
