"""One region of print, and every reading made of it."""

import math
from collections.abc import Callable
from dataclasses import replace

from rapidfuzz import fuzz

from assistreader import geometry
from assistreader.layout.direction import agrees
from assistreader.reading import Doubt, Line, Polygon, Region
from assistreader.recognize import Transcript, View
from assistreader.text.figures import has_several_digits
from assistreader.text.spelling import ideographs_in

# Of lines read upside down, about one in a hundred reaches this confidence.
CONVINCING = 0.95
LEGIBLE = 0.7
STUBBY = 3.0  # up to this length over height, a region may be one tall character, not a line on its side
LONG = 10.0  # length over height


class Spot:
    def __init__(self, region: Region, recognize: Callable[[Region, View], Transcript]) -> None:
        self.region = region
        self.way = region.polygon  # the region's outline, from the end at which it is read
        self.transcript = Transcript()
        self._recognize = recognize
        self._readings: dict[Polygon, dict[View, Transcript]] = {}

    @property
    def readings(self) -> dict[View, Transcript]:
        return self._readings[self.way]

    @property
    def polygon(self) -> Polygon:
        return self.transcript.outline or self.way

    @property
    def line(self) -> Line:
        """Doubtful, as it has passed no check."""
        read = self.transcript
        return Line(read.text, self.polygon, read.confidence, doubt=Doubt.UNCLEAR, parsed=read.parsed)

    @property
    def legible(self) -> bool:
        text, confidence = self.transcript.text, self.transcript.confidence
        characters = sum(map(str.isalnum, text))
        ideographs = ideographs_in(text)
        if len(self.way) > 4 and characters < 4:  # too few to show that the bend is real
            return False
        # Any texture makes a letter or two, and any picture or foreign script an ideograph.
        if characters <= 2:
            return (
                characters > 0 and confidence >= (0.98 if ideographs else 0.85) and self.region.score >= 0.6
            )
        return confidence >= (0.9 if 2 * ideographs > characters else LEGIBLE)

    @property
    def worth_saying(self) -> bool:
        """Below this, words are mostly wrong. A faint number is kept, to be said with doubt."""
        return self.transcript.confidence >= (0.78 if has_several_digits(self.transcript.parsed) else 0.87)

    @property
    def settled(self) -> bool:
        return self.transcript.weakest >= 0.8

    @property
    def may_improve(self) -> bool:
        lowest, highest = (0.8, 0.97) if self.aspect > LONG else (0.6, 1)
        return not self.settled and lowest < self.transcript.confidence < highest

    @property
    def aspect(self) -> float:
        return geometry.aspect(self.way)

    @property
    def may_be_arc(self) -> bool:
        one_character = self.legible and self.aspect < 1.3
        return len(self.way) == 4 and geometry.height(self.way) > 24 and self.aspect < 7 and not one_character

    @property
    def vote(self) -> float:
        """By how many characters this way up reads better than any other."""
        others = [views[View.QUICK].evidence for way, views in self._readings.items() if way != self.way]
        if others:
            return max(self.transcript.evidence - max(others), 0)
        return self.transcript.evidence if _convincing(self.transcript) else 0

    def orient(self, up: float | None, tries: int = 3) -> None:
        """Finds which way the region reads. The label's own way wins unless another is clearly better."""

        def merit(way: Polygon) -> float:
            bonus = 0 if not agrees(geometry.direction(way), up or 0) else 0.15 if up is None else 1.5
            best = max(self._readings[way].values(), key=lambda transcript: transcript.evidence)
            return best.evidence + bonus * best.confidence**2

        for way in self._ways(up)[:tries]:
            quick = self._read(way, View.QUICK)
            with_label = up is not None and agrees(geometry.direction(way), up)
            # What is long or faintly found, and will not read along the label, is not print upside down.
            hopeless = self.aspect > LONG or self.region.score < 0.75
            if _convincing(quick) or (with_label and (quick.confidence >= 0.8 or hopeless)):
                break
        self.way = max(self._readings, key=merit)
        self._choose()

    def reread(self, view: View) -> Transcript:
        transcript = self._read(self.way, view)
        self._choose()
        return transcript

    def refit(self, outline: Polygon) -> None:
        """Reads a better outline of the same print, and drops the readings of the old one."""
        if self._read(outline, View.CAREFUL).confidence >= LEGIBLE:
            self._read(outline, View.QUICK)
            del self._readings[self.way]
            self.way = outline
            self._choose()
        else:
            del self._readings[outline]

    def continued(self) -> Region | None:
        """A longer region, where the print runs on past this one's ends."""
        before, after = self.transcript.overrun
        if not (self.legible and (before or after)):
            return None
        return replace(self.region, polygon=geometry.grown(self.polygon, (0.8 * before, 0.8 * after), 0))

    def answers(self, region: Region) -> bool:
        """Whether reading `region` would only repeat this spot."""
        shared = geometry.shared_area(self.polygon, region.polygon) / geometry.area(region.polygon)
        if shared < 0.6:
            return False
        height = geometry.height(region.polygon)
        reach = geometry.length(region.polygon) - geometry.length(self.polygon)
        return self.settled and height > 0.5 * geometry.height(self.polygon) and reach < 0.5 * height

    def _ways(self, up: float | None) -> list[Polygon]:
        outline = self.region.polygon
        # With nothing known, lean a little so that a line on its side starts the same way each time.
        first = geometry.facing(outline, 0.2 if up is None else up)
        ways = [first, geometry.half_turned(first)]
        aspect = geometry.aspect(outline)
        askew = geometry.angle_between(geometry.direction(first), up or 0)
        if askew > math.radians(10) and aspect < (STUBBY if askew > math.radians(60) else 1.5):
            near = [
                way
                for way in self._readings
                if geometry.angle_between(geometry.direction(way), up or 0) < 0.15
            ]
            ways.insert(0, near[0] if near else geometry.box_along(outline, up or 0))
        return ways

    def _read(self, way: Polygon, view: View) -> Transcript:
        views = self._readings.setdefault(way, {})
        if view not in views:
            views[view] = self._recognize(replace(self.region, polygon=way), view)
        return views[view]

    def _choose(self) -> None:
        def merit(view: View) -> float:
            transcript = self.readings[view]
            alike = sum(other.gist == transcript.gist for other in self.readings.values())
            return transcript.evidence * (1 + 0.15 * alike) * (0.95 if view is View.QUICK else 1)

        self.transcript = self.readings[max(self.readings, key=merit)]


def compete(first: Polygon, second: Polygon) -> bool:
    """Whether both outlines claim the same characters."""
    shared = geometry.shared_area(first, second)
    if not shared:
        return False
    if shared > 0.55 * min(geometry.area(first), geometry.area(second)):
        return True
    gap = geometry.gap_in_line(first, second)
    return gap is not None and gap < -0.9


def are_distinct(first: Spot, second: Spot) -> bool:
    """Whether one is clear, small print of its own, in a corner of the other's outline or under its arch."""
    small, large = sorted((first, second), key=lambda spot: geometry.height(spot.polygon))
    if geometry.height(large.polygon) < 2 * geometry.height(small.polygon):
        return False
    own, other = ("".join(filter(str.isalnum, spot.transcript.gist)) for spot in (small, large))
    is_clear = len(own) > 1 and small.transcript.weakest >= CONVINCING and small.region.score >= 0.7
    return is_clear and large.transcript.letters >= 4 and fuzz.partial_ratio(own, other) < 50


def _convincing(transcript: Transcript) -> bool:
    return transcript.letters >= 4 and transcript.confidence >= CONVINCING
