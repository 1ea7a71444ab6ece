"""The edges of a line's ink: where it ends, whether the frame cuts it, and how sharp it is."""

import cv2
import numpy as np

from assistreader import geometry
from assistreader.photo import Photo
from assistreader.reading import Edge, Polygon
from assistreader.recognize.crops import dark_on_light
from assistreader.text.figures import open_ends
from assistreader.text.tokens import Text

ROWS = 32
CLEAR_END = 0.4  # line heights: a point or a thin space may stand between a number and its lost digit
SHARP = 0.16  # of the print's contrast, gained by a stroke's edge in one row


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


def is_blurred(photo: Photo, polygon: Polygon) -> bool:
    """It only names the cause of a doubt that the verifier has."""
    grey = dark_on_light(photo.straighten(polygon, ROWS))
    slopes = (np.abs(cv2.Sobel(grey, cv2.CV_32F, dx, 1 - dx, scale=1 / 8)) for dx in (0, 1))
    is_large = geometry.height(polygon) * photo.scale >= ROWS * 0.75
    return is_large and min(np.percentile(slope, 98) for slope in slopes) < SHARP * 255
