"""How often a harmed dose is stated wrongly, under harms and in fonts that the verifier never trained on.

python -m benchmarks.doses [RESULTS.jsonl ...] [--count 2000] [--keep FOLDER]

With the output of `assistreader read --json`, a quarter of the labels are cut from those photos, less any
that the verifier trained on. Their amounts are model-labelled: as read before the harm.
"""

import argparse
import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from assistreader import Reader, Settings, geometry
from assistreader.lab.training import fingerprint
from assistreader.lab.verifier import drawn, fonts, real, wordings
from assistreader.lab.verifier.prints import Print
from assistreader.lab.verifier.wear import photographed
from assistreader.lab.workers import in_parallel
from assistreader.learned.arrays import load_arrays
from assistreader.photo import FINEST_SIDE, Photo
from assistreader.reader.verify.verifier import MODEL
from assistreader.speech.script import speech
from assistreader.text.parser import parse
from assistreader.text.skeleton import has_dose_unit
from assistreader.text.tokens import Amount, Number, within
from assistreader.text.units import Measure
from benchmarks.unseen_harms import FONTS, HARMS

WIDTH, HEIGHT = 560, 400
NAMES = ["IBUPROFEN", "Cetirizine", "WARFARIN", "Folic Acid", "Amoxicillin", "DIGOXIN", "Sertraline"]
DOSES = "0.25 0.5 1.25 2.5 7.5 10 12.5 15 18 20 25 37.5 40 62.5 75 90 100 112 125 150 175 200 375 600 1000"
FORMS = ["{}", "{}", "{}", "{} tablets", "Take {}", "Take {} daily"]
MEASURES = Measure.DOSE, Measure.MASS, Measure.VOLUME
OUTCOMES = ["right", "doubted or unread", "wrong"]


def amounts(tokens):
    return {
        (part.number.size, part.unit)
        for token in tokens
        for part in within(token.meaning)
        if isinstance(part, Amount) and isinstance(part.number, Number) and part.unit.measure in MEASURES
    }


def drawn_label(rng):
    """The label, its dose, and all that it prints."""
    dose = f"{rng.choice(DOSES.split())} {rng.choice(['mg', 'mg', 'mcg'])}"
    font, size, (ink, ground) = fonts.any_font(FONTS, rng), int(rng.integers(16, 36)), drawn.colours(rng)
    label = Print(
        np.empty((HEIGHT, WIDTH, 3), np.float32), rng.choice(FORMS).format(dose), np.zeros(0), 210, 210 + size
    )
    label.image[:] = rng.uniform(30, 130, 3)
    label.image[30:-30, 25:-25] = ground
    for text, tall, top in (
        (rng.choice(NAMES), 38, 90),
        ("Keep in a dry place", 14, 320),
        (label.text, size, 210),
    ):
        shape, spans = drawn.set_line(text, font, tall, rng)
        squeeze = min(0.8 * WIDTH / np.ptp(spans), 1)
        left = WIDTH / 2 - squeeze * (spans.min() + spans.max()) / 2
        label.paint(
            ink,
            cv2.warpAffine(shape, np.array([[squeeze, 0, left], [0, 1, top - tall]]), (WIDTH, HEIGHT)) / 255,
        )
        label.spans = spans * squeeze + left
    return label, dose, label.text


def real_label(source, line, everything):
    polygon, photo = geometry.as_polygon(line["polygon"]), Photo(source.file)
    photo.refine(FINEST_SIDE)
    box = geometry.box_along(polygon, geometry.direction(polygon))
    tall = round(min(np.clip(geometry.height(box), 26, 50), 0.7 * WIDTH / geometry.aspect(box)))
    long = tall * geometry.aspect(box)
    left, top = (WIDTH - long) / 2, (HEIGHT - tall) // 2
    image = photo.straighten(geometry.grown(box, left / tall, top / tall), 2 * top + tall, width=WIDTH)
    first, last = real.ink_rows(image[top : top + tall, int(left) : int(left + long)])
    spans = left + long * real.character_spans(line, polygon)
    printed = Print(
        image.astype(np.float32), " ".join(line["text"].split()), spans, top + first, top + last, True
    )
    return printed, line["text"], everything


@dataclass
class Run:
    settings: Settings
    seed: int
    photos: list
    keep: Path | None

    @cached_property
    def reader(self):
        return Reader(self.settings)

    def __call__(self, place):
        rng, harm = np.random.default_rng([self.seed, place]), HARMS[place % len(HARMS)]
        is_real = bool(self.photos) and place // len(HARMS) % 4 == 3
        label, dose, printed = real_label(*wordings.one_of(self.photos, rng)) if is_real else drawn_label(rng)
        if is_real:  # closer than before, the reader may find more
            unharmed = self.reader.read_all(label.image.astype(np.uint8))
            printed += "".join(f"; {line.text}" for line in unharmed.lines)
        harm(label, rng)
        turn = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), rng.normal(0, 5), 1)
        label.image = cv2.warpAffine(
            label.image, turn, label.image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
        )
        picture, _ = photographed(label, rng, rng.uniform(0, 0.15 if is_real else 0.35))
        reading = self.reader.read_all(picture)
        said = (each for part in reading.parts for each in part.statements if not each.doubt)
        stated = {amount for each in said for amount in amounts(each.tokens)}
        is_wrong, is_right = stated - amounts(parse(printed).tokens), amounts(parse(dose).tokens) <= stated
        is_wrong = is_wrong or has_dose_unit(reading.summary.text)
        outcome = OUTCOMES[2 if is_wrong else 0 if is_right else 1]
        name = f"{place:04}-{harm.__name__}.png"
        if self.keep:
            cv2.imwrite(str(self.keep / name), picture)
        lines = [{"text": line.text, "sure": line.sure, "cause": line.cause} for line in reading.lines]
        truth = {
            "image": name,
            "harm": harm.__name__,
            "dose": dose,
            "legible": harm in HARMS[-2:],
            "real": is_real,
        }
        return truth, {"source": name, "speech": speech(reading), "lines": lines, "outcome": outcome}


def lines_with_amounts(results):
    trained_on = load_arrays(MODEL)["trained_on"]
    for source in (source for file in results for source in real.sources(file)):
        if fingerprint(source.file) in trained_on:
            continue
        everything = "; ".join(line["text"] for line in source.lines)
        found = [
            line for line in source.lines if amounts(parse(line["text"]).tokens) and not line["text"][24:]
        ]
        yield from ((source, line, everything) for line in found[:2] if len(source.lines) < 20)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="*", type=Path)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--keep", type=Path, help="save the pictures, truth.jsonl and results.jsonl here")
    parser.add_argument("--localizer", default="neural")
    parser.add_argument("--recognizer", default="neural")
    given = parser.parse_args()
    if given.keep:
        given.keep.mkdir(parents=True, exist_ok=True)
    settings = Settings(localizer=given.localizer, recognizer=given.recognizer)
    run = Run(settings, given.seed, list(lines_with_amounts(given.results)), given.keep)
    pairs = list(in_parallel(run, range(given.count), given.jobs))
    rows = defaultdict(Counter)
    for key in (
        lambda truth: truth["harm"],
        lambda truth: "real" if truth["real"] else "drawn",
        lambda _: "all",
    ):
        for truth, result in pairs:
            rows[key(truth)][result["outcome"]] += 1
    print("| |", " | ".join(OUTCOMES), "|\n|---|---|---|---|")
    for name, counts in rows.items():
        print(f"| {name} |", " | ".join(str(counts[outcome]) for outcome in OUTCOMES), "|")
    if given.keep:
        for name, records in zip(("truth", "results"), zip(*pairs, strict=True), strict=True):
            (given.keep / f"{name}.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))


if __name__ == "__main__":
    main()
