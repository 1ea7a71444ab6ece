"""Pictures of what was found, for `--draw`."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from assistreader.errors import AssistReaderError
from assistreader.images import decode
from assistreader.languages.catalogue import message
from assistreader.reading import Image, Polygon, Reading, Region

# Blue, orange and yellow stay apart for colour-blind eyes.
SURE, DOUBTFUL, WORD = (255, 140, 0), (0, 110, 255), (60, 240, 255)


class Drawing:
    def __init__(self, source: Path, stem: Path) -> None:
        self._source, self._stem = source, stem
        self._stages = itertools.count(1)

    def stage(self, name: str, picture: Image) -> None:
        self._save(f"{next(self._stages):02}-{re.sub(r'[^a-z0-9]+', '-', name.lower())}", picture)

    def regions(self, regions: list[Region]) -> None:
        words = [(word, WORD, 1) for region in regions for word in region.words]
        self._outline([*words, *((region.polygon, SURE, 2) for region in regions)])

    def reading(self, reading: Reading) -> None:
        words = [(word.polygon, WORD, 1) for line in reading.lines for word in line.words]
        lines = [
            (line.polygon, SURE if line.sure else DOUBTFUL, 4 if line.heading else 2)
            for line in reading.lines
        ]
        self._outline([*words, *lines])

    def _outline(self, outlines: Iterable[tuple[Polygon, tuple[int, int, int], int]]) -> None:
        picture, size, _ = decode(self._source, 1600)
        for polygon, colour, weight in outlines:
            points = np.rint(np.array(polygon) * picture.shape[1] / size[0]).astype(np.int32)
            cv2.polylines(
                picture, [points], True, colour, weight * (max(picture.shape) // 1500 + 1), cv2.LINE_AA
            )
        self._save("found", picture)

    def _save(self, name: str, picture: Image) -> None:
        file = Path(f"{self._stem}.{name}.png")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(cv2.imencode(".png", picture)[1].tobytes())
        except OSError as error:
            raise AssistReaderError(
                message("The picture {file} cannot be saved: {cause}.", file=file, cause=error.strerror)
            ) from None


class Drawings:
    """Gives each photo names of its own in the folder, even when two photos are called the same."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._taken: Counter[str] = Counter()

    def of(self, source: Path) -> Drawing:
        name = source.name[:60]
        self._taken[name] += 1
        return Drawing(
            source, self._folder / (name if self._taken[name] == 1 else f"{name}.{self._taken[name]}")
        )
