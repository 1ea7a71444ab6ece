"""What has been read of one photo so far, and which way is up."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from typing import TypeVar

from assistreader import geometry
from assistreader.label.direction import agrees, label_direction
from assistreader.photo import Photo
from assistreader.reader.spot import Spot
from assistreader.reading import Line, Region
from assistreader.recognize import Recognizer, Transcript, View

Job = TypeVar("Job")
Result = TypeVar("Result")


class Cancelled(Exception):
    """The caller no longer wants this reading."""


class Survey:
    def __init__(
        self, photo: Photo, recognizer: Recognizer, pool: Executor, cancelled: Callable[[], bool]
    ) -> None:
        self.photo = photo
        self.up: float | None = None  # the way that the label's lines run, once its words have shown it
        self.spots: list[Spot] = []
        self._recognizer, self._pool, self._cancelled = recognizer, pool, cancelled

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

    def recognize(self, region: Region, view: View, photo: Photo | None = None) -> Transcript:
        return self._recognizer.recognize(photo or self.photo, region, view)

    def read(self, regions: Sequence[Region]) -> None:
        """Reads the regions that are new, each the right way up."""
        known = self.best()
        fresh = [
            Spot(region, self.recognize)
            for region in regions
            if not any(spot.answers(region) for spot in known)
        ]
        self.spots += fresh
        fresh.sort(
            key=lambda spot: -geometry.area(spot.region.polygon) / geometry.height(spot.region.polygon) ** 2
        )
        self.each(lambda spot: spot.orient(self.up), fresh)
        self.up = label_direction(
            [(geometry.direction(s.polygon), s.vote, geometry.height(s.polygon)) for s in self.best()]
        )
        if self.up is not None:
            astray = [spot for spot in self.spots if not agrees(geometry.direction(spot.polygon), self.up)]
            self.each(lambda spot: spot.orient(self.up), astray)

    def reread(self, spots: Iterable[Spot], view: View) -> None:
        self.each(lambda spot: spot.look(view), spots)

    def best(self) -> list[Spot]:
        """The legible spots, keeping the better reading wherever two looks found the same print."""
        kept: list[Spot] = []
        for spot in sorted(
            filter(lambda spot: spot.legible, self.spots), key=lambda spot: spot.transcript.evidence
        ):
            rivals = [other for other in kept if spot.competes_with(other)]
            if spot.transcript.evidence >= 0.95 * sum(rival.transcript.evidence for rival in rivals):
                kept = [other for other in kept if other not in rivals] + [spot]
        return kept

    def lines(self) -> list[Line]:
        return [spot.line for spot in self.best()]
