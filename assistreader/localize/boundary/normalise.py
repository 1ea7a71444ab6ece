"""Size normalisation."""

import math

import cv2
import numpy as np

from assistreader.reading import Image

PIXELS = 640 * 480
LONGEST = 1600
MOST_ENLARGED = 4


def normalised(image: Image, scale: float = 1.0) -> Image:
    """The image with as many pixels as 640 by 480, times `scale` each way.

    The paper stretches to that shape. Keeping the proportions keeps the angles of tilted print.
    """
    rows, columns = image.shape[:2]
    factor = scale * min(math.sqrt(PIXELS / (rows * columns)), LONGEST / max(rows, columns), MOST_ENLARGED)
    return resized(image, factor)


def resized(image: Image, factor: float) -> Image:
    size = max(round(image.shape[1] * factor), 1), max(round(image.shape[0] * factor), 1)
    # Averaging by area is quick only for exact halves.
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = np.asarray(cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
    smoothly = cv2.INTER_CUBIC if factor > 1 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(image, size, interpolation=smoothly), np.uint8)
