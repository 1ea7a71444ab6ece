"""Where to look, and what to read first: a glance for the name, then closer looks only as they are needed."""

import math
from dataclasses import replace

from assistreader import geometry
from assistreader.label.headings import Heading, headings, prominence
from assistreader.localize import Localizer, Sketch, ZoomingLocalizer
from assistreader.photo import Photo
from assistreader.reader.survey import Survey
from assistreader.reading import Polygon, Region
from assistreader.recognize import View

GLANCE_SIDE = 340
SECOND_SIDE = 560
FULL_SIDE = 700


class Search:
    def __init__(self, survey: Survey, localizer: Localizer) -> None:
        self._survey, self._localizer = survey, localizer
        self._whole = geometry.box_polygon(0, 0, *survey.photo.size)
        self._seen: list[Region] = []

    def name(self) -> list[Heading]:
        survey = self._survey
        if not isinstance(self._localizer, ZoomingLocalizer):
            self._seen = locate(survey.photo, self._localizer)
            return self._read_largest(self._seen, 8)
        found = self._read_largest(self._look(self._whole, GLANCE_SIDE), 4)
        if not found or found[0].lines[0].confidence < 0.97:
            found = self._read_largest(self._look(self._whole, SECOND_SIDE), 8)
        return found

    def everything(self) -> None:
        survey = self._survey
        regions = self._seen
        if isinstance(self._localizer, ZoomingLocalizer):
            survey.photo.refine(1600)
            regions = self._look(self._whole, FULL_SIDE)
        survey.read(regions)
        survey.reread(
            [spot for spot in survey.spots if not spot.settled and spot.transcript.confidence > 0.5],
            View.CAREFUL,
        )

    def _look(self, window: Polygon, side: float) -> list[Region]:
        assert isinstance(self._localizer, ZoomingLocalizer)
        self._survey.stop_if_cancelled()
        return self._localizer.look(
            self._survey.photo, window, min(side / math.sqrt(geometry.area(window)), 3)
        )

    def _read_largest(self, regions: list[Region], count: int) -> list[Heading]:
        survey = self._survey
        survey.read(
            sorted(regions, key=lambda region: -prominence(region.polygon, survey.photo.size))[:count]
        )
        survey.reread(
            [spot for spot in survey.spots if not spot.settled and spot.transcript.confidence > 0.5],
            View.CAREFUL,
        )
        return headings(survey.lines(), survey.photo.size, survey.up)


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
