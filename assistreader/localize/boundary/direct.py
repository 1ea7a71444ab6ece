"""Direct colour assignment (section III A)."""

import cv2
import numpy as np

from assistreader.localize.boundary.assignment import Mask, layer_mask
from assistreader.localize.boundary.layers import Layer

ACROSS, DOWN = 6, 4  # the paper's Rs and Cs


def assign_directly(layer: Layer, lighter: Mask, both_windows: bool = False) -> tuple[Mask, Mask]:
    """The darker and the lighter pixels, among those near the layer's edges.

    The paper's prose keeps a pixel with an edge in either window, and its equation 5 wants `both_windows`.
    """
    edges = layer_mask(layer, lighter.shape)
    across = cv2.dilate(edges, np.ones((1, 2 * ACROSS + 1), np.uint8))
    down = cv2.dilate(edges, np.ones((2 * DOWN + 1, 1), np.uint8))
    near = (np.minimum if both_windows else np.maximum)(across, down).view(np.bool_)
    return near & ~lighter, near & lighter
