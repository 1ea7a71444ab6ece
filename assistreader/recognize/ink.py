"""A photographed line redrawn as Tesseract likes it: black on white, evenly lit, straight and alone."""

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.reading import Colour, Image

Ink = NDArray[np.float32]
"""From 0 for the ground to 1 for full ink."""

_INKED = 0.4


def by_colour_pair(crop: Image, ink: Colour, ground: Colour) -> Image:
    """Dark on light, along the line between the two colours, with room beyond each for shadow and glare."""
    step = np.subtract(ground, ink)
    axis = 110 * step / max(step @ step, 1)
    return np.asarray(cv2.transform(crop, np.append(axis, 72 - axis @ ink)[None]), np.uint8)


def redrawn(grey: Image, ends: float, sides: float) -> Image:
    """`grey` is dark on light, with these margins in line heights. Columns stay where they are."""
    tall = len(grey) / (1 + 2 * sides)
    top, left = round(tall * sides), min(round(tall * ends), (grey.shape[1] - 1) // 2)
    line = slice(top, len(grey) - top), slice(left, grey.shape[1] - left)
    ink = _unbent(_without_strays(_evenly_lit(grey, line, tall), line), tall)
    rows = np.flatnonzero((ink > _INKED).any(axis=1))
    if len(rows) > 4:
        ink = ink[max(rows[0] - 1, 0) : rows[-1] + 2]
    return (255 - 255 * ink).astype(np.uint8)


def _evenly_lit(grey: Image, line: tuple[slice, slice], tall: float) -> Ink:
    """Each pixel's depth below the ground around it, as a share of the depth of the letters near it."""
    side = int(0.6 * tall) | 1
    ground = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    depth = cv2.subtract(cv2.blur(ground, (side // 2, side // 2)), grey).astype(np.float32)
    deepest = cv2.blur(depth, (2, 2))[line[0]].max(axis=0, keepdims=True)
    usual = max(float(np.percentile(deepest[0, line[1]], 70)), 8)
    nearby = cv2.blur(cv2.dilate(deepest, np.ones((1, int(0.8 * tall)), np.uint8)), (int(tall), 1))
    return ((depth / nearby.clip(0.5 * usual, 1.2 * usual) - 0.15) / 0.7).clip(0, 1).astype(np.float32)


def _without_strays(ink: Ink, line: tuple[slice, slice]) -> Ink:
    """Less what reaches in from outside, such as the next line or a frame. Points and faint marks stay."""
    count, found = cv2.connectedComponents((ink > _INKED).view(np.uint8))
    labels = np.asarray(found, np.int32)
    inside, whole = (np.bincount(part.ravel(), minlength=count) for part in (labels[line], labels))
    stray = np.zeros(count, bool)
    stray[np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])] = True
    stray &= inside < 0.6 * whole
    stray[0] = False
    fringe = cv2.dilate(stray[labels].view(np.uint8), np.ones((5, 5), np.uint8)).view(np.bool_)
    return np.where(stray[labels] | (fringe & (labels == 0)), np.float32(0), ink)


def _unbent(ink: Ink, tall: float) -> Ink:
    """Print round a bottle follows an arc: each column slides up or down, if that makes the line thinner."""
    rows, columns = ink.shape
    ys, xs = np.nonzero(ink > _INKED)
    if len(np.unique(xs)) < 1.5 * tall:
        return ink
    middle = np.polyval(np.polyfit(xs, ys, 2), np.arange(columns).clip(xs.min(), xs.max()))
    if (ys - middle[xs]).std() > 0.93 * ys.std():
        return ink
    across, down = np.meshgrid(np.arange(columns, dtype=np.float32), np.arange(rows, dtype=np.float32))
    return np.asarray(
        cv2.remap(ink, across, down + (middle - rows / 2).astype(np.float32), cv2.INTER_LINEAR), np.float32
    )
