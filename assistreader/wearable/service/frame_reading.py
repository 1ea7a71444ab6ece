"""Chooses a frame, turns it upright and reads it. The live service and replay share this."""

from collections.abc import Callable, Iterable, Iterator

import cv2
import numpy as np

from assistreader import aim
from assistreader.errors import AssistReaderError
from assistreader.reader import Reader
from assistreader.reading import Image, Summary
from assistreader.wearable.events import Failed, KeptFrame, Named, Read, ReadFrame
from assistreader.wearable.privacy import log_without_message

SHARP = 0.42  # an `aim.steepness` that is not worth waiting to better
CHOOSING_SECONDS = 0.25
LATER_FRAMES = 2

Capture = Callable[[], tuple[float, Image]]
"""Gives a fresh frame, and its time."""

_TURNS = {1: cv2.ROTATE_90_CLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_COUNTERCLOCKWISE}


def sharpest(capture: Capture) -> Image:
    """The first sharp frame, or the sharpest of a moment's worth."""
    began, best = capture()
    best_steepness, moment = aim.steepness(best), began
    while best_steepness < SHARP and moment - began < CHOOSING_SECONDS:
        moment, frame = capture()
        if (steepness := aim.steepness(frame)) > best_steepness:
            best, best_steepness = frame, steepness
    return best


def frames_of(request: ReadFrame, capture: Capture) -> Iterator[Image]:
    """The frame to read, then others to check its numbers, each taken only when it is asked for."""
    # The reader copes with a tilt, and only quarter turns keep the frame's true edges.
    turn = _TURNS.get(round(request.mounting / 90) % 4)
    last = None
    for _ in range(1 + LATER_FRAMES):
        frame = sharpest(capture)
        if last is not None and np.array_equal(frame[::8, ::8], last):
            return  # a frozen picture is no second opinion
        last = frame[::8, ::8].copy()
        frame = frame if turn is None else cv2.rotate(frame, turn)  # type: ignore[assignment]
        yield frame


def kept(request: ReadFrame, frames: Iterable[Image], keep: Callable[[KeptFrame], None]) -> Iterator[Image]:
    """Each frame as its JPEG decodes, so that a replay reads the very same pixels."""
    for frame in frames:
        jpeg = cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, 95))[1].tobytes()
        keep(KeptFrame(request.request, jpeg))
        yield decoded(jpeg)


def decoded(jpeg: bytes) -> Image:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)  # type: ignore[return-value]


def read_frames(
    reader: Reader, request: ReadFrame, frames: Iterator[Image], cancelled: Callable[[], bool] | None = None
) -> Iterator[Named | Read | Failed]:
    try:
        for result in reader.read(next(frames), later_frames=frames, cancelled=cancelled):
            yield (
                Named(request.request, result)
                if isinstance(result, Summary)
                else Read(request.request, result)
            )
    except AssistReaderError as error:
        yield Failed(request.request, str(error))
    except Exception as error:
        log_without_message(error)
        yield Failed(request.request, "The reader went wrong. Press to try again.")
