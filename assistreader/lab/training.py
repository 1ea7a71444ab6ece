"""Training either classic localizer: on all of the labelled images, or once for each fold."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from assistreader.errors import ImageError, UsageError
from assistreader.lab import character_training, fragment_training
from assistreader.lab.folds import fold_of
from assistreader.lab.truth import Sample
from assistreader.lab.workers import in_parallel
from assistreader.learned.arrays import Arrays, load_arrays
from assistreader.localize import stroke_color
from assistreader.localize.boundary import classifier
from assistreader.settings import LocalizerName

Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]
"""Passes on the items, given how many there are and what is being done."""


def silently(items: Iterable[Any], total: int, doing: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Trainer:
    model: str  # the file's name, less .npz
    gather: Callable[[Sample], Any]  # one image's examples, which depend on no model
    fit: Callable[[Sequence[Any]], Arrays]

    def train(
        self, samples: Sequence[Sample], jobs: int | None = None, progress: Progress = silently
    ) -> Arrays:
        gathered = self._gathered(samples, jobs, progress)
        return self.fit(gathered) | {"trained_on": np.sort([fingerprint(sample.path) for sample in samples])}

    def train_folds(
        self, samples: Sequence[Sample], folds: int, jobs: int | None = None, progress: Progress = silently
    ) -> list[Arrays]:
        """For each fold, a model trained on the other folds."""
        gathered = self._gathered(samples, jobs, progress)
        return [
            self.fit(
                [own for own, sample in zip(gathered, samples, strict=True) if fold_of(sample, folds) != fold]
            )
            for fold in progress(range(folds), folds, "Training")
        ]

    def already_seen(self, samples: Sequence[Sample], folder: Path | None) -> int:
        """How many of these images trained the model in use: `folder`'s, or else the one that ships."""
        own = folder and (folder / f"{self.model}.npz").exists()
        seen = load_arrays(self.model, folder if own else None).get("trained_on", np.zeros(0))
        return int(np.isin([fingerprint(sample.path) for sample in samples], seen).sum())

    def _gathered(self, samples: Sequence[Sample], jobs: int | None, progress: Progress) -> list[Any]:
        if named := next((sample for sample in samples if sample.names and not sample.words), None):
            raise UsageError(f"Training needs a box for each word, and {named.path} has only names.")
        gathered: list[Any] = []
        try:
            for own in progress(in_parallel(self.gather, samples, jobs), len(samples), "Finding examples"):
                gathered.append(own)
        except ImageError as error:
            raise ImageError(f"{samples[len(gathered)].path}: {error}") from None
        return gathered


def fingerprint(file: Path) -> int:
    try:
        return zlib.crc32(file.read_bytes())
    except OSError as error:
        raise ImageError(f"{file} cannot be opened: {error.strerror}.") from None


_BOUNDARY = Trainer(classifier.MODEL, fragment_training.gather, fragment_training.fit)
TRAINERS: dict[LocalizerName, Trainer] = {
    "boundary-direct": _BOUNDARY,
    "boundary-inferred": _BOUNDARY,
    "stroke-color": Trainer(stroke_color.MODEL, character_training.gather, character_training.fit),
}


def trainer_of(localizer: LocalizerName) -> Trainer:
    if localizer not in TRAINERS:
        raise UsageError(
            f"The {localizer} localizer is not trained here. Choose one of {', '.join(TRAINERS)}."
        )
    return TRAINERS[localizer]
