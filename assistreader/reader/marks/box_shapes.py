"""Finding tick boxes, and what is in them. One clear box shows the shape by which its fellows are found."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.layout.pieces import Box
from assistreader.reader.marks.ink import cut, is_within, widened
from assistreader.reading import Image

LEAST_CONTRAST = 30  # grey levels
SIZES = 0.42, 2.2  # of a box's inside, in line heights
WIDEST = 1.7  # a box may be oblong, though not a ring
LEAST_PIXELS = 12  # of the inside: in less, two digits look like a box
MOST_SHAPES = 3
MOST_BOXES = 60
CLOSE_FIT = 0.7  # of a frame with something unknown in it, which could else be a letter
BLUR = 2.4  # pixels, by which a frame leaks into its inside
SIDE = 24  # of a box's inside, as it is judged


class Content(Enum):
    NOTHING = auto()
    TICK = auto()
    CROSS = auto()
    FILL = auto()
    OTHER = auto()


class Found(NamedTuple):
    box: Box
    content: Content
    is_round: bool
    extent: Box  # with a tick that overshoots it


class _Shape(NamedTuple):
    inside: Box
    hull: NDArray[np.int32]  # of the inside
    wall: int
    is_round: bool
    depth: float


def groups_in(depths: Image, line_height: float) -> list[list[Found]]:
    """Each group is of one size and shape. It may yet prove to be letters, bullets or icons."""
    # Half the depth of the deepest ink nearby, so that blur neither closes a box nor opens it.
    nearby = cv2.dilate(depths, np.ones((5, 5), np.uint8))
    ink = ((depths > nearby // 2) & (depths > LEAST_CONTRAST)).view(np.uint8)
    groups: list[list[Found]] = []
    tried = 0
    for shape in sorted(_shapes(ink, depths, line_height), key=lambda shape: -shape.inside.height):
        taken = [found.box for group in groups for found in group]
        if tried < MOST_SHAPES and not is_within(shape.inside, taken):
            tried += 1
            new = [found for found in _fellows(depths, shape) if not is_within(found.box, taken)]
            # In a slanting view, the far boxes are a little smaller than the near ones.
            if groups and new and _are_alike(groups[-1][0], new[0]):
                groups[-1] += new
            elif new:
                groups.append(new)
    return groups


def _are_alike(first: Found, second: Found) -> bool:
    return first.is_round == second.is_round and 0.8 < first.box.height / second.box.height < 1.25


def _shapes(ink: Image, depths: Image, line_height: float) -> Iterator[_Shape]:
    """Thin oblong or round frames that stand clear of other ink. A table's cell does not."""
    contours, links = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes: dict[int, list[np.ndarray]] = {}
    for place, parent in enumerate(links[0, :, 3].tolist() if contours else ()):
        if parent >= 0:
            holes.setdefault(parent, []).append(contours[place])
    for parent, own in holes.items():
        points = np.vstack(own)
        left, top, wide, tall = cv2.boundingRect(points)
        if not (SIZES[0] < tall / line_height < SIZES[1] and 0.85 < wide / tall < WIDEST) or len(own) > 5:
            continue
        hull = cv2.convexHull(points)
        area, (_, sides, _) = cv2.contourArea(hull), cv2.minAreaRect(hull)
        is_round = area < 0.9 * sides[0] * sides[1]
        if is_round and area < 0.82 * np.pi * cv2.minEnclosingCircle(hull)[1] ** 2:
            continue
        x, y, outer_wide, outer_tall = cv2.boundingRect(contours[parent])
        walls = sorted((left - x, top - y, x + outer_wide - left - wide, y + outer_tall - top - tall))
        wall, inside = walls[1] + 1, Box(left + 1, top + 1, left + wide - 1, top + tall - 1)
        if wall <= 0.3 * tall and walls[-1] < tall and tall >= LEAST_PIXELS:
            rim = cut(depths, widened(inside, wall, wall))
            depth = float(
                np.median([rim[: wall + 1].max(), rim[-wall - 1 :].max(), rim[:, : wall + 1].max()])
            )
            shape = _Shape(inside, np.asarray(hull - (left, top), np.int32), wall, is_round, depth)
            if _stands_clear(depths, widened(inside, wall, wall), depth):
                yield shape


def _stands_clear(depths: Image, box: Box, depth: float) -> bool:
    """As a letter in a word does not. A tick may overshoot, so only the lower part counts."""
    reach, top = 0.22 * box.height + 1, box.top + 0.45 * box.height
    left, right = (
        cut(depths, Box(start, top, end, box.bottom))
        for start, end in ((box.left - reach, box.left - 1), (box.right + 1, box.right + reach))
    )
    return all(side.size and (side > depth / 2).any(1).mean() < 0.15 for side in (left, right))


def _fellows(depths: Image, shape: _Shape) -> Iterator[Found]:
    """Wherever there is ink all along the shape's frame, and little just outside it."""
    pad = shape.wall + 5
    size = round(shape.inside.height) + 2 + 2 * pad, round(shape.inside.width) + 2 + 2 * pad
    inside = cv2.fillConvexPoly(np.zeros(size, np.uint8), shape.hull + pad, 1)
    away = cv2.distanceTransform(1 - inside, cv2.DIST_L2, 3)
    frame = np.abs(away - max(shape.wall / 2, 1)) <= 0.55
    outside = np.abs(away - shape.wall - 2.5) <= 0.55
    ink = (depths > 0.45 * shape.depth).view(np.uint8)

    def share(picture: Image, mask: NDArray[np.bool_]) -> np.ndarray:
        return cv2.filter2D(picture, cv2.CV_32F, (mask / mask.sum()).astype(np.float32), anchor=(0, 0))

    near, around = share(cv2.dilate(ink, np.ones((3, 3), np.uint8)), frame), share(ink, outside)
    fit = np.where((near > 0.95) & (around < 0.22), share(ink, frame) - around, 0)
    for _ in range(MOST_BOXES):
        _, best, _, (x, y) = cv2.minMaxLoc(fit)
        if best < 0.4:
            return
        within = Box(x + pad + 1, y + pad + 1, x + size[1] - pad - 1, y + size[0] - pad - 1)
        box = widened(within, shape.wall, shape.wall)
        cut(fit, widened(Box(x, y, x, y), 0.7 * box.width, 0.7 * box.height))[:] = 0
        if _stands_clear(depths, box, shape.depth):
            content = _content(cut(depths, within) / shape.depth, shape.is_round)
            extent = _extent(ink, box)
            if content is Content.OTHER and _is_flicked(ink, box, extent):
                content = Content.TICK
            if content is not Content.OTHER or best > CLOSE_FIT:
                yield Found(box, content, shape.is_round, extent)


def _is_flicked(ink: Image, box: Box, extent: Box) -> bool:
    """A tick made by hand leaves its box at the upper right, and nowhere under that."""
    below = Box(box.right + 2, box.top + 0.6 * box.height, extent.right, box.bottom + 0.3 * box.height)
    return extent.right - box.right > 0.2 * box.width and not cut(ink, below).any()


def _extent(ink: Image, box: Box) -> Box:
    """Along the line only, and never so far as to take in a word that the tick touches."""
    reach = round(0.45 * box.width)
    beyond = cut(ink, Box(box.right, box.top - reach, box.right + reach, box.top + box.height / 2)).any(0)
    return box._replace(right=box.right + int(np.argmin(beyond) if not beyond.all() else 0))


def _content(depths: NDArray[np.floating], is_round: bool) -> Content:
    inside = cv2.resize(depths.astype(np.float32), (SIDE, SIDE), interpolation=cv2.INTER_LINEAR)
    ys, xs = (np.mgrid[:SIDE, :SIDE] + 0.5) / SIDE * 2 - 1
    clear_of_frame = (np.hypot(xs, ys) if is_round else np.maximum(np.abs(xs), np.abs(ys))) < min(
        0.74, 1 - 2 * BLUR / len(depths)
    )
    deepest = float(inside[clear_of_frame].max(initial=0))
    if inside[np.hypot(xs, ys) < 0.55].max() < 0.22 and (inside[clear_of_frame] > 0.5).mean() < 0.02:
        return Content.NOTHING
    if deepest < 0.35:
        return Content.OTHER  # a smudge, or a mark that was rubbed out
    mark = (inside > 0.55 * deepest) & clear_of_frame
    if mark[np.hypot(xs, ys) < 0.42].mean() > 0.95 and _is_solid(mark):
        return Content.FILL
    return _stroke(xs[mark], ys[mark])


def _is_solid(mark: NDArray[np.bool_]) -> bool:
    return bool(mark.sum() > 0.9 * cv2.contourArea(cv2.convexHull(np.argwhere(mark).astype(np.int32))))


def _stroke(xs: NDArray[np.floating], ys: NDArray[np.floating]) -> Content:
    """A cross lies along both diagonals. A tick falls a little, then rises to the right."""
    if np.ptp(xs) < 0.6 or np.ptp(ys) < 0.6:
        return Content.OTHER
    xs, ys = (2 * (each - each.min()) / np.ptp(each) - 1 for each in (xs, ys))
    upper_left, upper_right, lower_left, lower_right = (
        bool(((across * xs > 0.5) & (down * ys > 0.6)).any()) for down in (-1, 1) for across in (-1, 1)
    )
    is_diagonal = (np.abs(np.abs(xs) - np.abs(ys)) < 0.65).mean() > 0.88
    if upper_left and upper_right and lower_left and lower_right and is_diagonal:
        return Content.CROSS
    has_roof = bool(((np.abs(xs + 0.15) < 0.2) & (ys < -0.65)).any())  # as a 7 or a 2 has
    return Content.TICK if upper_right and not (lower_right or has_roof) else Content.OTHER
