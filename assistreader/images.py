"""Image files to pixels."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
import pi_heif
import PIL.ExifTags
import PIL.Image
import PIL.ImageOps

from assistreader.errors import ImageError
from assistreader.reading import Image

MAX_MEGAPIXELS = 120
FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "HEIF", "AVIF", "PPM")

pi_heif.register_heif_opener(thumbnails=False)
PIL.Image.MAX_IMAGE_PIXELS = MAX_MEGAPIXELS * 10**6 // 2  # Pillow refuses at twice this, and warns below
warnings.filterwarnings("ignore", module=r"PIL\.")

Source = str | os.PathLike[str]


def image_files(paths: Iterable[Source]) -> list[Path]:
    """The paths, each folder replaced by the pictures in it and below it, by name."""
    suffixes = {
        suffix for suffix, name in PIL.Image.registered_extensions().items() if name in (*FORMATS, "MPO")
    }

    def pictures(folder: Path) -> Iterator[Path]:
        for file in folder.rglob("*"):
            hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
            if file.suffix.lower() in suffixes and file.is_file() and not hidden:
                yield file

    return [
        file for path in map(Path, paths) for file in (sorted(pictures(path)) if path.is_dir() else [path])
    ]


def open_image(path: Source) -> Image:
    """The picture after its EXIF turn. Raises `ImageError`."""
    return decode(path)[0]


def decode(path: Source, long_side: int | None = None) -> tuple[Image, tuple[int, int]]:
    """The picture, and its full width and height.

    A JPEG may come reduced, though to no less than `long_side`, which is several times quicker.
    """
    with _opened(path) as picture:
        width, height = picture.size
        if long_side:
            share = long_side / max(width, height)
            picture.draft(None, (max(int(width * share), 1), max(int(height * share), 1)))
        picture.load()
        stored = picture.size
        PIL.ImageOps.exif_transpose(picture, in_place=True)
        return _pixels(picture), (width, height) if picture.size == stored else (height, width)


@contextmanager
def _opened(path: Source) -> Iterator[PIL.Image.Image]:
    try:
        with PIL.Image.open(path, formats=FORMATS) as picture:
            yield picture
    except PIL.UnidentifiedImageError:
        empty = Path(path).stat().st_size == 0
        raise ImageError(
            "The file is empty." if empty else "The file is not a picture of a known kind."
        ) from None
    except PIL.Image.DecompressionBombError:
        raise ImageError(f"The picture is larger than the limit of {MAX_MEGAPIXELS} megapixels.") from None
    except Exception as error:  # each decoder has its own kinds of error for damaged data
        if isinstance(error, OSError) and error.strerror:
            raise ImageError(f"The file cannot be opened: {error.strerror}.") from None
        raise ImageError("The picture is damaged or cut short.") from error


def _pixels(picture: PIL.Image.Image) -> Image:
    if picture.mode[0] in "IF":  # Pillow's own conversion clips deep greys to white
        deep = np.nan_to_num(np.asarray(picture, np.float32))
        picture = PIL.Image.fromarray(cv2.convertScaleAbs(deep, alpha=255 / max(float(deep.max()), 1e-6)))
    elif picture.has_transparency_data:
        picture = _on_contrasting_ground(picture if picture.mode == "RGBA" else picture.convert("RGBA"))
    # In strips, as converting it whole would hold three more copies at once.
    image = np.empty((picture.height, picture.width, 3), np.uint8)
    rows = max(2**17 // picture.width, 1)
    for top in range(0, picture.height, rows):
        strip = picture.crop((0, top, picture.width, min(top + rows, picture.height))).convert("RGB")
        cv2.cvtColor(np.asarray(strip), cv2.COLOR_RGB2BGR, image[top : top + rows])
    return image


def _on_contrasting_ground(picture: PIL.Image.Image) -> PIL.Image.Image:
    levels = picture.convert("L").histogram(picture.getchannel("A").point(lambda alpha: 255 * (alpha > 127)))
    light_ink = sum(levels[200:]) > 0.6 * sum(levels)
    ground = PIL.Image.new("RGB", picture.size, "black" if light_ink else "white")
    ground.paste(picture, mask=picture)
    return ground


def shrink(image: Image, long_side: int) -> Image:
    """The image, no longer than `long_side`."""
    scale = long_side / max(image.shape[:2])
    if scale >= 1:
        return image
    size = max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1)
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)
