"""What the verifier's network is shown and what it answers. Training and reading share this."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from assistreader.learned.network import Floats, Layer
from assistreader.reading import Image
from assistreader.text.skeleton import SYMBOLS

ROWS = 48
SIDES = 0.5  # line heights that are shown above the line, and below
PITCH = 11  # columns to a character, whatever the font's width
MARGIN = 40  # columns shown beyond each end
STEP = 4  # columns to an answer
PLANES = 4
LAYERS = (
    Layer(16, (4, 4), (2, 2)),
    Layer(32, (3, 3), (2, 1)),
    Layer(48, (3, 3), (1, 2)),
    Layer(64, (3, 3), (2, 1)),
    Layer(64, (3, 3), (2, 1)),
    Layer(128, (3, 3), padding=(0, 1)),
    *(Layer(128, (1, 3), padding=(0, reach), reach=reach, adds=True) for reach in (1, 2, 4, 1)),
)
CHOICES = 1 + len(SYMBOLS)  # the first is no symbol


class Sight(IntEnum):
    """What lies across the line at one place."""

    CLEAR = 0
    COVER = 1
    GLARE = 2
    FOLD = 3
    CURVE = 4
    STRUCK = 5
    MIRRORED = 6
    SCRIPT = 7


def planes_of(strips: Image | NDArray[np.uint8]) -> Floats:
    """Of one strip or several: the colours at even contrast, and how near each pixel is to burning out."""
    sample = strips[..., ROWS // 4 : -ROWS // 4 : 2, ::2, :].astype(np.float32)
    mean = sample.mean(axis=(-3, -2), keepdims=True)
    spread = np.sqrt(np.square(sample - mean).mean(axis=(-3, -2, -1), keepdims=True))
    planes = np.empty((*strips.shape[:-1], PLANES), np.float32)
    planes[..., :3] = (strips - mean) / (spread + 2)
    planes[..., 3] = (
        np.minimum(np.minimum(strips[..., 0], strips[..., 1]), strips[..., 2]) / np.float32(255)
    ) ** 2
    return planes


def chances_of(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return raised / raised.sum(axis=-1, keepdims=True)
