"""A line's characters to its words and its outline."""

import numpy as np
from numpy.typing import NDArray

from assistreader.geometry import box_polygon
from assistreader.localize.classic.components import Boxes, enclosing, sizes
from assistreader.reading import Colour, Region

GAP_FACTOR = 1.5  # times the median gap
GAP_MARGIN = 0.2  # times the median height, for print whose letters touch


def split_words(boxes: Boxes) -> list[NDArray[np.intp]]:
    """The rows of each word, for boxes in order from left to right. A wide gap parts two words."""
    if len(boxes) < 2:
        return [np.arange(len(boxes))]
    gaps = boxes[1:, 0] - np.maximum.accumulate(boxes[:-1, 2])
    widest = GAP_FACTOR * max(np.median(gaps), 0) + GAP_MARGIN * np.median(sizes(boxes)[1])
    return np.split(np.arange(len(boxes)), np.flatnonzero(gaps > widest) + 1)


def line_region(boxes: Boxes, score: float = 1.0, colours: tuple[Colour, Colour] | None = None) -> Region:
    """The line that these characters make, in order from left to right, with its words."""
    words = tuple(box_polygon(*enclosing(boxes[word]).tolist()) for word in split_words(boxes))
    return Region(box_polygon(*enclosing(boxes).tolist()), score, words, colours)
