"""Running a localizer, or the whole reader, on labelled images."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from assistreader.errors import ImageError
from assistreader.lab.folds import fold_of
from assistreader.lab.truth import Sample
from assistreader.learned.arrays import Arrays
from assistreader.localize import Localizer, Sketch, locate_in
from assistreader.localize.engines import open_localizer
from assistreader.photo import Photo
from assistreader.reader import Reader
from assistreader.reading import Image, Reading, Region
from assistreader.runtime.process import set_up_heap
from assistreader.settings import Settings
from assistreader.wearable.privacy import cause_of


@dataclass(frozen=True)
class Located:
    size: tuple[int, int]
    regions: list[Region]
    ms: float


@dataclass
class _ByFold:
    """One localizer for each fold, behind the face of one."""

    localizers: list[Localizer]
    fold: int = field(default=0, init=False)

    def locate(self, image: Image, sketch: Sketch | None = None) -> list[Region]:
        return self.localizers[self.fold].locate(image, sketch)


@dataclass
class Trial:
    """A task for `in_parallel`. Its engines load on first use, in the process that uses them."""

    settings: Settings
    recognize: bool
    fold_models: Sequence[Arrays] = ()

    def __call__(self, sample: Sample) -> Reading | Located | ImageError:
        localizer = self._localizer
        if isinstance(localizer, _ByFold):
            localizer.fold = fold_of(sample, len(self.fold_models))
        try:
            if self.recognize:
                return self._reader.read_all(sample.path)
            start = time.perf_counter()
            photo = Photo(sample.path)
            return Located(photo.size, locate_in(photo, localizer), (time.perf_counter() - start) * 1000)
        except Exception as error:
            return ImageError(cause_of(error))

    @cached_property
    def _localizer(self) -> Localizer:
        if not self.fold_models:
            return open_localizer(self.settings)
        return _ByFold([open_localizer(self.settings, model) for model in self.fold_models])

    @cached_property
    def _reader(self) -> Reader:
        set_up_heap(self.settings)
        return Reader(self.settings, self._localizer)
