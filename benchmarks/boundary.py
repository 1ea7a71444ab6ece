"""The boundary localizer's ablation and hit-rate curves, on images that the models did not train on.

DATA holds the labelled folders scene, born-digital, objects and grocery. It takes about half an hour.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import roc_auc_score, roc_curve

from assistreader.cli.output import progress
from assistreader.cli.records import reading_record, regions_record
from assistreader.lab import fragment_training
from assistreader.lab.folds import fold_of
from assistreader.lab.scores import score_records
from assistreader.lab.truth import load_truth
from assistreader.lab.workers import in_parallel
from assistreader.localize import locate_in
from assistreader.localize.boundary import BoundaryLocalizer
from assistreader.localize.boundary.design import PAPER, Design
from assistreader.localize.boundary.features import GROUPS
from assistreader.photo import Photo
from assistreader.reader import Reader
from assistreader.settings import Settings

FOLDS = 4
PLOT = Path(__file__).parents[1] / "docs" / "hit-rates.png"

UNCLUSTERED = replace(PAPER, clustering=False, local_layer=True)
TABLE_II = {
    "Grouping alone": replace(UNCLUSTERED, classifier="none"),
    "Clustering and grouping": replace(PAPER, classifier="none"),
    "Grouping and classification": UNCLUSTERED,
    "All three, direct": PAPER,
    "All three, inferred": replace(PAPER, assignment="inferred"),
    "All three, direct, both windows": replace(PAPER, both_windows=True),
}
DEPARTURES = {
    "Boosted trees": {"classifier": "trees"},
    "Siblings by stroke and colour": {"alike_siblings": True},
    "Joined letters": {"joined_letters": True},
    "Half scale": {"scales": Design().scales},
    "Local layer": {"local_layer": True},
    "Completion": {"completion": True},
    "Angle search": {"angle_search": True},
    "Closer look": {"closer_look": True},
}
INFERRED = {
    "Inferred, as shipped": Design("inferred"),
    "Inferred, with the reference point's colour": Design("inferred", own_colour=False),
}
BORN_DIGITAL = {f"Born-digital, {way}": Design(way, born_digital=True) for way in ("direct", "inferred")}


def one_by_one():
    design, designs = PAPER, {}
    for name, change in DEPARTURES.items():
        design = designs[f"+ {name}"] = replace(design, **change)
    assert design == Design(own_colour=False)  # which only inferred assignment reads
    return designs


def localizer(design, model=None):
    found = BoundaryLocalizer(model=model)
    found.design = design
    return found


def ablation(samples, models, designs):
    records = {name: [] for name in designs}
    for sample in progress(samples, len(samples), "Locating"):
        photo, model = Photo(sample.path), models[fold_of(sample, FOLDS)]
        for name, design in designs.items():
            regions = locate_in(photo, localizer(design, model))
            records[name].append(regions_record(sample.path, photo.size, regions, 0))
    for name in designs:
        scores = score_records(samples, records[name], text=False)
        area = " | ".join(f"{scores['area'][key]:.3f}" for key in "prf")
        print(f"| {name} | {area} | {scores['deteval']['f']:.3f} |", flush=True)


class Colourless(BoundaryLocalizer):
    def locate(self, image, sketch=None):
        return [replace(region, colours=None) for region in super().locate(image, sketch)]


def packs(samples):
    """With Tesseract and the shipped model, which saw none of these photos."""
    localizers = {
        "As shipped": BoundaryLocalizer(),
        "No angle search": localizer(Design(angle_search=False)),
        "No closer look": localizer(Design(closer_look=False)),
        "No colour pair for Tesseract": Colourless(),
    }
    for name, finder in localizers.items():
        reader = Reader(Settings(recognizer="tesseract"), finder)
        records = (reading_record(sample.path, reader.read_all(sample.path)) for sample in samples)
        scores = score_records(samples, progress(records, len(samples), name))
        print(f"| {name} | {scores['named']:.3f} | {scores['found']:.3f} |", flush=True)


def hit_rates(scene, born_digital):
    """The paper's figures 17 and 18. Each argument pairs samples with what `gather` gave for them."""

    def patches(pairs):
        return fragment_training.labelled_patches([view for _, views in pairs for view in views])

    def balanced(features, labels, count=2000):
        rng = np.random.default_rng(0)
        rows = np.concatenate(
            [rng.permutation(np.flatnonzero(labels == kind))[:count] for kind in (True, False)]
        )
        return features[rows], labels[rows]

    halves = ([pair for pair in scene + born_digital if fold_of(pair[0], 2) == half] for half in (0, 1))
    trials = {
        "Half of the training images against the rest": [balanced(*patches(half), 1000) for half in halves],
        "Trained on born-digital, tested on scene": [balanced(*patches(born_digital)), patches(scene)],
    }
    figure, panels = plt.subplots(1, 2, figsize=(10, 4.2), sharey=True, layout="constrained")
    styles = "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 3)), "-"
    for panel, (title, ((features, labels), (tests, answers))) in zip(panels, trials.items(), strict=True):
        for (name, columns), style in zip((GROUPS | {"all 98": slice(None)}).items(), styles, strict=True):
            margins = fragment_training.fit_svm(features[:, columns], labels).margins(tests[:, columns])
            false_positives, hits, _ = roc_curve(answers, margins)
            panel.plot(false_positives, hits, linestyle=style, label=name)
            at_a_fifth = np.interp(0.2, false_positives, hits)
            print(f"| {title} | {name} | {at_a_fifth:.2f} | {roc_auc_score(answers, margins):.2f} |")
        panel.set(title=title, xlabel="False positive rate", xlim=(0, 1), ylim=(0, 1))
    panels[0].set_ylabel("Hit rate")
    panels[1].legend(loc="lower right")
    figure.savefig(PLOT, dpi=90)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    scene, born_digital = load_truth(data / "scene"), load_truth(data / "born-digital")
    samples = scene + born_digital
    examples = progress(in_parallel(fragment_training.gather, samples), len(samples), "Finding examples")
    pairs = list(zip(samples, examples, strict=True))
    models = [
        fragment_training.fit([own for sample, own in pairs if fold_of(sample, FOLDS) != fold])
        for fold in range(FOLDS)
    ]
    print("| Design | Area precision | Recall | f | DetEval F |")
    ablation(scene, models, TABLE_II | one_by_one() | INFERRED)
    ablation(born_digital, models, BORN_DIGITAL)
    print("\n| Trial | Features | Hit rate at 0.2 false positives | Area under the curve |")
    hit_rates(pairs[: len(scene)], pairs[len(scene) :])
    for name in ("objects", "grocery"):
        print(f"\n| {name} | Named | Found |")
        packs(load_truth(data / name))


if __name__ == "__main__":
    main()
