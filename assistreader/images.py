"""Pictures to pixels."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from assistreader.errors import ImageError
from assistreader.languages.catalogue import message
from assistreader.reading import Image

MAX_MEGAPIXELS = 120
# HEIF is opened apart, as registering it with Pillow would change the whole process.
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "AVIF", "PPM")
# Pillow would load all of its decoders to list theirs.
_SUFFIXES = {
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".apng", ".webp", ".tif", ".tiff", ".gif", ".bmp"),
    *(
        ".avif",
        ".avifs",
        ".pbm",
        ".pgm",
        ".ppm",
        ".pnm",
        ".pfm",
        ".heic",
        ".heics",
        ".heif",
        ".heifs",
        ".hif",
    ),
}

Source = str | os.PathLike[str]


class UnknownKindError(ImageError):
    """It does not begin as any picture does."""


def image_files(paths: Iterable[Source]) -> list[Path]:
    """The paths, each folder replaced by the pictures in it and below it, by name."""

    def pictures(folder: Path) -> Iterator[Path]:
        for file in folder.rglob("*"):
            hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
            if file.suffix.lower() in _SUFFIXES and file.is_file() and not hidden:
                yield file

    return [
        file for path in map(Path, paths) for file in (sorted(pictures(path)) if path.is_dir() else [path])
    ]


def open_image(source: Source | bytes) -> Image:
    """The picture after its EXIF turn. Raises `ImageError`."""
    return decode(source)[0]


class Decoded(NamedTuple):
    image: Image
    size: tuple[int, int]  # the full width and height
    pages: int


def decode(source: Source | bytes, long_side: int | None = None) -> Decoded:
    """The picture in a file or in its bytes.

    A JPEG may come reduced, though to no less than `long_side`, which is several times quicker.
    """
    with _faults_named(), _stream(source) as stream, _identified(stream) as picture:
        width, height = picture.size
        check_size(width, height)
        if long_side:
            share = long_side * elongation((width, height)) / max(width, height)
            picture.draft(None, (max(int(width * share), 1), max(int(height * share), 1)))
        picture.load()
        stored = picture.size
        PIL.ImageOps.exif_transpose(picture, in_place=True)
        size = (width, height) if picture.size == stored else (height, width)
        pixels = _pixels(picture)
        # Other formats' further pictures are previews, or an animation's.
        return Decoded(pixels, size, getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1)


def elongation(size: tuple[int, int]) -> float:
    """By how much a side that suits a photo must grow for a strip, such as a till roll."""
    return max(max(size) / min(size) / 2, 1)


def from_pillow(picture: PIL.Image.Image) -> Image:
    """After its EXIF turn. The caller's picture is not changed."""
    with _faults_named():
        check_size(*picture.size)
        return _pixels(PIL.ImageOps.exif_transpose(picture))


def check_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise _too_large(MAX_MEGAPIXELS)
    if not width * height:
        raise ImageError(message("The picture is empty."))


def _too_large(megapixels: float) -> ImageError:
    return ImageError(
        message("The picture is larger than the limit of {megapixels:g} megapixels.", megapixels=megapixels)
    )


def _stream(source: Source | bytes) -> IO[bytes]:
    if isinstance(source, bytes):
        return io.BytesIO(source)
    file = Path(source)
    return io.BytesIO(file.read_bytes()) if file.is_fifo() else file.open("rb")  # decoders go back and forth


def _identified(stream: IO[bytes]) -> PIL.Image.Image:
    """Reads only the header."""
    start = stream.read(16)
    if not start:
        raise ImageError(message("The file is empty."))
    with suppress(PIL.UnidentifiedImageError):
        return PIL.Image.open(stream, formats=_FORMATS)
    if start[4:8] == b"ftyp":
        import pi_heif  # here, as a camera's frames never need its memory

        if pi_heif.is_supported(start):
            stream.seek(0)
            return pi_heif.HeifImageFile(stream)
    raise UnknownKindError(message("The file is not a picture of a known kind."))


@contextmanager
def _faults_named() -> Iterator[None]:
    try:
        yield
    except ImageError:
        raise
    except (PIL.Image.DecompressionBombError, PIL.Image.DecompressionBombWarning) as error:
        # The calling program may have set Pillow's own limit below ours. It refuses at twice that.
        pixels = (PIL.Image.MAX_IMAGE_PIXELS or 0) * (1 if isinstance(error, Warning) else 2)
        raise _too_large(min(round(pixels / 10**6, 2), MAX_MEGAPIXELS)) from None
    except Exception as error:  # each decoder has its own kinds of error for damaged data
        if isinstance(error, OSError) and error.strerror:
            raise ImageError(message("The file cannot be opened: {cause}.", cause=error.strerror)) from None
        raise ImageError(message("The picture is damaged or cut short.")) from error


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
