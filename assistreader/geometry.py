"""Measures of text polygons, in the text's own frame."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from assistreader.reading import Point, Polygon


def as_polygon(points: ArrayLike) -> Polygon:
    return tuple((x, y) for x, y in np.asarray(points, float).reshape(-1, 2).tolist())


def box_polygon(left: float, top: float, right: float, bottom: float) -> Polygon:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def bounds(polygon: Polygon) -> tuple[float, float, float, float]:
    """Left, top, right and bottom on the image's axes."""
    xs, ys = zip(*polygon, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def rails(polygon: Polygon) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The top and bottom edges, both from the text's start to its end."""
    points = np.array(polygon, float)
    half = len(points) // 2
    return points[:half], points[: half - 1 : -1]


def height(polygon: Polygon) -> float:
    half = len(polygon) // 2
    return sum(math.dist(polygon[i], polygon[-1 - i]) for i in range(half)) / half


def length(polygon: Polygon) -> float:
    steps = range(len(polygon) // 2 - 1)
    return (
        sum(
            math.dist(polygon[i], polygon[i + 1]) + math.dist(polygon[-1 - i], polygon[-2 - i]) for i in steps
        )
        / 2
    )


def centre(polygon: Polygon) -> Point:
    xs, ys = zip(*polygon, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def direction(polygon: Polygon) -> float:
    """The angle from the text's start to its end, in radians clockwise from the image's x axis."""
    half = len(polygon) // 2
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = polygon[0], polygon[half - 1], polygon[half], polygon[-1]
    return math.atan2(by + cy - ay - dy, bx + cx - ax - dx)


def angle_between(first: float, second: float) -> float:
    return abs(math.remainder(first - second, math.tau))


def half_turned(polygon: Polygon) -> Polygon:
    """The same outline, read from the other end."""
    half = len(polygon) // 2
    return polygon[half:] + polygon[:half]
