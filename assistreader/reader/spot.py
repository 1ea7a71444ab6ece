"""One region of print, and every reading made of it."""

import math
from collections.abc import Callable
from dataclasses import replace

from assistreader import geometry
from assistreader.label.direction import agrees
from assistreader.reading import Line, Polygon, Region
from assistreader.recognize import Transcript, View

# Of lines read upside down, about one in a hundred reaches this confidence.
CONVINCING = 0.95
LEGIBLE = 0.7
STUBBY = 3.0  # up to this length over height, a region may be one tall character, not a line on its side


class Spot:
    def __init__(self, region: Region, recognize: Callable[[Region, View], Transcript]) -> None:
        self.region = region
        self.polygon = region.polygon  # the way that it is read
        self.transcript = Transcript()
        self._recognize = recognize
        self._readings: dict[Polygon, dict[View, Transcript]] = {}

    @property
    def readings(self) -> dict[View, Transcript]:
        return self._readings[self.polygon]

    @property
    def line(self) -> Line:
        return Line(self.transcript.text, self.polygon, self.transcript.confidence, self.transcript.words)

    @property
    def legible(self) -> bool:
        characters = sum(map(str.isalnum, self.transcript.text))
        if characters <= 2:  # any texture makes a letter or two
            return characters > 0 and self.transcript.confidence >= 0.85 and self.region.score >= 0.6
        return self.transcript.confidence >= LEGIBLE

    @property
    def settled(self) -> bool:
        return self.transcript.weakest >= 0.9

    @property
    def vote(self) -> float:
        """By how many characters this way up reads better than any other."""
        others = [views[View.QUICK].evidence for way, views in self._readings.items() if way != self.polygon]
        if others:
            return max(self.transcript.evidence - max(others), 0)
        return self.transcript.evidence if _convincing(self.transcript) else 0

    def orient(self, up: float | None) -> None:
        """Finds which way the region reads. The label's own direction wins unless another is clearly better."""

        def merit(way: Polygon) -> float:
            with_label = agrees(geometry.direction(way), up or 0)
            bonus = 0 if not with_label else 0.15 if up is None else 1.5
            evidence = max(transcript.evidence for transcript in self._readings[way].values())
            return evidence + bonus * min(evidence, 1)

        for way in self._ways(up):
            self.polygon = way
            quick = self._read(View.QUICK)
            with_label = up is not None and agrees(geometry.direction(way), up)
            if _convincing(quick) or (with_label and quick.confidence >= 0.85):
                break
        self.polygon = max(self._readings, key=merit)
        self._choose()

    def look(self, view: View) -> Transcript:
        transcript = self._read(view)
        self._choose()
        return transcript

    def answers(self, region: Region) -> bool:
        """Whether reading `region` would only repeat this spot."""
        shared = geometry.shared_area(self.polygon, region.polygon)
        reach = geometry.length(region.polygon) - geometry.length(self.polygon)
        return region == self.region or (
            self.settled
            and shared > 0.7 * geometry.area(region.polygon)
            and geometry.height(region.polygon) > 0.5 * geometry.height(self.polygon)
            and reach < 0.5 * geometry.height(region.polygon)
        )

    def competes_with(self, other: "Spot") -> bool:
        shared = geometry.shared_area(self.polygon, other.polygon)
        return shared > 0 and shared > 0.5 * min(geometry.area(self.polygon), geometry.area(other.polygon))

    def _ways(self, up: float | None) -> list[Polygon]:
        outline = self.region.polygon
        # With nothing known, lean a little so that a line on its side starts the same way each time.
        first = geometry.facing(outline, 0.2 if up is None else up)
        ways = [first, geometry.half_turned(first)]
        aspect = geometry.length(outline) / geometry.height(outline)
        askew = geometry.angle_between(geometry.direction(first), up or 0) > math.radians(10)
        if askew and aspect < (1.5 if up is None else STUBBY):
            # One spot keeps one such way, however the label's direction is refined.
            near = [
                way
                for way in self._readings
                if geometry.angle_between(geometry.direction(way), up or 0) < 0.15
            ]
            ways.insert(0, near[0] if near else geometry.box_along(outline, up or 0))
        return ways

    def _read(self, view: View) -> Transcript:
        views = self._readings.setdefault(self.polygon, {})
        if view not in views:
            views[view] = self._recognize(replace(self.region, polygon=self.polygon), view)
        return views[view]

    def _choose(self) -> None:
        def merit(view: View) -> float:
            transcript = self.readings[view]
            alike = sum(_squeezed(other) == _squeezed(transcript) for other in self.readings.values())
            return transcript.evidence * (1 + 0.15 * alike) * (0.95 if view is View.QUICK else 1)

        self.transcript = self.readings[max(self.readings, key=merit)]


def _convincing(transcript: Transcript) -> bool:
    return transcript.letters >= 4 and transcript.confidence >= CONVINCING


def _squeezed(transcript: Transcript) -> str:
    return transcript.text.replace(" ", "").casefold()
