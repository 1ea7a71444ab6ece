"""Harms and fonts that the verifier's training never sees. They must stay out of `assistreader/lab`."""

import math

import cv2
import numpy as np

from assistreader.lab.verifier.harms import inward, mottling, move, turned_grid, victim

FONTS = {
    "Carlito-*": "fonts-crosextra-carlito",
    "Caladea-*": "fonts-crosextra-caladea",
    "Cabin-*": "fonts-cabin",
    "Cantarell-[BER]*": "fonts-cantarell",
    "Karla-[BMRI]*.otf": "fonts-karla",
    "Manrope-[BMRS]*": "fonts-manrope",
    "Oxygen*": "fonts-oxygen",
    "ClearSans-[BMRI]*": "fonts-clear-sans",
    "Go-[BMR]*": "fonts-go",
    "Andika-*": "fonts-sil-andika",
}


def _around(printed, rng, wide=1.0, tall=1.0):
    """Each pixel's offset from a character that matters, in that character's half widths and half heights."""
    left, right = victim(printed, rng)
    xs, ys = printed.grid()
    half = max((right - left) / 2, 0.25 * printed.size) * wide
    return (xs - (left + right) / 2) / half, (ys - printed.middle - 0.1 * printed.size) / (
        0.7 * printed.size * tall
    )


def sticker(printed, rng):
    """A price label, with print of its own, over one end."""
    size, (x, angle) = printed.size, inward(printed, *victim(printed, rng), rng)
    along, across = turned_grid(printed, x, printed.middle, angle + rng.normal(0, 0.15))
    depth = np.minimum(np.minimum(along, 5 * size - along), size * rng.uniform(1, 2) - np.abs(across))
    paper = np.array([(250, 250, 250), (60, 230, 250), (40, 140, 255), (120, 230, 130)][rng.integers(4)])
    printed.paint(0, 0.35 * (depth + 1.5).clip(0, 1))
    printed.paint(paper, depth.clip(0, 1))
    printed.paint(
        (30, 30, 30),
        (depth > 0.5 * size) & (across > 0) & (np.sin(along * 9 / size) + np.sin(along * 23 / size) > 0.3),
    )


def tear(printed, rng):
    """The top layer is gone, leaving card with a rim of white fibres."""
    size, (x, angle) = printed.size, inward(printed, *victim(printed, rng), rng)
    along, across = turned_grid(printed, x, printed.middle, angle + rng.normal(0, 0.4))
    depth = (
        along
        - 0.12 * across**2 / size
        + size * (0.1 * mottling(printed, 0.6, rng) + 0.03 * mottling(printed, 0.1, rng))
    )
    printed.paint((238, 240, 242), depth.clip(0, 1))
    card = np.array([110, 145, 175]) + 6 * mottling(printed, 0.08, rng)[..., None]
    printed.paint(card, (depth - size * rng.uniform(0.1, 0.35)).clip(0, 1))


def blot(printed, rng):
    """Ink or syrup soaks in, with splashes round it."""
    apart = np.hypot(*_around(printed, rng, 1.2)) + 0.15 * mottling(printed, 0.3, rng)
    wet = np.maximum((1 - apart) * 6, (mottling(printed, 0.15, rng) - 0.7 * apart - 0.8) * 6).clip(0, 1)
    dye = np.array([(0.35, 0.12, 0.08), (0.08, 0.08, 0.08), (0.1, 0.18, 0.35)][rng.integers(3)], np.float32)
    printed.image *= 1 - wet[..., None].astype(np.float32) * (1 - dye)


def drop(printed, rng):
    """Water is a lens."""
    across, down = _around(printed, rng, 1.7)
    apart, (xs, ys) = np.hypot(across, down), printed.grid()
    pull = rng.uniform(0.25, 0.5) * printed.size * (apart < 1)
    move(printed, xs - pull * across, ys - pull * down)
    printed.paint(0, 0.45 * np.exp(-np.square((apart - 1) * 9)))
    printed.paint(255, np.exp(-((np.hypot(across + 0.4, down + 0.5) * 5) ** 2)))


def band(printed, rng):
    """A rubber band, right across the pack."""
    left, right = victim(printed, rng)
    beyond, _ = turned_grid(
        printed, (left + right) / 2, printed.middle + 0.2 * printed.size, rng.normal(0, 0.15)
    )
    half = max((right - left) / 2, 0.15 * printed.size)
    printed.paint(0, 0.3 * (half - np.abs(beyond - 2)).clip(0, 1))
    rubber = np.array([(90, 160, 205), (50, 50, 200), (170, 110, 40), (70, 150, 60)][rng.integers(4)])
    printed.paint(rubber, (half - np.abs(beyond)).clip(0, 1))


def smear(printed, rng):
    """A wet thumb has dragged the ink."""
    inside = (1.6 - 1.2 * np.hypot(*_around(printed, rng, 1.6, 1.5))).clip(0, 1)
    streak = np.eye(int(printed.size * rng.uniform(0.6, 1.1)), dtype=np.float32)[:: rng.choice([-1, 1])]
    printed.paint(cv2.blur(cv2.filter2D(printed.image, -1, streak / streak.sum()), (3, 3)), inside)


def tape(printed, rng):
    """Frosted tape, through which print only just shows."""
    size, (x, angle) = printed.size, inward(printed, *victim(printed, rng), rng)
    along, _ = turned_grid(printed, x, printed.middle, angle + rng.normal(0, 0.2))
    frosted = cv2.GaussianBlur(printed.image, (0, 0), size * rng.uniform(0.08, 0.25))
    haze = rng.uniform(0.5, 0.85)
    printed.paint(frosted * (1 - haze) + haze * np.array([170, 200, 215]), (along > 0) & (along < 3 * size))


def puncture(printed, rng):
    """A tablet has been pushed through the foil."""
    across, down = _around(printed, rng, 1.3, 1.2)
    apart = np.hypot(across, down) * (1 + 0.3 * np.sin(rng.integers(3, 7) * np.arctan2(down, across)))
    printed.paint(
        (175 + 45 * mottling(printed, 0.12, rng))[..., None].repeat(3, 2), ((1.15 - apart) * 8).clip(0, 1)
    )
    printed.paint((45, 42, 40), ((0.8 - apart) * 8).clip(0, 1))


def crumple(printed, rng):
    """A sachet from a pocket: all of the print is still there."""
    (xs, ys), relief = printed.grid(), np.abs(mottling(printed, 1.5, rng))
    depth = printed.size * rng.uniform(0.05, 0.16)
    move(printed, xs + depth * relief, ys + depth * np.abs(mottling(printed, 1.5, rng)))
    printed.image *= (1 + (0.12 * printed.size * np.gradient(relief, axis=1)).clip(-0.4, 0.15))[..., None]


def flicker(printed, rng):
    """A rolling shutter, under a lamp that flickers, on a head that turns."""
    xs, ys = printed.grid()
    wave = np.sin(ys / (printed.size * rng.uniform(0.2, 0.8)) + rng.uniform(0, math.tau))
    move(printed, xs + rng.normal(0, 0.2) * (ys - printed.middle) + 0.04 * printed.size * wave, ys)
    printed.image *= (1 - rng.uniform(0.1, 0.3) * (1 + wave))[..., None].astype(np.float32)


HARMS = (sticker, tear, blot, drop, band, smear, tape, puncture, crumple, flicker)
