"""One picture at every scale, addressed in the pixels of its full size."""

import math
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.errors import ImageError
from assistreader.images import MAX_MEGAPIXELS, Source, decode, shrink
from assistreader.reading import Image, Polygon

FIRST_SIDE = 640  # enough for headings, so a large JPEG is decoded no further until they are read
FINE_SIDE = 1600
FINEST_SIDE = 3200  # only for a page of small print
LARGEST_SIDE = 8192


class Photo:
    def __init__(self, source: Source | Image) -> None:
        if isinstance(source, np.ndarray):
            self._file = None
            image = _checked(source)
            self.size = image.shape[1], image.shape[0]
        else:
            self._file = source if Path(source).is_file() else None  # a pipe can be read only once
            image, self.size = decode(source, FIRST_SIDE if self._file else None)
        self._build(image)

    def _build(self, image: Image) -> None:
        self._levels = [shrink(image, LARGEST_SIDE)]
        while min(self._levels[-1].shape[:2]) >= 64:
            self._levels.append(
                cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            )

    @property
    def image(self) -> Image:
        """The finest pixels decoded so far."""
        return self._levels[0]

    @property
    def scale(self) -> float:
        """The size of `image` as a share of the full size."""
        return max(self.image.shape[:2]) / max(self.size)

    def refine(self, long_side: int) -> None:
        """Decode the file more finely, if it has so much detail."""
        if self._file and max(self.image.shape[:2]) < min(long_side, max(self.size)):
            self._build(decode(self._file, long_side)[0])

    def straighten(
        self, polygon: Polygon, height: int, stretch: float = 1.0, width: int | None = None
    ) -> Image:
        """The polygon's content, unbent and upright, `height` pixels high."""
        zoom = height / max(geometry.height(polygon), 1e-3)
        width = width or min(max(round(geometry.length(polygon) * zoom * stretch), 8), 80 * height)
        # The finest level that is sampled closely enough not to alias.
        steps = math.floor(math.log2(self.scale / zoom) + 0.4)
        level = self._levels[min(max(steps, 0), len(self._levels) - 1)]
        to_level = np.divide(level.shape[1::-1], self.size)
        top, bottom = (
            (rail * to_level - 0.5).astype(np.float32)
            for rail in geometry.along(polygon, (np.arange(width) + 0.5) / width)
        )
        down: NDArray[np.float32] = ((np.arange(height, dtype=np.float32) + 0.5) / height)[:, None]
        xs, ys = (top[:, axis] + down * (bottom[:, axis] - top[:, axis]) for axis in (0, 1))
        method = cv2.INTER_CUBIC if steps < 0 else cv2.INTER_LINEAR
        return cv2.remap(level, xs, ys, method, borderMode=cv2.BORDER_REPLICATE)


def _checked(image: Image) -> Image:
    if image.dtype != np.uint8 or image.ndim != 3 or image.shape[2] != 3 or not image.size:
        raise ImageError(f"A picture is height by width by 3 bytes, not {image.shape} of {image.dtype}.")
    if image.shape[0] * image.shape[1] > MAX_MEGAPIXELS * 10**6:
        raise ImageError(f"The picture is larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    return np.ascontiguousarray(image)
