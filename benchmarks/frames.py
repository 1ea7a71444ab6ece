"""What several frames gain over one, on shaken and blurred sequences made from photos.

python -m benchmarks.frames PHOTOS OUT [STEP]

For every STEP-th photo it writes the JSON of `assistreader read` to three files in OUT: the first frame
alone, one look (the sharpest frame, with later ones to check numbers), and a whole press with all its looks.
"""

import json
import math
import sys
import zlib
from pathlib import Path

import cv2
import numpy as np

from assistreader.captures.virtual import FootageFrameReader, Timetable
from assistreader.cli.records import reading_record
from assistreader.images import image_files, open_image, shrink
from assistreader.reader import Reader
from assistreader.reading import Image, Reading
from assistreader.settings.wearable import WearableSettings
from assistreader.wearable import events
from assistreader.wearable.dialogue.machine import Dialogue
from assistreader.wearable.service.loop import serve

RATE = 30
SIDE = 1280
SHAKE = 0.012  # the typical smear, as a share of the long side
AIM_SECONDS = 3


class Shaken:
    """Footage of a photo in a trembling hand: each frame is smeared along the way that the hand moved."""

    file = None

    def __init__(self, photo: Image, seed: int) -> None:
        self._photo, self._seed = photo, seed
        luck = np.random.default_rng(seed)
        self._hertz, self._phases = luck.uniform(0.7, 4, (3, 2)), luck.uniform(0, math.tau, (3, 2))

    def frame_from(self, seconds: float) -> tuple[float, Image]:
        index = math.ceil(seconds * RATE - 1e-6)
        size = SHAKE * max(self._photo.shape)
        angles = math.tau * self._hertz * index / RATE + self._phases
        smear = size * np.cos(angles).sum(axis=0) / math.sqrt(3)
        shift = size * np.sin(angles).sum(axis=0) / math.sqrt(3)
        reach = math.ceil(3 * size)
        kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
        for share in np.linspace(-0.5, 0.5, 64):
            x, y = np.round(reach + shift + share * smear).astype(int)
            kernel[y, x] += 1 / 64
        frame = cv2.filter2D(self._photo, -1, kernel, borderType=cv2.BORDER_REPLICATE)
        cv2.setRNGSeed(self._seed % 100_000 + index)
        noise = np.empty(frame.shape, np.int16)
        cv2.randn(noise, (0, 0, 0), (3, 3, 3))
        return index / RATE, cv2.add(frame, noise, dtype=cv2.CV_8U)


def readings_of_a_press(footage: Shaken, reader: Reader) -> tuple[Reading, Reading]:
    """That of the first look, and that which was spoken."""
    clock = Timetable([(0, events.Down()), (0.1, events.Up())])
    readings = []

    def witness(now: float, happened: object) -> None:
        if isinstance(happened, events.Read):
            readings.append(happened.reading)
        elif isinstance(happened, events.Say):
            clock.book(now + 1, events.Spoken(happened.utterance))

    dialogue = Dialogue(WearableSettings(aim_seconds=AIM_SECONDS), events.Choices(180, 80, 0))
    camera = FootageFrameReader(footage, reader, clock)
    serve(dialogue, clock, camera.do, lambda _: None, lambda _: None, [witness])
    return readings[0], dialogue.readings[0] if dialogue.readings else Reading(readings[0].size)


def main() -> None:
    photos, out = Path(sys.argv[1]), Path(sys.argv[2])
    out.mkdir(parents=True, exist_ok=True)
    reader = Reader()
    records: dict[str, list[str]] = {"one-frame": [], "one-look": [], "whole-press": []}
    for file in image_files([photos])[:: int(sys.argv[3]) if len(sys.argv) > 3 else 1]:
        footage = Shaken(shrink(open_image(file), SIDE), zlib.crc32(file.name.encode()))
        readings = reader.read_all(footage.frame_from(0)[1]), *readings_of_a_press(footage, reader)
        for lines, reading in zip(records.values(), readings, strict=True):
            lines.append(json.dumps(reading_record(file, reading)) + "\n")
    for name, lines in records.items():
        (out / f"{name}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
