"""Colour assignment: which of a layer's two colours each pixel is nearer (equation 4)."""

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.layers import Layer
from assistreader.reading import Image

Mask = NDArray[np.bool_]

CELL = 6  # pixels


def lighter_pixels(image: Image, layer: Layer, local: bool = False) -> Mask:
    """Whether each pixel is nearer the lighter colour.

    With `local`, the pair comes from the layer's edge pixels nearby, and so follows shadow and glare.
    """
    dark, light = layer.colours
    axis = (light - dark) / max(np.abs(light - dark).sum(), 1e-3)
    offset = -255 * axis.clip(max=0).sum()
    along = cv2.transform(image, np.append(axis, offset)[None])
    if not local:
        return along > int((dark + light) @ axis / 2 + offset)
    return along > _local_middles(layer, along)


def _local_middles(layer: Layer, along: NDArray) -> NDArray:
    rows, columns = along.shape
    grid = -(-rows // CELL), -(-columns // CELL)
    xs, ys = layer.boundary.points.T
    cells = ys // CELL * grid[1] + xs // CELL
    dark, light = along.take(layer.boundary.places).T.astype(np.float32)
    # A faint edge beside a letter must not move the letter's threshold.
    weights = (light - dark) ** 2 + 1
    sums = np.dstack(
        [
            np.bincount(cells, values, grid[0] * grid[1]).reshape(grid)
            for values in (weights * (dark + light) / 2, weights)
        ]
    ).astype(np.float32)
    near = (
        cv2.GaussianBlur(sums, (0, 0), 1.5) + 0.02 * cv2.blur(sums, (15, 15)) + 1e-5 * sums.mean(axis=(0, 1))
    )
    middles = (near[..., 0] / near[..., 1]).astype(np.uint8)
    return cv2.resize(middles, (grid[1] * CELL, grid[0] * CELL))[:rows, :columns]


def layer_mask(layer: Layer, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """One at each of the layer's edge pixels."""
    mask = np.zeros(shape[:2], np.uint8)
    mask[layer.boundary.points[:, 1], layer.boundary.points[:, 0]] = 1
    return mask
