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


def stamp_joined(view: Image) -> Image:
    """Fine ink alone, thickened and black on white. The stamp is in the middle, with dots 3 pixels apart."""
    middle = tuple(slice(side // 3, side - side // 3) for side in view.shape[:2])
    grey = cv2.cvtColor(view[middle], cv2.COLOR_BGR2GRAY)
    # Ink is the smaller part of a stamp, and so lies further from the median.
    darkest, lightest = np.percentile(grey.astype(np.int16) - cv2.medianBlur(grey, 15), (3, 97))
    blue, green, red = cv2.split(255 - view if lightest > -darkest else view)
    grey = np.maximum(np.maximum(blue, green), red)  # any colour is then bright beside black ink
    ground = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    ink = 255 - cv2.divide(grey, np.maximum(ground, 1), scale=255)
    ink = cv2.GaussianBlur(cv2.dilate(ink, np.ones((2, 2), np.uint8)), (0, 0), 0.9)
    bare, full = np.percentile(ink[middle], (30, 97))
    levels = 255 - (ink - bare) * (255 / max(full - bare, 16))
    return cv2.cvtColor(np.clip(levels, 0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)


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
