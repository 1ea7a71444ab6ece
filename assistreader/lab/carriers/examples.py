"""Each fold's examples: composed scenes, and real photos taken to show one object."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from assistreader.lab.carriers.designs import drawn
from assistreader.lab.carriers.faces import FOLDS, Face
from assistreader.lab.carriers.scenes import Stock, composed
from assistreader.label.headings import prominence
from assistreader.photo import Photo
from assistreader.reading import Image, Line

_SCENES_A_DESIGN = 6


@dataclass(frozen=True)
class Example:
    jpeg: bytes
    lines: tuple[Line, ...]  # with their true carriers
    is_real: bool = False
    is_glance: bool = False  # only the few lines that are read for the name

    @property
    def photo(self) -> Photo:
        return Photo(np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR), np.uint8))


@dataclass(frozen=True)
class Material:
    """The photos come with their folds."""

    fronts: Sequence[tuple[int, Face]]
    singles: Sequence[tuple[int, Face]]  # backs, pages and receipts
    backgrounds: Sequence[Image]

    def examples(self, fold: int, scenes: int) -> Iterator[Example]:
        """No front, design or background is in two folds."""
        rng = np.random.default_rng(fold)
        fronts, singles = (
            [face for own, face in each if own == fold] for each in (self.fronts, self.singles)
        )
        for face in fronts + singles:
            yield Example(_jpeg(face, 95), face.lines, is_real=True)
            yield Example(_jpeg(face, 95), _glanced(face, rng), is_real=True, is_glance=True)
        seeds = range(fold, FOLDS * (scenes // _SCENES_A_DESIGN + 1), FOLDS)
        stock = Stock(
            fronts, [(drawn(seed), drawn(seed, 1)) for seed in seeds], self.backgrounds[fold::FOLDS]
        )
        for _ in range(scenes):
            face = composed(stock, rng, rng.choice(4, p=[0.33, 0.47, 0.13, 0.07]))
            is_glance = rng.random() < 0.25
            lines = _glanced(face, rng) if is_glance else face.lines
            if any(line.carrier == 0 for line in lines):
                yield Example(_jpeg(face, int(rng.integers(75, 98))), lines, is_glance=is_glance)


def _glanced(face: Face, rng: np.random.Generator) -> tuple[Line, ...]:
    return tuple(
        sorted(face.lines, key=lambda line: -prominence(line.polygon, face.size))[: rng.integers(3, 8)]
    )


def _jpeg(face: Face, quality: int) -> bytes:
    return cv2.imencode(".jpg", face.image, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()
