"""The angle search. Both papers find only level text, so a tilted label is turned level and searched again.

Letters stand closer to their neighbours in a word than to anything else. So each blob that lies between two
near neighbours of its own size votes for the line through them, which costs far less than trying each angle.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.geometry import as_polygon, covered, height, length
from assistreader.images import shrink
from assistreader.localize import Sketch
from assistreader.reading import Image, Polygon, Region

LevelSearch = Callable[[Image, Sketch | None], list[Region]]

LEVEL = 14  # degrees of tilt that the localizers take without a turn
_CANVAS = 750_000  # pixels
_MAX_BLOBS = 500
_MIN_VOTES = 1.0
_FAIR_LEAD, _CLEAR_LEAD = 0.6, 8.0


def at_any_angle(image: Image, locate_level: LevelSearch, sketch: Sketch | None = None) -> list[Region]:
    """What `locate_level` finds in the image as it is and, where print seems tilted, turned level."""
    degrees, lead = likeliest_tilt(image)

    def turned() -> list[Region]:
        picture, back = levelled(image, degrees)
        found = locate_level(picture, sketch and (lambda stage, drawn: sketch(f"turned-{stage}", drawn)))
        return [mapped(region, back) for region in found]

    if lead > _CLEAR_LEAD:
        return turned() or locate_level(image, sketch)
    regions = locate_level(image, sketch)
    return settled(regions, turned()) if lead > (_FAIR_LEAD if regions else 0) else regions


def likeliest_tilt(image: Image) -> tuple[float, float]:
    """The best direction that is not level, in degrees clockwise, and its votes over those for level."""
    votes = direction_votes(image)
    degrees = np.arange(-90, 90)
    level = np.abs(degrees) <= LEVEL
    peaks = (votes >= np.roll(votes, 1)) & (votes >= np.roll(votes, -1))
    tilted = np.where(peaks & ~level & (votes >= _MIN_VOTES), votes, 0)
    return float(degrees[tilted.argmax()]), float(tilted.max() / max(votes[level].max(), _MIN_VOTES))


def direction_votes(image: Image) -> NDArray[np.float64]:
    """Votes for each whole degree from -90 to 89. A clear letter of middling size casts about one."""
    grey = cv2.cvtColor(shrink(image, 640), cv2.COLOR_BGR2GRAY)
    around = cv2.blur(grey, (17, 17))
    votes = np.zeros(180)
    for excess in (cv2.subtract(grey, around), cv2.subtract(around, grey)):
        directions, weights = _rows_of_three(*_blobs(excess))
        apart = (np.arange(-90, 90)[:, None] - directions + 90) % 180 - 90
        votes += np.exp(-0.5 * (apart / 6) ** 2) @ weights
    return votes


def _blobs(excess: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """The centres, sizes and strengths of letter-like blobs that stand out from their surroundings."""
    # Half of the nearby peak parts letters that blur has joined.
    mask = ((excess > 10) & (excess > cv2.dilate(excess, np.ones((7, 7), np.uint8)) // 2)).view(np.uint8)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=8)
    inked = np.flatnonzero(mask)
    corners, sides, areas = stats[:, :2], stats[:, 2:4], stats[:, 4].clip(1)
    contrasts = np.bincount(labels.ravel()[inked], excess.ravel()[inked], count) / areas
    sizes = sides.max(axis=1)
    strengths = (contrasts / 40).clip(0, 1.5) * np.sqrt(sizes / 20)
    usable = np.flatnonzero(
        (sizes >= 6) & (sizes <= 200) & (areas >= 12) & (areas >= sizes**2 / 14) & (contrasts > 0)
    )
    kept = usable[np.argsort(-strengths[usable], kind="stable")[:_MAX_BLOBS]]
    return (corners + sides / 2)[kept], sizes[kept], strengths[kept]


def _rows_of_three(centres: NDArray, sizes: NDArray, strengths: NDArray) -> tuple[NDArray, NDArray]:
    """The direction and weight of each blob whose two nearest likes lie on opposite sides of it."""
    if len(sizes) < 3:
        return np.zeros(0), np.zeros(0)
    places = (centres[:, 0] + 1j * centres[:, 1]).astype(np.complex64)
    steps = places - places[:, None]
    distances = np.abs(steps)
    larger, smaller = np.maximum(sizes, sizes[:, None]), np.minimum(sizes, sizes[:, None])
    distances[(larger > 1.7 * smaller) | (distances > 1.6 * larger) | (distances < 0.25 * larger)] = np.inf
    nearest = np.argsort(distances, axis=1, kind="stable")[:, :2]
    first, second = np.take_along_axis(steps, nearest, axis=1).T
    between = np.isfinite(np.take_along_axis(distances, nearest, axis=1)).all(axis=1)
    between &= np.abs(np.angle(-first * second.conj())) < math.radians(30)
    # Chance makes rows of three, but seldom longer ones.
    weights = strengths * (0.25 + between[nearest].sum(axis=1)) / 1.5
    return np.angle(first - second, deg=True)[between], weights[between]


def levelled(image: Image, degrees: float) -> tuple[Image, NDArray]:
    """The image turned anticlockwise on a canvas that holds all of it, and the matrix that leads back."""
    rows, columns = image.shape[:2]
    forth = cv2.getRotationMatrix2D((0, 0), degrees, 1)
    corners = np.array([[0, 0], [columns - 1, 0], [columns - 1, rows - 1], [0, rows - 1]]) @ forth[:, :2].T
    forth[:, 2] = -corners.min(axis=0)
    # A slanting canvas is up to twice the image, and far more for a long one, so a large one is shrunk.
    scale = min(math.sqrt(max(rows * columns, _CANVAS) / max(np.ptp(corners, axis=0).prod(), 1)), 1)
    forth, corners = forth * scale, corners * scale
    size = np.ceil(np.ptp(corners, axis=0).round(3)).astype(int) + 1
    turned = cv2.warpAffine(image, forth, size.tolist(), borderValue=cv2.mean(image))
    return np.asarray(turned, np.uint8), cv2.invertAffineTransform(forth)


def mapped(region: Region, matrix: NDArray) -> Region:
    """The region after an affine map."""

    def move(polygon: Polygon) -> Polygon:
        return as_polygon(np.array(polygon) @ matrix[:, :2].T + matrix[:, 2])

    return replace(region, polygon=move(region.polygon), words=tuple(map(move, region.words)))


def rescaled(regions: Sequence[Region], factor_x: float, factor_y: float) -> list[Region]:
    """Regions of a resized image, in the pixels of the original, which is larger by these factors."""
    matrix = np.array([[factor_x, 0, (factor_x - 1) / 2], [0, factor_y, (factor_y - 1) / 2]])
    return [mapped(region, matrix) for region in regions]


def settled(first: list[Region], second: list[Region]) -> list[Region]:
    """The lines of two searches. Where both claim the same print, the longer and surer line keeps it."""

    def merit(region: Region) -> float:
        return region.score**2 * length(region.polygon) ** 2 / max(height(region.polygon), 1) ** 0.5

    kept: tuple[list[Region], list[Region]] = [], []
    claims = [(side, region) for side, regions in enumerate((first, second)) for region in regions]
    for side, region in sorted(claims, key=lambda claim: -merit(claim[1])):
        if covered(region.polygon, (other.polygon for other in kept[1 - side])) < 0.3:
            kept[side].append(region)
    return kept[0] + kept[1]
