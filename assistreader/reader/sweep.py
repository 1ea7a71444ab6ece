"""Reading all the rest of the label, once its name has been said."""

import statistics
from collections.abc import Callable, Sequence

from assistreader import geometry
from assistreader.layout.direction import agrees
from assistreader.photo import FINEST_SIDE
from assistreader.reader import viewports
from assistreader.reader.leftovers import BEYOND_SIGHT, FEWEST_LINES, fine_print, wide_zoom
from assistreader.reader.spot import Spot
from assistreader.reader.stamps import read_stamps
from assistreader.reader.survey import Survey
from assistreader.reader.viewports import Viewport
from assistreader.reading import Polygon, Region

LEAST_SCORE = 0.5
MOST_LINES = 1200  # a receipt of 400 rows has 800
UNSEEN_PRINT = 6  # pixels of the wide scan
FEWEST_TINY_LINES = 5


def read_the_rest(survey: Survey) -> bool:
    """False where there was more than the limit, or print too fine to read."""
    regions = _read_sections(survey, _find)
    fine = fine_print(survey, _outlines(survey))
    if _is_page_of_tiny_print(survey, regions, fine):
        regions = _read_sections(survey, _find_tiny)
        fine = fine_print(survey, _outlines(survey))
    read_stamps(survey)
    return len(regions) <= MOST_LINES and len(fine) < FEWEST_LINES


def worth_saying(survey: Survey) -> list[Spot]:
    """Less a column of figures that was also read on its side, as one line."""
    spots = [spot for spot in survey.best() if spot.worth_saying]
    level = {spot: spot.polygon for spot in spots if agrees(geometry.direction(spot.way), survey.up or 0)}
    return [spot for spot in spots if spot in level or geometry.covered(spot.polygon, level.values()) < 0.5]


def _outlines(survey: Survey) -> list[Polygon]:
    return [spot.polygon for spot in worth_saying(survey)]


def _read_sections(survey: Survey, find: Callable[[Survey, Polygon], list[Region]]) -> list[Region]:
    sections = viewports.sections(survey.photo.size)
    regions: list[Region] = []
    for window, own in sections:
        if len(regions) <= MOST_LINES:
            found = find(survey, window) if survey.can_zoom or sections[1:] else survey.locate()
            regions += [region for region in found if not sections[1:] or _is_in(region, own)]
    heights = [geometry.height(region.polygon) * survey.photo.scale for region in regions]
    if len(heights) > viewports.MANY_LINES and statistics.median(heights) < 16:
        survey.photo.refine(FINEST_SIDE)
    survey.read(regions[:MOST_LINES])
    survey.read(survey.arcs())
    survey.improve(survey.spots)
    return regions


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
    if close is None:
        return regions
    # What the close scan cuts through, or breaks up for being too large, stays as the wide one found it.
    rim = 8 / close.zoom / geometry.height(close.window)
    inside = geometry.grown(close.window, -rim, -rim)
    finer = [
        region
        for region in _likely(survey.scan(close))
        if _stays_whole(region, close) and geometry.covered(region.polygon, [inside]) > 0.97
    ]
    outlines = [region.polygon for region in finer]
    return finer + [region for region in regions if geometry.covered(region.polygon, outlines) < 0.6]


def _likely(regions: Sequence[Region]) -> list[Region]:
    return [region for region in regions if region.score > LEAST_SCORE]


def _find_tiny(survey: Survey, window: Polygon) -> list[Region]:
    """Larger print breaks up in so close a scan, and has been read already."""
    close = viewports.upright(window, viewports.LEAFLET, survey.up or 0)
    return [region for region in _likely(survey.scan(close)) if _stays_whole(region, close)]


def _stays_whole(region: Region, scan: Viewport) -> bool:
    return geometry.height(region.polygon) * scan.zoom < 3 * viewports.EASY_PRINT


def _is_page_of_tiny_print(survey: Survey, found: Sequence[Region], fine: Sequence[Polygon]) -> bool:
    """In a large photo, a whole leaflet can be too fine for the wide scan to show its lines."""
    if not survey.can_zoom or len(found) >= viewports.MANY_LINES * len(viewports.sections(survey.photo.size)):
        return False
    zoom, seen = wide_zoom(survey.photo), [region.polygon for region in found]
    # The search for the name may have come upon some of them.
    missed = [line for line in _outlines(survey) if _is_unseen(line, zoom) and not _is_among(line, seen)]
    return len(missed) + sum(_is_unseen(line, zoom) for line in fine) >= FEWEST_TINY_LINES


def _is_unseen(line: Polygon, zoom: float) -> bool:
    return zoom < BEYOND_SIGHT and geometry.aspect(line) > 4 and geometry.height(line) * zoom < UNSEEN_PRINT


def _is_among(line: Polygon, others: Sequence[Polygon]) -> bool:
    """A region round a whole paragraph does not show its lines."""
    alike = (other for other in others if geometry.height(other) < 2 * geometry.height(line))
    return geometry.covered(line, alike) > 0.5
