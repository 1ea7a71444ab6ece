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
FAINT_DETAIL = 5
BUSY = 0.12  # the share of pixels with such detail, in a patch of small print
BEYOND_SIGHT = 0.35  # the wide scan's zoom, below which it can miss small print altogether


def has_unread_print(survey: Survey, lines: Sequence[Line]) -> bool:
    """By the lines that were found and could not be read."""
    found = (spot.way for spot in survey.spots if spot.region.score > LEAST_SCORE)
    return len(_unread(found, [line.polygon for line in lines])) >= FEWEST_LINES


def fine_print(survey: Survey, read: Sequence[Polygon]) -> list[Polygon]:
    """The unread lines in a close sample of the busiest bare place, where a wide scan could miss them."""
    zoom = wide_zoom(survey.photo)
    if not survey.can_zoom or zoom > BEYOND_SIGHT:
        return []
    if place := _busiest(survey.photo, read, DETAIL):
        survey.photo.refine(FINEST_SIDE)
    elif not (place := _busiest(survey.photo, read, FAINT_DETAIL)):  # too often grain to be worth decoding
        return []
    closely = max(survey.photo.scale, zoom * viewports.LEAFLET / viewports.WHOLE)
    regions = survey.scan(viewports.sample(place, closely, survey.up or 0))
    return _unread((region.polygon for region in regions if region.score > LEAST_SCORE), read)


def wide_zoom(photo: Photo) -> float:
    window, _ = viewports.sections(photo.size)[0]
    return viewports.upright(window, viewports.WHOLE).zoom


def _unread(found: Iterable[Polygon], read: Sequence[Polygon]) -> list[Polygon]:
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
    return [polygons[place] for place in sorted(counted)[len(read) :]]


def _busiest(photo: Photo, read: Sequence[Polygon], least: int) -> Point | None:
    """The middle of the patch with the most fine detail outside what was read, if it could be print."""
    grey = cv2.cvtColor(photo.coarsest(SEARCH_SIDE * photo.elongation), cv2.COLOR_BGR2GRAY)
    scale = max(grey.shape) / max(photo.size)
    detail = cv2.compare(cv2.absdiff(grey, cv2.blur(grey, (5, 5))), least, cv2.CMP_GT)
    for polygon in read:
        cv2.fillPoly(detail, [(np.array(geometry.grown(polygon, 0.3, 0.3)) * scale).astype(np.int32)], 0)
    _, most, _, (x, y) = cv2.minMaxLoc(cv2.blur(detail, (41, 41), borderType=cv2.BORDER_CONSTANT))
    return (x / scale, y / scale) if most > 255 * BUSY else None
