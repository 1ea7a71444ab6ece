"""Scenes of one object or several, composed so that each line's carrier is known."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.lab.carriers.faces import Face, cut_out, moved
from assistreader.layout.carriers.surfaces import SIDE, sample
from assistreader.reading import Image, Line

_NOTHING = 255  # in the map of carriers: the background, or a hand
_LEAST_HEIGHT = 5  # pixels: smaller print is not read
_ALONG = np.linspace(0.02, 0.98, 16)


@dataclass(frozen=True)
class Stock:
    """What scenes are made of."""

    fronts: Sequence[Face]
    designs: Sequence[tuple[Face, Face]]  # each with a sibling
    backgrounds: Sequence[Image]


@dataclass(frozen=True)
class _Pose:
    centre: complex
    extent: float  # the side of a square of the same area
    turn: float

    def reach(self, face: Face, way: complex) -> float:
        """How far the face extends from its centre in this direction."""
        width, height = np.array(face.size) * self.extent / math.sqrt(math.prod(face.size))
        own = way / np.exp(1j * self.turn)
        return float(min(width / max(abs(own.real), 1e-6), height / max(abs(own.imag), 1e-6)) / 2)


class _Canvas:
    def __init__(self, image: Image, rng: np.random.Generator) -> None:
        self.image, self.rng = image, rng
        self.carriers = np.full(image.shape[:2], _NOTHING, np.uint8)
        self.lines: list[Line] = []

    def lay(self, face: Face, pose: _Pose, carrier: int, light: float = 1, blur: float = 0) -> None:
        rng, own = self.rng, np.array(geometry.box_polygon(0, 0, *face.size))
        zoom = pose.extent / math.sqrt(math.prod(face.size))
        slant = rng.normal(0, rng.choice([0, 0.015, 0.04]) * min(face.size), (4, 2))
        corners = geometry.turned_back((own - own.mean(0) + slant) * zoom, -pose.turn)
        corners += pose.centre.real, pose.centre.imag
        matrix = cv2.getPerspectiveTransform(own.astype(np.float32), corners.astype(np.float32)).astype(float)
        left, top = np.maximum(corners.min(0) - 8, 0).astype(int)
        right, bottom = np.minimum(corners.max(0) + 8, self.image.shape[1::-1]).astype(int)
        if right - left < 8 or bottom - top < 8:
            return
        local, size = (
            np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix,
            (right - left, bottom - top),
        )
        source = cv2.GaussianBlur(face.image, (0, 0), 0.4 / zoom) if zoom < 0.7 else face.image
        picture = cv2.warpPerspective(source, local, size, borderMode=cv2.BORDER_REPLICATE)
        shape = np.full(face.image.shape[:2], 255, np.uint8) if face.shape is None else face.shape
        cover = cv2.warpPerspective(shape, local, size)
        if blur > 0.3:
            picture, cover = (cv2.GaussianBlur(each, (0, 0), blur) for each in (picture, cover))
        patch = self.image[top:bottom, left:right]
        if rng.random() < 0.6:
            shadow = np.roll(cv2.blur(cover, (7, 7)), rng.integers(-3, 4, 2), (0, 1))
            patch[:] = _blended(patch, np.zeros_like(patch), shadow, rng.uniform(0.2, 0.7))
        patch[:] = _blended(patch, cv2.convertScaleAbs(picture, alpha=light).astype(np.uint8), cover)
        self.carriers[top:bottom, left:right][cover > 127] = carrier
        if carrier != _NOTHING:
            self.lines += [replace(moved(line, matrix), carrier=carrier) for line in face.lines]

    def hold(self, face: Face, pose: _Pose) -> None:
        """A thumb and fingers from one side. Some reach right across."""
        rng = self.rng
        skin = (np.array([130, 160, 215]) * rng.uniform(0.3, 1.15) + rng.normal(0, 6, 3)).clip(0, 255)
        way = np.exp(1j * rng.uniform(-0.5, math.pi + 0.5))
        thickness = max(int(pose.extent * rng.uniform(0.08, 0.2)), 3)
        for finger in range(rng.integers(1, 5)):
            depth = rng.uniform(0.6, 0.95) if finger or rng.random() < 0.6 else rng.uniform(-0.7, 0.4)
            tip = pose.centre + way * (pose.reach(face, way) * depth + 1j * finger * thickness)
            ends = [(int(point.real), int(point.imag)) for point in (tip, tip + way * SIDE)]
            cv2.line(self.image, ends[0], ends[1], (skin * 0.75).tolist(), thickness, cv2.LINE_AA)
            cv2.line(self.image, ends[0], ends[1], skin.tolist(), thickness * 2 // 3, cv2.LINE_AA)
            cv2.line(self.carriers, ends[0], ends[1], _NOTHING, thickness)

    def seen(self, line: Line) -> Line | None:
        """The longest stretch of the line that is in the frame and uncovered."""
        if geometry.height(line.polygon) < _LEAST_HEIGHT:
            return None
        top, bottom = geometry.along(line.polygon, _ALONG)
        x, y = ((top + bottom) / 2).T
        height, width = self.image.shape[:2]
        shows = sample(self.carriers, (x + 1j * y) / max(height, width)) == line.carrier
        shows &= (x > 0) & (y > 0) & (x < width) & (y < height)
        if shows.all():
            return line
        runs = np.flatnonzero(np.diff(np.r_[0, shows, 0])).reshape(-1, 2) / len(_ALONG)
        start, end = runs[np.diff(runs).argmax()].tolist() if len(runs) else (0, 0)
        text = line.text[round(start * len(line.text)) : round(end * len(line.text))].strip()
        if len(text) < 2:
            return None
        return replace(line, text=text, polygon=geometry.between(*geometry.along(line.polygon, (start, end))))


def composed(stock: Stock, rng: np.random.Generator, neighbours: int) -> Face:
    width, height = ((SIDE, 360), (SIDE, 360), (360, SIDE), (SIDE, 270))[rng.integers(4)]
    canvas = _Canvas(_background(stock, rng, width, height), rng)
    held, sibling = _pack(stock, rng)
    extent = math.sqrt(width * height) * rng.uniform(
        0.25, rng.choice([0.55, 0.8] if neighbours else [0.7, 1.15])
    )
    quarters = rng.choice([0, 1, 2, 3], p=[0.85, 0.05, 0.05, 0.05])
    turn = rng.normal(0, rng.choice([0, 0.06, 0.25])) + quarters * math.pi / 2
    in_a_row, bearing = rng.random() < 0.35, rng.uniform(0, math.tau)
    pose = _Pose(complex(width * rng.normal(0.5, 0.05), height * rng.normal(0.52, 0.05)), extent, turn)
    if not in_a_row:
        pose = replace(
            pose, centre=pose.centre - np.exp(1j * bearing) * rng.uniform(0, rng.choice([0.1, 0.2])) * SIDE
        )
    for carrier in range(1, neighbours + 1):
        face = sibling if rng.random() < 0.55 else _pack(stock, rng)[0]
        if in_a_row:  # as on a shelf: level, alike in size, touching or nearly
            quarter = round(bearing / math.pi) * 2 + (0, 2, 1, 3)[carrier - 1] + (bearing % 1 < 0.25)
            way = np.exp(1j * (turn + quarter * math.pi / 2))
            other = _Pose(0, extent * rng.choice([1, rng.uniform(0.8, 1.1)]), turn + rng.choice([0, 0.03]))
            spacing = rng.choice([1.005, rng.uniform(1.02, 1.3)], p=[0.3, 0.7])
        else:
            way = np.exp(1j * (bearing + (carrier - 1) * rng.uniform(1.4, 2)))
            twist = rng.normal(0, rng.choice([0.01, 0.12, 0.3, 1.5], p=[0.25, 0.35, 0.3, 0.1]))
            other, spacing = _Pose(0, extent * rng.uniform(0.45, 1.05), turn + twist), rng.uniform(0.55, 1.2)
        centre = pose.centre + way * spacing * (pose.reach(held, way) + other.reach(face, way))
        is_behind = rng.random() < (0.25 if in_a_row else 0.7)
        light, blur = (
            (rng.uniform(0.55, 1.03), rng.uniform(0, 1.3)) if is_behind else (rng.normal(1, 0.02), 0)
        )
        canvas.lay(face, replace(other, centre=centre), carrier, light, blur)
    canvas.lay(held, pose, 0)
    if rng.random() < 0.4:
        canvas.hold(held, pose)
    lines = tuple(filter(None, map(canvas.seen, canvas.lines)))
    return Face(_photographed(canvas.image, rng), tuple(_as_found(line, rng) for line in lines))


def _pack(stock: Stock, rng: np.random.Generator) -> tuple[Face, Face]:
    if rng.random() < 0.55:
        return stock.designs[int(rng.integers(len(stock.designs)))]
    face = cut_out(stock.fronts[int(rng.integers(len(stock.fronts)))], rng)
    return face, face


def _background(stock: Stock, rng: np.random.Generator, width: int, height: int) -> Image:
    kind = rng.random()
    if kind < 0.3:
        colour = (rng.uniform(20, 235) + rng.normal(0, 14, 3)).clip(0, 255).astype(np.uint8)
        return np.tile(colour, (height, width, 1))
    if kind < 0.45:  # shelves, out of focus
        rows, columns = rng.integers(2, 6, 2)
        tiles = [stock.fronts[place].image for place in rng.integers(len(stock.fronts), size=rows * columns)]
        small = np.array(
            [cv2.resize(tile[::4, ::4], (24, 32), interpolation=cv2.INTER_AREA) for tile in tiles]
        )
        picture = np.vstack([np.hstack(row) for row in small.reshape(rows, columns, 32, 24, 3)])
    else:
        picture = stock.backgrounds[int(rng.integers(len(stock.backgrounds)))]
        left, top = (rng.integers(side // 2) for side in picture.shape[1::-1])
        picture = picture[top:, left:][:, :: rng.choice([1, -1])]
    return cv2.convertScaleAbs(cv2.resize(picture, (width, height)), alpha=rng.uniform(0.5, 1.1)).astype(
        np.uint8
    )


def _photographed(image: Image, rng: np.random.Generator) -> Image:
    """Uneven light, at times a shadow's edge, a crease or glare, and then blur and noise."""
    size = image.shape[1::-1]
    light = cv2.resize(rng.normal(1, rng.choice([0, 0.05, 0.13]), (3, 4)).astype(np.float32), size)
    middle = rng.uniform(0.3, 0.7, 2) * size
    way = np.exp(1j * rng.uniform(0, math.tau)) * np.array([1, -1, -1 + 2j, 1 + 2j]) * SIDE
    half = (np.stack([way.real, way.imag], axis=1) + middle).astype(np.int32)
    flaw = rng.random()
    if flaw < 0.2:
        shade = np.ones_like(light)
        if flaw < 0.12:
            cv2.fillConvexPoly(shade, half, rng.uniform(0.55, 0.9))
        else:
            cv2.polylines(shade, [half], True, rng.uniform(0.4, 0.85), int(rng.integers(1, 5)))
        light *= cv2.blur(shade, (int(rng.integers(2, 12)),) * 2)
    light *= rng.uniform(0.5, 1.05) if rng.random() < 0.5 else 1
    picture = cv2.multiply(image, cv2.merge([light] * 3), dtype=cv2.CV_8U).astype(np.uint8)
    if flaw > 0.88:
        axes = int(rng.integers(6, 30)), int(rng.integers(20, 140))
        glare = np.zeros(image.shape[:2], np.uint8)
        cv2.ellipse(glare, middle.astype(int).tolist(), axes, rng.uniform(0, 180), 0, 360, 255, cv2.FILLED)
        picture = _blended(picture, np.full_like(picture, 255), cv2.blur(glare, (13, 13)))
    picture = cv2.GaussianBlur(picture, (5, 5), rng.uniform(0.2, 1)).astype(np.uint8)
    noise = np.tile(rng.normal(0, rng.uniform(0, 3), (90, 120, 3)).round().astype(np.int16), (6, 4, 1))
    return cv2.add(picture, noise[: size[1], : size[0]], dtype=cv2.CV_8U).astype(np.uint8)


def _as_found(line: Line, rng: np.random.Generator) -> Line:
    """A localizer's outline is never exact."""
    error = rng.normal(0, 0.04 * geometry.height(line.polygon), (len(line.polygon), 2))
    return replace(line, polygon=geometry.as_polygon(line.polygon + error))


def _blended(under: Image, over: Image, cover: NDArray[np.generic], strength: float = 1) -> Image:
    share = cover.astype(np.float32) * np.float32(strength / 255)
    return cv2.blendLinear(over, under, share, 1 - share).astype(np.uint8)
