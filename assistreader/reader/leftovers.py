"""Whether print was left unread, for being too small or too much. Silence would pass for the label's end."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from assistreader import geometry
from assistreader.photo import FINEST_SIDE, Photo
from assistreader.reader import viewports
from assistreader.reader.survey import Survey
from assistreader.reading import Line, Point, Polygon

FEWEST_LINES = 8  # fewer are usually a logo's scraps, or the background's
LEAST_SCORE = 0.6
LEAST_ASPECT = 3
SEARCH_SIDE = 800
DETAIL = 24  # grey levels between a pixel and those around it
BUSY = 0.12  # the share of pixels with such detail, in a patch of small print
BEYOND_SIGHT = 0.35  # the wide scan's zoom, below which it can miss small print altogether


def has_unread_print(survey: Survey, lines: Sequence[Line]) -> bool:
    """By the lines that were found and could not be read, and by a close look at the busiest bare place."""
    outlines = [line.polygon for line in lines]
    found = (spot.way for spot in survey.spots if spot.region.score > LEAST_SCORE)
    if _unread(found, outlines) >= FEWEST_LINES:
        return True
    window, _ = viewports.sections(survey.photo.size)[0]
    if not survey.can_zoom or viewports.upright(window, viewports.WHOLE).zoom > BEYOND_SIGHT:
        return False
    place = _busiest(survey.photo, outlines)
    if place is None:
        return False
    survey.photo.refine(FINEST_SIDE)
    regions = survey.scan(viewports.sample(place, survey.photo.scale, survey.up or 0))
    return (
        _unread((region.polygon for region in regions if region.score > LEAST_SCORE), outlines)
        >= FEWEST_LINES
    )


def _unread(found: Iterable[Polygon], read: Sequence[Polygon]) -> int:
    """Several scans may have found the same line."""
    lines = [polygon for polygon in found if geometry.aspect(polygon) > LEAST_ASPECT]
    polygons = [*read, *lines]
    near = geometry.touching(polygons)
    counted = set(range(len(read)))
    for place in range(len(read), len(polygons)):
        if (
            geometry.covered(polygons[place], (polygons[other] for other in near[place] if other in counted))
            < 0.3
        ):
            counted.add(place)
    return len(counted) - len(read)


def _busiest(photo: Photo, read: Sequence[Polygon]) -> Point | None:
    """The middle of the patch with the most fine detail outside what was read, if it could be print."""
    grey = cv2.cvtColor(photo.coarsest(SEARCH_SIDE * photo.elongation), cv2.COLOR_BGR2GRAY)
    scale = max(grey.shape) / max(photo.size)
    detail = cv2.compare(cv2.absdiff(grey, cv2.blur(grey, (5, 5))), DETAIL, cv2.CMP_GT)
    for polygon in read:
        cv2.fillPoly(detail, [(np.array(geometry.grown(polygon, 0.3, 0.3)) * scale).astype(np.int32)], 0)
    _, most, _, (x, y) = cv2.minMaxLoc(cv2.blur(detail, (41, 41), borderType=cv2.BORDER_CONSTANT))
    return (x / scale, y / scale) if most > 255 * BUSY else None
