"""The stages, in order."""

import numpy as np
from numpy.typing import NDArray

from assistreader.localize import Sketch
from assistreader.localize.boundary import pictures
from assistreader.localize.boundary.candidates import find_candidates
from assistreader.localize.boundary.classifier import MODEL, Classifier
from assistreader.localize.boundary.design import Assignment, Design
from assistreader.localize.boundary.fragments import Fragments
from assistreader.localize.boundary.gabor import find_strokes
from assistreader.localize.boundary.merging import merge
from assistreader.localize.boundary.normalise import normalised
from assistreader.localize.boundary.patches import cut_patches
from assistreader.localize.classic.angles import at_any_angle, rescaled
from assistreader.localize.classic.models import Arrays, load_arrays
from assistreader.reading import Image, Region

ACCEPTED = 0.5
_DRAWN = 24  # fragments whose patches are drawn


class BoundaryLocalizer:
    def __init__(
        self, assignment: Assignment = "direct", born_digital: bool = False, model: Arrays | None = None
    ) -> None:
        self.design = Design(assignment, born_digital)
        self.classifier = Classifier.from_arrays(model or load_arrays(MODEL))

    def locate(self, image: Image, sketch: Sketch | None = None) -> list[Region]:
        small = normalised(image)
        regions = (
            at_any_angle(small, self._level, sketch)
            if self.design.angle_search
            else self._level(small, sketch)
        )
        return rescaled(regions, image.shape[1] / small.shape[1], image.shape[0] / small.shape[0])

    def _level(self, image: Image, sketch: Sketch | None) -> list[Region]:
        candidates = find_candidates(image, self.design, sketch)
        if candidates is None:
            return []
        fragments = candidates.fragments
        chances = self._chances(image, fragments)
        if sketch:
            sketch("fragments", pictures.fragments(image, fragments, chances > ACCEPTED))
            patches, _ = cut_patches(image, fragments.part(np.argsort(-chances)[:_DRAWN]))
            sketch("patches", pictures.patches(patches, find_strokes(patches).interest))
        rows = np.flatnonzero(chances > ACCEPTED)
        if not len(rows):
            return []
        return merge(
            fragments.part(rows), chances[rows], candidates.characters if self.design.completion else None
        )

    def _chances(self, image: Image, fragments: Fragments) -> NDArray[np.float32]:
        match self.design.classifier:
            case "trees":
                return self.classifier.chances(image, fragments)
            case "svm":
                return self.classifier.svm_chances(image, fragments)
            case "none":
                return np.ones(len(fragments), np.float32)
