"""A table's cell is called empty only once it is seen to be: a localizer often misses a lone digit."""

from collections.abc import Sequence
from functools import partial

import cv2
import numpy as np

from assistreader import geometry
from assistreader.layout.order import Layout, lay_out
from assistreader.photo import Photo
from assistreader.reader.checks import checked_lines
from assistreader.reader.spot import Spot
from assistreader.reader.survey import Survey
from assistreader.reading import Line, Polygon, Region
from assistreader.recognize import View

ROWS = 40
MOST_GAPS = 60  # any beyond are heard as not read
MARGIN = 0.15  # of the cell's height
LEAST_CONTRAST = 28  # grey levels between ink and ground
LEAST_MARK = 0.16  # of the cell's height: a dash's length


def with_cells_seen(survey: Survey, lines: Sequence[Line]) -> tuple[Layout, tuple[Polygon, ...]]:
    """The layout, with what could be read in its gaps, and the gaps that are blank."""
    layout = lay_out(lines, survey.up)
    gaps = layout.gaps[:MOST_GAPS]
    marks = survey.each(partial(_mark_in, survey.photo), gaps)
    regions = [Region(geometry.grown(mark, 0.15, 0.15)) for mark in marks if mark]
    spots = survey.each(partial(_read_upright, survey), regions)
    if found := checked_lines(survey, [spot for spot in spots if spot.legible and spot.worth_saying]):
        # A lone digit may have been found after all, but on its side.
        outlines = [line.polygon for line in found]
        others = [line for line in lines if geometry.covered(line.polygon, outlines) < 0.5]
        placed = [line.polygon for line in others]
        layout = lay_out(
            [*others, *(line for line in found if geometry.covered(line.polygon, placed) < 0.3)], survey.up
        )
    return layout, tuple(gap for gap, mark in zip(gaps, marks, strict=True) if mark is None)


def _read_upright(survey: Survey, region: Region) -> Spot:
    spot = Spot(region, partial(survey.recognizer.recognize, survey.photo))
    spot.reread(View.QUICK)
    return spot


def _mark_in(photo: Photo, cell: Polygon) -> Polygon | None:
    """The outline of the ink in a cell, less its rules. The whole cell, where the frame cuts it."""
    if geometry.covered(cell, [geometry.box_polygon(0, 0, *photo.size)]) < 0.98:
        return cell
    outline = geometry.grown(cell, MARGIN, MARGIN)
    crop = cv2.GaussianBlur(photo.straighten(outline, ROWS), (3, 3), 0)
    ground = np.median(crop.reshape(-1, 3), axis=0)
    depth = np.abs(crop - ground).max(2)
    ink = (depth > max(LEAST_CONTRAST, depth.max() / 3)).astype(np.uint8)
    across, down = (
        np.ones((1, max(int(0.8 * ink.shape[1]), 1)), np.uint8),
        np.ones((int(0.95 * ROWS), 1), np.uint8),
    )
    rules = cv2.morphologyEx(ink, cv2.MORPH_OPEN, across) | cv2.morphologyEx(ink, cv2.MORPH_OPEN, down)
    # A band of another colour is no rule: it is a finger, or glare.
    if rules.mean() > 0.3:
        return cell
    ink[cv2.dilate(rules, np.ones((3, 3), np.uint8)) > 0] = 0
    left, top, width, height, _ = cv2.connectedComponentsWithStats(ink)[2][1:].T
    middle = (top + height / 2) / ROWS
    own = (np.maximum(width, height) >= LEAST_MARK * ROWS) & (middle > 0.2) & (middle < 0.8)
    if not own.any():
        return None
    box = geometry.box_polygon(
        left[own].min(), top[own].min(), (left + width)[own].max(), (top + height)[own].max()
    )
    return geometry.mapped(box, ink.shape[1::-1], outline)
