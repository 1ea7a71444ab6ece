"""The one pipeline, from a photo to a reading."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple, Self

from assistreader.aim import advise
from assistreader.errors import UsageError
from assistreader.label.meaning import understood
from assistreader.languages.catalogue import message
from assistreader.layout.carriers import shipped_model
from assistreader.localize import Localizer, Sketch, locate_in
from assistreader.localize.engines import open_localizer
from assistreader.photo import FINE_SIDE, Photo, Picture
from assistreader.reader.cells import with_cells_seen
from assistreader.reader.checks import checked_lines
from assistreader.reader.foreign import with_foreign_print
from assistreader.reader.holding import with_places
from assistreader.reader.leftovers import has_unread_print
from assistreader.reader.marks import with_marks_seen
from assistreader.reader.naming import find_name
from assistreader.reader.survey import Cancelled, Survey
from assistreader.reader.sweep import read_the_rest, worth_saying
from assistreader.reader.verify import verifier
from assistreader.reading import Advice, Image, Reading, Region, Summary
from assistreader.recognize import Recognizer
from assistreader.recognize.barcodes import read_barcodes
from assistreader.recognize.engines import open_recognizer
from assistreader.runtime import CORES, release_free_memory
from assistreader.runtime.blas import one_blas_thread
from assistreader.settings import Settings
from assistreader.text.parser import warm_up


class _Engines(NamedTuple):
    localizer: Localizer
    recognizer: Recognizer


class Reader:
    """Loads its models once, then reads any number of photos. It keeps nothing of them.

    Raises `SetupError` when a model, program or language is missing.
    """

    def __init__(self, settings: Settings | None = None, localizer: Localizer | None = None) -> None:
        settings = settings or Settings()
        self._engines: _Engines | None = _Engines(
            localizer or open_localizer(settings), open_recognizer(settings)
        )
        self._pool = ThreadPoolExecutor(CORES, "reader")
        warm_up()
        verifier.shipped()
        shipped_model()
        release_free_memory()

    def __enter__(self) -> Self:
        self._open_engines()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends its threads and frees its models. Any later use raises `UsageError`."""
        self._engines = None
        self._pool.shutdown()
        release_free_memory()

    def read(
        self,
        source: Picture,
        *,
        later_frames: Iterable[Image] = (),
        cancelled: Callable[[], bool] | None = None,
    ) -> Iterator[Summary | Reading]:
        """Yields the `Summary` as soon as the object is named, then the whole `Reading`.

        `later_frames` show the same label a moment later, and are taken only if a number needs them.
        `cancelled` is asked between steps, on the calling thread; once it is true, nothing more is yielded.
        Raises `ImageError`.
        """
        self._open_engines()  # now, and not only when the first step is asked for
        return self._steps(source, later_frames, cancelled or (lambda: False))

    def read_all(self, source: Picture) -> Reading:
        """The whole reading, for callers who need not hurry the summary."""
        *_, reading = self.read(source)
        assert isinstance(reading, Reading)
        return reading

    def locate(self, source: Picture, sketch: Sketch | None = None) -> list[Region]:
        """Where the print is, without reading it."""
        with self._at_work() as engines:
            return locate_in(Photo(source), engines.localizer, sketch)

    def _steps(
        self, source: Picture, later_frames: Iterable[Image], cancelled: Callable[[], bool]
    ) -> Iterator[Summary | Reading]:
        start = time.perf_counter()
        with suppress(Cancelled):
            with self._at_work() as engines:
                survey = Survey(Photo(source), engines.localizer, engines.recognizer, self._pool, cancelled)
                headings = find_name(survey)
            summary = Summary(tuple(heading.text for heading in headings), _ms_since(start))
            survey.stop_if_cancelled()
            yield summary

            with self._at_work():
                photo = survey.photo
                photo.refine(FINE_SIDE)
                fine = photo.image  # a page of small print is decoded again, more finely than bars need
                within_limit = read_the_rest(survey)
                lines = checked_lines(survey, worth_saying(survey), later_frames)
                barcodes = self._pool.submit(read_barcodes, fine)  # the steps from here leave a core idle
                lines = with_marks_seen(survey, lines)
                lines = with_foreign_print(survey, lines)
                layout, blanks = with_cells_seen(survey, with_places(photo, lines, headings))
                complete = within_limit and photo.pages == 1 and not has_unread_print(survey, layout.lines)
                advice = advise(photo.image, layout.lines)
                if not (complete or layout.lines) and advice is Advice.NO_TEXT:
                    advice = Advice.CLOSER
                seen = Reading(photo.size, summary, (), (), barcodes.result(), advice, 0, complete, blanks)
                reading = understood(seen, layout)
            release_free_memory()
            survey.stop_if_cancelled()
            yield replace(reading, ms=_ms_since(start))

    @contextmanager
    def _at_work(self) -> Iterator[_Engines]:
        """Never across a `yield`: the caller's own work would run under our limit."""
        engines = self._open_engines()
        try:
            with one_blas_thread():
                yield engines
        except RuntimeError:
            self._open_engines()  # the pool refuses work when another thread has closed the reader
            raise

    def _open_engines(self) -> _Engines:
        if (engines := self._engines) is None:
            raise UsageError(message("The reader is closed. Make a new one."))
        return engines


def _ms_since(start: float) -> float:
    return (time.perf_counter() - start) * 1000
