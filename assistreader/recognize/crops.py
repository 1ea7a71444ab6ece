"""Preparing a straightened crop for a recogniser."""

import cv2
import numpy as np

from assistreader import geometry
from assistreader.reading import Image, Polygon, Word


def dark_on_light(crop: Image) -> Image:
    """One grey plane at full contrast, along the line through the crop's colours that separates them best."""
    pixels = crop.reshape(-1, 3).astype(np.float32)
    axis = np.linalg.eigh(np.cov(pixels[::3].T))[1][:, -1].astype(np.float32)
    grey = (pixels @ axis).reshape(crop.shape[:2])
    low, high = np.percentile(grey[::2, ::2], (1, 99))
    grey = np.clip((grey - low) * (255 / max(high - low, 16)), 0, 255).astype(np.uint8)
    rim = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    quarter = len(grey) // 4
    return grey if rim.mean() >= grey[quarter:-quarter].mean() else 255 - grey


def dots_joined(grey: Image) -> Image:
    size = max(len(grey) // 16, 2)
    thick = cv2.erode(grey, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size)))
    smooth = cv2.GaussianBlur(thick, (0, 0), len(grey) / 40)
    return cv2.normalize(smooth, smooth, 0, 255, cv2.NORM_MINMAX)


def span(line: Polygon, margin: float, start: float, end: float) -> Polygon:
    """What lies between two shares of a crop that holds the line and `margin` heights at each end."""
    crop = geometry.grown(line, margin, 0)
    if len(crop) == 4:  # nearly all are straight, and NumPy is slow on four points
        a, b, c, d = (complex(*corner) for corner in crop)
        start, end = (min(max(float(share), 0), 1) for share in (start, end))
        corners = a + (b - a) * start, a + (b - a) * end, d + (c - d) * end, d + (c - d) * start
        return tuple((corner.real, corner.imag) for corner in corners)
    stops = max(round((end - start) * len(line) / 2), 2)
    return geometry.between(*geometry.along(crop, np.linspace(start, end, stops)))


def word_at(text: str, line: Polygon, margin: float, start: float, end: float) -> Word:
    return Word(text, span(line, margin, start, end))
