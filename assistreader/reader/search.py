"""Where to look, and what to read first: a glance for the name, then closer looks only as they are needed."""

import math
from dataclasses import replace

import numpy as np

from assistreader import geometry
from assistreader.label.headings import (
    UNCHECKED,
    Heading,
    are_neighbours,
    headings,
    prominence,
    without_numbers_to_check,
)
from assistreader.localize import Localizer, Sketch, ZoomingLocalizer
from assistreader.photo import Photo
from assistreader.reader.checks import checked_lines
from assistreader.reader.survey import Survey
from assistreader.reading import Polygon, Region
from assistreader.recognize import View

# Each look costs by its pixels. These are the sides of a square with as many.
GLANCE_SIDE = 320
FOCUS_SIDE = 320
SECOND_SIDE = 520
FULL_SIDE = 640
FIRST_LINES = 3
X = dict(
    score=0.8,
    conf=0.97,
    size=12,
    tilt=30,
    big=1.3,
    letters=5,
    blob=0.3,
    margin=2.5,
    small=11,
    want=20,
    least=0.5,
)
UNCHECKED_ANY = lambda s: any(
    UNCHECKED.search(w) for w in without_numbers_to_check(s.transcript.text).split()
)
QUARTER = math.pi / 2


class Search:
    def __init__(self, survey: Survey, localizer: Localizer) -> None:
        self._survey, self._localizer = survey, localizer
        self._whole = geometry.box_polygon(0, 0, *survey.photo.size)
        self._seen: list[Region] = []
        self._windows = [self._whole]

    def name(self) -> list[Heading]:
        survey = self._survey
        if not isinstance(self._localizer, ZoomingLocalizer):
            self._seen = locate(survey.photo, self._localizer)
            return self._read_largest(self._seen, 8)
        found = []
        for step, (window, side, brighten) in enumerate(self._looks()):
            found = self._read_largest(self._look(window, side, brighten), FIRST_LINES if step == 0 else 5)
            if self._is_enough(found, window, side, step):
                break
        best = survey.best()
        named = {line.polygon for h in found for line in h.lines}
        numbered = [s for s in best if s.polygon in named and UNCHECKED_ANY(s)]
        if numbered:
            lines = [s.line for s in best if s not in numbered] + checked_lines(survey, numbered)
            found = headings(lines, survey.photo.size, survey.up)
        return found

    def _looks(self):
        survey = self._survey
        yield self._whole, GLANCE_SIDE, False
        yield from self._focus()
        yield self._whole, SECOND_SIDE, True
        yield from self._focus()
        yield geometry.box_along(self._whole, self._quarter() or QUARTER), 400, True
        yield from self._focus()
        yield geometry.box_along(self._whole, survey.up or 0), 180, False

    def _quarter(self):
        return round((self._survey.up or 0) / QUARTER) * QUARTER

    def _focus(self):
        survey = self._survey
        size = survey.photo.size
        best = survey.best()

        def promise(s):
            return (
                prominence(s.polygon, size)
                * s.region.score
                * (X["blob"] + s.legible * s.transcript.confidence**3 * min(s.transcript.letters / 4, 1))
            )

        spots = sorted(survey.spots, key=lambda s: -promise(s))
        for top in spots[:4]:
            near = [
                s
                for s in spots[:4]
                if s is top
                or (
                    s.legible
                    and top.legible
                    and math.dist(geometry.centre(s.polygon), geometry.centre(top.polygon))
                    < 4 * geometry.height(top.polygon)
                )
            ]
            angle = geometry.direction(top.polygon) if top.vote > 1 or survey.up is None else survey.up
            did = False
            for a in [angle] if survey.up is not None else [angle, angle + QUARTER]:
                box = geometry.box_along([p for s in near for p in s.polygon], a)
                h = geometry.height(top.polygon)
                margin = (
                    max(min(X["margin"] * h, 0.2 * max(size)), 0.08 * max(size))
                    if top.legible and top.transcript.letters > 1
                    else 0.06 * max(size)
                ) / geometry.height(box)
                window = geometry.grown(box, margin, margin)
                if not any(
                    geometry.angle_between(a, geometry.direction(w)) < 0.25
                    and geometry.shared_area(w, window) > 0.6 * max(geometry.area(w), geometry.area(window))
                    for w in self._windows
                ):
                    self._windows.append(window)
                    did = True
                    yield window, FOCUS_SIDE, False
                    if survey.up is not None:
                        break
            if did:
                return

    def _is_enough(self, found, window, side, step) -> bool:
        if not found:
            return False
        survey = self._survey
        size = survey.photo.size
        line = max(found[0].lines, key=lambda l: prominence(l.polygon, size))
        spot = next(s for s in survey.spots if s.polygon == line.polygon)
        unread = [
            s
            for s in survey.spots
            if not s.legible
            and s.region.score > 0.6
            and prominence(s.polygon, size) > X["big"] * found[0].score
            and not s.competes_with(spot)
        ]
        if step == 0:
            zoom = side / math.sqrt(geometry.area(window))
            if (
                spot.region.score < X["score"]
                or geometry.height(spot.polygon) * zoom < X["size"]
                or unread
                or geometry.angle_between(survey.up or 0, 0) > math.radians(X["tilt"])
            ):
                return False
        return (
            line.confidence >= X["conf"]
            and len(found[0].letters) >= X["letters"]
            and (step > 2 or not unread)
        )

    def everything(self) -> None:
        survey = self._survey
        regions = self._seen
        survey.photo.refine(1600)
        if isinstance(self._localizer, ZoomingLocalizer):
            window = geometry.box_along(self._whole, self._quarter())
            regions = self._look(window, FULL_SIDE)
            zoom = FULL_SIDE / math.sqrt(geometry.area(window))
            small = [
                r
                for r in regions
                if geometry.height(r.polygon) * zoom < X["small"]
                and geometry.length(r.polygon) > 2.5 * geometry.height(r.polygon)
            ]
            up = survey.up or 0
            tilted = geometry.angle_between(up, self._quarter()) > 0.3
            wanted = [r for r in regions if r.score > 0.6] if tilted else small
            if wanted and (zoom < 1.3 or tilted):
                h = float(np.median([geometry.height(r.polygon) for r in small or wanted]))
                box = geometry.box_along([p for r in wanted for p in r.polygon], up)
                m = (3 * h + 0.03 * max(survey.photo.size)) / geometry.height(box)
                window = geometry.grown(box, m, m)
                z = min(
                    max(min(X["want"] / h, 1.6), zoom),
                    (1600 if len(small) > 12 else 640) / math.sqrt(geometry.area(window)),
                )
                if z > 1.25 * zoom or tilted:
                    if len(small) > 12 and h * survey.photo.scale < 14:
                        survey.photo.refine(3200)
                    closer = self._look(window, z * math.sqrt(geometry.area(window)))
                    inner = geometry.grown(
                        window, -0.5 * h / geometry.height(window), -0.5 * h / geometry.height(window)
                    )
                    closer = [
                        r
                        for r in closer
                        if geometry.shared_area(r.polygon, inner) > 0.97 * geometry.area(r.polygon)
                        and geometry.height(r.polygon) < 2.5 * h
                    ]
                    regions = closer + [
                        r
                        for r in regions
                        if sum(geometry.shared_area(r.polygon, c.polygon) for c in closer)
                        < 0.6 * geometry.area(r.polygon)
                    ]
        survey.read([r for r in regions if r.score > X["least"]])
        best = survey.best()
        survey.reread(
            [
                spot
                for spot in survey.spots
                if not spot.settled
                and spot.transcript.confidence > 0.6
                and (not spot.legible or spot in best)
            ],
            View.CAREFUL,
        )

    def _look(self, window: Polygon, side: float, brighten: bool = False) -> list[Region]:
        assert isinstance(self._localizer, ZoomingLocalizer)
        self._survey.stop_if_cancelled()
        return self._localizer.look(
            self._survey.photo, window, min(side / math.sqrt(geometry.area(window)), 3), brighten
        )

    def _read_largest(self, regions: list[Region], count: int) -> list[Heading]:
        survey = self._survey
        size = survey.photo.size
        ranked = sorted(
            regions,
            key=lambda region: (
                -prominence(region.polygon, size)
                * region.score
                / (1 + geometry.length(region.polygon) / geometry.height(region.polygon) / 30)
            ),
        )
        survey.read(ranked[:count])
        found = headings([s.line for s in survey.best()], size, survey.up)
        if found:
            more = [
                r
                for r in ranked[count:]
                if prominence(r.polygon, size) > found[0].score * 0.9
                or (
                    geometry.length(r.polygon) < 10 * geometry.height(r.polygon)
                    and any(are_neighbours(r.polygon, l.polygon) for l in found[0].lines)
                )
            ]
            survey.read(more[:3])
        floor = found[0].score * 0.5 if found else 0
        survey.reread(
            [
                spot
                for spot in survey.spots
                if not spot.settled
                and spot.transcript.confidence > 0.6
                and spot.transcript.letters > 1
                and prominence(spot.polygon, size) > floor
            ],
            View.CAREFUL,
        )
        return headings([s.line for s in survey.best()], size, survey.up)


def locate(photo: Photo, localizer: Localizer, sketch: Sketch | None = None) -> list[Region]:
    """All that the localizer finds, in the pixels of the photo's full size."""
    decoded = photo.image.shape[1], photo.image.shape[0]
    whole = geometry.box_polygon(0, 0, *photo.size)
    return [
        replace(
            region,
            polygon=geometry.mapped(region.polygon, decoded, whole),
            words=tuple(geometry.mapped(word, decoded, whole) for word in region.words),
        )
        for region in localizer.locate(photo.image, sketch)
    ]
