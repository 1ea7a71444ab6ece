"""Inferred colour assignment, from points of reference in the middle of strokes (section III B)."""

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.assignment import Mask
from assistreader.localize.boundary.layers import Layer
from assistreader.localize.classic.edges import Edges

WIDEST = 48  # pixels that the two probes may span
_OPPOSITE = -0.7  # the cosine between the two gradients
_MAGNITUDE_RATIO = 2.0


def reference_widths(layer: Layer, edges: Edges) -> NDArray[np.uint8]:
    """The stroke's width at each point of reference, and 0 elsewhere.

    Probes from a pixel stop at consecutive edge pixels of its row or column, so only those pairs are tried.
    """
    widths = np.zeros(edges.mask.shape, np.uint8)
    points = layer.boundary.points
    units, magnitudes = edges.gradients(points)
    # The horizontal probe goes last, as its width wins.
    for axis, order in (
        (1, np.argsort(points[:, 0].astype(np.uint16), kind="stable")),
        (0, np.arange(len(points))),
    ):
        first, second = order[:-1], order[1:]
        steps = np.diff(points[order], axis=0)
        spans, ratios = steps[:, axis], magnitudes[first] / magnitudes[second]
        facing = np.flatnonzero(
            (steps[:, 1 - axis] == 0)
            & (spans >= 2)
            & (spans <= WIDEST)
            & (np.einsum("pc,pc->p", units[first], units[second]) < _OPPOSITE)
            & (ratios < _MAGNITUDE_RATIO)
            & (ratios > 1 / _MAGNITUDE_RATIO)
        )
        starts, spans = points[first[facing]], spans[facing]
        # The two probes differ in length by at most 2.
        for run in ((spans - 1) // 2, spans // 2, spans // 2 + 1):
            middles = starts.copy()
            middles[:, axis] += run.clip(1, spans - 1)
            widths[middles[:, 1], middles[:, 0]] = spans
    return widths


def assign_by_inference(
    layer: Layer, lighter: Mask, edges: Edges, own_colour: bool = False
) -> tuple[Mask, Mask]:
    """The darker and the lighter pixels.

    Within a stroke's width of its nearest point of reference, a pixel takes that point's colour. That swells
    letters until they touch, so with `own_colour` the pixel keeps the colour that it is nearer.
    """
    widths = reference_widths(layer, edges)
    references = np.flatnonzero(widths > 0)
    if not len(references):
        return np.zeros_like(lighter), np.zeros_like(lighter)
    distances, nearest = cv2.distanceTransformWithLabels(
        (widths == 0).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    references = np.append(0, references)  # labels count from 1
    within = distances < widths.take(references).take(nearest)
    painted = lighter if own_colour else lighter.take(references).take(nearest)
    return within & ~painted, within & painted
