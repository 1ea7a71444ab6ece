"""PP-OCR's recogniser, on crops that are never padded."""

import re
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from assistreader import geometry
from assistreader.errors import SetupError
from assistreader.languages.catalogue import message
from assistreader.photo import Photo
from assistreader.reading import Image, Region
from assistreader.recognize import Transcript, View
from assistreader.recognize.crops import dark_on_light, dots_joined, span, word_at
from assistreader.recognize.spacing import Mark, spaced
from assistreader.runtime.graphs import with_free_height
from assistreader.runtime.sessions import Model, model_file

LEVELS = (0.5, 0.5, 0.5), (0.5, 0.5, 0.5)
TRAINED_HEIGHT = 48
TWINS = {".": ",", ",": ".", "µ": "μ", "μ": "µ", "-": "–", "–": "-", "−": "-", "×": "x"}
STEP = 8  # the network gives one answer for this many columns


class _Framing(NamedTuple):
    height: int
    stretch: float
    ends: float  # margins, as shares of the line's height
    sides: float


FRAMINGS = {
    View.QUICK: _Framing(32, 1.2, 0.45, 0.06),
    View.CAREFUL: _Framing(48, 1.0, 0.4, 0.12),
    View.WIDE: _Framing(48, 1.3, 0.6, 0.22),
    View.DOTS: _Framing(48, 1.0, 0.4, 0.15),
}


class NeuralRecognizer:
    def __init__(self, models: Path | None = None) -> None:
        file = model_file(models, "rec")
        graph = with_free_height(file.read_bytes())
        self._any_height = graph is not None
        self._model = Model(file, LEVELS, graph, shared=True)
        if "character" not in self._model.notes:
            raise SetupError(
                message(
                    "The model {file} does not list its characters. Use one exported for RapidOCR.", file=file
                )
            )
        self._characters = ["", *self._model.notes["character"].removesuffix("\n").split("\n"), " "]
        # To waver between a letter's two cases, or a point and a comma, is no doubt about what is said.
        places = {character: place for place, character in enumerate(self._characters)}
        self._twins = np.array([places.get(TWINS.get(c, c.swapcase()), places[c]) for c in self._characters])

    def recognize(self, photo: Photo, region: Region, view: View) -> Transcript:
        framing = FRAMINGS[view]
        outline = geometry.grown(region.polygon, framing.ends, framing.sides)
        height = framing.height if self._any_height else TRAINED_HEIGHT
        columns = geometry.aspect(outline) * height * framing.stretch
        steps = min(max(round(columns / STEP), 3), 300)
        crop = photo.straighten(outline, height, width=steps * STEP)
        if view in (View.WIDE, View.DOTS):
            grey = dark_on_light(crop)
            crop = cv2.cvtColor(dots_joined(grey) if view is View.DOTS else grey, cv2.COLOR_GRAY2BGR)
        text, certainty, places = spaced(self._decode(crop))
        if not text:
            return Transcript()
        one_height = geometry.height(region.polygon) / geometry.length(outline)
        margin = framing.ends * one_height
        half = min((places[-1] - places[0]) / (len(text) - 1) if text[1:] else 1, one_height) / 2
        # The network marks each character near its middle. The region's own ends are finer, where they agree.
        start = np.clip(margin, places[0] - 2 * half, places[0] - half / 2)
        end = np.clip(1 - margin, places[-1] + half / 2, places[-1] + 2 * half)
        words = tuple(
            word_at(
                word[0],
                region.polygon,
                framing.ends,
                places[word.start()] - half if word.start() else start,
                places[word.end() - 1] + half if word.end() < len(text) else end,
            )
            for word in re.finditer(r"\S+", text)
        )
        outline = span(region.polygon, framing.ends, start, end)
        overrun = places[0] < margin and text[0].isalnum(), places[-1] > 1 - margin and text[-1].isalnum()
        return Transcript(text, tuple(certainty), words, outline, overrun)

    def _decode(self, crop: Image) -> list[Mark]:
        chances = self._model(crop)
        best = chances.argmax(1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        steps, twins = np.arange(len(best)), self._twins[best]
        peaks = np.maximum.reduceat(chances[steps, best] + (twins != best) * chances[steps, twins], starts)
        marks: list[Mark] = []
        last_stop = 1
        for start, stop, peak in zip(starts, [*starts[1:], len(best)], peaks, strict=True):
            if characters := self._characters[best[start]].strip():
                between = slice(last_stop - 1, start + 1)
                is_space = (best[between] == chances.shape[1] - 1).any()
                space = 1.0 if is_space else min(float(chances[between, -1].sum()), 0.5)
                place = float(start + stop) / 2 / len(best)
                marks.append(Mark(characters[0], min(float(peak), 1), place, space))
                last_stop = stop
        return marks
