"""Reading all the rest of the label, once its name has been said."""

import statistics

from assistreader import geometry
from assistreader.photo import FINEST_SIDE
from assistreader.reader import looks
from assistreader.reader.survey import Survey
from assistreader.reading import Region

LEAST_SCORE = 0.5


def read_the_rest(survey: Survey) -> None:
    regions = _by_looks(survey) if survey.can_zoom else survey.locate()
    heights = [geometry.height(region.polygon) * survey.photo.scale for region in regions]
    if len(heights) > looks.MANY_LINES and statistics.median(heights) < 16:
        survey.photo.refine(FINEST_SIDE)
    survey.read(regions)
    survey.read(survey.arcs())
    survey.improve(survey.spots)


def _by_looks(survey: Survey) -> list[Region]:
    size, up = survey.photo.size, survey.up or 0
    wide = looks.whole(size, looks.WHOLE, up)
    regions = [region for region in survey.look(wide) if region.score > LEAST_SCORE]
    close = looks.closer(regions, wide, size, up)
    if len(regions) < looks.MANY_LINES and _is_page_of_tiny_print(survey, wide):
        survey.photo.refine(FINEST_SIDE)
        close = looks.whole(size, 4 * looks.WHOLE, up)
    if close is None:
        return regions
    # What the close look cuts through, or breaks up for being too large, stays as the wide look found it.
    rim = 8 / close.zoom / geometry.height(close.window)
    inside = geometry.grown(close.window, -rim, -rim)
    finer = [
        region
        for region in survey.look(close)
        if region.score > LEAST_SCORE
        and geometry.height(region.polygon) * close.zoom < 3 * looks.EASY_PRINT
        and geometry.covered(region.polygon, [inside]) > 0.97
    ]
    outlines = [region.polygon for region in finer]
    return finer + [region for region in regions if geometry.covered(region.polygon, outlines) < 0.6]


def _is_page_of_tiny_print(survey: Survey, wide: looks.Look) -> bool:
    """In a large photo, a whole leaflet can be too fine for the wide look to show its lines."""
    if wide.zoom > 0.35:
        return False
    found = (region.polygon for region in survey.look(looks.sample(survey.photo.size, 4 * wide.zoom)))
    return sum(geometry.aspect(line) > 4 and geometry.height(line) * wide.zoom < 6 for line in found) >= 5
