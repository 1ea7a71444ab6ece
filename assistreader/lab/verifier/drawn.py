"""Print drawn from fonts, among the rules, badges and neighbours that do it no harm."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.lab.verifier import fonts, wordings
from assistreader.lab.verifier.prints import Print
from assistreader.lab.verifier.wordings import Rng, one_of
from assistreader.learned.network import Floats
from assistreader.reading import Image

SIZE = 26  # pixels, of a capital
ROOM = 2.1, 3.4  # sizes, above and below the line, and beyond each end

Texture = Callable[[tuple[int, ...], Rng], Floats]
"""Gives a patch of some photo, of these rows and columns."""

# An ink-jet's digits, five dots by seven: the rows as hexadecimal pairs, in the printers' usual variants.
_DOTTED = {
    "0": ("0e11111111110e", "0e11131519110e", "040a1111110a04"),
    "1": ("040c040404040e", "040c0404040404", "04040404040404"),
    "2": ("0e11010204081f", "0e11010e10101f", "0e11010608101f"),
    "3": ("1f02040201110e", "0e11010601110e", "1e01010e01011e"),
    "4": ("02060a121f0202", "1112121f020202"),
    "5": ("1f101e0101110e", "1f10101e01011e"),
    "6": ("0608101e11110e", "0e11101e11110e", "0e10101e11110e"),
    "7": ("1f010204080808", "1f010204040404", "1f010102040810"),
    "8": ("0e11110e11110e",),
    "9": ("0e11110f01020c", "0e11110f01110e", "0e11110f01010e"),
    ".": ("00000000000c0c", "00000000000004"),
    "/": ("00010204081000", "01010204081010"),
    "-": ("0000001f000000", "0000000e000000"),
    ":": ("000c0c000c0c00", "00000400000400"),
}


def set_line(text: str, font: Path, size: int, rng: Rng) -> tuple[Image, NDArray[np.float64]]:
    """Its ink, with the baseline two sizes down, and the span of each character."""
    glyphs = [fonts.glyph(font, size, character) for character in text]
    tracking = size * one_of((0, 0, 0, rng.uniform(-0.08, 0.08), rng.uniform(0, 0.25)), rng)
    space = rng.uniform(0.6, 1.3)
    advances = np.array(
        [
            max(step * (space if c == " " else 1) + tracking, 1)
            for c, (_, step) in zip(text, glyphs, strict=True)
        ]
    )
    starts = np.cumsum(advances) - advances
    ink = np.zeros((3 * size, int(advances.sum()) + 5 * size), np.uint8)
    for start, (shape, _) in zip(starts.round().astype(int), glyphs, strict=True):
        place = ink[:, start : start + shape.shape[1]]
        np.maximum(place, shape[:, : place.shape[1]], out=place)
    return ink, size + np.column_stack([starts, starts + advances - tracking])


def dotted_line(text: str, font: Path, size: int, rng: Rng) -> tuple[Image, NDArray[np.float64]]:
    pitch = size / 7 * rng.uniform(0.7, 1.4)
    advance, variant = pitch * one_of((6, 6, 7, 8), rng), int(rng.integers(6))
    radius, shake = size / 7 * rng.uniform(0.3, 0.75), size * rng.uniform(0, 0.02)
    ink = np.zeros((3 * size, int(advance * len(text)) + 3 * size), np.uint8)
    for place, character in enumerate(text):
        if shapes := _DOTTED.get(character):
            rows = np.frombuffer(bytes.fromhex(shapes[variant % len(shapes)]), np.uint8)
            dots = np.unpackbits(rows[:, None], axis=1)[:, 3:]
        else:
            letter = fonts.glyph(font, size, character)[0][size : 2 * size]
            left, _, width, _ = cv2.boundingRect(letter)
            dots = (
                cv2.resize(letter[:, left : left + max(width, 1)], (5, 7), interpolation=cv2.INTER_AREA) > 100
            )
        for row, column in np.argwhere(dots):
            centre = size + place * advance + (column + 0.5) * pitch, size * (1 + (row + 0.5) / 7)
            x, y = (16 * rng.normal(centre, shake)).astype(int).tolist()
            cv2.circle(ink, (x, y), int(16 * radius), 255, -1, cv2.LINE_AA, 4)
    starts = size + advance * np.arange(len(text))
    return ink, np.column_stack([starts, starts + 5 * pitch])


def price_line(text: str, font: Path, size: int, rng: Rng) -> tuple[Image, NDArray[np.float64]]:
    """With its last two digits small, and as a rule raised."""
    ink, spans = set_line(text, font, size, rng)
    start, scale = int(spans[-2, 0]), rng.uniform(0.4, 0.7)
    kept = size * one_of((1, 1, 1, 2), rng)  # the row that stays where it is
    shrinking = np.array([[scale, 0, start + 1], [0, scale, kept * (1 - scale)]])
    pence = cv2.warpAffine(ink[:, start:], shrinking, ink.shape[::-1])
    ink[:, start:] = 0
    spans[-2:] = start + 1 + (spans[-2:] - start) * scale
    return np.maximum(ink, pence), spans


def shaped_line(text: str, font: Path, size: int, rng: Rng) -> tuple[Image, NDArray[np.float64]]:
    """For scripts whose letters join. The spans are even shares of the line."""
    ink, advance = fonts.inked(fonts.sized(font, size), size, text)
    stops = size + np.linspace(0, advance, len(text) + 1)
    return ink, np.column_stack([stops[:-1], stops[1:]])


def colours(rng: Rng) -> tuple[Floats, Floats]:
    """Ink and ground."""
    light = rng.uniform(150, 252) + rng.normal(0, one_of((2, 10, 35), rng), 3)
    dark = rng.uniform(0, max(light.mean() - 75, 1)) * rng.uniform(0.2, 1) + rng.normal(
        0, one_of((3, 45), rng), 3
    )
    pale, deep = (colour.clip(0, 255).astype(np.float32) for colour in (light, dark))
    if pale.mean() - deep.mean() < 40:
        return colours(rng)
    return (deep, pale) if rng.random() < 0.72 else (pale, deep)


def _any_colour(rng: Rng) -> Floats:
    return rng.uniform(0, 255, 3).astype(np.float32)


def drawn_print(
    text: str, font: Path, rng: Rng, texture: Texture, setter: Callable[..., tuple[Image, NDArray]] = set_line
) -> Print:
    shape, spans = setter(text, font, SIZE, rng)
    squeeze, slant = one_of((1, 1, rng.uniform(0.55, 1.2)), rng), one_of((0, 0, rng.normal(0, 0.15)), rng)
    above, before = (round(room * SIZE) for room in ROOM)
    spans = (spans - SIZE) * squeeze + before
    canvas = int(spans.max()) + before, 2 * above + SIZE
    shift = before - SIZE * squeeze - 1.5 * SIZE * slant
    shape = cv2.warpAffine(shape, np.array([[squeeze, slant, shift], [0, 1, above - SIZE]]), canvas)
    if rng.random() < 0.12:
        shape = cv2.dilate(shape, np.ones((2, one_of((2, 3), rng)), np.uint8))
    ink, ground = colours(rng)
    image = np.empty((*shape.shape, 3), np.float32)
    image[:] = ground
    printed = Print(image, text, spans, above, above + SIZE)
    if rng.random() < 0.3:
        image += (patch := texture(shape.shape, rng) * np.abs(ink - ground).mean() / 400) - patch.mean((0, 1))
    if rng.random() < 0.45:
        _frame(printed, ink, rng, texture)
    for side in (-1, 1):
        if rng.random() < 0.3:
            _neighbour(printed, side, font, one_of((ink, ink, colours(rng)[0]), rng), rng)
    if rng.random() < 0.08:  # an outline, or a drop shadow
        halo = np.roll(cv2.dilate(shape, np.ones((4, 4), np.uint8)), rng.integers(0, 3, 2), (0, 1))
        printed.paint(rng.uniform(0, 255) + rng.normal(0, 20, 3), halo / np.float32(255))
    printed.paint(ink, shape / np.float32(255))
    return printed


def _frame(printed: Print, ink: Floats, rng: Rng, texture: Texture) -> None:
    """A badge, a cell's rules, an underline, an icon or the label's own edge."""
    size = printed.size
    gaps = size * (0.3 + rng.exponential(one_of((0.3, 0.8, 2), rng), 4))
    left, right = printed.spans.min() - gaps[0] - 0.1 * size, printed.spans.max() + gaps[1] + 0.1 * size
    top, bottom = printed.top - gaps[2] + 0.15 * size, printed.bottom + gaps[3] - 0.1 * size
    if rng.random() < 0.5:
        right = printed.spans.max() + printed.spans.min() - left
    xs, ys = printed.grid()
    match kind := one_of(("panel", "panel", "rules", "rules", "edge", "underline", "icon"), rng):
        case "underline":
            row = printed.bottom + size * rng.uniform(0.08, 0.4)
            printed.paint(ink, (np.abs(ys - row) < rng.uniform(0.6, 2)) * ((xs > left) & (xs < right)))
            return
        case "icon":
            radius = size * rng.uniform(0.15, 1.2)
            measure = one_of((np.hypot, np.maximum), rng)  # round, or square as a tick box is
            apart = measure(
                np.abs(xs - one_of((left - radius, right + radius), rng)), np.abs(ys - printed.middle)
            )
            hollow = one_of((0, radius - 3, radius - 2), rng) if measure is np.hypot else radius - 2.5
            printed.paint(one_of((ink, ink, _any_colour(rng)), rng), (apart < radius) & (apart >= hollow))
            return
        case "edge":
            left, right = one_of(((left, 9999), (-9999, right), (-9999, 9999)), rng)
            top, bottom = one_of(((top, 9999), (-9999, bottom), (-9999, 9999)), rng)
    corner = one_of((0, 0, rng.uniform(0, 0.7) * size), rng)
    across = np.maximum(np.maximum(left + corner - xs, xs - right + corner), 0)
    down = np.maximum(np.maximum(top + corner - ys, ys - bottom + corner), 0)
    beyond = np.hypot(across, down) - corner
    width = rng.uniform(1, 3.5)
    if kind != "rules":
        outside = texture(beyond.shape, rng) if rng.random() < 0.4 else one_of((ink, _any_colour(rng)), rng)
        printed.paint(outside, beyond.clip(0, 1))
    elif corner:
        printed.paint(ink, (beyond > 0) & (beyond < width))
    else:
        uprights = np.minimum(np.abs(xs - left), np.abs(xs - right)) < width / 2
        printed.paint(ink, uprights | (np.minimum(np.abs(ys - top), np.abs(ys - bottom)) < width / 2))


def _neighbour(printed: Print, side: int, font: Path, ink: Floats, rng: Rng) -> None:
    text = wordings.words(rng) + " " + wordings.line(rng)
    scale = one_of((1, 1, rng.uniform(0.4, 1.8)), rng)
    shape, _ = set_line(text, font, SIZE, rng)
    gap = SIZE * rng.uniform(0.3, 1.1)
    top = printed.bottom + gap if side > 0 else printed.top - gap - SIZE * scale
    placing = np.array([[scale, 0, SIZE * rng.uniform(-6, 4)], [0, scale, top - SIZE * scale]])
    printed.paint(ink, cv2.warpAffine(shape, placing, printed.image.shape[1::-1]) / np.float32(255))
