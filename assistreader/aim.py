"""How good a picture is, and what would give a better one. Each measure takes a few milliseconds."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from assistreader import geometry
from assistreader.reading import AWAY_FROM, Advice, Doubt, Edge, Image, Line

THUMBNAIL = 480  # long side, in pixels
DARK = 60  # the grey level that the brightest print must reach
BLURRED = 0.3  # see `steepness`
SMALL_PRINT = 0.03  # of the frame's short side


def advise(image: Image, lines: Sequence[Line]) -> Advice | None:
    """The one change that would help most, or None when the print was read well."""
    lines = [line for line in lines if not line.carrier]
    if not lines:
        grey = _thumbnail(image)
        return _flaw(grey) or (Advice.CLOSER if _is_distant(grey) else Advice.NO_TEXT)
    tallest = max(geometry.height(line.polygon) for line in lines)
    # Small print at the rim is mostly the background's.
    main = [line for line in lines if line.heading or geometry.height(line.polygon) > tallest / 4]
    cut = [line for line in main if line.heading or line.parsed.figures]
    if advice := _reframing(cut, (image.shape[1], image.shape[0])):
        return advice
    unclear = sum(len(line.text) for line in main if line.doubt in (Doubt.UNCLEAR, Doubt.HIDDEN))
    if unclear * 2 <= sum(len(line.text) for line in main):
        return None
    small = tallest < SMALL_PRINT * min(image.shape[:2])
    return _flaw(_thumbnail(image)) or (Advice.CLOSER if small else None)


def _reframing(lines: Sequence[Line], size: tuple[int, int]) -> Advice | None:
    """The move that would bring in those of the lines that the frame cuts."""
    cut = [line for line in lines if line.edge]
    edges = {line.edge for line in cut}
    if not cut:
        return None
    if edges >= {Edge.LEFT, Edge.RIGHT} or edges >= {Edge.TOP, Edge.BOTTOM}:
        return Advice.FARTHER
    worst = max(cut, key=lambda line: (bool(line.parsed.figures), geometry.height(line.polygon)))
    left, top, right, bottom = geometry.bounds(worst.polygon)
    if right - left > 0.9 * size[0] or bottom - top > 0.9 * size[1]:
        return Advice.FARTHER
    return AWAY_FROM[worst.edge] if worst.edge else None


def steepness(image: Image) -> float:
    """The share of a strong edge's contrast that comes in one pixel of a thumbnail, in the worst direction.

    Crisp print gives about 0.5, whatever its contrast, and a shake lowers it. A blank picture gives 0.
    """
    return _steepness(_thumbnail(image))


def _thumbnail(image: Image) -> MatLike:
    height, width = image.shape[:2]
    scale = min(THUMBNAIL / max(height, width), 1)
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    # Sampling at twice the size, then averaging, costs the same for any photo.
    twice = cv2.resize(image, (size[0] * 2, size[1] * 2), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(cv2.cvtColor(twice, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)


def _level(grey: MatLike, share: float) -> float:
    """The grey level with `share` of the pixels below it."""
    counts = np.cumsum(cv2.calcHist([grey], [0], None, [256], [0, 256]))
    return float(np.interp(share * grey.size, counts, np.arange(256)))


def _steepness(grey: MatLike) -> float:
    reach = 8
    if min(grey.shape) <= 2 * reach:
        return 0.0
    height, width = grey.shape
    middle = grey[reach:-reach, reach:-reach]

    def contrast(dx: int, dy: int) -> float:
        moved = grey[reach + dy : height - reach + dy, reach + dx : width - reach + dx]
        return _level(cv2.absdiff(middle, moved), 0.998)

    shares = [
        contrast(dx, dy) / math.sqrt(math.hypot(dx, dy)) / across
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
        if (across := contrast(dx * reach, dy * reach)) > 20
    ]
    return min(shares, default=0.0)


def _flaw(grey: MatLike) -> Advice | None:
    if _level(grey, 0.995) < DARK:
        return Advice.DARK
    height, width = grey.shape
    centre = grey[height // 4 : height - height // 4, width // 4 : width - width // 4]
    # White paper is as bright as glare, but it has dark print all through it.
    burnt = cv2.erode((centre >= 250).astype(np.uint8), np.ones((15, 15), np.uint8))
    if burnt.mean() > 0.08 and _level(grey, 0.4) < 240:
        return Advice.GLARE
    return Advice.BLUR if 0 < _steepness(grey) < BLURRED else None


def _is_distant(grey: MatLike) -> bool:
    """Whether all the detail lies in one small patch."""
    ys, xs = np.nonzero(cv2.Canny(grey, 60, 120))
    if len(xs) < 30:
        return False
    spans = [np.ptp(np.percentile(along, (2, 98))) for along in (xs, ys)]
    return bool(max(spans) < 0.25 * max(grey.shape))
