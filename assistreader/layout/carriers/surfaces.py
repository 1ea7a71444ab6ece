"""A small copy of the photo, parted into the smooth surfaces that print may stand on."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.photo import Photo

SIDE = 480  # of the copy in which print is sampled. Surfaces are found in one of half that size
STEPS = (6, 12, 22, 40)  # grey levels that part two surfaces, from a faint seam to a stark outline
_LEAST_RIM = 0.08  # the share of the frame's rim that makes a surface the background

Places = NDArray[np.complex128]
"""Points as x + yj, with the photo's long side as 1."""


class Surfaces:
    def __init__(self, photo: Photo) -> None:
        width, height = (max(round(side * SIDE / 2 / max(photo.size)), 4) for side in photo.size)
        view = cv2.resize(photo.coarsest(SIDE), (2 * width, 2 * height))
        self.detail = cv2.cvtColor(view, cv2.COLOR_BGR2YCrCb)
        self.colours = cv2.resize(self.detail, (width, height), interpolation=cv2.INTER_AREA)
        smooth = cv2.GaussianBlur(self.colours, (3, 3), 0.6)
        light, red, blue = cv2.split(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
        # An edge in shadow counts for as much as the same edge in light.
        self.edges = cv2.divide(
            np.maximum(light, cv2.convertScaleAbs(np.maximum(red, blue), alpha=2)),
            smooth[..., 0] // 2 + 50,
            scale=130,
        )
        self.labels = [
            cv2.connectedComponents((self.edges < step).view(np.uint8), connectivity=4)[1] for step in STEPS
        ]
        self.areas = [_shares(labels) for labels in self.labels]
        self.rims = [
            _shares(_rim(labels), len(areas)) for labels, areas in zip(self.labels, self.areas, strict=True)
        ]
        # At how many of the steps each pixel is joined to the background.
        self.outside = np.zeros((height, width), np.uint8)
        for rims, labels in zip(self.rims, self.labels, strict=True):
            self.outside += (rims > _LEAST_RIM).view(np.uint8).take(labels)
        self._rim_colours = np.bincount(_bins(_rim(self.colours)), minlength=4096) / (2 * (width + height))

    def rim_likeness(self, colours: NDArray[Any]) -> NDArray[np.float64]:
        """The share of the frame's rim that has each of these colours."""
        return self._rim_colours[_bins(colours)]


def sample(picture: NDArray[Any], places: Places) -> NDArray[Any]:
    """The nearest pixels, from a picture of the whole photo at any size."""
    height, width = picture.shape[:2]
    scaled = places * max(height, width)
    rows, columns = scaled.imag.astype(int).clip(0, height - 1), scaled.real.astype(int).clip(0, width - 1)
    return picture.reshape(height * width, *picture.shape[2:]).take(rows * width + columns, axis=0)


def pixels(picture: NDArray[Any], places: Places) -> NDArray[np.int32]:
    """The places as OpenCV draws them on this picture."""
    return (np.stack([places.real, places.imag], axis=-1) * max(picture.shape[:2])).astype(np.int32)


def _rim(picture: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def _shares(labels: NDArray[Any], count: int = 0) -> NDArray[np.float64]:
    shares = np.bincount(labels.ravel(), minlength=count) / labels.size
    shares[0] = 0  # the edges themselves
    return shares


def _bins(colours: NDArray[Any]) -> NDArray[np.intp]:
    light, red, blue = np.moveaxis(colours.astype(np.intp), -1, 0)
    return (light >> 4 << 8) + (((red - 60) >> 3).clip(0, 15) << 4) + ((blue - 60) >> 3).clip(0, 15)
