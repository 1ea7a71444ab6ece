"""The 98 Gabor-based features of a patch (section IV C)."""

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.blocks import REGIONS, block_features
from assistreader.localize.boundary.gabor import Strokes, find_strokes
from assistreader.localize.boundary.patches import HEIGHT, WIDTH, Patches
from assistreader.localize.classic.rays import Walls

Floats = NDArray[np.float32]

GROUPS = {
    "gradient magnitude": slice(0, 20),
    "gradient orientation": slice(20, 40),
    "stroke width": slice(40, 60),
    "width consistency": slice(60, 80),
    "stroke distribution": slice(80, 98),
}


def gabor_features(patches: Patches) -> Floats:
    """One row a patch, laid out as in `GROUPS`."""
    strokes = find_strokes(patches)
    magnitudes, orientations = gradients(patches)
    widths = stroke_widths(strokes)
    return np.hstack(
        [
            block_features(magnitudes, strokes.interest),
            block_features(orientations - np.float32(np.pi), strokes.interest),
            block_features(widths, widths > 0),
            width_variation(widths)[:, None].repeat(20, axis=1),
            stroke_distribution(patches),
        ]
    ).astype(np.float32)


def gradients(patches: Patches) -> tuple[Floats, Floats]:
    """Sobel magnitudes, and orientations from 0 to a whole turn."""
    dx, dy = (
        np.array([cv2.spatialGradient(patch) for patch in patches], np.float32)
        .swapaxes(0, 1)
        .reshape(2, -1, WIDTH)
    )
    orientations = np.asarray(cv2.phase(dx, dy), np.float32)
    return np.sqrt(dx * dx + dy * dy).reshape(patches.shape), orientations.reshape(patches.shape)


def stroke_widths(strokes: Strokes) -> Floats:
    """At each point of interest, the span between the edges that two opposite rays meet, or else 0."""
    widths = np.zeros(strokes.edges.shape, np.float32)
    places = np.flatnonzero(strokes.interest)
    ys, xs = np.divmod(places, WIDTH)
    normals = strokes.normals.take(places)
    directions = np.stack([np.cos(normals), np.sin(normals)], axis=1)
    # The patches lie one under another, so a ray that ends in another patch has missed.
    lengths, ends = Walls(strokes.edges.reshape(-1, WIDTH)).cast(
        np.tile(np.stack([xs, ys], axis=1), (2, 1)), np.vstack([directions, -directions]), HEIGHT / 2
    )
    met = (lengths.reshape(2, -1) > 0) & (ends[:, 1].reshape(2, -1) // HEIGHT == ys // HEIGHT)
    widths.put(places, lengths.reshape(2, -1).sum(axis=0) * met.all(axis=0))
    return widths


def width_variation(widths: Floats) -> Floats:
    """The standard deviation over the mean; 1 for a patch with no stroke."""
    counts = np.count_nonzero(widths, axis=(1, 2))
    means, squares = (values.sum(axis=(1, 2)) / counts.clip(1) for values in (widths, widths**2))
    return np.where(counts > 1, np.sqrt((squares - means**2).clip(0)) / means.clip(1), 1)


def stroke_distribution(patches: Patches) -> Floats:
    """The share of each region that Otsu's threshold calls stroke."""
    inked = np.array(
        [cv2.threshold(patch, 0, 1, cv2.THRESH_OTSU)[1].ravel() for patch in patches], np.float32
    )
    return inked @ REGIONS / REGIONS.sum(axis=0)
