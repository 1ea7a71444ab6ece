"""Connected components, and the arithmetic of their boxes."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Boxes = NDArray
"""One row a box: left, top, right and bottom. Right and bottom lie just outside, as in a slice."""


@dataclass(frozen=True)
class Components:
    labels: NDArray[np.int32]  # 0 for the background, else the component's row plus 1
    boxes: Boxes
    areas: NDArray[np.int32]
    centroids: NDArray[np.float64]  # x, y


def find_components(mask: NDArray, connectivity: int = 8) -> Components:
    """The connected parts of a mask of booleans or bytes."""
    _, labels, stats, centroids = cv2.connectedComponentsWithStats(
        mask.view(np.uint8), connectivity=connectivity
    )
    corners, extents, areas = stats[1:, :2], stats[1:, 2:4], stats[1:, 4]
    return Components(
        np.asarray(labels, np.int32),
        np.hstack([corners, corners + extents]),
        np.asarray(areas, np.int32),
        np.asarray(centroids[1:], np.float64),
    )


def sizes(boxes: Boxes) -> tuple[NDArray, NDArray]:
    """Widths and heights."""
    return boxes[..., 2] - boxes[..., 0], boxes[..., 3] - boxes[..., 1]


def box_areas(boxes: Boxes) -> NDArray:
    widths, heights = sizes(boxes)
    return widths * heights


def enclosing(boxes: Boxes) -> NDArray:
    """The one box around them all."""
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def shared_areas(first: Boxes, second: Boxes) -> NDArray:
    """The area in common, row by row. Give `first[:, None]` for a table of every pair."""
    widths = np.minimum(first[..., 2], second[..., 2]) - np.maximum(first[..., 0], second[..., 0])
    heights = np.minimum(first[..., 3], second[..., 3]) - np.maximum(first[..., 1], second[..., 1])
    return np.maximum(widths, 0) * np.maximum(heights, 0)
