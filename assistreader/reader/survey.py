"""What has been read of one photo so far, and which way is up."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from typing import TypeVar

from assistreader import geometry
from assistreader.layout.direction import agrees, label_direction
from assistreader.localize import Localizer, ZoomingLocalizer, locate_in, mapped_region
from assistreader.localize.arcs import arc_through
from assistreader.photo import Photo
from assistreader.reader.leaders import ClearOfLeaders, parted_at_leader
from assistreader.reader.spot import Spot, are_distinct, compete
from assistreader.reader.verify.inspection import Inspection
from assistreader.reader.verify.verifier import shipped
from assistreader.reader.viewports import Viewport
from assistreader.reading import Polygon, Region
from assistreader.recognize import Recognizer, Transcript, View
from assistreader.recognize.crops import stamp_joined
from assistreader.runtime import release_free_memory

MOST_ROUNDS = 3
MOST_ARCS = 3
BENT = 0.96  # of its merit: a false bend can read as well, and misplaces every mark

Job = TypeVar("Job")
Result = TypeVar("Result")


class Cancelled(Exception):
    """The caller no longer wants this reading."""


class Survey:
    def __init__(
        self,
        photo: Photo,
        localizer: Localizer,
        recognizer: Recognizer,
        pool: Executor,
        cancelled: Callable[[], bool],
    ) -> None:
        self.photo = photo
        self.up: float | None = None  # the way that the label's lines run, once its words have shown it
        self.spots: list[Spot] = []
        self._located: list[Region] | None = None
        self._unbent: list[Polygon] = []
        # Each step asks again, mostly of the same outlines.
        self._compete = cache(compete)
        self._touching = lru_cache(1)(geometry.touching)
        self._direction = lru_cache(1)(label_direction)
        self._inspections: dict[tuple[Transcript, Polygon, float], Inspection] = {}
        self._localizer = localizer
        self.recognizer, self._pool, self._cancelled = ClearOfLeaders(recognizer), pool, cancelled

    def stop_if_cancelled(self) -> None:
        if self._cancelled():
            raise Cancelled

    def each(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
        """Does the jobs on all cores."""
        futures = [self._pool.submit(work, job) for job in jobs]
        try:
            results = []
            for future in futures:
                self.stop_if_cancelled()
                results.append(future.result())
            return results
        finally:
            for future in futures:
                future.cancel()

    @property
    def can_zoom(self) -> bool:
        return isinstance(self._localizer, ZoomingLocalizer)

    def scan(self, viewport: Viewport) -> list[Region]:
        self.stop_if_cancelled()
        window = viewport.window
        if isinstance(self._localizer, ZoomingLocalizer) and not viewport.join_dots:
            return self._localizer.look(self.photo, window, viewport.zoom, viewport.brighten)
        view = self.photo.straighten(window, round(geometry.height(window) * viewport.zoom))
        if isinstance(self._localizer, ZoomingLocalizer):
            joined = Photo(stamp_joined(view))
            regions = self._localizer.look(joined, geometry.box_polygon(0, 0, *joined.size), 1)
        else:
            regions = self._localizer.locate(view)
        return [mapped_region(region, view, window) for region in regions]

    def inspect(self, spot: Spot) -> Inspection:
        """What the verifier sees of it. The name's lines are asked about up to three times."""
        key = spot.transcript, spot.polygon, self.photo.scale
        if key not in self._inspections:
            seen = shipped().inspect(self.photo, spot.polygon, spot.transcript)
            self._inspections[key] = seen.apart() if spot.region.beside_leader else seen
        return self._inspections[key]

    def locate(self) -> list[Region]:
        """The one search that a localizer makes when it cannot zoom."""
        if self._located is None:
            self.stop_if_cancelled()
            self._located = locate_in(self.photo, self._localizer)
            release_free_memory()  # the search leaves tens of megabytes, which a finer decoding would add to
        return self._located

    def arcs(self) -> list[Region]:
        """Arcs through the largest fat regions that have not read well as straight lines."""
        well_read = [s for s in self.best() if s.transcript.letters > 3 and s.transcript.confidence > 0.9]

        def is_explained(spot: Spot) -> bool:
            # An arc through a table's cell takes in its rule, or a neighbour's letter, as one more digit.
            if spot.legible and spot.transcript.parsed.figures and spot.transcript.confidence > 0.97:
                return True
            others = (other for other in well_read if other is not spot or spot.transcript.confidence > 0.985)
            return geometry.covered(spot.way, (other.polygon for other in others)) > 0.4

        def was_tried(spot: Spot) -> bool:
            alike = (box for box in self._unbent if geometry.area(box) < 2 * geometry.area(spot.way))
            return any(geometry.covered(spot.way, [box]) > 0.6 for box in alike)

        boxes: list[Region] = []
        for spot in sorted(self.spots, key=lambda spot: -geometry.area(spot.way) * spot.region.score):
            if len(boxes) < MOST_ARCS and spot.may_be_arc and not was_tried(spot) and not is_explained(spot):
                self._unbent.append(spot.way)
                boxes.append(Region(spot.way, spot.region.score))
        return list(filter(None, self.each(partial(arc_through, self.photo), boxes)))

    def read(self, regions: Sequence[Region]) -> None:
        """Reads the regions that are new, each the right way up, and follows print that runs on past them."""
        for _ in range(MOST_ROUNDS):
            known = self.best()
            fresh = [
                Spot(region, partial(self.recognizer.recognize, self.photo))
                for region in regions
                if self._is_new(region, known)
            ]
            if not fresh:
                break
            self._orient(fresh)
            parted = {spot: ends for spot in fresh if (ends := parted_at_leader(self.photo, spot))}
            self.spots = [spot for spot in self.spots if spot not in parted]
            best = self.best()
            regions = [region for spot in fresh if spot in best and (region := spot.continued())]
            regions += [end for ends in parted.values() for end in ends]
            regions += _joined(fresh, best, [spot for spot in self.spots if spot.legible])

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """Sets aside for a while all that was read, but for which way is up."""
        earlier, self.spots, self._unbent = self.spots, [], []
        yield
        self.spots += earlier

    def improve(self, spots: Iterable[Spot]) -> None:
        """Reads with more care those that are neither clear, hopeless nor beaten by a better reading."""
        best = self.best()
        unsure = (spot for spot in spots if spot.may_improve and (spot in best or not spot.legible))
        self.each(lambda spot: spot.reread(View.CAREFUL), _longest_first(unsure))

    def best(self) -> list[Spot]:
        """The legible spots, keeping the better reading wherever two looks found the same print."""
        legible = [spot for spot in self.spots if spot.legible]
        support = Counter(spot.transcript.gist for spot in legible)
        merit = {
            spot: spot.transcript.evidence
            * (1 + 0.1 * min(support[spot.transcript.gist], 3))
            * (BENT if spot.way[4:] else 1)
            for spot in legible
        }
        legible.sort(key=merit.__getitem__)
        outlines = tuple(spot.polygon for spot in legible)
        near = self._touching(outlines)
        kept: dict[int, Spot] = {}
        for place, spot in enumerate(legible):
            rivals = [
                other
                for other in near[place]
                if other in kept and self._compete(outlines[place], outlines[other])
                if not are_distinct(spot, kept[other])
            ]
            if merit[spot] >= 0.8 * sum(merit[kept[rival]] for rival in rivals):
                for rival in rivals:
                    del kept[rival]
                kept[place] = spot
        return list(kept.values())

    def _is_new(self, region: Region, known: list[Spot]) -> bool:
        return all(spot.region != region for spot in self.spots) and not any(
            spot.answers(region) for spot in known
        )

    def _orient(self, fresh: list[Spot]) -> None:
        self.spots += fresh
        # One clear line shows the way for all, and spares the rest from being read both ways.
        self.each(lambda spot: spot.orient(self.up, tries=1), _longest_first(fresh))
        self._vote()
        self.each(lambda spot: spot.orient(self.up), _longest_first(fresh))
        self._vote()
        if (up := self.up) is not None:
            self.each(
                lambda spot: spot.orient(up),
                [s for s in self.spots if not agrees(geometry.direction(s.way), up)],
            )

    def _vote(self) -> None:
        legible = [spot for spot in self.spots if spot.legible]
        self.up = self._direction(
            tuple((geometry.direction(s.way), s.vote, geometry.height(s.way)) for s in legible)
        )


def _longest_first(spots: Iterable[Spot]) -> list[Spot]:
    """So that the cores finish together."""
    return sorted(spots, key=lambda spot: -spot.aspect)


def _joined(fresh: list[Spot], best: list[Spot], legible: list[Spot]) -> list[Region]:
    """Whole lines, where the localizer found only pieces that touch or overlap."""
    regions = []
    near = geometry.touching([geometry.grown(spot.polygon, 0.2, 0) for spot in legible])
    for place, spot in enumerate(legible):
        if spot not in best or len(spot.way) > 4 or not any(legible[index] in fresh for index in near[place]):
            continue
        pieces = [spot]
        for other in (legible[index] for index in near[place]):
            gap = geometry.gap_in_line(spot.polygon, other.polygon)
            if gap is not None and gap < 0.25 and other is not spot:
                pieces.append(other)
        longest = max(pieces, key=lambda piece: geometry.length(piece.polygon))
        if spot is not longest or not any(piece in fresh for piece in pieces):
            continue
        whole = geometry.box_along(
            [point for piece in pieces for point in piece.polygon], geometry.direction(spot.way)
        )
        if geometry.length(whole) > geometry.length(spot.polygon) + 0.6 * geometry.height(spot.polygon):
            regions.append(Region(whole, spot.region.score, colours=spot.region.colours))
    return regions
