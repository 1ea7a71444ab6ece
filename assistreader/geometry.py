"""Measures of text polygons, in the text's own frame."""

import math
from collections.abc import Iterable, Sequence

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
    return sum(map(math.dist, polygon[:half], polygon[::-1])) / half


def length(polygon: Polygon) -> float:
    half = len(polygon) // 2
    top, bottom = polygon[:half], polygon[half:]
    return (sum(map(math.dist, top, top[1:])) + sum(map(math.dist, bottom, bottom[1:]))) / 2


def aspect(polygon: Polygon) -> float:
    return length(polygon) / max(height(polygon), 1e-6)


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


def is_parallelogram(polygon: Polygon) -> bool:
    return len(polygon) == 4 and math.dist(centre(polygon[0::2]), centre(polygon[1::2])) < 1e-3


def half_turned(polygon: Polygon) -> Polygon:
    """The same outline, read from the other end."""
    half = len(polygon) // 2
    return polygon[half:] + polygon[:half]


def facing(polygon: Polygon, angle: float) -> Polygon:
    """The outline read from whichever end makes it run nearer to `angle`."""
    return polygon if angle_between(direction(polygon), angle) <= math.pi / 2 else half_turned(polygon)


def turned_back(points: ArrayLike, angle: float) -> NDArray[np.float64]:
    """The points in a frame whose x axis runs along `angle`."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.asarray(points, float) @ np.array([[cos, -sin], [sin, cos]])


def box_along(points: ArrayLike, angle: float) -> Polygon:
    """The smallest rectangle around the points that runs along `angle`."""
    level = turned_back(points, angle)
    return as_polygon(turned_back(box_polygon(*level.min(0), *level.max(0)), -angle))


def along(polygon: Polygon, shares: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Points on the top and bottom edges at these shares of the way from start to end."""
    top, bottom = rails(polygon)
    stops = np.r_[0, np.cumsum(np.hypot(*np.diff(top + bottom, axis=0).T))]
    wanted = np.asarray(shares, float) * stops[-1]
    upper, lower = (
        np.column_stack([np.interp(wanted, stops, rail[:, axis]) for axis in (0, 1)])
        for rail in (top, bottom)
    )
    return upper, lower


def between(top: NDArray[np.float64], bottom: NDArray[np.float64]) -> Polygon:
    return as_polygon(np.vstack([top, bottom[::-1]]))


def grown(polygon: Polygon, ends: float | tuple[float, float], sides: float) -> Polygon:
    """Longer at its start and end and taller at each side, by these shares of its height."""
    before, after = ends if isinstance(ends, tuple) else (ends, ends)
    # Not with NumPy: this is called hundreds of times a photo, on a handful of points.
    half, tall = len(polygon) // 2, height(polygon)
    ribs = [(complex(*polygon[at]), complex(*polygon[-1 - at])) for at in range(half)]
    ribs = [(top - (bottom - top) * sides, bottom + (bottom - top) * sides) for top, bottom in ribs]
    middles = [top + bottom for top, bottom in ribs]
    for end, inner, share in ((0, 1, before), (-1, -2, after)):
        outwards = middles[end] - middles[inner]
        step = outwards / max(abs(outwards), 1e-6) * share * tall
        ribs[end] = ribs[end][0] + step, ribs[end][1] + step
    points = [top for top, _ in ribs] + [bottom for _, bottom in reversed(ribs)]
    return tuple((point.real, point.imag) for point in points)


def mapped(polygon: Polygon, size: tuple[int, int], window: Polygon) -> Polygon:
    """A polygon found in a picture of `window`, in the pixels that the window was cut from."""
    origin, right, _, down = np.array(window)
    return as_polygon(origin + (np.array(polygon) / size) @ np.array([right - origin, down - origin]))


def area(polygon: Polygon) -> float:
    return max(height(polygon) * length(polygon), 1e-6)


def gap_in_line(first: Polygon, second: Polygon) -> float | None:
    """The space between two pieces of one printed line, in heights, or None if they are not such pieces."""
    low, high = sorted((height(first), height(second)))
    if high > 1.6 * low or angle_between(direction(first), direction(second)) > 0.4:
        return None
    apart, offset = np.abs(
        turned_back(np.subtract(centre(first), centre(second)), direction(max(first, second, key=length)))
    )
    return float(apart - (length(first) + length(second)) / 2) / high if offset < 0.4 * high else None


def shared_area(first: Polygon, second: Polygon) -> float:
    a, b = bounds(first), bounds(second)
    if a[0] >= b[2] or b[0] >= a[2] or a[1] >= b[3] or b[1] >= a[3]:
        return 0.0
    import cv2  # here, as the service's main process needs this module but not OpenCV's memory

    return sum(max(cv2.intersectConvexConvex(p, q)[0], 0) for p in _quads(first) for q in _quads(second))


def covered(polygon: Polygon, others: Iterable[Polygon]) -> float:
    """The share of the polygon that lies in the others, counted again where they overlap."""
    return sum(shared_area(polygon, other) for other in others) / area(polygon)


def touching(polygons: Sequence[Polygon]) -> list[list[int]]:
    """For each polygon, the places of those whose bounds meet its own, itself included."""
    boxes = np.array([bounds(polygon) for polygon in polygons]).reshape(-1, 4)
    meets = ((boxes[:, None, :2] < boxes[:, 2:]) & (boxes[:, None, 2:] > boxes[:, :2])).all(2)
    return [np.flatnonzero(row).tolist() for row in np.asarray(meets)]


def _quads(polygon: Polygon) -> list[NDArray[np.float32]]:
    corners = ((i, i + 1, -2 - i, -1 - i) for i in range(len(polygon) // 2 - 1))
    return [np.array([polygon[i] for i in quad], np.float32) for quad in corners]
