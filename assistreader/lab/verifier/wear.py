"""What a head-worn camera does to any print: uneven light, blur, shake, darkness and compression."""

import math

import cv2
import numpy as np

from assistreader.lab.verifier.harms import mottling, turned_grid
from assistreader.lab.verifier.prints import Print
from assistreader.lab.verifier.wordings import Rng, one_of
from assistreader.learned.network import Floats
from assistreader.reading import Image


def photographed(printed: Print, rng: Rng, severity: float) -> tuple[Image, float]:
    """The picture, and its scale. At a severity of 1, about half can no longer be read with certainty."""
    size, image = printed.size, printed.image
    if rng.random() < 0.35:
        image = image * (1 + rng.uniform(0.02, 0.14) * mottling(printed, rng.uniform(1.5, 6), rng))[..., None]
    if rng.random() < 0.06:  # the edge of a shadow
        beyond, _ = turned_grid(
            printed, rng.uniform(0, image.shape[1]), printed.middle, rng.uniform(0, math.tau)
        )
        image = (
            image
            * (1 - rng.uniform(0.1, 0.45) * (beyond / (size * rng.uniform(0.5, 3))).clip(0, 1))[..., None]
        )
    worst = one_of(("focus", "focus", "shake", "shake", "shake", "small", "small", "dark", "packed"), rng)
    focus, shake, small, dark, packed = (
        severity if fault == worst else severity * rng.random() ** 4 * 0.6
        for fault in ("focus", "shake", "small", "dark", "packed")
    )
    if shake > 0.1:
        image = cv2.filter2D(image, -1, _path(size * 0.65 * shake, rng), borderType=cv2.BORDER_REPLICATE)
    if (radius := size * 0.2 * focus) > 1.5 and rng.random() < 0.4:
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(1.3 * radius) + 1,) * 2).astype(
            np.float32
        )
        image = cv2.filter2D(image, -1, disc / disc.sum(), borderType=cv2.BORDER_REPLICATE)
    else:
        image = cv2.GaussianBlur(image, (0, 0), 0.35 + radius * 0.85)
    scale = min((5.5 / size) ** small, 1)
    image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    noise = np.empty_like(image)
    cv2.setRNGSeed(int(rng.integers(2**31)))
    cv2.randn(noise, (0, 0, 0), (rng.uniform(0, 3 + 6 * dark),) * 3)
    image = image * np.float32(0.07**dark) + noise
    if rng.random() < 0.2:
        image = cv2.addWeighted(image, 1.7, cv2.GaussianBlur(image, (0, 0), 1.2), -0.7, 0)
    quality = round(95 * (4 / 95) ** packed)
    packed_bytes = cv2.imencode(
        ".jpg", image.clip(0, 255).astype(np.uint8), (cv2.IMWRITE_JPEG_QUALITY, quality)
    )[1]
    return cv2.imdecode(packed_bytes, cv2.IMREAD_COLOR), scale


def _path(length: float, rng: Rng) -> Floats:
    """Where the camera pointed while its shutter was open."""
    side = 2 * math.ceil(length / 2) + 3
    steps = np.linspace(-0.5, 0.5, 4 * side)
    angle = rng.uniform(0, math.pi) + one_of((0, rng.normal(0, 1)), rng) * steps
    xs, ys = (np.rint(side // 2 + length * steps * wave(angle)).astype(int) for wave in (np.cos, np.sin))
    kernel = np.zeros((side, side), np.float32)
    # A tremor lingers at its two ends, and so doubles the print.
    np.add.at(kernel, (ys, xs), 1 + one_of((0, 0, 16), rng) * steps**2)
    return kernel / kernel.sum()
