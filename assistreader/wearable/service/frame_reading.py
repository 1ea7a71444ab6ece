"""Chooses a frame, turns it upright and reads it. The live service and replay share this."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, cast

import cv2
import numpy as np

from assistreader import aim
from assistreader.errors import AssistReaderError
from assistreader.images import open_image
from assistreader.languages.catalogue import message
from assistreader.photo import Picture
from assistreader.reader import Reader
from assistreader.reading import Image, Summary
from assistreader.wearable.events import WENT_WRONG, Failed, KeptFrame, Named, Read, ReadFrame
from assistreader.wearable.privacy import log_without_message

SHARP = 0.42  # an `aim.steepness` that is not worth waiting to better
CHOOSING_SECONDS = 0.25
LATER_FRAMES = 2
_JPEG_START = b"\xff\xd8\xff"


class Frame(NamedTuple):
    seconds: float
    pixels: Image
    file: Path | None = None  # the picture that they were decoded from


Capture = Callable[[], Frame]
"""Gives a fresh frame."""

Keep = Callable[[KeptFrame], None]
Keeping = Callable[[ReadFrame, Iterable[Image | Path], Keep], Iterator[Picture]]

_TURNS = {1: cv2.ROTATE_90_CLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_COUNTERCLOCKWISE}


def sharpest(capture: Capture) -> Frame:
    """The first sharp frame, or the sharpest of a moment's worth."""
    best = frame = capture()
    began, best_steepness = best.seconds, aim.steepness(best.pixels)
    while best_steepness < SHARP and frame.seconds - began < CHOOSING_SECONDS:
        frame = capture()
        if (steepness := aim.steepness(frame.pixels)) > best_steepness:
            best, best_steepness = frame, steepness
    return best


def frames_of(request: ReadFrame, capture: Capture) -> Iterator[Image | Path]:
    """The frame to read, then others to check its numbers, each taken only when it is asked for."""
    # The reader copes with a tilt, and only quarter turns keep the frame's true edges.
    turn = _TURNS.get(round(request.mounting / 90) % 4)
    last = None
    for place in range(1 + LATER_FRAMES):
        _, pixels, file = sharpest(capture)
        if last is not None and np.array_equal(pixels[::8, ::8], last):
            return  # a frozen picture is no second opinion
        last = pixels[::8, ::8].copy()
        if turn is not None:
            pixels = cv2.rotate(pixels, turn)
        # The reader decodes a large file reduced, so only the file itself gives what `read` would say.
        yield file if file and place == 0 and turn is None else pixels


def shown(request: ReadFrame, frames: Iterable[Image | Path], keep: Keep) -> Iterator[Picture]:
    """The frames as they are, with a copy of each for a person to see."""
    for frame in frames:
        keep(KeptFrame(request.request, _encoded(frame)))
        yield frame


def recorded(request: ReadFrame, frames: Iterable[Image | Path], keep: Keep) -> Iterator[Picture]:
    """Each frame as its JPEG decodes, so that a replay reads the very same pixels."""
    for frame in frames:
        if isinstance(frame, Path) and (jpeg := frame.read_bytes()).startswith(_JPEG_START):
            keep(KeptFrame(request.request, jpeg, as_file=True))
            yield jpeg
        else:
            keep(KeptFrame(request.request, jpeg := _encoded(frame)))
            yield decoded(jpeg)


def _encoded(frame: Image | Path) -> bytes:
    pixels = open_image(frame) if isinstance(frame, Path) else frame
    return cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, 95))[1].tobytes()


def decoded(jpeg: bytes) -> Image:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)  # type: ignore[return-value]


def read_frames(
    reader: Reader, request: ReadFrame, frames: Iterator[Picture], cancelled: Callable[[], bool] | None = None
) -> Iterator[Named | Read | Failed]:
    try:
        later = cast(Iterator[Image], frames)  # only the first can be a file
        for result in reader.read(next(frames), later_frames=later, cancelled=cancelled):
            yield (
                Named(request.request, result)
                if isinstance(result, Summary)
                else Read(request.request, result)
            )
    except AssistReaderError as error:
        yield Failed(request.request, str(error))
    except Exception as error:
        log_without_message(error)
        yield Failed(request.request, message(WENT_WRONG))
