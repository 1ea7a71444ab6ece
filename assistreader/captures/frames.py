"""A capture's frames, read back."""

import contextlib
import zlib

from assistreader.captures.capture import CaptureError, RecordedFrame
from assistreader.errors import ImageError
from assistreader.images import decode
from assistreader.languages.catalogue import message


def jpeg_of(frame: RecordedFrame) -> bytes:
    """Raises `CaptureError`."""
    with contextlib.suppress(OSError, ImageError):
        if frame.file.is_file():
            jpeg = frame.file.read_bytes()
            decode(jpeg, long_side=1)  # OpenCV would make up the rest of one that is cut short
            return jpeg
    raise CaptureError(message("The capture's frame {file} is missing or damaged.", file=_name(frame)))


def fault_of(frame: RecordedFrame) -> str | None:
    try:
        jpeg = jpeg_of(frame)
    except CaptureError as error:
        return str(error)
    if frame.crc32 not in (None, zlib.crc32(jpeg)):  # most damage leaves a JPEG that still decodes
        return message("The capture's frame {file} is not as it was recorded.", file=_name(frame))
    return None


def _name(frame: RecordedFrame) -> str:
    return f"{frame.file.parent.name}/{frame.file.name}"
