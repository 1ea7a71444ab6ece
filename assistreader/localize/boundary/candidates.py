"""The stages before the classifier, run on each layer at each scale."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from assistreader.localize import Sketch
from assistreader.localize.boundary import pictures
from assistreader.localize.boundary.assignment import lighter_pixels
from assistreader.localize.boundary.characters import Characters, find_characters
from assistreader.localize.boundary.design import Design
from assistreader.localize.boundary.direct import assign_directly
from assistreader.localize.boundary.fragments import Fragments
from assistreader.localize.boundary.grouping import string_fragments
from assistreader.localize.boundary.inferred import assign_by_inference
from assistreader.localize.boundary.layers import Layer, boundary_layers
from assistreader.localize.boundary.normalise import resized
from assistreader.localize.boundary.pairs import colour_pairs
from assistreader.localize.classic.edges import find_edges
from assistreader.reading import Image

CANNY = 40, 100
BLUR = 0.8


@dataclass(frozen=True)
class Candidates:
    characters: Characters  # grouped or not
    fragments: Fragments


def find_candidates(image: Image, design: Design, sketch: Sketch | None = None) -> Candidates | None:
    """In the pixels of `image`, which is of the normal size. None where nothing forms a fragment."""
    characters, groups, count = [], [], 0
    for scale in design.scales:
        for found in _segment(resized(image, scale), design, sketch if scale == 1 else None):
            fragments = string_fragments(
                found, design.born_digital, design.alike_siblings, design.joined_letters
            )
            groups += [fragment + count for fragment in fragments]
            characters.append(found.zoomed(1 / scale))
            count += len(found)
    if not groups:
        return None
    table = Characters.joined(characters)
    return Candidates(
        table, Fragments(table.part(np.concatenate(groups)), np.array([len(group) for group in groups]))
    )


def _segment(image: Image, design: Design, sketch: Sketch | None) -> Iterator[Characters]:
    """The dark characters and then the light ones of each layer."""
    # A dim photo has gentler edges.
    strength = float(np.clip(np.ptp(np.percentile(image[::8, ::8], (0.2, 99.8))) / 200, 0.3, 1))
    edges = find_edges(image, CANNY[0] * strength, CANNY[1] * strength, BLUR)
    boundary = colour_pairs(image, edges)
    if not len(boundary):
        return
    layers = boundary_layers(boundary, len(image), design.layers) if design.clustering else []
    if sketch:
        sketch("edges", pictures.edges(edges))
    if sketch and layers:
        sketch("layers", pictures.layers(image, layers))
    whole = [Layer(boundary, boundary.colours.mean(axis=0))] if design.local_layer else []
    for number, layer in enumerate(layers + whole, 1):
        local = number > len(layers)
        lighter = lighter_pixels(image, layer, local)
        if design.assignment == "direct":
            masks = assign_directly(layer, lighter, design.both_windows)
        else:
            masks = assign_by_inference(layer, lighter, edges, design.own_colour)
        if sketch:
            sketch(f"assignment-{'local' if local else number}", pictures.assignment(*masks))
        for light, mask in zip((False, True), masks, strict=True):
            yield find_characters(mask, boundary, light)
