"""Where the neural detector looks next, and how closely. A look costs by its pixels."""

import itertools
import math
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistreader import geometry
from assistreader.label.headings import prominence
from assistreader.reader.spot import Spot
from assistreader.reading import Point, Polygon, Region

QUARTER = math.pi / 2
# Each is the side of a square with as many pixels as the look has.
DISTANT = 180  # for a word that fills the frame
GLANCE = 320
FOCUS = 320
TURNED = 400
WIDER = 520
WHOLE = 560
DENSE = 1600
LEAFLET = 2240
CLASSIC = 1100  # for a localizer that cannot zoom
SMALL_PRINT = 12  # pixels of a look: below this the detector drops lines or runs them together
EASY_PRINT = 20
MANY_LINES = 12
LONG_FRAME = 3  # times its width
SHORTEST_SECTION = 1000  # pixels
MOST_SECTIONS = 32


class Viewport(NamedTuple):
    window: Polygon  # a rectangle of the photo, at any angle
    side: float
    brighten: bool = False
    join_dots: bool = False

    @property
    def zoom(self) -> float:
        return min(self.side / math.sqrt(geometry.area(self.window)), 3)

    def repeats(self, other: "Viewport") -> bool:
        apart = geometry.angle_between(geometry.direction(self.window), geometry.direction(other.window))
        larger = max(geometry.area(self.window), geometry.area(other.window))
        return apart < 0.25 and geometry.shared_area(self.window, other.window) > 0.6 * larger


def whole(size: tuple[int, int], side: float, angle: float = 0, brighten: bool = False) -> Viewport:
    return upright(geometry.box_polygon(0, 0, *size), side, angle, brighten)


def upright(window: Polygon, side: float, angle: float = 0, brighten: bool = False) -> Viewport:
    """By the quarter turn nearest to `angle`: the detector sees upright print best."""
    return Viewport(geometry.box_along(window, round(angle / QUARTER) * QUARTER), side, brighten)


def sections(size: tuple[int, int]) -> list[tuple[Polygon, Polygon]]:
    """The frame, or overlapping stretches of one as long as a till roll, each with the part it owns."""
    short, long = sorted(size)
    count = (
        min(math.ceil(long / max(2 * short, SHORTEST_SECTION)), MOST_SECTIONS)
        if long > LONG_FRAME * short
        else 1
    )

    def stretch(start: float, end: float) -> Polygon:
        start, end = max(start, 0), min(end, long)
        return geometry.box_polygon(*((0, start, short, end) if size[0] == short else (start, 0, end, short)))

    ends = [long * step / count for step in range(count + 1)]
    return [
        (stretch(start - short / 8, end + short / 8), stretch(start, end))
        for start, end in itertools.pairwise(ends)
    ]


def focused(spots: Sequence[Spot], size: tuple[int, int], up: float | None) -> Iterator[list[Viewport]]:
    """Close looks at the places most likely to hold the name, best place first.

    An illegible spot is often a whole small pack, whose print the detector ran together.
    """

    def promise(spot: Spot) -> float:
        read = spot.legible * spot.transcript.confidence**3 * min(spot.transcript.letters / 4, 1)
        return prominence(spot.polygon, size) * spot.region.score * (0.3 + read)

    likely = sorted(spots, key=promise, reverse=True)[:4]
    for spot in likely:
        height, centre = geometry.height(spot.polygon), geometry.centre(spot.polygon)
        points, margin = list(spot.polygon), 0.06 * max(size)
        if spot.legible and spot.transcript.letters > 1:
            near = (
                other for other in likely if math.dist(geometry.centre(other.polygon), centre) < 4 * height
            )
            points = [point for other in near if other.legible for point in other.polygon]
            margin = max(min(2.5 * height, 0.2 * max(size)), 0.08 * max(size))
        angle = geometry.direction(spot.polygon) if up is None or spot.vote > 1 else up
        angles = [angle, angle + QUARTER] if up is None else [angle]
        yield [Viewport(_around(points, each, margin), FOCUS) for each in angles]


def closer(regions: Sequence[Region], earlier: Viewport, up: float) -> Viewport | None:
    """A further look at print that was too small, or too tilted, for `earlier` to find well."""
    lines = [r.polygon for r in regions if geometry.aspect(r.polygon) > 2.5]
    small = [line for line in lines if geometry.height(line) * earlier.zoom < SMALL_PRINT]
    tilted = geometry.angle_between(up, geometry.direction(earlier.window)) > 0.3
    wanted = lines if tilted else small
    if not wanted:
        return None
    height = statistics.median(map(geometry.height, small or wanted))
    side = max(geometry.length(earlier.window), geometry.height(earlier.window))
    window = _around([point for line in wanted for point in line], up, 3 * height + 0.03 * side)
    zoom = max(min(EASY_PRINT / height, 1.6), earlier.zoom)
    look = Viewport(
        window, min(zoom * math.sqrt(geometry.area(window)), DENSE if len(small) > MANY_LINES else WHOLE)
    )
    return look if tilted or look.zoom > 1.3 * earlier.zoom else None


def sample(middle: Point, zoom: float, angle: float = 0) -> Viewport:
    """A small patch, seen closely."""
    reach = FOCUS / zoom / 2
    square = geometry.box_polygon(middle[0] - reach, middle[1] - reach, middle[0] + reach, middle[1] + reach)
    return upright(square, FOCUS, angle)


def _around(points: list[tuple[float, float]], angle: float, margin: float) -> Polygon:
    box = geometry.box_along(points, angle)
    share = margin / geometry.height(box)
    return geometry.grown(box, share, share)
