"""The one pipeline, from a photo to a reading."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

from threadpoolctl import threadpool_limits

from assistreader import geometry
from assistreader.aim import advise
from assistreader.images import Source
from assistreader.label.facts import find_facts
from assistreader.label.order import in_reading_order
from assistreader.localize import Localizer, Sketch, locate_in
from assistreader.localize.engines import open_localizer
from assistreader.photo import FINE_SIDE, Photo
from assistreader.reader.checks import checked_lines
from assistreader.reader.naming import find_name
from assistreader.reader.survey import Cancelled, Survey
from assistreader.reader.sweep import read_the_rest
from assistreader.reading import Image, Line, Reading, Region, Summary
from assistreader.recognize.barcodes import read_barcodes
from assistreader.recognize.engines import open_recognizer
from assistreader.runtime import CORES, release_free_memory
from assistreader.settings import Settings


class Reader:
    """Loads its models once, then reads any number of photos. It keeps nothing of them.

    Raises `SetupError` when a model, program or language is missing.
    """

    def __init__(self, settings: Settings | None = None, localizer: Localizer | None = None) -> None:
        settings = settings or Settings()
        self._localizer = localizer or open_localizer(settings)
        self._recognizer = open_recognizer(settings)
        self._pool = ThreadPoolExecutor(CORES, "reader")
        # Our matrices are small, and BLAS's spare threads would spin on the cores that the models need.
        threadpool_limits(1, "blas")
        release_free_memory()

    def read(
        self,
        source: Source | Image,
        *,
        later_frames: Iterable[Image] = (),
        cancelled: Callable[[], bool] | None = None,
    ) -> Iterator[Summary | Reading]:
        """Yields the `Summary` as soon as the object is named, then the whole `Reading`.

        `source` is an image file or a BGR array. `later_frames` show the same label a moment later, and are
        taken only if a number needs them. `cancelled` is asked between steps, on the calling thread; once it
        is true, nothing more is yielded. Raises `ImageError`.
        """
        start = time.perf_counter()
        survey = Survey(
            Photo(source), self._localizer, self._recognizer, self._pool, cancelled or (lambda: False)
        )
        with suppress(Cancelled):
            headings = find_name(survey)
            summary = Summary(tuple(heading.text for heading in headings), _ms_since(start))
            survey.stop_if_cancelled()
            yield summary

            photo = survey.photo
            photo.refine(FINE_SIDE)
            barcodes = self._pool.submit(read_barcodes, photo.image)
            read_the_rest(survey)
            worth_saying = [spot for spot in survey.best() if spot.worth_saying]
            named = [line for heading in headings for line in heading.lines]
            lines = tuple(
                replace(line, heading=_is_among(line, named))
                for line in in_reading_order(checked_lines(survey, worth_saying, later_frames), survey.up)
            )
            facts = find_facts(lines, barcodes.result())
            advice = advise(photo.image, lines)
            release_free_memory()
            survey.stop_if_cancelled()
            yield Reading(photo.size, summary, lines, facts, barcodes.result(), advice, _ms_since(start))

    def read_all(self, source: Source | Image) -> Reading:
        """The whole reading, for callers who need not hurry the summary."""
        *_, reading = self.read(source)
        assert isinstance(reading, Reading)
        return reading

    def locate(self, source: Source | Image, sketch: Sketch | None = None) -> list[Region]:
        """Where the print is, without reading it."""
        return locate_in(Photo(source), self._localizer, sketch)


def _is_among(line: Line, others: list[Line]) -> bool:
    half = geometry.area(line.polygon) / 2
    return any(geometry.shared_area(line.polygon, other.polygon) > half for other in others)


def _ms_since(start: float) -> float:
    return (time.perf_counter() - start) * 1000
