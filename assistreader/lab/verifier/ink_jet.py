"""Print in dots, as a coder stamps it on a moving pack."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.lab.verifier import fonts
from assistreader.lab.verifier.wordings import Rng, one_of
from assistreader.reading import Image

# An ink-jet's digits, five dots by seven: the rows as hexadecimal pairs, in the printers' usual variants.
_DOTTED = {
    "0": ("0e11111111110e", "0e11131519110e", "040a1111110a04", "0e11111111110e", "1f11111111111f"),
    "1": ("040c040404040e", "040c0404040404", "04040404040404", "040c140404041f"),
    "2": ("0e11010204081f", "0e11010e10101f", "0e11010608101f"),
    "3": ("1f02040201110e", "0e11010601110e", "1e01010e01011e"),
    "4": ("02060a121f0202", "1112121f020202"),
    "5": ("1f101e0101110e", "1f10101e01011e"),
    "6": ("0608101e11110e", "0e11101e11110e", "0e10101e11110e"),
    "7": ("1f010204080808", "1f010204040404", "1f010102040810"),
    "8": ("0e11110e11110e",),
    "9": ("0e11110f01020c", "0e11110f01110e", "0e11110f01010e"),
    ".": ("00000000000c0c", "00000000000004"),
    "/": ("00010204081000", "01010204081010", "01020204080810"),
    "-": ("0000001f000000", "0000000e000000"),
    ":": ("000c0c000c0c00", "00000400000400"),
}


_GRIDS = ((5, 7),) * 5 + ((7, 9), (8, 12))  # columns and rows: the finer ones are drawn from a font


def dotted_line(text: str, font: Path, size: int, rng: Rng) -> tuple[Image, NDArray[np.float64]]:
    columns, rows = grid = one_of(_GRIDS, rng)
    pitch = size / rows * rng.uniform(0.65, 1.5)
    advance = pitch * (columns + one_of((1, 1, 2, 3), rng))
    radius, shake = size / rows * rng.uniform(0.25, 0.75), size * rng.uniform(0, 0.025)
    missed = one_of((0, 0, rng.uniform(0, 0.08)), rng)
    wave, wavelength = size * one_of((0, rng.uniform(0, 0.12)), rng), size * rng.uniform(0.7, 3)
    shapes = {character: _dots(character, font, size, grid, rng) for character in dict.fromkeys(text)}
    ink = np.zeros((3 * size, int(advance * len(text)) + 3 * size), np.uint8)
    starts = size + advance * np.arange(len(text))
    for start, character in zip(starts, text, strict=True):
        dots = shapes[character][rng.random(len(shapes[character])) >= missed] + 0.5
        xs = start + dots[:, 1] * pitch
        centres = np.column_stack([xs, size * (1 + dots[:, 0] / rows) + wave * np.sin(xs / wavelength)])
        for centre in (16 * rng.normal(centres, shake)).astype(int).tolist():
            cv2.circle(ink, centre, int(16 * radius), 255, -1, cv2.LINE_AA, 4)
    return ink, np.column_stack([starts, starts + columns * pitch])


def _dots(character: str, font: Path, size: int, grid: tuple[int, int], rng: Rng) -> NDArray[np.intp]:
    """The row and column of each."""
    if grid == _GRIDS[0] and character in _DOTTED:
        rows = np.frombuffer(bytes.fromhex(one_of(_DOTTED[character], rng)), np.uint8)
        return np.argwhere(np.unpackbits(rows[:, None], axis=1)[:, 3:])
    letter = fonts.glyph(font, size, character)[0][size - 1 : 2 * size + 1]
    left, _, width, _ = cv2.boundingRect(letter)
    spare = max(size // 2 - width, 0) // 2 + (not width)  # a point or a 1 is not widened
    shares = cv2.resize(
        letter[:, max(left - spare, 0) : left + width + spare], grid, interpolation=cv2.INTER_AREA
    )
    return np.argwhere(shares > 0.5 * shares.max())
