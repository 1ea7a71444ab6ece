"""Drawn packs, with all that could pass for a second object: panels, badges, stickers and other faces."""

from functools import cache

import cv2
import numpy as np

from assistreader import geometry
from assistreader.lab.carriers.faces import Face, moved, rounded
from assistreader.lab.synthesis import random_word, render_mask
from assistreader.reading import Image, Line

_STRENGTHS = ("0.5", "1", "2.5", "5", "10", "20", "25", "40", "50", "75", "100", "200", "250", "400", "500")
_SMALL_PRINT = (
    *("28 tablets", "Capsules", "For oral use", "Oral solution", "Keep out of reach of children", "100 ml"),
    *("Contains lactose", "May contain nuts", "EXP 04/2029", "Take one twice a day", "Sugar free", "NEW"),
    *("Prescription only medicine", "Store below 25°C", "Net 250 g", "Do not crush", "14 coated tablets"),
)
_ROWS = ("Morning", "Noon", "Night", "Adults", "Children", "Sodium", "Iron", "Zinc", "Total", "Week 1")

Colour = tuple[int, int, int]


@cache
def _ink(text: str, font: int) -> Image:
    return render_mask(text, np.random.default_rng(font), 40)


class _Sheet:
    """Two sheets from one seed have one layout, whatever their words."""

    def __init__(self, rng: np.random.Generator, width: float, height: float, ground: Colour) -> None:
        self.rng, self.width, self.height = rng, int(width), int(height)
        self.image = np.full((self.height, self.width, 3), ground, np.uint8)
        self.lines: list[Line] = []
        self.font = int(rng.integers(24))
        self.dark = _colour(rng, 0, 120)

    def panel(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        start, end = self._pixel(left, top), self._pixel(right, bottom)
        cv2.rectangle(self.image, start, end, colour, cv2.FILLED)

    def badge(self, x: float, y: float, radius: float, colour: Colour) -> None:
        cv2.circle(self.image, self._pixel(x, y), int(radius * self.width), colour, cv2.FILLED, cv2.LINE_AA)

    def write(self, text: str, x: float, y: float, tall: float, room: float, align: float = 0.5) -> None:
        """All in shares of the sheet. `align` is the share of the text that lies before `x`."""
        ink = _ink(text, self.font)
        zoom = min(tall * self.height / ink.shape[0], room * self.width / ink.shape[1])
        width, height = max(int(ink.shape[1] * zoom), 2), max(int(ink.shape[0] * zoom), 2)
        left = int(np.clip(x * self.width - align * width, 0, self.width - width))
        top = int(np.clip(y * self.height - height / 2, 0, self.height - height))
        box = geometry.box_polygon(left, top, left + width, top + height)
        margins = self.rng.uniform(0.05, 0.25, 2)
        if height < 5 or geometry.covered(box, (line.polygon for line in self.lines)) > 0.1:
            return
        patch = self.image[top : top + height, left : left + width]
        cover = cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA)[..., None] / np.float32(255)
        patch[:] = patch + cover * (np.array(self.dark if patch.mean() > 135 else (245,) * 3) - patch)
        self.lines.append(Line(text, geometry.grown(box, *margins)))

    def paste(self, other: "_Sheet", corners: list[tuple[float, float]]) -> None:
        """Lays another sheet over this one, with its corners at these pixels."""
        own = geometry.box_polygon(0, 0, other.width, other.height)
        matrix = cv2.getPerspectiveTransform(np.array(own, np.float32), np.array(corners, np.float32))
        size = self.width, self.height
        cv2.warpPerspective(other.image, matrix, size, self.image, borderMode=cv2.BORDER_TRANSPARENT)
        self.lines = [line for line in self.lines if geometry.covered(line.polygon, [tuple(corners)]) < 0.2]
        self.lines += [moved(line, matrix.astype(float)) for line in other.lines]

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        return int(x * self.width), int(y * self.height)


def drawn(seed: int, sibling: int = 0) -> Face:
    """A pack. Its siblings have another strength, and some another name or colour."""
    rng, own = np.random.default_rng(seed), np.random.default_rng([seed, sibling])
    name, ground, accent = _name(rng), _ground(rng), _colour(rng, 0, 255)
    if sibling:
        name = _name(own) if own.random() < 0.35 else name
        ground = _ground(own) if own.random() < 0.25 else ground
        accent = _colour(own, 0, 255) if own.random() < 0.5 else accent
    unit = rng.choice(["mg", "mg", "mcg", "mg/5 ml", "g"], p=[0.4, 0.3, 0.2, 0.05, 0.05])
    strengths = [f"{figure} {unit}" for figure in np.roll(rng.permutation(_STRENGTHS), 5 * sibling)]
    shape = np.exp(rng.uniform(-0.45, 0.7)) ** 0.5
    sheet = _Sheet(rng, 260 * shape, 260 / shape, ground)
    if rng.random() < 0.15:
        _chart(sheet, name, strengths, accent)
    else:
        _front(sheet, name, strengths, accent)
    extra = rng.random()
    if extra < 0.12:
        _sticker(sheet, name, strengths[0])
    elif extra < 0.37:
        return _box(sheet, name, strengths[0], ground if rng.random() < 0.7 else accent)
    elif extra < 0.5:
        return _bottle(sheet, name, accent)
    return Face(sheet.image, tuple(sheet.lines), rounded(sheet.image, rng) if extra > 0.7 else None)


def _front(sheet: _Sheet, name: str, strengths: list[str], accent: Colour) -> None:
    rng = sheet.rng
    x, align = (0.5, 0.5) if rng.random() < 0.55 else (rng.uniform(0.05, 0.15), 0)
    top, tall = rng.uniform(0.15, 0.42), rng.uniform(0.07, 0.17)
    lower = top + rng.uniform(0.16, 0.33)
    is_plain = rng.random() < 0.3
    for style in () if is_plain else rng.integers(6, size=rng.integers(1, 3)):
        colour, cut = accent if rng.random() < 0.7 else _colour(rng, 0, 255), rng.uniform(0.65, 0.85)
        between = (top + lower) / 2
        boxes: list[tuple[float, float, float, float]] = [
            (0, 0, 1, between),
            (0, between, 1, 1),
            (0, lower - 0.08, 1, lower + 0.08),
            (0, cut, 1, 1),
            (cut, 0, 1, 1),
            (0, between, 1, between + 0.01),
        ]
        sheet.panel(*boxes[int(style)], colour)
    in_corner = not is_plain and rng.random() < 0.4
    corner = rng.choice([0.18, 0.82, 0.82]), rng.choice([0.8, 0.8, 0.65])
    if in_corner and rng.random() < 0.5:
        sheet.badge(*corner, 0.16, _colour(rng, 0, 255))
    elif in_corner:
        sheet.panel(corner[0] - 0.18, corner[1] - 0.1, corner[0] + 0.18, corner[1] + 0.2, accent)
    sheet.write(name, x, top, tall, rng.uniform(0.55, 0.85), align)
    wording, dose_tall = rng.random(), tall * rng.uniform(0.55, 1.1)
    if in_corner:
        sheet.write(strengths[0] if wording < 0.7 else rng.choice(_SMALL_PRINT), *corner, dose_tall, 0.27)
    if wording < 0.12:  # two ingredients, each with its own strength
        for row, strength in enumerate(strengths[:2]):
            sheet.write(f"{_name(rng)} {strength}", x, lower + 0.13 * row, 0.06, 0.7, align)
    elif not in_corner or wording > 0.6:
        sheet.write(strengths[0], x, lower, dose_tall, 0.6, align)
    for _ in range(rng.integers(1, 3 if is_plain else 7)):
        text = rng.choice(_SMALL_PRINT) if rng.random() < 0.7 else _name(rng)
        where = (x, align) if is_plain or rng.random() < 0.6 else (0.95, 1)
        y = rng.uniform(0.78, 0.92) if is_plain else rng.uniform(0.05, 0.95)
        sheet.write(text, where[0], y, rng.uniform(0.035, 0.065), 0.7, where[1])


def _chart(sheet: _Sheet, name: str, strengths: list[str], accent: Colour) -> None:
    rng = sheet.rng
    rows, columns, style = int(rng.integers(2, 8)), int(rng.integers(2, 4)), rng.integers(4)
    step, tall = 0.7 / rows, min(0.35 / rows, rng.uniform(0.04, 0.08))
    sheet.write(name, 0.5, 0.12, rng.uniform(0.05, 0.11), 0.8)
    for row, key in enumerate(rng.permutation(_ROWS)[:rows]):
        top = 0.25 + row * step
        if style == 1 and row % 2 == 0:
            sheet.panel(0, top, 1, top + step, accent)
        for column in range(columns):
            left = 0.04 + 0.92 * column / columns
            if style >= 2:
                sheet.panel(0.04, top, 0.96, top, sheet.dark)
            if style == 3:
                sheet.panel(left, top, left, top + step, sheet.dark)
            text = strengths[(row + 4 * column) % len(strengths)] if column else key
            sheet.write(text, left + 0.03, top + step / 2, tall, 0.75 / columns, 0)


def _sticker(sheet: _Sheet, name: str, strength: str) -> None:
    rng = sheet.rng
    width, height = sheet.width * rng.uniform(0.45, 0.8), sheet.height * rng.uniform(0.3, 0.45)
    sticker = _Sheet(rng, width, height, _colour(rng, 230, 255))
    texts = f"{name} {strength}", rng.choice(_SMALL_PRINT), f"{_name(rng)} Pharmacy"
    for row, text in enumerate(texts):
        sticker.write(text, 0.06, 0.2 + 0.3 * row, 0.14, 0.88, 0)
    centre = rng.uniform(width / 2, sheet.width - width / 2), sheet.height * 0.96 - height / 2
    box = geometry.box_polygon(-width / 2, -height / 2, width / 2, height / 2)
    sheet.paste(sticker, list(geometry.as_polygon(geometry.turned_back(box, rng.normal(0, 0.07)) + centre)))


def _box(front: _Sheet, name: str, strength: str, ground: Colour) -> Face:
    """With its top or its end in view, which repeats the name and strength or says something else."""
    rng, width, height = front.rng, front.width, front.height
    on_top, depth, skew = rng.random() < 0.5, rng.uniform(40, 130), rng.uniform(-45, 45)
    is_turned = not on_top and rng.random() < 0.5
    side = _Sheet(rng, *((width, 110) if on_top else (height, 110) if is_turned else (130, height)), ground)
    side.font, side.dark = front.font, front.dark
    texts = (name, strength) if rng.random() < 0.65 else rng.choice(_SMALL_PRINT, 2)
    for text, y in zip(texts, (0.32, 0.68), strict=True):
        side.write(text, 0.5, y, 25 / side.height, 0.8)
    side.image = cv2.convertScaleAbs(side.image, alpha=rng.uniform(0.55, 1.1)).astype(np.uint8)
    taper = rng.uniform(0, 15)
    if on_top:
        corners = [(skew + taper, -depth), (width + skew - taper, -depth), (width, 0), (0, 0)]
    else:
        corners = [(width, 0), (width + depth, skew + taper), (width + depth, height + skew - taper)]
        corners.append((width, height))
        corners = corners[1:] + corners[:1] if is_turned else corners
    return _assembled([(front, list(geometry.box_polygon(0, 0, width, height))), (side, corners)])


def _bottle(label: _Sheet, name: str, accent: Colour) -> Face:
    """With a label on its neck, and at times a strip below the main one."""
    rng, width, height = label.rng, label.width, label.height
    shoulder, neck, inset = rng.uniform(40, 160), rng.uniform(70, 200), width * rng.uniform(0.2, 0.36)
    glass = _Sheet(rng, 8, 8, _colour(rng, 0, 60) if rng.random() < 0.6 else accent)
    collar = _Sheet(rng, width - 2 * inset, 70, _ground(rng) if rng.random() < 0.5 else accent)
    strip = _Sheet(rng, width, 50, _ground(rng) if rng.random() < 0.5 else accent)
    for sheet in collar, strip:
        for y in (0.3, 0.7)[: rng.integers(1, 3)]:
            sheet.write(rng.choice([name, _name(rng), rng.choice(_SMALL_PRINT)]), 0.5, y, 0.25, 0.85)
    top, foot = -shoulder - neck, height + rng.uniform(8, 40)
    parts = [
        (glass, geometry.box_polygon(inset, top, width - inset, 0)),
        (glass, ((inset, -shoulder), (width - inset, -shoulder), (width, -20), (0, -20))),
        (glass, geometry.box_polygon(0, -22, width, foot + 70)),
        (label, geometry.box_polygon(0, 0, width, height)),
        (collar, geometry.box_polygon(inset, top, width - inset, top + 70)),
        (strip, geometry.box_polygon(0, foot, width, foot + 50)),
    ]
    return _assembled([(sheet, list(corners)) for sheet, corners in parts[: rng.integers(5, 7)]])


def _assembled(parts: list[tuple[_Sheet, list[tuple[float, float]]]]) -> Face:
    points = np.concatenate([corners for _, corners in parts])
    width, height = np.ptp(points, axis=0)
    whole = _Sheet(parts[0][0].rng, width, height, tuple(parts[0][0].image[0, 0].tolist()))
    shape = np.zeros(whole.image.shape[:2], np.uint8)
    for sheet, corners in parts:
        shifted = np.array(corners) - points.min(0)
        whole.paste(sheet, list(geometry.as_polygon(shifted)))
        cv2.fillConvexPoly(shape, shifted.round().astype(np.int32), 255)
    return Face(whole.image, tuple(whole.lines), shape)


def _name(rng: np.random.Generator) -> str:
    words = np.random.default_rng(rng.integers(300))
    letters = "".join(filter(str.isalpha, "".join(random_word(words) for _ in range(6))))
    name = letters[: words.integers(5, 12)]
    return name.upper() if words.random() < 0.4 else name.title()


def _colour(rng: np.random.Generator, low: int, high: int) -> Colour:
    blue, green, red = rng.integers(low, high, 3).tolist()
    return blue, green, red


def _ground(rng: np.random.Generator) -> Colour:
    return _colour(rng, rng.choice([235, 200, 0], p=[0.35, 0.4, 0.25]), 256)
