"""The colour pair of each edge pixel: the two colours that meet there (section II B)."""

from dataclasses import dataclass, fields
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from assistreader.localize.classic.edges import Edges
from assistreader.reading import Image

REACH = 2  # a neighbourhood of 5 by 5
_BATCH = 16_000  # edge pixels, to bound memory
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


def colour_pairs(image: Image, edges: Edges) -> Boundary:
    """The two most different of nine pixels: the edge pixel and those `REACH` away all round it."""
    points, pixels = edges.points(), image.reshape(-1, 3)
    batches = np.array_split(points, len(points) // _BATCH + 1)
    ends = np.concatenate([_most_different(pixels, _around(batch, image.shape)) for batch in batches])
    brightness = pixels.take(ends, axis=0) @ _LUMA
    ends = np.where(brightness[:, :1] > brightness[:, 1:], ends[:, ::-1], ends)
    return Boundary(points, pixels.take(ends, axis=0).astype(np.float32), ends)


def _around(points: NDArray[np.intp], shape: tuple[int, ...]) -> NDArray[np.intp]:
    """Nine rows of places, with a column for each point."""
    steps = np.array([-REACH, 0, REACH])[:, None]
    xs, ys = (points[:, 0] + steps).clip(0, shape[1] - 1), (points[:, 1] + steps).clip(0, shape[0] - 1)
    return (ys[:, None] * shape[1] + xs).reshape(9, len(points))


def _most_different(pixels: NDArray[np.uint8], places: NDArray[np.intp]) -> NDArray[np.intp]:
    channels = np.array(pixels.take(places, axis=0).transpose(2, 0, 1), np.float32, order="C")
    each = np.arange(places.shape[1])
    widest, choice = np.zeros(len(each), np.float32), np.zeros(len(each), np.uint8)
    for pair, (first, second) in enumerate(zip(_FIRST, _SECOND, strict=True)):
        difference = channels[:, first] - channels[:, second]
        distance = np.einsum("cp,cp->p", difference, difference)
        np.maximum(choice, (distance > widest) * np.uint8(pair), out=choice)
        np.maximum(widest, distance, out=widest)
    return np.stack([places[_FIRST[choice], each], places[_SECOND[choice], each]], axis=1)


def observations(boundary: Boundary, rows: int) -> NDArray[np.float32]:
    """Nine numbers for each edge pixel: its two colours, then its y three times, all from 0 to 255."""
    y = boundary.points[:, 1:].astype(np.float32) * np.float32(255 / rows)
    return np.hstack([boundary.colours.reshape(-1, 6), y, y, y])
