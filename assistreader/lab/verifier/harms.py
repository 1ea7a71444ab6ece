"""What hides part of a number, or changes what it means. Each harm marks where it lies."""

import math
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.lab.verifier.drawn import Texture
from assistreader.lab.verifier.prints import UNKNOWN, Print
from assistreader.lab.verifier.wordings import Rng, one_of
from assistreader.learned.network import Floats
from assistreader.reader.verify.strip import Sight
from assistreader.text.skeleton import deciding_symbols

Harm = Callable[[Print, Rng, Texture], None]


def victim(printed: Print, rng: Rng) -> tuple[float, float]:
    """The left and right of a character or two that matter. A point, and a number's ends, are likelier."""
    symbols = deciding_symbols(printed.text)
    figures = [place for place, symbol in symbols.items() if not symbol.isalpha()]
    points = [place for place, symbol in symbols.items() if symbol == "."]
    anywhere = [place for place, character in enumerate(printed.text) if character != " "]
    places = one_of(
        (figures[:1], figures[-1:], figures, figures, points or figures, points or figures, anywhere), rng
    )
    first = one_of(places or anywhere, rng)
    last = min(first + (rng.random() < 0.12), len(printed.text) - 1)
    slip = rng.normal(0, one_of((0.02, 0.08, 0.2), rng) * printed.size, 2)
    left, right = printed.spans[first, 0] + slip[0], printed.spans[last, 1] + slip[1]
    return left, max(right, left + 0.15 * printed.size)


def mark(printed: Print, hidden: NDArray[np.floating], sight: Sight) -> None:
    """A column is harmed where much of the line's height is hidden, or all that a point needs."""
    top, bottom = max(int(printed.top), 0), int(printed.bottom) + 1
    whole, foot = hidden[top:bottom].mean(0), hidden[bottom - max((bottom - top) // 4, 1) : bottom].mean(0)
    share = np.maximum(whole, 0.6 * foot)
    harmed = share > 0.45
    # Deep inside a large cover there is nothing to tell it by.
    near_edge = (
        cv2.dilate((~harmed).view(np.uint8)[None], np.ones((1, int(2.4 * printed.size)), np.uint8))[0] > 0
    )
    printed.sights[share > 0.1] = UNKNOWN
    printed.sights[harmed & near_edge] = sight
    for place, (left, right) in enumerate(printed.spans.clip(0, len(whole) - 1).astype(int)):
        own = foot if printed.text[place] in ".," else whole
        printed.lost[place] |= own[left : max(right, left + 1)].mean() > 0.55


def lay(printed: Print, depth: Floats, colour: NDArray[np.floating], rng: Rng) -> None:
    """Lays a thing on the print. `depth` is how far each pixel lies inside its outline."""
    size = printed.size
    cover = (depth / (1 + size * one_of((0, 0.04, rng.uniform(0, 0.3)), rng)) + 0.5).clip(0, 1)
    rim = (cover > 0.5) & (depth < 0.3 * size)
    # With neither contrast nor shadow it would leave no trace, and teach only guessing.
    blends_in = rim.any() and np.quantile(np.abs(colour - printed.image)[rim].max(axis=1), 0.25) < 14
    if blends_in or rng.random() < 0.6:
        shadow = (depth / (size * rng.uniform(0.15, 0.9)) + rng.uniform(0.5, 1)).clip(0, 1)
        shift = np.array([[1, 0, 0], [0, 1, 0]], float)
        shift[:, 2] = rng.normal(0, 0.15 * size, 2)
        shadow = cv2.warpAffine(shadow, shift, depth.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        printed.image *= 1 - rng.uniform(0.15, 0.55) * shadow[..., None]
    printed.paint(colour, cover)
    mark(printed, cover, Sight.COVER)


def mottling(printed: Print, grain: float, rng: Rng) -> Floats:
    """Smooth noise of about unit spread, in patches of `grain` sizes."""
    rows, columns = printed.image.shape[:2]
    cells = [math.ceil(side / max(grain * printed.size, 1)) + 1 for side in (rows, columns)]
    return cv2.resize(rng.standard_normal(cells, np.float32), (columns, rows), interpolation=cv2.INTER_CUBIC)


def turned_grid(printed: Print, x: float, y: float, angle: float) -> tuple[Floats, Floats]:
    """Each pixel's distance from the point along the angle, and across it."""
    xs, ys = printed.grid()
    xs, ys, cos, sin = xs - float(x), ys - float(y), math.cos(angle), math.sin(angle)
    return xs * cos + ys * sin, ys * cos - xs * sin


def inward(printed: Print, left: float, right: float, rng: Rng) -> tuple[float, float]:
    """For what comes from the line's nearer end and stops past these columns: where, and the way back."""
    before, after = left - printed.spans.min(), printed.spans.max() - right
    from_start = rng.random() < (after + 1) / max(before + after + 2, 1)
    return (right, math.pi) if from_start else (left, 0)


def finger(printed: Print, rng: Rng, texture: Texture) -> None:
    size, (left, right) = printed.size, victim(printed, rng)
    if rng.random() < 0.5:
        x, angle = inward(printed, left, right, rng)
        y, angle = printed.middle + rng.normal(0, 0.2 * size), angle + rng.normal(0, 0.35)
        radius, taper = size * rng.uniform(0.55, one_of((1.5, 4), rng)), rng.uniform(0, 0.12)
    else:
        side = one_of((1, 1, 1, -1), rng)
        angle, radius, taper = (
            side * math.pi / 2 + rng.normal(0, 0.25),
            (right - left) / 2,
            rng.uniform(0, 0.2),
        )
        reach = one_of((rng.uniform(-0.2, 0.5), rng.uniform(0.4, 1.3), rng.uniform(0.4, 3)), rng) * size
        x, y = (left + right) / 2 - reach * math.cos(angle), printed.middle - reach * math.sin(angle)
        radius *= rng.uniform(0.7, 1.3)
    along, across = turned_grid(printed, x, y, angle)
    tip = radius * rng.uniform(1, 2)
    width = radius + taper * along.clip(0, 6 * size)
    apart = np.hypot((tip - along).clip(0) * (radius / tip), across)
    is_own = rng.random() < 0.3
    tone = rng.uniform(60, 245)
    skin = (
        tone * np.array([rng.uniform(0.35, 0.6), rng.uniform(0.55, 0.7), 1])
        + np.array([0.3, 0.2, 0]) * tone**2 / 255
    )
    colour = (
        printed.ground * rng.uniform(0.9, 1.06)
        if is_own
        else one_of((skin,) * 4 + (rng.uniform(0, 255, 3),), rng)
    )
    shade = 1 - rng.uniform(0.1 * is_own, 0.5) * (apart / width).clip(0, 1) ** one_of((1, 2, 2, 4), rng)
    shade += rng.uniform(0, 0.04) * mottling(printed, rng.uniform(0.1, 1), rng)
    if rng.random() < 0.6:
        nail = np.hypot((along - tip * rng.uniform(0.8, 1.3)) / rng.uniform(1, 1.5), across)
        shade += rng.uniform(0.03, 0.25) * (radius * rng.uniform(0.5, 0.8) - nail).clip(0, 1)
    lay(printed, width - apart, shade[..., None] * colour.astype(np.float32), rng)


def _material(printed: Print, rng: Rng, texture: Texture) -> NDArray[np.floating]:
    if rng.random() < 0.4:
        return texture(printed.image.shape, rng)
    unlike = printed.ground + one_of((-1, -1, 1), rng) * rng.uniform(18, 70) * np.sign(
        250 - printed.ground.mean() - 18
    )
    colour = one_of((rng.uniform(0, 255, 3), rng.uniform(0, 255) + rng.normal(0, 15, 3), unlike), rng)
    return (colour + rng.uniform(0, 12) * mottling(printed, rng.uniform(0.1, 1), rng)[..., None]).clip(0, 255)


def thing(printed: Print, rng: Rng, texture: Texture) -> None:
    """A lump of anything, of any outline."""
    size, (left, right) = printed.size, victim(printed, rng)
    middle = printed.middle + size * one_of((0, 0, 0.4), rng) + rng.normal(0, 0.12 * size)
    along, across = turned_grid(printed, (left + right) / 2, middle, rng.normal(0, 0.3))
    half, tall = (right - left) / 2 * rng.uniform(0.9, 1.4), size * rng.uniform(0.35, one_of((1, 1, 4), rng))
    power = one_of((1.5, 2, 2, 6), rng)
    apart = (np.abs(along / half) ** power + np.abs(across / tall) ** power) ** (1 / power)
    ragged = size * one_of((0, rng.uniform(0, 0.12)), rng) * mottling(printed, rng.uniform(0.15, 0.7), rng)
    lay(printed, (1 - apart) * min(half, tall) + ragged, _material(printed, rng, texture), rng)


def overlap(printed: Print, rng: Rng, texture: Texture) -> None:
    """Something broad, such as a card or another pack, over one end of the line."""
    x, angle = inward(printed, *victim(printed, rng), rng)
    depth, _ = turned_grid(printed, x, printed.middle, angle + rng.normal(0, 0.25))
    depth += (
        printed.size * one_of((0, rng.uniform(0, 0.15)), rng) * mottling(printed, rng.uniform(0.2, 2), rng)
    )
    lay(printed, depth, _material(printed, rng, texture), rng)


def scuff(printed: Print, rng: Rng, texture: Texture) -> None:
    """Ink rubbed away, with traces left."""
    size, (left, right) = printed.size, victim(printed, rng)
    along, across = turned_grid(printed, (left + right) / 2, printed.middle + 0.15 * size, rng.normal(0, 0.3))
    inside = 1 - np.hypot(along / ((right - left) * 0.65), across / (size * rng.uniform(0.7, 1.5)))
    rubbed = (4 * inside + 0.5 * mottling(printed, 0.1, rng)).clip(0, rng.uniform(0.7, 0.92))
    grain = rng.uniform(5, 18) * mottling(printed, rng.uniform(0.08, 0.3), rng) + rng.normal(0, 16)
    printed.paint(printed.ground + grain[..., None], rubbed)
    mark(printed, rubbed, Sight.COVER)


def glare(printed: Print, rng: Rng, texture: Texture) -> None:
    size, (left, right) = printed.size, victim(printed, rng)
    # The camera stops down for it, or it would not show on white.
    printed.image *= min(rng.uniform(140, 238) / max(float(printed.ground.min()), 1), 1)
    x, half = (left + right) / 2, (right - left) / 2 * rng.uniform(0.9, 1.6)
    if rng.random() < 0.3:
        edge, way = inward(printed, left, right, rng)
        half = size * rng.uniform(0.6, 2.5)
        x = edge + half * math.cos(way)
    middle = printed.middle + size * one_of((0, 0, 0.4), rng) + rng.normal(0, 0.12 * size)
    along, across = turned_grid(printed, x, middle, rng.normal(0, 0.25))
    apart = np.hypot(along / half, across / (size * rng.uniform(0.3, one_of((1.3, 1.3, 8), rng))))
    apart += one_of((0, rng.uniform(0, 0.25)), rng) * mottling(printed, rng.uniform(0.1, 0.6), rng)
    light = rng.uniform(1, 2.5) * np.exp(
        -(apart.clip(0) ** one_of((2, 2, 3, 6), rng)) * rng.uniform(0.6, 1.2)
    )
    if rng.random() < 0.5:
        printed.paint(one_of((255, 255, rng.uniform(235, 255)), rng), light.clip(0, 1))
    else:
        printed.image[:] = (printed.image + 255 * light[..., None]).clip(0, 255)
    mark(printed, (light * 2.5 - 1.3).clip(0, 1), Sight.GLARE)


def sheen(printed: Print, rng: Rng, texture: Texture) -> None:
    """The shine of film or foil, through which all can still be read."""
    along, _ = turned_grid(
        printed, rng.uniform(*printed.spans.ravel()[[0, -1]]), printed.middle, rng.normal(0, 0.6)
    )
    light = np.exp(-np.square(along / (printed.size * rng.uniform(0.6, 4))))
    light *= (1 + 0.3 * mottling(printed, rng.uniform(0.4, 2), rng)).clip(0, 1.2)
    printed.paint(255, light * rng.uniform(0.1, 0.35))


def move(printed: Print, sources: Floats, ys: Floats) -> None:
    """Redraws each pixel from another place. `sources` grows along a row."""
    xs, ys = (
        np.ascontiguousarray(np.broadcast_to(each, printed.image.shape[:2]), np.float32)
        for each in (sources, ys)
    )
    printed.image = cv2.remap(printed.image, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    row, before = xs[int(printed.middle)], np.diff(printed.spans)[:, 0]
    printed.spans = np.interp(printed.spans, row, np.arange(len(row)))
    printed.lost |= np.diff(printed.spans)[:, 0] < 0.35 * before


def fold(printed: Print, rng: Rng, texture: Texture) -> None:
    """A crease that swallows a strip of the label."""
    size, (left, right) = printed.size, victim(printed, rng)
    swallowed = (right - left) * one_of((1, rng.uniform(0.2, 1.1)), rng)
    start = rng.uniform(left, max(right - swallowed, left))
    xs, ys = printed.grid()
    beyond, _ = turned_grid(printed, start, printed.middle + 0.3 * size, rng.normal(0, 0.18))
    beyond += one_of((0, 0.06), rng) * size * mottling(printed, 1, rng)
    is_past = beyond > 0
    move(printed, xs + swallowed * is_past, ys + one_of((0, rng.normal(0, 0.08 * size)), rng) * is_past)
    seam = np.exp(-np.square(beyond / max(size * rng.uniform(0.015, 0.09), 0.7)))
    is_dark = printed.ground.mean() > 110 and rng.random() < 0.9
    printed.paint(0 if is_dark else 255, seam * rng.uniform(0.15, 0.7))
    slope = np.exp(-np.abs(beyond) / (size * rng.uniform(0.1, 3))) * (is_past == one_of((True, False), rng))
    printed.image *= 1 - one_of((0, rng.uniform(-0.08, 0.35)), rng) * slope[..., None]
    mark(printed, (np.abs(beyond) < 0.2 * size).astype(np.float32), Sight.FOLD)


def bottle(printed: Print, rng: Rng, texture: Texture, harmless: bool = False) -> None:
    """Round a cylinder, with one end of the line running out of sight or, if harmless, well within it."""
    size, (xs, ys) = printed.size, printed.grid()
    left, right = victim(printed, rng)
    lost, way = inward(printed, left, right, rng)
    side, radius = math.cos(way), size * rng.uniform(3, 14)
    if harmless:
        lost = (printed.spans.max() if side > 0 else printed.spans.min()) + side * radius * rng.uniform(
            0.25, 1.1
        )
        radius = max(radius, np.ptp(printed.spans) * 0.6)
    # Seen from near, the side comes before a quarter turn.
    horizon = rng.uniform(1.05, 1.55)
    limb = np.clip(lost - side * rng.uniform(0, 0.8) * size, 1.5 * size, xs.size - 1.5 * size)
    axis = limb - side * radius * math.sin(horizon)
    sines = (xs - np.float32(axis)) / radius
    angles = np.arcsin(sines.clip(-math.sin(horizon), math.sin(horizon)))
    move(printed, lost + radius * (angles - side * (horizon - rng.uniform(0, 0.12))), ys)
    printed.image *= (1 - rng.uniform(0, 0.65) * (1 - np.cos(angles)))[..., None]
    beyond = (np.abs(sines) - math.sin(horizon)) * radius + 0 * ys
    behind = texture(beyond.shape, rng) if rng.random() < 0.5 else rng.uniform(0, 170) + rng.normal(0, 15, 3)
    printed.paint(behind, beyond.clip(0, 1))
    ends = axis + np.array([-1, 1]) * radius * math.sin(horizon)
    for end, gap in zip(ends, (printed.spans.min() - ends[0], ends[1] - printed.spans.max()), strict=True):
        if gap < 0.25 * size:
            printed.sights[np.abs(xs[0] - end) < size] = UNKNOWN
            printed.sights[np.abs(xs[0] - end) < 0.4 * size] = Sight.CURVE


def strike(printed: Print, rng: Rng, texture: Texture) -> None:
    """Through all of the line, or its first or last words."""
    size, spaces = printed.size, [place for place, character in enumerate(printed.text) if character == " "]
    first, last = 0, len(printed.text) - 1
    if spaces and rng.random() < 0.4:
        space = one_of(spaces, rng)
        first, last = one_of(((first, space - 1), (space + 1, last)), rng)
    left, right = printed.spans[first, 0], printed.spans[last, 1]
    band = printed.image[int(printed.top) : int(printed.bottom), int(left) : int(right) + 1].reshape(-1, 3)
    ink = band[np.abs(band - np.median(band, axis=0)).sum(1).argmax()]
    strokes = np.zeros(printed.image.shape[:2], np.uint8)
    xs = np.linspace(left - size * rng.uniform(0, 0.35), right + size * rng.uniform(0, 0.35), 24)
    ramp, level = np.linspace(-1, 1, len(xs)), printed.middle + size * rng.normal(0.05, 0.07)
    wobble = np.convolve(rng.normal(0, one_of((0, 0.15), rng), len(xs)), np.ones(5) / 5, "same")
    slope, wave = rng.uniform(0.3, 0.6), np.sin(xs / size * rng.uniform(3, 7))
    for course in one_of(
        ([ramp * rng.normal(0, 0.08)],) * 4
        + ([-ramp * slope], [ramp * slope, -ramp * slope], [0 * ramp - 0.14, 0 * ramp + 0.14], [0.35 * wave]),
        rng,
    ):
        points = (16 * np.column_stack([xs, level + size * (course + wobble)])).astype(np.int32)
        cv2.polylines(
            strokes, [points], False, 255, max(round(size * rng.uniform(0.03, 0.13)), 1), cv2.LINE_AA, 4
        )
    pen = one_of((ink, ink, np.array([30, 30, 200]), np.array([160, 50, 20]), np.array([25, 25, 25])), rng)
    printed.paint(pen if np.abs(pen - printed.ground).max() > 60 else ink, strokes / np.float32(255))
    printed.sights[max(int(xs[0] - 3), 0) : int(xs[-1] + 3)] = UNKNOWN
    printed.sights[int(left) : int(right)] = Sight.STRUCK


def mirror(printed: Print, rng: Rng, texture: Texture) -> None:
    """Back to front, and so read from either end."""
    rows, columns = printed.image.shape[:2]
    if rng.random() < 0.75:
        printed.image, printed.spans = printed.image[:, ::-1].copy(), columns - printed.spans[::-1, ::-1]
    else:
        printed.image, printed.top, printed.bottom = (
            printed.image[::-1].copy(),
            rows - printed.bottom,
            rows - printed.top,
        )
    throughout(printed, Sight.MIRRORED)


def throughout(printed: Print, sight: Sight) -> None:
    printed.lost[:] = True
    printed.sights[:] = UNKNOWN
    printed.sights[max(int(printed.spans.min()), 0) : int(printed.spans.max())] = sight


def harmless_bottle(printed: Print, rng: Rng, texture: Texture) -> None:
    bottle(printed, rng, texture, harmless=True)


HIDING: tuple[Harm, ...] = (
    *[finger] * 6,
    thing,
    thing,
    thing,
    overlap,
    overlap,
    scuff,
    *[glare, fold, bottle] * 3,
)
