"""The band that follows a blob of pixels: straight, or bent like print on a can or in an arc."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.reading import Polygon

Points = NDArray[np.float64]

STOPS = 9
LEAST_GAIN = 1.25  # how much thinner a bent band must be than the straight one


def ribbon(points: Points) -> Polygon:
    points = points[:: len(points) // 2000 * 2 + 1]
    corners = cv2.boxPoints(cv2.minAreaRect(points.astype(np.float32)))
    dx, dy = max(corners[1] - corners[0], corners[2] - corners[1], key=lambda side: math.hypot(*side))
    angle = math.atan2(dy, dx)
    along, across = geometry.turned_back(points, angle).T
    if np.ptp(along) > 2.5 * np.ptp(across):
        # The smallest rectangle tilts towards one tall letter; the mass of the blob does not.
        angle += math.atan(_slope(along, across))
        along, across = geometry.turned_back(points, angle).T
    thickness = math.sqrt(12 * across.var() + 1)
    middle = across.mean()
    box = geometry.box_polygon(
        along.min() - 0.5, middle - thickness / 2, along.max() + 0.5, middle + thickness / 2
    )
    straight = geometry.as_polygon(geometry.turned_back(box, -angle))
    if np.ptp(along) < 1.5 * thickness or thickness < 4 or _sag(along, across) < 0.5 * thickness:
        return straight
    bent = _bent(np.column_stack([along, across]))
    if geometry.length(bent) < 4 * geometry.height(bent) or geometry.height(bent) * LEAST_GAIN > thickness:
        return straight
    return geometry.as_polygon(geometry.turned_back(bent, -angle))


def _slope(xs: Points, ys: Points) -> float:
    centred = xs - xs.mean()
    return float(centred @ ys / (centred @ centred))


def _sag(along: Points, across: Points) -> float:
    """How far the blob's middle lies off the line between its ends."""
    return abs(_slope((2 * (along - along.mean()) / np.ptp(along)) ** 2, across))


def _bent(level: Points) -> Polygon:
    """A cubic through the blob, taken around the best circle's centre where the blob is a deep arc."""
    centre = _circle_centre(level)
    offsets = (level - centre) @ (1, 1j)
    facing = offsets.mean() / max(abs(offsets.mean()), 1e-6)
    turn = np.angle(offsets * facing.conjugate())
    is_arc = 1.0 < np.ptp(turn) < 5.5
    along, across = (turn, np.abs(offsets)) if is_arc else level.T
    course, _ = np.polynomial.Polynomial.fit(along, across, 3, full=True)  # in full, it does not warn
    thickness = math.sqrt(12 * (across - course(along)).var() + 1)
    stops = np.linspace(along.min(), along.max(), STOPS)
    if is_arc:
        spine = centre @ (1, 1j) + course(stops) * np.exp(1j * stops) * facing
    else:
        spine = stops + 1j * course(stops)
    tangent = np.gradient(spine, edge_order=2)
    down = 1j * tangent / np.maximum(np.abs(tangent), 1e-6) * thickness / 2
    top, bottom = (np.column_stack([rail.real, rail.imag]) for rail in (spine - down, spine + down))
    return geometry.between(top, bottom)


def _circle_centre(points: Points) -> Points:
    """By Taubin's fit, which, unlike the plain least squares, does not curl up a straight blob."""
    mean = points.mean(0)
    centred = points - mean
    squares = (centred**2).sum(1)
    spread = 2 * math.sqrt(squares.mean())
    terms = np.column_stack([(squares - squares.mean()) / spread, centred])
    bend, *slope = np.linalg.eigh(terms.T @ terms)[1][:, 0]
    return mean - np.array(slope) * spread / (2 * math.copysign(max(abs(bend), 1e-6), bend))
