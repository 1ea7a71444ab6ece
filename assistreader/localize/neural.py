"""PP-OCR's detector, which marks the core of each line of print."""

import itertools
import math
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.localize import Sketch
from assistreader.localize.ribbons import ribbon
from assistreader.photo import Photo
from assistreader.reading import Image, Polygon, Region
from assistreader.runtime.sessions import Model, model_file

LEVELS = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
STRIDE = 32  # the network takes sides that are multiples of this
TILE_SIDE = 576  # larger views go through in tiles, which caps memory
TILE_OVERLAP = 64
CORE_LEVEL = 0.25
LEAST_SCORE = 0.4
MOST_LINES = 2400  # twice what the reader will read, so that it knows when there are more


class NeuralLocalizer:
    def __init__(self, models: Path | None = None) -> None:
        self._model = Model(model_file(models, "det"), LEVELS)

    def locate(self, image: Image, sketch: Sketch | None = None) -> list[Region]:
        photo = Photo(image)
        whole = geometry.box_polygon(0, 0, *photo.size)
        side = math.sqrt(geometry.area(whole))
        coarse = self.look(
            photo, whole, min(320 / side, 2), sketch=sketch and (lambda _, p: sketch("coarse", p))
        )
        fine = self.look(photo, whole, min(720 / side, 2), sketch=sketch and (lambda _, p: sketch("fine", p)))
        # Print too large for the fine look comes apart in it, or is missed.
        huge = [r for r in coarse if r.score > 0.7 and _covered(r, fine) < 0.5]
        return huge + [r for r in fine if r.score > 0.6 and _covered(r, huge) < 0.5]

    def look(
        self, photo: Photo, window: Polygon, zoom: float, brighten: bool = False, sketch: Sketch | None = None
    ) -> list[Region]:
        width, height = (
            min(max(round(side * zoom / STRIDE), 1) * STRIDE, 4096)
            for side in (geometry.length(window), geometry.height(window))
        )
        view = photo.straighten(window, height, width=width)
        likelihood = self._likelihood(_brightened(view) if brighten else view)
        if sketch:
            sketch("cores", cv2.applyColorMap((likelihood * 255).astype(np.uint8), cv2.COLORMAP_INFERNO))
        return [
            replace(region, polygon=geometry.mapped(region.polygon, (width, height), window))
            for region in _regions(likelihood)
        ]

    def _likelihood(self, view: Image) -> NDArray[np.float32]:
        if view.shape[0] * view.shape[1] <= TILE_SIDE**2:
            return self._model(view)[0]
        likelihood = np.empty(view.shape[:2], np.float32)
        for (rows, own_rows), (columns, own_columns) in itertools.product(*map(_tiles, view.shape[:2])):
            likelihood[rows, columns][own_rows, own_columns] = self._model(view[rows, columns])[0][
                own_rows, own_columns
            ]
        return likelihood


def _tiles(side: int) -> list[tuple[slice, slice]]:
    """Overlapping stretches of one side, each with the part of it that replaces the tile before."""
    count = max(math.ceil((side - TILE_OVERLAP) / (TILE_SIDE - TILE_OVERLAP)), 1)
    step = math.ceil((side - TILE_OVERLAP) / count / STRIDE) * STRIDE if count > 1 else side
    starts = range(0, max(side - TILE_OVERLAP, 1), step)
    return [
        (slice(start, start + step + TILE_OVERLAP), slice(TILE_OVERLAP // 2 if start else 0, None))
        for start in starts
    ]


def _covered(region: Region, others: list[Region]) -> float:
    return geometry.covered(region.polygon, (other.polygon for other in others))


def _brightened(view: Image) -> Image:
    lab = cv2.cvtColor(view, cv2.COLOR_BGR2Lab)
    lab[..., 0] = cv2.createCLAHE(3.0, (4, 4)).apply(lab[..., 0])
    return cv2.cvtColor(lab, cv2.COLOR_Lab2BGR)


def _regions(likelihood: NDArray[np.float32]) -> list[Region]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(
        (likelihood > CORE_LEVEL).astype(np.uint8), connectivity=4
    )
    regions = []
    for number in (np.argsort(-stats[1:, cv2.CC_STAT_AREA], kind="stable") + 1)[:MOST_LINES]:
        left, top, width, height, pixels = stats[number]
        if pixels < 12:
            break
        patch = np.s_[top : top + height, left : left + width]
        core = labels[patch] == number
        score = float(likelihood[patch][core].mean())
        if score >= LEAST_SCORE:
            points = np.argwhere(core)[:, ::-1] + (left + 0.5, top + 0.5)
            outline = geometry.facing(_around(ribbon(points)), 0)
            if geometry.height(outline) >= 4.5:  # thinner ones are shadows of a line beside them
                regions.append(Region(outline, score))
    return regions


def _around(core: Polygon) -> Polygon:
    """The print's own outline. The network was taught to shrink it by its area over its perimeter."""
    height, length = geometry.height(core), geometry.length(core)
    margin = length / (2 * (height + length))
    return geometry.grown(core, 1.1 * margin, 1.1 * margin)
