"""Harmed numbers as a real recogniser reads them, for the judge to learn from."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from assistreader import geometry
from assistreader.lab.verifier import harms
from assistreader.lab.verifier.examples import line_height, numbered_print, severity_for
from assistreader.lab.verifier.prints import Print
from assistreader.lab.verifier.real import Stock
from assistreader.lab.verifier.wear import photographed
from assistreader.lab.verifier.wordings import SLIPS, Rng, one_of
from assistreader.photo import Photo
from assistreader.reader.spot import Spot
from assistreader.reader.verify.verifier import FURTHER_VIEWS
from assistreader.reading import Image, Polygon, Region
from assistreader.recognize import Recognizer, Transcript, View
from assistreader.text.skeleton import deciding_symbols

BATCH_OF_TRIALS = 250
FORGED = 0.08  # the share of trials that are heard a second time, misread


class Trial(NamedTuple):
    image: Image
    printed: str
    polygon: Polygon
    readings: list[Transcript]  # in the order in which the reader asks for them
    is_harmed: bool
    is_real: bool


def trials(stock: Stock, recognizer: Recognizer, seed: int, count: int = BATCH_OF_TRIALS) -> list[Trial]:
    """Only those in which the recogniser finds a number."""
    rng, made = np.random.default_rng(seed), list[Trial]()
    while len(made) < count:
        printed = numbered_print(stock, rng, 0.3)
        if len(printed.text) > 20:
            continue
        if is_harmed := rng.random() < 0.45:
            one_of(harms.HIDING, rng)(printed, rng, stock.texture)
        image, scale = photographed(printed, rng, severity_for(printed, rng))
        outline = geometry.as_polygon(np.multiply(_outline(printed, rng), scale))
        spot = Spot(Region(outline), partial(recognizer.recognize, Photo(image)))
        first = spot.reread(View.QUICK)
        if first.parsed.figures and spot.legible:
            polygon, readings = spot.polygon, [first, *map(spot.reread, FURTHER_VIEWS)]
            made.append(Trial(image, printed.text, polygon, readings, is_harmed, printed.is_real))
    return made + [forged(trial, rng) for trial in made if rng.random() < FORGED]


def forged(trial: Trial, rng: Rng) -> Trial:
    """With one symbol changed in every reading. Real print fools a recogniser more firmly than drawn."""
    first = trial.readings[0]
    symbols = [(place, symbol) for place, symbol in deciding_symbols(first.text).items() if symbol in SLIPS]
    if not symbols:
        return trial
    place, symbol = one_of(symbols, rng)
    text = first.text[:place] + one_of(SLIPS[symbol], rng) + first.text[place + 1 :]
    words = tuple(replace(word, text=new) for word, new in zip(first.words, text.split(), strict=False))
    return trial._replace(readings=[replace(first, text=text, words=words)] * len(trial.readings))


def _outline(printed: Print, rng: Rng) -> Polygon:
    """Round what can be seen. A localizer often stops at a finger, and sometimes drops a first character."""
    seen = ~printed.lost & np.array([character != " " for character in printed.text])
    if printed.lost.any() and rng.random() < 0.35:
        side = np.arange(len(seen)) < printed.lost.argmax()
        seen &= one_of((side, ~side), rng)
    elif rng.random() < 0.03:
        seen[0] = False
    spans = printed.spans[seen] if seen.any() else printed.spans
    top, bottom = line_height(printed, rng)
    before, after = printed.size * rng.uniform(-0.05, 0.35, 2)
    return geometry.box_polygon(spans.min() - before, top, max(spans.max() + after, spans.min() + 6), bottom)
