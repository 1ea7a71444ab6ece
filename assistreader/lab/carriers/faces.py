"""Pictures with known lines: real photos as they were read, and the fronts cut out of them."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.errors import UsageError
from assistreader.images import shrink
from assistreader.layout.carriers.surfaces import SIDE
from assistreader.photo import Photo
from assistreader.reading import Image, Line

FOLDS = 6


@dataclass(frozen=True)
class Face:
    """An object's picture, or a whole scene's. In a scene, each line has its true `carrier`."""

    image: Image
    lines: tuple[Line, ...]
    shape: NDArray[np.uint8] | None = None  # 255 on the object, where that does not fill the picture

    @property
    def size(self) -> tuple[int, int]:
        return self.image.shape[1], self.image.shape[0]


def moved(line: Line, matrix: NDArray[np.float64]) -> Line:
    points = cv2.perspectiveTransform(np.array([line.polygon], float), matrix)
    return replace(line, polygon=geometry.as_polygon(points))


def read_faces(readings: Path) -> Iterator[tuple[int, Face]]:
    """Each photo in the output of `read --json`, after its fold. Those of one `group` share a fold."""
    groups: dict[Path, dict[str, str]] = {}
    try:
        records = [json.loads(row) for row in readings.read_text("utf-8").splitlines()]
    except (OSError, ValueError) as error:
        raise UsageError(f"{readings} is not the output of `read --json`: {error}") from None
    for record in records:
        if not record.get("lines"):
            continue
        path = Path(record["source"])
        if path.parent not in groups:
            groups[path.parent] = _groups_in(path.parent / "truth.jsonl")
        photo = Photo(path)
        image = shrink(photo.coarsest(SIDE), SIDE)
        zoom = max(image.shape[:2]) / max(photo.size)
        lines = (
            Line(each["text"], geometry.as_polygon(np.array(each["polygon"]) * zoom), each["confidence"])
            for each in record["lines"]
        )
        group = groups[path.parent].get(path.name, path.name)
        yield zlib.crc32(group.encode()) % FOLDS, Face(image, tuple(lines))


def _groups_in(truth: Path) -> dict[str, str]:
    rows = map(json.loads, truth.read_text("utf-8").splitlines()) if truth.exists() else ()
    return {row["image"]: row["group"] for row in rows if "group" in row}


def cut_out(face: Face, rng: np.random.Generator) -> Face:
    """The print and a margin round it, which leaves out most of the photo's own background."""
    points = np.concatenate([line.polygon for line in face.lines])
    low, high = points.min(0), points.max(0)
    reach = np.maximum(high - low, 0.6 * (high - low).max())
    left, top = np.maximum(low - reach * rng.uniform(0.05, 0.3, 2), 0).astype(int)
    right, bottom = (high + reach * rng.uniform(0.05, 0.3, 2)).astype(int) + 2
    image = face.image[top:bottom, left:right]
    shift = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]], float)
    return Face(image, tuple(moved(line, shift) for line in face.lines), rounded(image, rng))


def rounded(image: Image, rng: np.random.Generator) -> NDArray[np.uint8] | None:
    """For some, the outline of a bag or a jar."""
    if rng.random() < 0.7:
        return None
    height, width = image.shape[:2]
    power = rng.uniform(4, 10)
    across, down = (np.abs(np.linspace(-1, 1, count, dtype=np.float32)) ** power for count in (width, height))
    return (across + down[:, None] < 1).astype(np.uint8) * np.uint8(255)
