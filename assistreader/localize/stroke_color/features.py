"""A character's features: normalised, blurred, and its gradient split into eight planes (Liu et al. 2004)."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.localize.stroke_color.glyphs import Glyph

SIDE = 24  # pixels of the normalised image
GRID = 4  # samples on a side of each plane
DIRECTIONS = 8
SHAPE_WEIGHT = 0.12


def _sampler() -> NDArray[np.float32]:
    """Gaussian weights from each pixel of a plane to each point of the grid."""
    step = SIDE / GRID
    offsets = np.arange(SIDE)[:, None] + 0.5 - (np.arange(GRID) + 0.5) * step
    weights = np.exp(-0.5 * (offsets / (np.sqrt(2) * step / np.pi)) ** 2)
    return np.kron(weights, weights).astype(np.float32)


_SAMPLER = _sampler()


def features_of(glyphs: Sequence[Glyph]) -> NDArray[np.float32]:
    """The gradient samples, then the proportions that stretching to a square has lost."""
    squares = np.empty((len(glyphs), SIDE + 2, SIDE + 2), np.uint8)
    shapes = np.empty((len(glyphs), 2), np.float32)
    for square, shape, glyph in zip(squares, shapes, glyphs, strict=True):
        square[:] = cv2.GaussianBlur(cv2.resize(glyph.surroundings(), square.shape), (3, 3), 0)
        height, width = glyph.mask.shape
        shape[:] = width / height, glyph.stroke_width / (height * glyph.scale.factors[1])
    return np.hstack([direction_features(squares), SHAPE_WEIGHT * np.log(shapes)])


def half_turned(features: NDArray[np.float32]) -> NDArray[np.float32]:
    """The features that the same glyphs would have upside down."""
    planes = np.arange(DIRECTIONS * GRID**2).reshape(DIRECTIONS, -1)
    order = np.roll(planes, DIRECTIONS // 2, axis=0)[:, ::-1].ravel()
    return np.hstack([features[:, order], features[:, len(order) :]])


def direction_features(squares: NDArray[np.uint8]) -> NDArray[np.float32]:
    """For each square, unit-length samples by direction (clockwise from the x axis), row and column."""
    count = len(squares)
    if not count:
        return np.empty((0, DIRECTIONS * GRID**2), np.float32)
    stacked = squares.reshape(-1, SIDE + 2)  # the rim of each keeps them apart
    dx, dy = (
        slope.reshape(squares.shape)[:, 1:-1, 1:-1].reshape(count, -1)
        for slope in cv2.spatialGradient(stacked)
    )
    # The parallelogram rule shares each gradient between the axis and the diagonal on either side of it.
    across, down = np.abs(dx), np.abs(dy)
    planes = (
        *(dx - down, np.minimum(dx, dy), dy - across, np.minimum(-dx, dy)),
        *(-dx - down, np.minimum(-dx, -dy), -dy - across, np.minimum(dx, -dy)),
    )
    samples = np.stack([np.maximum(plane, 0).astype(np.float32) @ _SAMPLER for plane in planes], axis=1)
    samples[:, 1::2] *= np.sqrt(2)
    return np.sqrt(samples / np.maximum(samples.sum(axis=(1, 2), keepdims=True), 1)).reshape(count, -1)
