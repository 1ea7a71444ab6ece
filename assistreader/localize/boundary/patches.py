"""String fragments to patches of 96 by 48, with the strokes brighter than their ground (section IV B)."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.fragments import Fragments
from assistreader.localize.boundary.normalise import resized
from assistreader.reading import Image

Patches = NDArray[np.uint8]

WIDTH, HEIGHT = 96, 48
MARGIN = 6  # rows of the patch above the print, and as many below
MOST_SLICES = 3  # of a long fragment, evenly spread


def cut_patches(image: Image, fragments: Fragments) -> tuple[Patches, NDArray[np.intp]]:
    """Every fragment's patches in turn, and how many each has."""
    half = resized(image, 0.5)
    inks, grounds = fragments.mean(fragments.characters.inks), fragments.mean(fragments.characters.grounds)
    patches = []
    for (left, top, right, bottom), slope, ink, ground in zip(
        fragments.bands, fragments.slopes, inks, grounds, strict=True
    ):
        step = (bottom - top) / (HEIGHT - 2 * MARGIN)
        to_image = np.array(
            [[step, 0, left - MARGIN * step], [slope * step, step, top - MARGIN * step * (1 + slope)]]
        )
        source, scale = (half, 0.5) if step > 1.8 else (image, 1)
        to_image *= scale
        to_image[:, 2] += (step * scale - 1) / 2
        size = round((right - left) / step) + 2 * MARGIN, HEIGHT
        strip = cv2.warpAffine(
            source, to_image, size, None, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
        )
        patches.append(sliced(bright_ink(strip, ink, ground)))
    return np.concatenate(patches), np.array([len(own) for own in patches])


def bright_ink(strip: NDArray, ink: NDArray, ground: NDArray) -> NDArray:
    """One channel, in which the ground is 48 and the ink 208."""
    axis = 160 * (ink - ground) / max(((ink - ground) ** 2).sum(), 1)
    return cv2.transform(strip, np.append(axis, 48 - axis @ ground)[None])


def sliced(strip: NDArray) -> Patches:
    """A strip 48 tall as patches: tripled if narrow, stretched if middling, in overlapping slices if long."""
    if strip.shape[1] < HEIGHT:
        strip = np.tile(strip, 3)
    if strip.shape[1] <= 3 * HEIGHT:
        return np.array([cv2.resize(strip, (WIDTH, HEIGHT))], np.uint8)
    count = min(math.floor(strip.shape[1] / WIDTH) + 1, MOST_SLICES)
    return np.array(
        [strip[:, x : x + WIDTH] for x in np.linspace(0, strip.shape[1] - WIDTH, count).astype(int)]
    )
