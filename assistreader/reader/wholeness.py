"""What the pixels say about a line: whether something covers its end, and whether a point could be seen."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.photo import Photo
from assistreader.reading import Edge, Polygon
from assistreader.recognize.crops import dark_on_light
from assistreader.text.figures import has_amount, open_ends
from assistreader.text.tokens import Text

ROWS = 32
CLEAR_END = 0.4  # line heights: a point or a thin space may stand between a number and its lost digit
BEYOND = 0.5  # line heights: room for the digit that might be hidden
BAND = 7  # columns: wider than a rule or a stroke
# The height of the ink in pixels, and its `steepness`.
LEAST_FOR_NUMBERS = 7, 0.11
LEAST_FOR_AMOUNTS = 14, 0.16


def cut_by(photo: Photo, polygon: Polygon, text: Text) -> Edge | None:
    """The side of the frame that the line's ink crosses, or comes too near."""
    if not _cutting_edge(text, geometry.grown(polygon, 0.2, 0), photo.size):
        return None
    return _cutting_edge(text, inked(photo, polygon), photo.size)


def _cutting_edge(text: Text, polygon: Polygon, size: tuple[int, int]) -> Edge | None:
    before, after = (CLEAR_END if is_open else 0.08 for is_open in open_ends(text))
    points = np.array(geometry.grown(polygon, (before, after), 0.01))
    (left, top), (right, bottom) = points.min(0), points.max(0)
    beyond = {Edge.LEFT: -left, Edge.TOP: -top, Edge.RIGHT: right - size[0], Edge.BOTTOM: bottom - size[1]}
    edge = max(beyond, key=beyond.__getitem__)
    return edge if beyond[edge] > 0 else None


def inked(photo: Photo, polygon: Polygon) -> Polygon:
    """The outline of the ink itself. Ink that reaches the frame's edge seems to run on beyond it."""
    outline = geometry.grown(polygon, 0.2, 0)
    ink = dark_on_light(photo.straighten(outline, ROWS)) < 150
    columns, rows = np.flatnonzero(ink.any(0)), np.flatnonzero(ink.any(1))
    if not len(columns):
        return outline
    top, bottom = geometry.along(
        outline, np.linspace(columns[0], columns[-1] + 1, len(polygon) // 2) / ink.shape[1]
    )
    return geometry.between(*(top + (bottom - top) * row / ROWS for row in (rows[0], rows[-1] + 1)))


def covered_ends(photo: Photo, polygon: Polygon) -> tuple[bool, bool]:
    """Whether the label's own ground stops at the line's start, and at its end.

    That is how a finger, a patch of glare and the side of a bottle all look. A badge or a table's cell
    that hugs both ends alike is none of them.
    """
    if geometry.length(polygon) < 0.2 * geometry.height(polygon):
        return False, False
    strip = photo.straighten(geometry.grown(polygon, 2 * BEYOND, 0.05), ROWS).astype(np.float32)
    room = round(BEYOND * ROWS / 1.1)
    first, last = (_foreign_band(side, 2 * room + 3) for side in (strip, strip[:, ::-1]))
    if first and last and np.abs(first.colour - last.colour).max() < 40:
        return False, False
    # Glare washes out print some way beyond its own white.
    start, end = (
        band is not None and (band.gap <= room + 3 - BAND or float(band.colour.mean()) >= 248)
        for band in (first, last)
    )
    return start, end


class _Band(NamedTuple):
    gap: int  # columns of ground before it
    colour: NDArray[np.float32]


def _foreign_band(strip: NDArray[np.float32], start: int) -> _Band | None:
    """The nearest solid band of another colour, before a line that starts at this column."""
    inside, outside = strip[:, start : start + ROWS], strip[:, start - 1 :: -1]
    rim = np.concatenate([inside[:2], inside[-2:]]).reshape(-1, 3)
    ground = np.median(rim, axis=0)
    grain = np.median(np.abs(rim - ground).max(1))
    contrast = np.percentile(np.abs(inside - ground).max(2), 90)
    burnt = (outside.min(2) >= 252) & (ground.min() < 244)
    unlike = (np.abs(outside - ground).max(2) > max(min(0.25 * contrast, 12 + 4 * grain), 18)) | burnt
    solid = (unlike.mean(0) > 0.85) | (burnt.mean(0) > 0.6)
    gaps = np.flatnonzero(np.convolve(solid, np.ones(BAND), "valid") == BAND)
    # A shadow or a gleam shades off slowly. What covers print has an edge.
    along_rim = strip[[0, 1, -2, -1], : start + ROWS // 2]
    steps = np.median(np.abs(along_rim[:, 4:] - along_rim[:, :-4]).max(2), axis=0)
    if not len(gaps) or (steps.max() < 14 and not burnt.any()):
        return None
    return _Band(int(gaps[0]), np.median(outside[:, gaps[0] : gaps[0] + BAND], axis=(0, 1)))


def steepness(photo: Photo, polygon: Polygon) -> float:
    """The share of the print's contrast that an upright stroke gains in one thirty-second of its height."""
    grey = dark_on_light(photo.straighten(polygon, ROWS))
    return min(
        float(np.percentile(np.abs(cv2.Sobel(grey, cv2.CV_32F, dx, 1 - dx, scale=1 / 8)), 98)) / 255
        for dx in (0, 1)
    )


def is_blurred(photo: Photo, polygon: Polygon, text: Text) -> bool:
    """Whether a decimal point could have melted away, in every reading alike."""
    least_pixels, least_steepness = LEAST_FOR_AMOUNTS if has_amount(text) else LEAST_FOR_NUMBERS
    pixels = geometry.height(inked(photo, polygon)) * photo.scale
    return pixels < least_pixels or steepness(photo, polygon) < least_steepness
