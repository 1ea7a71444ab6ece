"""Image files to pixels."""

import os
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np
import pi_heif
import PIL.Image
import PIL.ImageOps

from assistreader.errors import ImageError
from assistreader.reading import Image

MAX_MEGAPIXELS = 120
FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "HEIF", "AVIF", "PPM")

pi_heif.register_heif_opener(thumbnails=False)
PIL.Image.MAX_IMAGE_PIXELS = None  # `_decode` holds our own limit


def open_image(path: str | os.PathLike[str]) -> Image:
    """The picture after its EXIF turn. Raises `ImageError`."""
    try:
        with PIL.Image.open(path, formats=FORMATS) as picture:
            PIL.ImageOps.exif_transpose(picture, in_place=True)
            return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)
    except OSError as error:
        raise ImageError(str(error)) from None


def shrink(image: Image, long_side: int) -> Image:
    """The image, no longer than `long_side`."""
    scale = long_side / max(image.shape[:2])
    if scale >= 1:
        return image
    size = max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1)
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)
