"""String fragment classification: the paper's linear SVM, and boosted trees before and after it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistreader.learned.arrays import Arrays
from assistreader.learned.forest import Forest
from assistreader.localize.boundary.cues import layout_cues, patch_cues
from assistreader.localize.boundary.features import gabor_features
from assistreader.localize.boundary.fragments import Fragments
from assistreader.localize.boundary.patches import cut_patches
from assistreader.localize.classic.components import box_areas, shared_areas
from assistreader.reading import Image

Floats = NDArray[np.float32]

MODEL = "boundary"
_HOPELESS = 0.03
_MOST_JUDGED = 200
_BATCH = 12  # fragments, to bound memory


@dataclass(frozen=True)
class Svm:
    """Linear, on features scaled so that the training set spans 0 to 1."""

    lowest: Floats
    spans: Floats
    weights: Floats  # the bias comes last

    def margins(self, features: Floats) -> Floats:
        return ((features - self.lowest) / self.spans).clip(0, 1) @ self.weights[:-1] + self.weights[-1]


@dataclass(frozen=True)
class Appearances:
    """What fragments' patches show."""

    gabor: Floats  # one row a patch
    cues: Floats
    counts: NDArray[np.intp]  # patches of each fragment

    @staticmethod
    def of(image: Image, fragments: Fragments) -> "Appearances":
        parts = []
        for rows in np.array_split(np.arange(len(fragments)), -(-len(fragments) // _BATCH)):
            patches, counts = cut_patches(image, fragments.part(rows))
            parts.append((gabor_features(patches), patch_cues(patches), counts))
        return Appearances(*map(np.concatenate, zip(*parts, strict=True)))

    def mean(self, values: NDArray) -> NDArray:
        """Of one value or row for each patch, over each fragment."""
        return (np.add.reduceat(values, self.counts.cumsum() - self.counts).T / self.counts).T


def evidence(layout: Floats, looks: Appearances, svm: Svm) -> Floats:
    """All that the last trees see of each fragment."""
    patches = np.column_stack([svm.margins(looks.gabor), looks.gabor[:, 60], looks.cues])
    return np.hstack([layout, looks.mean(patches)]).astype(np.float32)


@dataclass(frozen=True)
class Classifier:
    svm: Svm
    screen: Forest  # on layout alone, to spare hopeless fragments the Gabor filters
    judge: Forest

    @staticmethod
    def from_arrays(arrays: Arrays) -> "Classifier":
        svm = Svm(arrays["svm_lowest"], arrays["svm_spans"], arrays["svm_weights"])
        return Classifier(svm, Forest.from_arrays(arrays, "screen"), Forest.from_arrays(arrays, "judge"))

    def to_arrays(self) -> Arrays:
        svm = {f"svm_{name}": array for name, array in vars(self.svm).items()}
        return svm | self.screen.to_arrays("screen") | self.judge.to_arrays("judge")

    def svm_chances(self, image: Image, fragments: Fragments) -> Floats:
        """The paper's verdict alone: above a half where the patches' mean margin is positive."""
        looks = Appearances.of(image, fragments)
        return 1 / (1 + np.exp(-2 * looks.mean(self.svm.margins(looks.gabor))))

    def chances(self, image: Image, fragments: Fragments) -> Floats:
        """How likely each fragment is to be text; 0 for those that were not worth a look."""
        layout = layout_cues(fragments)
        chances = np.zeros(len(fragments), np.float32)
        rows = shortlist(fragments, self.screen.chances(layout))
        if len(rows):
            looks = Appearances.of(image, fragments.part(rows))
            chances[rows] = self.judge.chances(evidence(layout[rows], looks, self.svm))
        return chances


def shortlist(fragments: Fragments, hopes: Floats) -> NDArray[np.intp]:
    """The most hopeful fragments, less any that repeats a better one from another layer or scale."""
    rows = np.argsort(-hopes, kind="stable")[: min(np.count_nonzero(hopes > _HOPELESS), 4 * _MOST_JUDGED)]
    boxes, light = fragments.boxes[rows], fragments.light[rows]
    shared, areas = shared_areas(boxes[:, None], boxes), box_areas(boxes)
    repeats = (shared > 0.85 * (areas[:, None] + areas - shared)) & (light[:, None] == light)
    return rows[~np.tril(repeats, -1).any(axis=1)][:_MOST_JUDGED]
