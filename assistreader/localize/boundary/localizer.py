"""The stages, in order."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from assistreader.learned.arrays import Arrays, load_arrays
from assistreader.localize import Sketch
from assistreader.localize.boundary import pictures
from assistreader.localize.boundary.candidates import find_candidates
from assistreader.localize.boundary.classifier import MODEL, Classifier
from assistreader.localize.boundary.closer import closer_look
from assistreader.localize.boundary.design import Assignment, Design
from assistreader.localize.boundary.fragments import Fragments
from assistreader.localize.boundary.gabor import find_strokes
from assistreader.localize.boundary.merging import merge
from assistreader.localize.boundary.normalise import normalised, resized
from assistreader.localize.boundary.patches import cut_patches
from assistreader.localize.classic.angles import at_any_angle, mapped, rescaled, settled
from assistreader.reading import Image, Region
from assistreader.runtime.blas import one_blas_thread

ACCEPTED = {"trees": 0.3, "svm": 0.5, "none": 0.0}
_DRAWN = 24  # fragments whose patches are drawn


class BoundaryLocalizer:
    def __init__(
        self, assignment: Assignment = "direct", born_digital: bool = False, model: Arrays | None = None
    ) -> None:
        self.design = Design(assignment, born_digital)
        self.classifier = Classifier.from_arrays(model or load_arrays(MODEL))

    @one_blas_thread()
    def locate(self, image: Image, sketch: Sketch | None = None) -> list[Region]:
        small = normalised(image)
        regions = self._search(image, small, self.design, sketch)
        look = self.design.closer_look and closer_look(image.shape, small.shape, regions)
        if not look:
            return regions
        window = image[look.top : look.bottom, look.left : look.right]
        closer = self._search(
            window,
            resized(window, look.factor),
            replace(self.design, scales=(1.0,), clustering=False),
            sketch and (lambda stage, picture: sketch(f"closer-{stage}", picture)),
        )
        shift = np.array([[1, 0, look.left], [0, 1, look.top]])
        return settled([mapped(region, shift) for region in closer], regions)

    def _search(self, image: Image, scaled: Image, design: Design, sketch: Sketch | None) -> list[Region]:
        """What `scaled` shows, in the pixels of `image`."""
        level = partial(self._level, design)
        regions = at_any_angle(scaled, level, sketch) if design.angle_search else level(scaled, sketch)
        return rescaled(regions, image.shape[1] / scaled.shape[1], image.shape[0] / scaled.shape[0])

    def _level(self, design: Design, image: Image, sketch: Sketch | None) -> list[Region]:
        candidates = find_candidates(image, design, sketch)
        if candidates is None:
            return []
        fragments = candidates.fragments
        chances = self._chances(image, fragments)
        accepted = chances > ACCEPTED[design.classifier]
        if sketch:
            sketch("fragments", pictures.fragments(image, fragments, accepted))
            patches, _ = cut_patches(image, fragments.part(np.argsort(-chances)[:_DRAWN]))
            sketch("patches", pictures.patches(patches, find_strokes(patches).interest))
        rows = np.flatnonzero(accepted)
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
