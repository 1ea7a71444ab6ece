"""A Gabor filter for each pixel, and the points of interest that it finds (section IV C)."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.patches import Patches

GAMMA, SIGMA, PHASE = 0.2, 2.0, 0.0
RADIUS = 4
ANGLES = 16
WAVELENGTHS = np.arange(2.0, 18.0)  # a wave shorter than two pixels cannot be sampled
_FAINT = 60.0


@dataclass(frozen=True)
class Strokes:
    """Maps, one for each patch."""

    edges: NDArray[np.bool_]
    normals: NDArray[np.float32]  # radians, towards the nearest edge pixel and so across the stroke
    interest: NDArray[np.bool_]


def gabor_kernel(angle: float, wavelength: float) -> NDArray[np.float64]:
    """Equation 6, less its mean, so that a plain surface gives no response. It lies across `angle`."""
    y, x = np.mgrid[-RADIUS : RADIUS + 1, -RADIUS : RADIUS + 1]
    across, along = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
    kernel = np.exp(-(across**2 + (GAMMA * along) ** 2) / (2 * SIGMA**2)) * np.cos(
        2 * np.pi * across / wavelength + PHASE
    )
    return kernel - kernel.mean()


@cache
def _differences() -> NDArray[np.float32]:
    """The compatible kernel less the anti-compatible one, by row, column and filter."""
    kernels = [
        gabor_kernel(angle, wavelength) - gabor_kernel(angle + np.pi / 2, wavelength)
        for angle in np.arange(ANGLES) * np.pi / ANGLES
        for wavelength in WAVELENGTHS
    ]
    return np.stack(kernels, axis=-1).astype(np.float32)


def find_strokes(patches: Patches) -> Strokes:
    edges, normals, interest = zip(*map(_strokes_of, patches), strict=True)
    return Strokes(np.array(edges), np.array(normals), np.array(interest))


def _strokes_of(patch: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    edges = cv2.Canny(patch, 100, 200, L2gradient=True) > 0
    if not edges.any():
        return edges, np.zeros(patch.shape, np.float32), edges
    distances, nearest = cv2.distanceTransformWithLabels(
        (~edges).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    ys, xs = (axis.astype(np.float32).take(np.asarray(nearest, np.int32) - 1) for axis in np.nonzero(edges))
    rows, columns = (np.arange(size, dtype=np.float32) for size in patch.shape)
    normals = cv2.phase(xs - columns, ys - rows[:, None])
    contrast = np.abs(response_difference(patch, normals, distances))
    peaks = (contrast >= cv2.dilate(contrast, np.ones((3, 3), np.uint8))) & (contrast > _FAINT)
    return edges, normals, peaks & ~edges


def response_difference(patch: NDArray, normals: NDArray, distances: NDArray) -> NDArray[np.float32]:
    """At each pixel, its compatible filter's response less its anti-compatible filter's.

    Filtering is linear, so one kernel gives that difference. The kernel is the same turned half round.
    """
    angles = np.rint(normals * (ANGLES / np.pi)).astype(np.uint8) % ANGLES
    waves = np.rint(distances - WAVELENGTHS[0]).clip(0, len(WAVELENGTHS) - 1).astype(np.uint8)
    filters = angles * np.uint8(len(WAVELENGTHS)) + waves
    padded = cv2.copyMakeBorder(patch, RADIUS, RADIUS, RADIUS, RADIUS, cv2.BORDER_REPLICATE).astype(
        np.float32
    )
    shifted = np.lib.stride_tricks.sliding_window_view(padded, patch.shape)
    total = np.zeros(patch.shape, np.float32)
    side = 2 * RADIUS + 1
    for y, x in (divmod(place, side) for place in range(side * side // 2)):
        cv2.accumulateProduct(
            cv2.LUT(filters, _differences()[y, x]), cv2.add(shifted[y, x], shifted[-1 - y, -1 - x]), total
        )
    return total
