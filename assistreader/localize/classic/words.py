"""A line's characters to its words and its outline."""

import math

import numpy as np
from numpy.typing import NDArray

from assistreader.geometry import as_polygon, between, box_polygon, turned_back
from assistreader.localize.classic.components import Boxes, enclosing, sizes
from assistreader.reading import Colour, Polygon, Region

GAP_FACTOR = 1.2  # times the median gap
GAP_MARGIN = 0.26  # times the median height, for print whose letters touch
LEVEL_RISE = 0.2  # of the median height: a line that climbs less from end to end is level
FEWEST_BENT = 5  # characters
STRAIGHT = 0.015  # of the line's height, by which its tops or its bottoms usually stray
BENT_THICKNESS = 0.87  # of the rectangle's
BENT_STOPS = 7


def split_words(boxes: Boxes) -> list[NDArray[np.intp]]:
    """The rows of each word, for boxes in order from left to right. A wide gap parts two words."""
    if len(boxes) < 2:
        return [np.arange(len(boxes))]
    gaps = boxes[1:, 0] - np.maximum.accumulate(boxes[:-1, 2])
    widest = GAP_FACTOR * max(np.median(gaps), 0) + GAP_MARGIN * np.median(sizes(boxes)[1])
    return np.split(np.arange(len(boxes)), np.flatnonzero(gaps > widest) + 1)


def slope_of(boxes: Boxes) -> float:
    """How far a line falls for each pixel to the right, going by its tops or its bottoms."""
    if len(boxes) < 3:
        return 0.0
    xs = (boxes[:, 0] + boxes[:, 2]) / 2
    apart = len(boxes) // 2
    rims = boxes[:, 1::2].T
    slopes = np.median((rims[:, apart:] - rims[:, :-apart]) / np.maximum(xs[apart:] - xs[:-apart], 1), axis=1)
    slopes = np.append(slopes, [0.0]).clip(-1, 1)
    # Capitals and tails fool one rim or the other, so a slope must also make the line thinner.
    thickness = np.ptp(rims[None] - slopes[:, None, None] * xs, axis=(1, 2))
    best = thickness.argmin()
    return (
        float(slopes[best])
        if thickness[-1] - thickness[best] > LEVEL_RISE * np.median(sizes(boxes)[1])
        else 0.0
    )


def line_region(
    boxes: Boxes, score: float = 1.0, colours: tuple[Colour, Colour] | None = None, margin: float = 0.0
) -> Region:
    """The line that these characters make, in order from left to right, with its words.

    Outlines follow the line's slope, and leave `margin` times the characters' height around them.
    """
    angle = math.atan(slope_of(boxes))
    centres, halves = turned_back((boxes[:, :2] + boxes[:, 2:]) / 2, angle), (boxes[:, 2:] - boxes[:, :2]) / 2
    halves += margin * np.median(sizes(boxes)[1])
    level = np.hstack([centres - halves, centres + halves])
    words = [box_polygon(*enclosing(level[word])) for word in split_words(boxes)]
    line, *words = (as_polygon(turned_back(outline, -angle)) for outline in (_band(level), *words))
    return Region(line, score, tuple(words), colours)


def _band(boxes: Boxes) -> Polygon:
    """The rectangle around a level line or, for print on a can or a bottle, a much thinner bent band."""
    left, top, right, bottom = enclosing(boxes)
    xs = (boxes[:, 0] + boxes[:, 2]) / 2 - left
    rims = boxes[:, 1::2].T
    wander = np.median(np.abs(rims - np.median(rims, axis=1, keepdims=True)), axis=1).min()
    if len(np.unique(xs.round())) < FEWEST_BENT or wander < STRAIGHT * (bottom - top):
        return box_polygon(left, top, right, bottom)
    courses = np.polyfit(xs, rims.T, 2).T
    course = min(courses, key=lambda course: np.ptp(rims - np.polyval(course, xs)))
    offsets = rims - np.polyval(course, xs)
    if np.ptp(offsets) > BENT_THICKNESS * (bottom - top):
        return box_polygon(left, top, right, bottom)
    stops = np.linspace(0, right - left, BENT_STOPS)
    spine = np.column_stack([left + stops, np.polyval(course, stops)])
    return between(spine + np.array([0, offsets.min()]), spine + np.array([0, offsets.max()]))
