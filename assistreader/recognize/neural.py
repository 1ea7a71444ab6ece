"""PP-OCR's recogniser, on crops that are never padded."""

import re
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from assistreader import geometry
from assistreader.photo import Photo
from assistreader.reading import Image, Region
from assistreader.recognize import Transcript, View
from assistreader.recognize.crops import dark_on_light, dots_joined, word_at
from assistreader.runtime.graphs import recognition_graph
from assistreader.runtime.sessions import Model, model_file

TRAINED_HEIGHT = 48
STEP = 8  # the network gives one answer for this many columns


class _Framing(NamedTuple):
    height: int
    stretch: float
    ends: float  # margins, as shares of the line's height
    sides: float


FRAMINGS = {
    View.QUICK: _Framing(32, 1.2, 0.2, 0.06),
    View.CAREFUL: _Framing(48, 1.0, 0.25, 0.12),
    View.WIDE: _Framing(48, 1.3, 0.6, 0.22),
    View.DOTS: _Framing(48, 1.0, 0.4, 0.15),
}


class NeuralRecognizer:
    def __init__(self, models: Path | None = None) -> None:
        file = model_file(models, "rec")
        loaded = recognition_graph(file)
        self._characters, self._any_height = loaded.characters, loaded.any_height
        # One thread a crop, several crops at once: that scales better than sharing out each small crop.
        self._model = Model(file, 1, loaded.graph)

    def recognize(self, photo: Photo, region: Region, view: View) -> Transcript:
        framing = FRAMINGS[view]
        outline = geometry.grown(region.polygon, framing.ends, framing.sides)
        height = framing.height if self._any_height else TRAINED_HEIGHT
        columns = geometry.length(outline) / geometry.height(outline) * height * framing.stretch
        steps = min(max(round(columns / STEP), 3), 300)
        crop = photo.straighten(outline, height, width=steps * STEP)
        if view in (View.WIDE, View.DOTS):
            grey = dark_on_light(crop)
            crop = cv2.cvtColor(dots_joined(grey) if view is View.DOTS else grey, cv2.COLOR_GRAY2BGR)
        text, certainty, places = self._decode(crop)
        words = []
        for match in re.finditer(r"\S+", text):
            first, last = match.start(), match.end() - 1
            reach = 0.6 * (places[-1] - places[0]) / max(len(text) - 1, 1)
            start = places[first] - reach if first else 0
            end = places[last] + reach if last < len(text) - 1 else 1
            words.append(word_at(match[0], region.polygon, framing.ends, start, end))
        return Transcript(text, tuple(certainty), tuple(words))

    def _decode(self, crop: Image) -> tuple[str, list[float], list[float]]:
        """The text, and each character's certainty and place as a share of the crop's width."""
        chances = self._model(crop)
        best = chances.argmax(1)
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        peaks = np.maximum.reduceat(chances[np.arange(len(best)), best], starts)
        text, certainty, places = "", [], []
        for start, stop, peak in zip(starts, [*starts[1:], len(best)], peaks, strict=True):
            for character in self._characters[best[start]]:
                if not character.isspace() or text[-1:].strip():
                    text += " " if character.isspace() else character
                    certainty.append(float(peak))
                    places.append(float(start + stop) / 2 / len(best))
        kept = len(text.rstrip())
        return text[:kept], certainty[:kept], places[:kept]
