"""Finding a line again in a later frame of the same press."""

import math
from dataclasses import replace

import cv2

from assistreader import geometry
from assistreader.photo import Photo
from assistreader.reading import Region

ROWS = 24
SURROUNDINGS = 1.0  # line heights that are matched with the line
LARGEST_SHIFT = 0.06  # of the frame's long side
LEAST_LIKENESS = 0.7


def found_again(region: Region, first: Photo, later: Photo) -> Region | None:
    """Where the region has moved to, or None if it cannot be told."""
    if first.size != later.size:
        return None
    direction = geometry.direction(region.polygon)
    patch = geometry.grown(geometry.box_along(region.polygon, direction), SURROUNDINGS, SURROUNDINGS)
    height = geometry.height(patch)
    zoom = 2 * ROWS / height
    reach = min(math.ceil(LARGEST_SHIFT * max(first.size) * zoom), 8 * ROWS)
    window = geometry.grown(patch, reach / (2 * ROWS), reach / (2 * ROWS))
    wanted = first.straighten(patch, 2 * ROWS)
    around = later.straighten(window, 2 * ROWS + 2 * reach, width=wanted.shape[1] + 2 * reach)
    greys = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (around, wanted))
    _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(next(greys), next(greys), cv2.TM_CCOEFF_NORMED))
    if likeness < LEAST_LIKENESS:
        return None
    shift = geometry.turned_back([(x - reach) / zoom, (y - reach) / zoom], -direction)
    return replace(region, polygon=geometry.as_polygon(shift + region.polygon), words=())
