"""Print drawn from fonts, among the rules, badges and neighbours that do it no harm."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.lab.verifier import fonts, wordings
from assistreader.lab.verifier.ink_jet import dotted_line
from assistreader.lab.verifier.prints import Print
from assistreader.lab.verifier.wordings import Rng, one_of
from assistreader.learned.network import Floats
from assistreader.reading import Image

SIZE = 26  # pixels, of a capital
ROOM = 2.1, 3.4  # sizes, above and below the line, and beyond each end
CLEAR_END = 0.45  # sizes: anything nearer could be covering a digit

Texture = Callable[[tuple[int, ...], Rng], Floats]
"""Gives a patch of some photo, of these rows and columns."""


Place = Callable[[tuple[int, ...], tuple[slice, slice], Rng], Floats | None]
"""Gives a patch of some photo that is bare within this box, if it finds one."""

Setter = Callable[[str, Path, int, Rng], tuple[Image, NDArray[np.float64]]]


def set_line(text: str, font: Path, size: int, rng: Rng) -> tuple[Image, NDArray[np.float64]]:
    """Its ink, with the baseline two sizes down, and the span of each character."""
    glyphs = [fonts.glyph(font, size, character) for character in text]
    widest = one_of((0.25, 0.25, 0.25, 0.8), rng)
    tracking = size * one_of((0, 0, 0, rng.uniform(-0.08, 0.08), rng.uniform(0, widest)), rng)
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


def price_line(text: str, font: Path, size: int, rng: Rng) -> tuple[Image, NDArray[np.float64]]:
    """With its last two digits small, and as a rule raised."""
    return _end_shrunk(*set_line(text, font, size, rng), 2, size * one_of((1, 1, 1, 2), rng), rng)


def small_unit_line(text: str, font: Path, size: int, rng: Rng) -> tuple[Image, NDArray[np.float64]]:
    """With all that follows its last number set smaller."""
    ink, spans = set_line(text, font, size, rng)
    count = next((place for place, character in enumerate(text[::-1]) if character.isdigit()), 0)
    return _end_shrunk(ink, spans, count, 2 * size, rng) if count else (ink, spans)


def _end_shrunk(
    ink: Image, spans: NDArray[np.float64], count: int, kept: int, rng: Rng
) -> tuple[Image, NDArray[np.float64]]:
    """`kept` is the row that stays where it is."""
    start, scale = int(spans[-count, 0]), rng.uniform(0.4, 0.75)
    shrinking = np.array([[scale, 0, start + 1], [0, scale, kept * (1 - scale)]])
    end = cv2.warpAffine(ink[:, start:], shrinking, ink.shape[::-1])
    ink[:, start:] = 0
    spans[-count:] = start + 1 + (spans[-count:] - start) * scale
    return np.maximum(ink, end), spans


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


def _ink_for(ground: Floats, rng: Rng) -> Floats:
    while abs((ink := colours(rng)[0]).mean() - ground.mean()) < 70:
        pass
    return ink


def _any_colour(rng: Rng) -> Floats:
    return rng.uniform(0, 255, 3).astype(np.float32)


def drawn_print(
    text: str, font: Path, rng: Rng, texture: Texture, setter: Setter = set_line, place: Place | None = None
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
    is_stamp = setter is dotted_line
    printed = Print(np.empty((*shape.shape, 3), np.float32), text, spans, above, above + SIZE)
    clear = np.s_[
        above - 3 : above + SIZE + 3,
        int(spans.min() - CLEAR_END * SIZE) : int(spans.max() + CLEAR_END * SIZE),
    ]
    if place and (photo := place(shape.shape, clear, rng)) is not None:
        printed.image, ground = photo, photo[clear].mean((0, 1))
        ink = _ink_for(ground, rng)
    else:
        ink, ground = colours(rng)
        printed.image[:] = ground
        if rng.random() < (0.6 if is_stamp else 0.33):  # a stamp lands wherever the pack happens to be
            strength = np.abs(ink - ground).mean() / one_of((400, 150 if is_stamp else 400, 190), rng)
            printed.image += (patch := texture(shape.shape, rng) * strength) - patch.mean((0, 1))
        if rng.random() < 0.5:
            _frame(printed, ink, rng, texture)
    for side in (-1, 1):
        if rng.random() < 0.3:
            own = one_of((ink, ink, ink if is_stamp else colours(rng)[0]), rng)
            _neighbour(printed, side, font, own, rng, setter if is_stamp else set_line)
    if rng.random() < 0.08:  # an outline, or a drop shadow
        halo = np.roll(cv2.dilate(shape, np.ones((4, 4), np.uint8)), rng.integers(0, 3, 2), (0, 1))
        printed.paint(rng.uniform(0, 255) + rng.normal(0, 20, 3), halo / np.float32(255))
    share = shape / np.float32(255)
    if " " in text.strip() and not is_stamp and rng.random() < 0.12:  # a number in a colour of its own
        start = int(spans[one_of([at for at, each in enumerate(text) if each == " "], rng)].mean())
        other, rest = _any_colour(rng), share * (printed.grid()[0] >= start)
        if abs(other.mean() - ground.mean()) > 60:
            printed.paint(other, rest)
            share = share - rest
    printed.paint(ink, share)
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
    if rng.random() < 0.3:  # seen from the side, uprights lean
        xs = xs + (ys - np.float32(printed.middle)) * np.float32(rng.normal(0, 0.15))
    match kind := one_of((*("panel", "rules") * 3, "edge", "underline", "icon", "band"), rng):
        case "band":  # a table's striped row
            other = printed.ground + (ink - printed.ground) * rng.uniform(0.2, 0.8) + rng.normal(0, 15, 3)
            printed.paint(other, ((ys < top) | (ys > bottom)) & np.ones_like(xs, bool))
            return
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
    width = rng.uniform(0.8, 3.5)
    if kind != "rules":
        outside = texture(beyond.shape, rng) if rng.random() < 0.4 else one_of((ink, _any_colour(rng)), rng)
        printed.paint(outside, beyond.clip(0, 1))
    if (kind == "rules" and corner) or (kind == "panel" and rng.random() < 0.4):
        printed.paint(ink, (beyond > 0) & (beyond < width))
    elif kind == "rules":
        uprights = np.minimum(np.abs(xs - left), np.abs(xs - right)) < width / 2
        printed.paint(ink, uprights | (np.minimum(np.abs(ys - top), np.abs(ys - bottom)) < width / 2))


def _neighbour(printed: Print, side: int, font: Path, ink: Floats, rng: Rng, setter: Setter) -> None:
    text = (wordings.words(rng) + " " + wordings.line(rng))[-24:]
    scale = one_of((1, 1, rng.uniform(0.4, 1.8)), rng)
    shape, _ = setter(text.upper() if setter is dotted_line else text, font, SIZE, rng)
    gap = SIZE * rng.uniform(0.18, 1.1)
    top = printed.bottom + gap if side > 0 else printed.top - gap - SIZE * scale
    placing = np.array([[scale, 0, SIZE * rng.uniform(-6, 4)], [0, scale, top - SIZE * scale]])
    printed.paint(ink, cv2.warpAffine(shape, placing, printed.image.shape[1::-1]) / np.float32(255))
