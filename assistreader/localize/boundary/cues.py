"""Features beyond the paper's, for the trees: how a fragment is laid out, and how its patches look."""

import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.features import gradients
from assistreader.localize.boundary.fragments import Fragments
from assistreader.localize.boundary.patches import HEIGHT, WIDTH, Patches
from assistreader.localize.classic.components import box_areas, shared_areas, sizes

Floats = NDArray[np.float32]

_BANDS = np.searchsorted([4, 9, 18, 30, 39, 44], np.arange(HEIGHT), "right")
_DIRECTIONS = 8


def layout_cues(fragments: Fragments) -> Floats:
    """One row a fragment."""
    characters, boxes = fragments.characters, fragments.levelled
    mean, each, centred = fragments.mean, fragments.each, fragments.centred
    widths, heights = sizes(boxes)
    length, tall = sizes(fragments.bands)
    unit = each(mean(heights))
    contrasts = np.linalg.norm(characters.inks - characters.grounds, axis=1).clip(1)
    gaps = np.append(0, boxes[1:, 0] - boxes[:-1, 2]) / unit
    gaps[fragments.starts] = 0
    gaps[fragments.starts] = mean(gaps) * fragments.counts / (fragments.counts - 1).clip(1)
    lean = np.abs(characters.centroids - (characters.boxes[:, :2] + characters.boxes[:, 2:]) / 2)
    measures = np.stack(
        [
            heights / each(tall),
            widths / heights,
            gaps,
            characters.fills,
            characters.supports,
            characters.strokes / heights,
            characters.strokes / np.minimum(widths, heights),
            characters.strokes / each(mean(characters.strokes)),
            characters.fills * widths * heights / characters.strokes / (widths + heights),  # outline over box
            lean[:, 0] / widths,
            lean[:, 1] / heights,
            *(characters.mottles.T / contrasts),
            *(np.abs(centred(boxes[:, 1::2])).T / unit),
            *(
                np.linalg.norm(centred(side), axis=1) / contrasts
                for side in (characters.inks, characters.grounds)
            ),
        ],
        axis=1,
    )
    steps = np.sort(np.abs(np.diff(boxes[:, 1::2], axis=0, prepend=0)), axis=1) / unit[:, None]
    steps[fragments.starts] = 0
    return np.column_stack(
        [
            fragments.counts,
            length / tall,
            tall / mean(characters.zooms),
            mean(contrasts),
            mean(characters.strokes / characters.zooms),
            mean(widths) * fragments.counts / length,
            mean(steps),
            mean(measures),
            np.sqrt(mean(centred(measures) ** 2)),
            fragments.least(measures[:, :9]),
            fragments.most(measures[:, :9]),
            _company(fragments),
        ]
    ).astype(np.float32)


def _company(fragments: Fragments) -> NDArray:
    """Print recurs across layers and scales, while the holes and halos of letters lie with better print."""
    boxes, supports = fragments.boxes, fragments.mean(fragments.characters.supports)
    areas, heights = box_areas(boxes), sizes(boxes)[1]
    rows = []
    for own in np.array_split(np.arange(len(boxes)), len(boxes) // 200 + 1):
        shared = shared_areas(boxes[own, None], boxes)
        shared[np.arange(len(own)), own] = 0
        fit, inside = shared / (areas[own, None] + areas - shared), shared / areas[own, None]
        same = fragments.light[own, None] == fragments.light
        taller, better = heights / heights[own, None], supports - supports[own, None]
        rows.append(
            np.column_stack(
                [
                    (same & (fit > 0.8)).sum(axis=1),
                    (same * fit).max(axis=1),
                    (~same * fit).max(axis=1),
                    *(np.where((inside > 0.7) & kind, taller, 0).max(axis=1) for kind in (same, ~same)),
                    *(np.where((inside > 0.5) & kind, better, -1).max(axis=1) for kind in (same, ~same)),
                ]
            )
        )
    return np.vstack(rows)


def patch_cues(patches: Patches) -> Floats:
    """One row a patch: its gradients' directions and its brightness in bands, and how its columns differ."""
    magnitudes, orientations = gradients(patches)
    directions = (orientations * np.float32(_DIRECTIONS / (2 * np.pi)) + np.float32(0.5)).astype(
        np.intp
    ) % _DIRECTIONS
    bins = (_BANDS[-1] + 1) * _DIRECTIONS
    places = directions + (_BANDS * _DIRECTIONS)[:, None] + (np.arange(len(patches)) * bins)[:, None, None]
    energy = np.bincount(places.ravel(), magnitudes.ravel(), len(patches) * bins).reshape(
        len(patches), -1, _DIRECTIONS
    )
    total = energy.sum(axis=(1, 2)).clip(1)[:, None]
    values = patches.astype(np.float32)
    bands = values.reshape(len(patches), 12, -1)
    middle = values[:, 10:-10]
    return np.hstack(
        [
            energy.reshape(len(patches), -1) / total,
            energy.sum(axis=1) / total,
            energy.sum(axis=2) / total,
            energy[:, :, 1::2].sum(axis=2) / energy.sum(axis=2).clip(1),  # diagonals: buildings have few
            total / (WIDTH * HEIGHT),
            bands.mean(axis=2),
            bands.std(axis=2),
            np.column_stack(
                [middle.mean(axis=axis).std(axis=1) / middle.std(axis=(1, 2)).clip(1) for axis in (1, 2)]
            ),
            np.column_stack([(patches[:, 10:-10] // 43 == level).mean(axis=(1, 2)) for level in range(6)]),
        ]
    ).astype(np.float32)
