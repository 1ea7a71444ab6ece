"""Training the stroke-color localizer's character filter, and then its line filter."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import cv2
import numpy as np
from numpy.typing import NDArray
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import SGDClassifier
from sklearn.svm import SVC

from assistreader.errors import UsageError
from assistreader.images import open_image, shrink
from assistreader.lab.boosting import fit_forest
from assistreader.lab.character_labels import TEXT, UNSURE, Truth
from assistreader.lab.folds import fold_of
from assistreader.lab.synthesis import random_word, render_text
from assistreader.lab.truth import Sample
from assistreader.learned.arrays import Arrays
from assistreader.localize.stroke_color.characters import CharacterFilter
from assistreader.localize.stroke_color.features import features_of, half_turned
from assistreader.localize.stroke_color.glyphs import Glyph, working_size
from assistreader.localize.stroke_color.line_filter import line_features
from assistreader.localize.stroke_color.localizer import find_chains, find_glyphs
from assistreader.reading import Image

Examples = tuple[NDArray[np.float32], NDArray[np.bool_]]
"""Rows of features, and which of them are text."""

WORN_VIEWS = 2  # of each image
RENDERED_WORDS = 1200
FIRST_ROUND = 6000  # examples, before the hard ones are mined
MOST_HARD = 50_000
VECTORS = 2000
HARD = 1.3  # an example nearer the boundary than this margin could become a support vector
PENALTY = 2
INNER_FOLDS = 3


@dataclass(frozen=True)
class Gathered:
    sample: Sample
    examples: Examples


def gather(sample: Sample) -> Gathered:
    """The image's candidates: those that fit its character boxes, and those outside its words."""
    rows = [(features_of(glyphs), truth.of_glyphs(glyphs)) for glyphs, truth in _views(sample)]
    features, labels = map(np.concatenate, zip(*rows, strict=True))
    features, text = features[labels != UNSURE], labels[labels != UNSURE] == TEXT
    # The filter is asked about each candidate both ways up.
    turned = ~text & (np.arange(len(text)) % 2 == 1)
    features[turned] = half_turned(features[turned])
    return Gathered(sample, (features, text))


def fit(gathered: Sequence[Gathered]) -> Arrays:
    """The line filter learns from the margins that a character filter gives to images it has not seen."""
    lines: list[Examples] = []
    for fold in range(INNER_FOLDS):
        held = [one.sample for one in gathered if fold_of(one.sample, INNER_FOLDS) == fold]
        rest = [one.examples for one in gathered if fold_of(one.sample, INNER_FOLDS) != fold]
        lines += map(partial(line_examples, CharacterFilter(fit_characters(rest))), held)
    forest = fit_forest(*_pooled(lines), trees=150, depth=4)
    return fit_characters([one.examples for one in gathered]) | forest.to_arrays("line")


def fit_characters(photographed: Sequence[Examples]) -> Arrays:
    """A first machine picks the hard examples out of all of them, and the second learns from those.

    The second is linear over Nystroem's approximation of the kernel, which fixes its size and its time.
    """
    features, text = _pooled([*photographed, rendered_characters()])
    shuffled = np.random.default_rng(0).permutation(len(text))
    # The model file keeps its vectors at half precision.
    features, text = features[shuffled].astype(np.float16).astype(np.float32), text[shuffled]
    gamma = float(1 / features.var(axis=0, dtype=float).sum())

    first = SVC(C=PENALTY, gamma=gamma).fit(features[:FIRST_ROUND], text[:FIRST_ROUND])
    miner = CharacterFilter(_machine(first.support_vectors_, first.dual_coef_[0], first.intercept_[0], gamma))
    hard = np.flatnonzero(miner.margins(features) * np.where(text, 1, -1) < HARD)[:MOST_HARD]

    kernel = Nystroem(gamma=gamma, n_components=min(VECTORS, len(hard)), random_state=0)
    second = SGDClassifier(
        "hinge", alpha=1 / (PENALTY * len(hard)), max_iter=12, tol=None, average=3 * len(hard), random_state=0
    ).fit(kernel.fit_transform(features[hard]), text[hard])
    return _machine(kernel.components_, second.coef_[0] @ kernel.normalization_, second.intercept_[0], gamma)


def _machine(vectors: NDArray, weights: NDArray, bias: float, gamma: float) -> Arrays:
    return {
        "character_vectors": vectors.astype(np.float16),
        "character_weights": weights.astype(np.float32),
        "character_bias": np.array(bias),
        "character_gamma": np.array(gamma),
    }


@cache
def rendered_characters() -> Examples:
    """The candidates that the localizer's own stages find in words drawn from fonts."""
    rng = np.random.default_rng(0)
    features = []
    for _ in range(RENDERED_WORDS):
        height = int(rng.integers(10, 44))
        image = render_text(random_word(rng), rng, height, margin=height)
        dark = image[0].mean() > image[height:-height, height:-height].mean()
        finest = (glyph for glyph in find_glyphs(image) if glyph.scale.image is image)
        features.append(
            features_of([g for g in finest if g.ink.dark == dark and len(g.mask) > 0.55 * height])
        )
    rows = np.vstack(features)
    return rows, np.ones(len(rows), bool)


def line_examples(characters: CharacterFilter, sample: Sample) -> Examples:
    labelled = [
        (chain, truth.of_line(chain))
        for glyphs, truth in _views(sample)
        for chain in find_chains(characters.judge(glyphs), characters)
    ]
    return (
        np.array([line_features(chain) for chain, label in labelled if label != UNSURE], np.float32),
        np.array([label == TEXT for _, label in labelled if label != UNSURE], bool),
    )


def _views(sample: Sample) -> Iterator[tuple[list[Glyph], Truth]]:
    """The candidates of the image as it is, and as a pack in the hand would look."""
    image = open_image(sample.path)
    working = working_size(image)
    zoom = working.shape[1] / image.shape[1]
    yield find_glyphs(working), Truth(sample, np.eye(2, 3) * zoom)
    rng = np.random.default_rng(zlib.crc32(sample.path.name.encode()))
    for _ in range(WORN_VIEWS):
        view, warp = _worn(working, rng)
        yield find_glyphs(view), Truth(sample, warp * (zoom, zoom, 1))


def _worn(image: Image, rng: np.random.Generator) -> tuple[Image, NDArray]:
    """Small, tilted, slanted, squeezed, blurred and compressed, with the affine map that did it."""
    small = shrink(image, int(rng.integers(160, 480)))
    rows, columns = small.shape[:2]
    linear = cv2.getRotationMatrix2D((0, 0), rng.uniform(-12, 12), 1)[:, :2]
    linear = linear @ [[rng.uniform(0.65, 1.05), rng.normal(0, 0.12)], [0, 1]]
    warp = np.column_stack([linear, (np.eye(2) - linear) @ [columns / 2, rows / 2]])
    view = cv2.warpAffine(small, warp, (columns, rows), borderValue=cv2.mean(small))
    view = cv2.GaussianBlur(view, (0, 0), rng.uniform(0.2, 0.9))
    _, packed = cv2.imencode(".jpg", view, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 95))])
    zoom = columns / image.shape[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8), warp * (zoom, zoom, 1)


def _pooled(examples: Sequence[Examples]) -> Examples:
    filled = [(features, text) for features, text in examples if len(text)]
    if len({label for _, text in filled for label in np.unique(text)}) < 2:
        raise UsageError(
            "There is too little to train on: the images need labelled words, and other things too."
        )
    return np.vstack([features for features, _ in filled]), np.concatenate([text for _, text in filled])
