"""Print cut from real photos. Its text is what the reader itself read with confidence: model-labelled."""

import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.errors import UsageError
from assistreader.lab.verifier.drawn import ROOM, SIZE
from assistreader.lab.verifier.prints import Print
from assistreader.lab.verifier.wordings import Rng, one_of
from assistreader.learned.network import Floats
from assistreader.photo import FINEST_SIDE, Photo
from assistreader.reader.verify.inspection import span_within
from assistreader.reading import Image, Polygon
from assistreader.recognize.crops import dark_on_light
from assistreader.text.skeleton import deciding_symbols

FOLDS = 10
LEAST_CONFIDENCE = 0.96
LEAST_HEIGHT = 10  # pixels
LONGEST = 64  # characters
MOST_OF_A_KIND = 60  # lines with numbers from one photo, and half as many without
_PLACES_TRIED = 60
_PLAIN = 15  # grey levels
_BOX = 1.35  # sizes in the height of a line's outline, as a rule
_NARROW = dict.fromkeys(".,:;'!|iIl ", 0.5) | dict.fromkeys("/-()jtfr", 0.65) | dict.fromkeys("mwMW%", 1.5)


class Source(NamedTuple):
    """A photo, and its lines as `read --json` gave them."""

    file: Path
    fold: int
    lines: list[dict[str, Any]]


class Cutting(NamedTuple):
    image: Image
    text: str
    spans: NDArray[np.float64]
    top: float
    bottom: float

    def as_print(self) -> Print:
        return Print(self.image.astype(np.float32), self.text, self.spans.copy(), self.top, self.bottom, True)


class Stock(NamedTuple):
    numbered: Sequence[Cutting]
    worded: Sequence[Cutting]
    pictures: Sequence[Image]

    def texture(self, shape: tuple[int, ...], rng: Rng) -> Floats:
        """So magnified that print in it is only shapes."""
        picture = one_of(self.pictures, rng)
        zoom = rng.uniform(3, 18)
        x, y = rng.uniform(0, 1, 2) * picture.shape[1::-1]
        turn = cv2.getRotationMatrix2D((x, y), rng.uniform(0, 360), zoom)
        turn[:, 2] -= x, y
        return cv2.warpAffine(picture, turn, shape[1::-1], borderMode=cv2.BORDER_REFLECT).astype(np.float32)

    def bare_place(self, shape: tuple[int, ...], box: tuple[slice, slice], rng: Rng) -> Floats | None:
        """A patch of some photo that is plain within the box, and as busy as can be found round it."""
        picture, zoom = one_of(self.pictures, rng), rng.uniform(1, 4)
        rows, columns = (round(side / zoom) for side in shape[:2])
        if rows >= len(picture) or columns >= picture.shape[1]:
            return None
        inner = tuple(slice(int(max(side.start, 0) / zoom), int(side.stop / zoom) + 1) for side in box)
        corners = rng.integers(
            0, (len(picture) - rows, picture.shape[1] - columns), (_PLACES_TRIED, 2)
        ).tolist()
        patches = (picture[y : y + rows, x : x + columns] for y, x in corners)
        best = max((patch for patch in patches if _spread(patch[inner]) < _PLAIN), key=_spread, default=None)
        if best is None:
            return None
        return cv2.resize(best, shape[1::-1], interpolation=cv2.INTER_CUBIC).astype(np.float32)


def _spread(patch: Image) -> float:
    return float(cv2.meanStdDev(patch)[1].max())


def sources(results: Path) -> Iterator[Source]:
    """A brand's photos share a fold, where a truth.jsonl beside them gives their `group`."""
    try:
        read = map(json.loads, results.read_text("utf-8").splitlines())
        records = [record for record in read if "lines" in record]
    except (OSError, ValueError, TypeError):
        raise UsageError(f"{results} is not what read --json writes.") from None
    groups: dict[Path, str] = {}
    for folder in {Path(record["source"]).parent for record in records}:
        if (truth := folder / "truth.jsonl").exists():
            rows = map(json.loads, truth.read_text("utf-8").splitlines())
            groups |= {folder / row["image"]: row["group"] for row in rows if "group" in row}
    for record in records:
        file = Path(record["source"])
        lines = [line for line in record["lines"] if _is_trusted(line)]
        yield Source(file, zlib.crc32(groups.get(file, file.name).encode()) % FOLDS, lines)


def _is_trusted(line: dict[str, Any]) -> bool:
    return (
        line["confidence"] >= LEAST_CONFIDENCE
        and line["doubt"] not in ("cut-off", "turned")
        and geometry.height(geometry.as_polygon(line["polygon"])) >= LEAST_HEIGHT
        and len(line["text"]) <= LONGEST
        and line["text"].split() == [word["text"] for word in line["words"]]
    )


def stock_of(source: Source) -> Stock:
    photo = Photo(source.file)
    photo.refine(FINEST_SIDE)
    lines = sorted(source.lines, key=lambda line: -geometry.height(geometry.as_polygon(line["polygon"])))
    numbered = [line for line in lines if deciding_symbols(line["text"])][:MOST_OF_A_KIND]
    worded = [line for line in lines if not deciding_symbols(line["text"]) and line["text"][2:]]
    return Stock(
        [_cutting(photo, line) for line in numbered],
        [_cutting(photo, line) for line in worded[: MOST_OF_A_KIND // 2]],
        [photo.coarsest(320)],
    )


def joined(stocks: Sequence[Stock]) -> Stock:
    return Stock(
        [each for stock in stocks for each in stock.numbered],
        [each for stock in stocks for each in stock.worded],
        [each for stock in stocks for each in stock.pictures],
    )


def _cutting(photo: Photo, line: dict[str, Any]) -> Cutting:
    polygon = geometry.as_polygon(line["polygon"])
    above, before = ((ROOM[0] + 0.5) / _BOX - 0.5), ROOM[1] / _BOX
    image = photo.straighten(geometry.grown(polygon, before, above), round((2 * ROOM[0] + 1) * SIZE))
    box = len(image) / (1 + 2 * above)
    left, top = round(before * box), round(above * box)
    spans = left + character_spans(line, polygon) * (image.shape[1] - 2 * left)
    first, last = ink_rows(image[top : len(image) - top, left:-left])
    return Cutting(image, " ".join(line["text"].split()), spans, top + first, top + last)


def ink_rows(crop: Image) -> tuple[float, float]:
    """The top of the capitals, and the baseline."""
    ink = (dark_on_light(crop) < 128).mean(axis=1)
    rows = np.flatnonzero(ink >= 0.25 * np.percentile(ink, 80))
    first, last = rows[0], rows[-1] + 1
    return (first, last) if last - first > len(crop) / 2 else (0.14 * len(crop), 0.86 * len(crop))


def character_spans(line: dict[str, Any], polygon: Polygon) -> NDArray[np.float64]:
    """As shares of the line's length, by each word's place and its characters' usual widths."""
    stops: list[float] = []
    for word in line["words"]:
        start, end = span_within(polygon, geometry.as_polygon(word["polygon"]))
        widths = np.cumsum([0] + [_NARROW.get(character, 1) for character in word["text"]])
        stops += list(start + (end - start) * widths / widths[-1])
    ordered = np.maximum.accumulate(stops)
    return np.column_stack([ordered[:-1], ordered[1:]])
