"""The stages, in order."""

import numpy as np

from assistreader.learned.arrays import Arrays, load_arrays
from assistreader.learned.forest import Forest
from assistreader.localize import Sketch
from assistreader.localize.classic.angles import at_any_angle, rescaled
from assistreader.localize.classic.words import line_region
from assistreader.localize.stroke_color import pictures
from assistreader.localize.stroke_color.bridging import bridged
from assistreader.localize.stroke_color.characters import Character, CharacterFilter, glyphs_of, likely
from assistreader.localize.stroke_color.glyphs import Glyph, boxes_of, pyramid, working_size
from assistreader.localize.stroke_color.grouping import Chain, form_lines
from assistreader.localize.stroke_color.growth import find_seeds, grown
from assistreader.localize.stroke_color.line_filter import best_lines, line_features
from assistreader.localize.stroke_color.recovery import completed
from assistreader.localize.stroke_color.widths import find_strokes
from assistreader.reading import Image, Region
from assistreader.runtime import release_free_memory
from assistreader.runtime.blas import one_blas_thread

MODEL = "stroke-color"
MARGIN = 0.08  # around each word, of its characters' height: room for dots, accents and soft rims


class StrokeColorLocalizer:
    def __init__(self, model: Arrays | None = None) -> None:
        model = model or load_arrays(MODEL)
        self.characters = CharacterFilter(model)
        self.lines = Forest.from_arrays(model, "line")

    @one_blas_thread()
    def locate(self, image: Image, sketch: Sketch | None = None) -> list[Region]:
        release_free_memory()  # decoding a large file leaves tens of megabytes that this would add to
        working = working_size(image)
        regions = at_any_angle(working, self.locate_level, sketch)
        return rescaled(regions, image.shape[1] / working.shape[1], image.shape[0] / working.shape[0])

    def locate_level(self, image: Image, sketch: Sketch | None = None) -> list[Region]:
        judged = self.characters.judge(find_glyphs(image, sketch))
        chains = find_chains(judged, self.characters)
        if sketch:
            sketch("characters", pictures.characters(image, judged, likely(judged)))
            sketch("lines", pictures.lines(image, chains))
        return self.regions_of(chains)

    def regions_of(self, chains: list[Chain]) -> list[Region]:
        if not chains:
            return []
        chances = self.lines.chances(np.array([line_features(chain) for chain in chains]))
        kept = best_lines(chains, chances)
        lines, chances = [chains[row] for row in kept], chances[kept]
        return [
            as_region([character for row in rows for character in lines[row]], float(chances[rows].max()))
            for rows in bridged(lines)
        ]


def find_glyphs(image: Image, sketch: Sketch | None = None) -> list[Glyph]:
    """The character candidates of every scale and both polarities."""
    glyphs: list[Glyph] = []
    for number, scale in enumerate(pyramid(image), 1):
        for strokes in find_strokes(scale.image):
            seeds = find_seeds(scale, strokes)
            found = grown(scale, seeds)
            glyphs += found
            if sketch:
                name = f"scale-{number}-{'dark' if strokes.dark else 'light'}"
                sketch(name, pictures.candidates(strokes, seeds, found))
            del seeds  # they hold a label for every pixel
    return glyphs


def find_chains(judged: list[Character], characters: CharacterFilter) -> list[Chain]:
    """The lines that the candidates form. Each holds at least one character that the filter is sure of."""
    chains = form_lines(likely(judged))
    chains = completed([chain for chain in chains if len(chain) > 1 or chain[0].margin > 0], characters)
    return [chain for chain in chains if any(character.margin > 0 for character in chain)]


def as_region(chain: Chain, chance: float) -> Region:
    glyphs = glyphs_of(chain)
    ink, ground = np.median([(glyph.ink.mean, glyph.ink.ground) for glyph in glyphs], axis=0).tolist()
    return line_region(boxes_of(glyphs), chance, (tuple(ink), tuple(ground)), MARGIN)
