"""The colour pair of each edge pixel: the two colours that meet there (section II B)."""

from dataclasses import dataclass, fields
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from assistreader.localize.classic.edges import Edges
from assistreader.reading import Image

_FIRST, _SECOND = np.array(list(combinations(range(9), 2))).T
_LUMA = np.array([0.114, 0.587, 0.299], np.float32)


@dataclass(frozen=True)
class Boundary:
    """Edge pixels, one a row. Places count along the flattened image."""

    points: NDArray[np.intp]  # x, y
    colours: NDArray[np.float32]  # by pixel, then darker and lighter, then channel
    places: NDArray[np.intp]  # where the darker and the lighter colour were seen

    def __len__(self) -> int:
        return len(self.points)

    def part(self, rows: NDArray[np.intp]) -> "Boundary":
        return Boundary(*(getattr(self, field.name).take(rows, axis=0) for field in fields(self)))


def colour_pairs(image: Image, edges: Edges, reach: int = 2) -> Boundary:
    """The two most different of nine pixels: the edge pixel and those `reach` away all round it."""
    rows, columns = image.shape[:2]
    points = edges.points()
    xs, ys = (
        [(points[:, axis] + step).clip(0, size - 1) for step in (-reach, 0, reach)]
        for axis, size in enumerate((columns, rows))
    )
    places = np.array([y * columns + x for y, x in product(ys, xs)])
    channels = np.array([image[..., channel].ravel().take(places) for channel in range(3)], np.float32)
    widest, choice = np.zeros(len(points), np.float32), np.zeros(len(points), np.uint8)
    for pair, (first, second) in enumerate(zip(_FIRST, _SECOND, strict=True)):
        difference = channels[:, first] - channels[:, second]
        distance = np.einsum("cp,cp->p", difference, difference)
        np.maximum(choice, (distance > widest) * np.uint8(pair), out=choice)
        np.maximum(widest, distance, out=widest)
    each = np.arange(len(points))
    ends = np.stack([places[_FIRST[choice], each], places[_SECOND[choice], each]], axis=1)
    pixels = image.reshape(-1, 3)
    brightness = pixels.take(ends, axis=0) @ _LUMA
    ends = np.where(brightness[:, :1] > brightness[:, 1:], ends[:, ::-1], ends)
    return Boundary(points, pixels.take(ends, axis=0).astype(np.float32), ends)


def observations(boundary: Boundary, rows: int) -> NDArray[np.float32]:
    """Nine numbers for each edge pixel: its two colours, then its y three times, all from 0 to 255."""
    y = boundary.points[:, 1:].astype(np.float32) * np.float32(255 / rows)
    return np.hstack([boundary.colours.reshape(-1, 6), y, y, y])
