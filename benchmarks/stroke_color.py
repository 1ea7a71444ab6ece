"""The stroke-color localizer's ablation, each image scored by a model that did not train on it.

DATA holds the labelled folders scene, objects and grocery. It takes about a quarter of an hour.
"""

import argparse
import math
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import numpy as np

from assistreader.cli.output import progress
from assistreader.cli.records import reading_record
from assistreader.images import open_image
from assistreader.lab import character_training
from assistreader.lab.folds import fold_of
from assistreader.lab.measures import localization_figures, word_boxes
from assistreader.lab.scores import score_records
from assistreader.lab.training import trainer_of
from assistreader.lab.truth import load_truth
from assistreader.localize.classic import words
from assistreader.localize.classic.angles import rescaled
from assistreader.localize.stroke_color import StrokeColorLocalizer, bridging, glyphs, localizer, widths
from assistreader.localize.stroke_color.characters import Character, distinct
from assistreader.localize.stroke_color.grouping import form_lines
from assistreader.localize.stroke_color.line_filter import best_lines
from assistreader.reader import Reader
from assistreader.settings import Settings

FOLDS = 4
FEWEST_IN_A_LINE = 3  # Epshtein's rule, which stands in where there is no line filter


def equation_1_alone(ink, scale, window):
    blue, green, red = ink.matches(scale, window)
    return (blue & green) | (red & (blue | green))


# A change is a list of (owner, name, value).
NO_GROWTH = [
    (
        localizer,
        "grown",
        lambda scale, seeds: [glyphs.Glyph(scale, one.box, one.mask(one.box), one.ink) for one in seeds],
    )
]
NO_RECOVERY = [(localizer, "completed", lambda chains, _: chains)]
EARLY_DEPARTURES = {
    "One scale": [(glyphs, "SCALES", 1), (widths, "WIDEST", 64)],
    "Gradients opposite within 30 degrees": [(widths, "OPPOSITE_WITHIN", math.radians(30))],
    "Equation 1 alone": [(glyphs.Ink, "cover", equation_1_alone), (glyphs, "LEAST_SPREAD", 0)],
    "No Stroke Color Transform": NO_GROWTH,
}
LATE_DEPARTURES = {
    "No Character Color Transform": NO_RECOVERY,
    "Words by the median gap alone": [(words, "GAP_FACTOR", 2.5), (words, "GAP_MARGIN", 0)],
    "No bridging": [(bridging, "SMALL", 0)],
    "No margin": [(localizer, "MARGIN", 0)],
}
PACK_DEPARTURES = {
    "As shipped": [],
    "No angle search": [(localizer, "at_any_angle", lambda image, level, sketch: level(image, sketch))],
    "No bent outlines": [(words, "FEWEST_BENT", math.inf)],
}


@contextmanager
def changed(change):
    with ExitStack() as stack:
        for owner, name, value in change:
            stack.enter_context(patch.object(owner, name, value))
        yield


def unfiltered(candidates):
    """Lines of every candidate with a letter's proportions."""
    letters = [glyph for glyph in candidates if 0.1 <= glyph.mask.shape[1] / len(glyph.mask) <= 2]
    return form_lines(distinct([Character(glyph, len(glyph.mask), 0) for glyph in letters]))


def by_length(chains):
    long = [chain for chain in chains if len(chain) >= FEWEST_IN_A_LINE]
    return [localizer.as_region(long[row], 1) for row in best_lines(long, np.ones(len(long)))]


def variants(finder, image):
    """Each variant's name and regions, with no angle search. Those that can share their candidates do."""
    with changed(NO_GROWTH):
        yield "Plain Stroke Width Transform", by_length(unfiltered(localizer.find_glyphs(image)))
    candidates = localizer.find_glyphs(image)
    yield "+ Stroke Color Transform", by_length(unfiltered(candidates))
    judged = finder.characters.judge(candidates)
    with changed(NO_RECOVERY):
        yield "+ Character filter", by_length(localizer.find_chains(judged, finder.characters))
    yield "+ Character Color Transform", by_length(localizer.find_chains(judged, finder.characters))
    yield "+ Line filter", finder.regions_of(localizer.find_chains(judged, finder.characters))
    for name, change in LATE_DEPARTURES.items():
        with changed(change):
            yield name, finder.regions_of(localizer.find_chains(judged, finder.characters))
    for name, change in EARLY_DEPARTURES.items():
        with changed(change):
            yield name, finder.locate_level(image)


def ablation(samples, models):
    finders, found = [StrokeColorLocalizer(model) for model in models], defaultdict(list)
    for sample in progress(samples, len(samples), "Locating"):
        image = open_image(sample.path)
        working = glyphs.working_size(image)
        factors = np.divide(image.shape[1::-1], working.shape[1::-1])
        for name, regions in variants(finders[fold_of(sample, FOLDS)], working):
            found[name].append((sample, word_boxes(rescaled(regions, *factors))))
    print("| Variant | DetEval precision | Recall | F | Area f |")
    for name, pairs in found.items():
        scores = localization_figures(pairs)
        cells = [*scores["deteval"].values(), scores["area"]["f"]]
        print(f"| {name} |", " | ".join(f"{cell:.3f}" for cell in cells), "|", flush=True)


def packs(name, samples, model=None):
    """With Tesseract, and a model that saw none of these photos."""
    reader = Reader(Settings(recognizer="tesseract"), StrokeColorLocalizer(model))
    records = (reading_record(sample.path, reader.read_all(sample.path)) for sample in samples)
    scores = score_records(samples, progress(records, len(samples), name))
    print(f"| {name} | {scores['named']:.3f} | {scores['found']:.3f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    scene, trainer = load_truth(data / "scene"), trainer_of("stroke-color")
    ablation(scene, trainer.train_folds(scene, FOLDS, progress=progress))
    with changed([(character_training, "WORN_VIEWS", 0)]):
        unworn = trainer.train(scene, jobs=1, progress=progress)
    for folder in ("objects", "grocery"):
        samples = load_truth(data / folder)
        print(f"\n| {folder} | Named | Found |")
        for name, change in PACK_DEPARTURES.items():
            with changed(change):
                packs(name, samples)
        packs("No worn views in training", samples, unworn)


if __name__ == "__main__":
    main()
