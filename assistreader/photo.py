"""One picture at every scale, addressed in the pixels of its full size."""

import math
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.errors import ImageError
from assistreader.images import Source, check_size, decode, elongation, from_pillow, shrink
from assistreader.languages.catalogue import message
from assistreader.reading import Image, Polygon

FIRST_SIDE = 640  # enough for headings, so a large JPEG is decoded no further until they are read
FINE_SIDE = 1600
FINEST_SIDE = 3200  # only for a page of small print
LARGEST_SIDE = 8192
LONGEST_STRIP = 32_000  # what OpenCV can sample

Picture = Source | bytes | PIL.Image.Image | Image
"""An image file's path or its bytes, a Pillow image, or an array."""


class Photo:
    def __init__(self, source: Picture) -> None:
        self._file: Source | bytes | None = None
        if isinstance(source, np.ndarray | PIL.Image.Image):
            image = _checked(source) if isinstance(source, np.ndarray) else from_pillow(source)
            self.size, self.pages = (image.shape[1], image.shape[0]), 1
        else:
            # A pipe can be read only once.
            self._file = source if isinstance(source, bytes) or Path(source).is_file() else None
            image, self.size, self.pages = decode(source, FIRST_SIDE if self._file else None)
        self._build(image)

    def _build(self, image: Image) -> None:
        self._levels = [shrink(image, min(round(LARGEST_SIDE * self.elongation), LONGEST_STRIP))]
        while min(self._levels[-1].shape[:2]) >= 64:
            self._levels.append(
                cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            )

    @property
    def image(self) -> Image:
        """The finest pixels decoded so far."""
        return self._levels[0]

    @property
    def elongation(self) -> float:
        return elongation(self.size)

    @property
    def scale(self) -> float:
        """The size of `image` as a share of the full size."""
        return max(self.image.shape[:2]) / max(self.size)

    def coarsest(self, long_side: float) -> Image:
        """The smallest copy at hand that has this much detail, or else the finest."""
        return next((level for level in self._levels[::-1] if max(level.shape[:2]) >= long_side), self.image)

    def refine(self, long_side: int) -> None:
        """Decode the file more finely, if it has so much detail."""
        if self._file and max(self.image.shape[:2]) < min(
            long_side * self.elongation, max(self.size), LONGEST_STRIP
        ):
            self._levels = self._levels[-1:]  # decoding is the peak of memory, so the rest go first
            self._build(decode(self._file, long_side)[0])

    def straighten(
        self,
        polygon: Polygon,
        height: int,
        stretch: float = 1.0,
        width: int | None = None,
        sharp: bool = True,
    ) -> Image:
        """The polygon's content, unbent and upright, `height` pixels high. Enlarging sharply costs more."""
        zoom = height / max(geometry.height(polygon), 1e-3)
        width = width or min(max(round(geometry.length(polygon) * zoom * stretch), 8), 80 * height)
        # The finest level that is sampled closely enough not to alias.
        steps = math.floor(math.log2(self.scale / zoom) + 0.4)
        level = self._levels[min(max(steps, 0), len(self._levels) - 1)]
        to_level = np.divide(level.shape[1::-1], self.size)
        method = cv2.INTER_CUBIC if sharp and steps < 0 else cv2.INTER_LINEAR
        if geometry.is_parallelogram(polygon):  # nearly all are, and need no map of every pixel
            origin, right, _, left_foot = np.multiply(polygon, to_level)
            across, downwards = (right - origin) / width, (left_foot - origin) / height
            placing = np.column_stack([across, downwards, origin + (across + downwards - 1) / 2])
            method |= cv2.WARP_INVERSE_MAP
            return cv2.warpAffine(
                level, placing, (width, height), flags=method, borderMode=cv2.BORDER_REPLICATE
            )
        top, bottom = (
            (rail * to_level - 0.5).astype(np.float32)
            for rail in geometry.along(polygon, (np.arange(width) + 0.5) / width)
        )
        down: NDArray[np.float32] = ((np.arange(height, dtype=np.float32) + 0.5) / height)[:, None]
        xs, ys = (top[:, axis] + down * (bottom[:, axis] - top[:, axis]) for axis in (0, 1))
        return cv2.remap(level, xs, ys, method, borderMode=cv2.BORDER_REPLICATE)


def _checked(image: Image) -> Image:
    if image.dtype != np.uint8 or image.ndim != 3 or image.shape[2] != 3 or not image.size:
        raise ImageError(
            message(
                "A picture is height by width by 3 bytes, not {shape} of {kind}.",
                shape=image.shape,
                kind=image.dtype,
            )
        )
    check_size(*image.shape[:2])
    return np.ascontiguousarray(image)
