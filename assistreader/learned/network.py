"""A small convolutional network that looks along a line of print, run with NumPy."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from assistreader.learned.arrays import Arrays

Floats = NDArray[np.float32]
"""Rows by columns by planes."""


class Layer(NamedTuple):
    planes: int
    kernel: tuple[int, int]
    stride: tuple[int, int] = (1, 1)
    padding: tuple[int, int] = (1, 1)
    reach: int = 1  # columns between the kernel's taps
    adds: bool = False  # to its input, in place of replacing it


class Network:
    """Each layer is rectified. A last, linear one gives the scores of each column."""

    def __init__(self, layers: tuple[Layer, ...], arrays: Arrays) -> None:
        self._layers = layers
        self._weights = [
            (arrays[f"weights_{place}"].astype(np.float32), arrays[f"biases_{place}"].astype(np.float32))
            for place in range(len(layers) + 1)
        ]

    def __call__(self, planes: Floats) -> Floats:
        for layer, (weights, biases) in zip(self._layers, self._weights, strict=False):
            found = _convolved(planes, layer, weights)
            found += biases
            np.maximum(found, 0, out=found)
            planes = planes + found if layer.adds else found
        weights, biases = self._weights[-1]
        return planes[0] @ weights + biases


def _convolved(planes: Floats, layer: Layer, weights: Floats) -> Floats:
    """The weights are a matrix, with a row for each of the kernel's rows, columns and planes in turn."""
    (rows, columns, depth), (above, before) = planes.shape, layer.padding
    padded = np.zeros((rows + 2 * above, columns + 2 * before, depth), np.float32)
    padded[above : above + rows, before : before + columns] = planes
    window = layer.kernel[0], (layer.kernel[1] - 1) * layer.reach + 1, depth
    patches = sliding_window_view(padded, window)[
        :: layer.stride[0], :: layer.stride[1], 0, :, :: layer.reach
    ]
    return (patches.reshape(-1, len(weights)) @ weights).reshape(*patches.shape[:2], -1)
