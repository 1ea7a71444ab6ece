"""Candidate characters: the connected components of a colour assignment, and what their edges say of them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.assignment import Mask
from assistreader.localize.boundary.pairs import Boundary
from assistreader.localize.classic.components import find_components, sizes

Floats = NDArray[np.float32]

_SHORTEST = 5  # pixels
_LEAST_SUPPORT = 0.35
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


@dataclass(frozen=True)
class Characters:
    """One row a character."""

    boxes: Floats
    centroids: Floats
    strokes: Floats  # mean stroke width
    fills: Floats  # the share of its box that it covers
    supports: Floats  # edge pixels for each pixel of its outline
    inks: Floats
    grounds: Floats
    mottles: Floats  # how much the ink and the ground vary along its outline
    light: NDArray[np.bool_]  # light on dark
    zooms: Floats  # the size of the pixels in which it was found

    def __len__(self) -> int:
        return len(self.boxes)

    def part(self, rows: NDArray[np.intp]) -> "Characters":
        return Characters(*(getattr(self, field.name).take(rows, axis=0) for field in fields(self)))

    def zoomed(self, zoom: float) -> "Characters":
        sized = ("boxes", "centroids", "strokes", "zooms")
        return replace(self, **{name: getattr(self, name) * np.float32(zoom) for name in sized})

    @staticmethod
    def joined(parts: Sequence["Characters"]) -> "Characters":
        return Characters(
            *(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Characters))
        )


def find_characters(mask: Mask, boundary: Boundary, light: bool) -> Characters:
    """The components that edges outline. The rest are noise, or scraps of the attachment surface."""
    parts = find_components(mask)
    count = len(parts.boxes) + 1
    rim = np.flatnonzero(mask & ~cv2.erode(mask.view(np.uint8), _CROSS).view(np.bool_))
    outlines = np.bincount(parts.labels.take(rim), minlength=count)[1:].clip(1)
    owners = parts.labels.take(boundary.places[:, int(light)])
    crossing = np.flatnonzero((owners > 0) & ~mask.take(boundary.places[:, int(not light)]))
    touches = np.bincount(owners[crossing], minlength=count)[1:]
    widths, heights = sizes(parts.boxes)
    fills, supports = parts.areas / (widths * heights), touches / outlines
    kept = np.flatnonzero(
        (heights >= _SHORTEST) & (widths < 15 * heights) & (fills > 0.08) & (supports >= _LEAST_SUPPORT)
    )

    wanted = np.zeros(count, bool)
    wanted[kept + 1] = True
    crossing = crossing[wanted[owners[crossing]]]
    colours = boundary.colours.take(crossing, axis=0)[:, :: -1 if light else 1]
    readings = np.hstack([colours.reshape(-1, 6), np.einsum("psc,psc->ps", colours, colours)])
    owners = owners[crossing].astype(np.intp)
    means = (
        np.stack([np.bincount(owners, column, count)[kept + 1] for column in readings.T], axis=1)
        / touches[kept, None]
    )
    pairs = means[:, :6].reshape(-1, 2, 3)
    mottles = np.sqrt((means[:, 6:] - (pairs**2).sum(axis=2)).clip(0))
    measures = (
        parts.boxes[kept],
        parts.centroids[kept] + 0.5,
        (2 * parts.areas / outlines)[kept],
        fills[kept],
        supports[kept],
        pairs[:, 0],
        pairs[:, 1],
        mottles,
    )
    boxes, centroids, strokes, kept_fills, kept_supports, inks, grounds, mottles = (
        np.asarray(m, np.float32) for m in measures
    )
    return Characters(
        boxes,
        centroids,
        strokes,
        kept_fills,
        kept_supports,
        inks,
        grounds,
        mottles,
        np.full(len(kept), light),
        np.ones(len(kept), np.float32),
    )
