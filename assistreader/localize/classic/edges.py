"""Canny edges, with the gradients that they came from."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.reading import Image


@dataclass(frozen=True)
class Edges:
    mask: NDArray[np.bool_]
    dx: NDArray[np.int16]
    dy: NDArray[np.int16]

    def points(self) -> NDArray[np.intp]:
        """Each edge pixel's x and y, row by row."""
        ys, xs = np.divmod(np.flatnonzero(self.mask), self.mask.shape[1])
        return np.stack([xs, ys], axis=1)

    def gradients(self, points: NDArray[np.intp]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The unit vector from dark to light at each point, and the gradient's magnitude there."""
        places = points[:, 1] * self.mask.shape[1] + points[:, 0]
        dx, dy = (slope.take(places).astype(np.float32) for slope in (self.dx, self.dy))
        magnitudes = np.sqrt(dx * dx + dy * dy)
        return np.stack([dx, dy], axis=1) / np.maximum(magnitudes, 1)[:, None], magnitudes


def find_edges(image: Image, low: float, high: float, blur: float = 0.0) -> Edges:
    """Edges of one channel, or of the steepest channel at each pixel of a colour image.

    The thresholds are Sobel magnitudes: a sharp step of one grey level measures 4.
    """
    if blur:
        image = np.asarray(cv2.GaussianBlur(image, (0, 0), blur), np.uint8)
    dx, dy = cv2.spatialGradient(image) if image.ndim == 2 else _steepest_gradient(image)
    mask = cv2.Canny(dx, dy, low, high, L2gradient=True) > 0
    return Edges(mask, np.asarray(dx, np.int16), np.asarray(dy, np.int16))


def _steepest_gradient(image: Image) -> tuple[NDArray, NDArray]:
    first, *others = (cv2.spatialGradient(channel) for channel in cv2.split(image))
    dx, dy = first
    for other_dx, other_dy in others:
        steeper = (np.abs(other_dx) + np.abs(other_dy) > np.abs(dx) + np.abs(dy)).view(np.uint8)
        cv2.copyTo(other_dx, steeper, dx)
        cv2.copyTo(other_dy, steeper, dy)
    return dx, dy
