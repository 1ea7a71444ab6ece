"""Training the boundary localizer's classifier on the fragments that its own grouping finds."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray
from sklearn.svm import LinearSVC

from assistreader.errors import UsageError
from assistreader.images import open_image
from assistreader.lab.boosting import fit_forest
from assistreader.lab.synthesis import random_word, render_mask
from assistreader.lab.truth import Sample
from assistreader.learned.arrays import Arrays
from assistreader.localize.boundary.candidates import find_candidates
from assistreader.localize.boundary.classifier import Appearances, Classifier, Floats, Svm, evidence
from assistreader.localize.boundary.cues import layout_cues
from assistreader.localize.boundary.design import Assignment, Design
from assistreader.localize.boundary.features import gabor_features
from assistreader.localize.boundary.fragments import Fragments
from assistreader.localize.boundary.normalise import normalised, resized
from assistreader.localize.boundary.patches import HEIGHT, MARGIN, sliced
from assistreader.localize.classic.components import Boxes, box_areas, shared_areas, sizes
from assistreader.reading import Image

TEXT, OTHER, UNSURE = 1, 0, -1
SYNTHETIC = 500  # words, and as many textures
_MOST_EXAMPLES = 80  # of one view of an image


@dataclass(frozen=True)
class Examples:
    """The labelled fragments of one view of an image."""

    layout: Floats
    looks: Appearances
    labels: NDArray[np.bool_]


def gather(sample: Sample) -> list[Examples]:
    """Two views, one for each colour assignment: the image as it is, and as a wearer might catch it."""
    image = open_image(sample.path)
    rng = np.random.default_rng(zlib.crc32(sample.path.name.encode()))
    shares = (np.reshape([word.box for word in sample.words], (-1, 4)) + np.array([0, 0, 1, 1])) / (
        image.shape[1::-1] * 2
    )
    ignored = np.array([word.ignored for word in sample.words], bool)
    plain = normalised(image)
    views = (plain, shares), (_hand_held(plain, rng), 1 - shares[:, [2, 3, 0, 1]])
    assignments: tuple[Assignment, ...] = (
        ("direct", "inferred") if rng.random() < 0.5 else ("inferred", "direct")
    )
    gathered = []
    for assignment, (picture, places) in zip(assignments, views, strict=True):
        if candidates := find_candidates(picture, Design(assignment)):
            fragments, boxes = candidates.fragments, places * (picture.shape[1::-1] * 2)
            labels = label_fragments(picture, fragments, boxes[~ignored], boxes[ignored])
            rows = np.sort(rng.permutation(np.flatnonzero(labels != UNSURE))[:_MOST_EXAMPLES])
            if len(rows):
                looks = Appearances.of(picture, fragments.part(rows))
                gathered.append(Examples(layout_cues(fragments)[rows], looks, labels[rows] == TEXT))
    return gathered


def _hand_held(image: Image, rng: np.random.Generator) -> Image:
    """Upside down, farther away, a little blurred and dimmer."""
    far = resized(np.ascontiguousarray(image[::-1, ::-1]), rng.uniform(0.4, 0.9))
    return (cv2.GaussianBlur(far, (0, 0), rng.uniform(0.3, 1.2)) * rng.uniform(0.5, 1)).astype(np.uint8)


def label_fragments(image: Image, fragments: Fragments, words: Boxes, ignored: Boxes) -> NDArray[np.int_]:
    """Text is made of characters that fill a word's height, in the word's own polarity."""
    boxes = fragments.characters.boxes
    weights = box_areas(boxes) / fragments.each(fragments.mean(box_areas(boxes)))
    inside = shared_areas(boxes[:, None], words) / box_areas(boxes)[:, None]
    tall = fragments.each(sizes(fragments.boxes)[1])[:, None] / sizes(words)[1].clip(1)
    agrees = fragments.characters.light[:, None] == np.array([_is_light(image, word) for word in words], bool)
    letters, near = (
        fragments.mean(weights * ((inside * agrees * (tall > height)).sum(axis=1) > share))
        for share, height in ((0.7, 0.62), (0.5, 0.45))
    )
    unreadable = shared_areas(fragments.boxes[:, None], ignored).sum(axis=1) > 0.3 * box_areas(
        fragments.boxes
    )
    return np.select([letters > 0.8, (near > 0.6) | unreadable], [TEXT, UNSURE], OTHER)


def _is_light(image: Image, word: NDArray) -> bool:
    """Whether the word is lighter than the rim around it."""
    left, top, right, bottom = (word + np.array([-2, -2, 2, 2])).round().astype(int).clip(0)
    grey = image[top:bottom, left:right] @ np.array([0.114, 0.587, 0.299])
    return bool(
        grey.size and grey.mean() > np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]]).mean()
    )


@cache
def synthetic_patches(count: int = SYNTHETIC) -> tuple[Floats, NDArray[np.bool_]]:
    """The features of rendered words, and of the bars and grids that pass for them."""
    rng = np.random.default_rng(0)
    masks = [np.pad(render_mask(random_word(rng), rng, HEIGHT - 2 * MARGIN), MARGIN) for _ in range(count)]
    masks += [_grid(rng) for _ in range(count)]
    features = []
    for mask in masks:
        strip = cv2.GaussianBlur(48 + mask * (160 / 255), (0, 0), rng.uniform(0.4, 1.5))
        noisy = strip + rng.normal(0, rng.uniform(0, 8), strip.shape)
        features.append(gabor_features(sliced(noisy.clip(0, 255).astype(np.uint8))[:1]))
    return np.vstack(features), np.arange(2 * count) < count


def _grid(rng: np.random.Generator) -> NDArray:
    """Railings, bricks or windows."""
    y, x = np.indices((HEIGHT, 2 * HEIGHT))
    across, down = (
        (place / rng.uniform(8, most) + rng.random()) % 1
        for place, most in ((x + rng.normal(0, 0.15) * y, 36), (y, 70))
    )
    return ((across < rng.uniform(0.2, 0.85)) & (down < rng.uniform(0.6, 1.1))) * 255.0


def labelled_patches(examples: Sequence[Examples]) -> tuple[Floats, NDArray[np.bool_]]:
    return (
        np.vstack([own.looks.gabor for own in examples]),
        np.concatenate([own.labels.repeat(own.looks.counts) for own in examples]),
    )


def fit_svm(features: Floats, labels: NDArray[np.bool_]) -> Svm:
    lowest, spans = features.min(axis=0), np.ptp(features, axis=0).clip(1e-6)
    machine = LinearSVC(dual=False, class_weight="balanced").fit((features - lowest) / spans, labels)
    return Svm(lowest, spans, np.append(machine.coef_, machine.intercept_).astype(np.float32))


def fit(gathered: Sequence[list[Examples]]) -> Arrays:
    examples = [own for views in gathered for own in views]
    if len({label for own in examples for label in own.labels}) < 2:
        raise UsageError(
            "There is too little to train on: the images need labelled words, and other things too."
        )
    (mined, mined_labels), (drawn, drawn_labels) = labelled_patches(examples), synthetic_patches()
    svm = fit_svm(np.vstack([mined, drawn]), np.append(mined_labels, drawn_labels))
    labels = np.concatenate([own.labels for own in examples])
    screen = fit_forest(np.vstack([own.layout for own in examples]), labels, trees=80, rate=0.15)
    judge = fit_forest(
        np.vstack([evidence(own.layout, own.looks, svm) for own in examples]), labels, trees=300, depth=6
    )
    return Classifier(svm, screen, judge).to_arrays()
