"""Reading all the rest of the label, once its name has been said."""

import statistics
from collections.abc import Sequence

from assistreader import geometry
from assistreader.layout.direction import agrees
from assistreader.photo import FINEST_SIDE
from assistreader.reader import viewports
from assistreader.reader.spot import Spot
from assistreader.reader.survey import Survey
from assistreader.reader.viewports import Viewport
from assistreader.reading import Polygon, Region

LEAST_SCORE = 0.5
MOST_LINES = 1200  # a receipt of 400 rows has 800


def read_the_rest(survey: Survey) -> bool:
    """False where there was more than the limit."""
    sections = viewports.sections(survey.photo.size)
    regions: list[Region] = []
    for window, own in sections:
        if len(regions) <= MOST_LINES:
            found = _find(survey, window) if survey.can_zoom or sections[1:] else survey.locate()
            regions += [region for region in found if not sections[1:] or _is_in(region, own)]
    heights = [geometry.height(region.polygon) * survey.photo.scale for region in regions]
    if len(heights) > viewports.MANY_LINES and statistics.median(heights) < 16:
        survey.photo.refine(FINEST_SIDE)
    survey.read(regions[:MOST_LINES])
    survey.read(survey.arcs())
    survey.improve(survey.spots)
    return len(regions) <= MOST_LINES


def worth_saying(survey: Survey) -> list[Spot]:
    """Less a column of figures that was also read on its side, as one line."""
    spots = [spot for spot in survey.best() if spot.worth_saying]
    level = {spot: spot.polygon for spot in spots if agrees(geometry.direction(spot.way), survey.up or 0)}
    return [spot for spot in spots if spot in level or geometry.covered(spot.polygon, level.values()) < 0.5]


def _is_in(region: Region, box: Polygon) -> bool:
    (x, y), (left, top, right, bottom) = geometry.centre(region.polygon), geometry.bounds(box)
    return left <= x < right and top <= y < bottom


def _find(survey: Survey, window: Polygon) -> list[Region]:
    if not survey.can_zoom:
        return survey.scan(Viewport(window, viewports.CLASSIC))
    up = survey.up or 0
    wide = viewports.upright(window, viewports.WHOLE, up)
    regions = _likely(survey.scan(wide))
    close = viewports.closer(regions, wide, up)
    if len(regions) < viewports.MANY_LINES and _is_page_of_tiny_print(survey, wide):
        survey.photo.refine(FINEST_SIDE)
        close = viewports.upright(window, 4 * viewports.WHOLE, up)
    if close is None:
        return regions
    # What the close scan cuts through, or breaks up for being too large, stays as the wide one found it.
    rim = 8 / close.zoom / geometry.height(close.window)
    inside = geometry.grown(close.window, -rim, -rim)
    finer = [
        region
        for region in _likely(survey.scan(close))
        if geometry.height(region.polygon) * close.zoom < 3 * viewports.EASY_PRINT
        and geometry.covered(region.polygon, [inside]) > 0.97
    ]
    outlines = [region.polygon for region in finer]
    return finer + [region for region in regions if geometry.covered(region.polygon, outlines) < 0.6]


def _likely(regions: Sequence[Region]) -> list[Region]:
    return [region for region in regions if region.score > LEAST_SCORE]


def _is_page_of_tiny_print(survey: Survey, wide: Viewport) -> bool:
    """In a large photo, a whole leaflet can be too fine for the wide scan to show its lines."""
    if wide.zoom > 0.35:
        return False
    sample = viewports.sample(geometry.centre(wide.window), 4 * wide.zoom)
    found = (region.polygon for region in survey.scan(sample))
    return sum(geometry.aspect(line) > 4 and geometry.height(line) * wide.zoom < 6 for line in found) >= 5
