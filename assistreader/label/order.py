"""Reading order, in the label's own frame: columns one after another, tables row by row."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.label.direction import agrees
from assistreader.reading import Line

Boxes = NDArray[np.float64]  # left, top, right, bottom

# A table's value: a figure or two, with at most a short unit after each.
VALUE = re.compile(r"(?:[^\w\d]{0,3}\d[\d.,]*\s?[^\W\d]{0,4}\W{0,3}){1,3}")


def in_reading_order(lines: Sequence[Line], up: float | None) -> list[Line]:
    """The lines in order, with their blocks numbered. Print that runs another way comes after the rest."""
    blocks: list[list[Line]] = []
    rest, direction = list(lines), up or 0.0
    while rest:
        along = [line for line in rest if agrees(geometry.direction(line.polygon), direction)]
        rest = [line for line in rest if not agrees(geometry.direction(line.polygon), direction)]
        if along:
            blocks += [[along[place] for place in block] for block in _blocks(along, direction)]
        if rest:
            direction = geometry.direction(max(rest, key=lambda line: geometry.area(line.polygon)).polygon)
    return [replace(line, block=number) for number, block in enumerate(blocks) for line in block]


def level_boxes(lines: Sequence[Line], direction: float) -> Boxes:
    """Each line as a level box of its own length and height, so that a bend does not make it taller."""
    middles = geometry.turned_back([geometry.centre(line.polygon) for line in lines], direction)
    halves = np.array([(geometry.length(line.polygon), geometry.height(line.polygon)) for line in lines]) / 2
    return np.hstack([middles - halves, middles + halves])


def _blocks(lines: Sequence[Line], direction: float) -> list[list[int]]:
    boxes = level_boxes(lines, _along_rows(lines, direction))
    rows, is_table = _rows(lines, boxes)
    blocks = _paragraphs(boxes, rows, is_table)
    outlines = np.array([_around(boxes[block]) for block in blocks])
    slack = float(np.median(boxes[:, 3] - boxes[:, 1])) / 4
    return [blocks[place] for place in _cut(outlines, np.arange(len(blocks)), slack)]


def _along_rows(lines: Sequence[Line], direction: float) -> float:
    """Short lines give only a rough direction, and across a table two degrees is half a row."""
    middles = np.array([geometry.centre(line.polygon) for line in lines[:120]])
    heights = np.array([geometry.height(line.polygon) for line in lines[:120]])

    def alignment(degrees: float) -> float:
        across = geometry.turned_back(middles, direction + math.radians(degrees))[:, 1]
        apart = (across[:, None] - across) / np.minimum(heights[:, None], heights)
        return float(np.exp(-8 * apart**2).sum() - len(middles)) * (1 - abs(degrees) / 20) - abs(degrees) / 10

    return direction + math.radians(max(np.arange(-4, 4.1, 0.5), key=alignment))


def _rows(lines: Sequence[Line], boxes: Boxes) -> tuple[list[list[int]], list[bool]]:
    """Pieces of one printed line, and table cells, left to right."""
    left, top, right, bottom = boxes.T
    height, middle = bottom - top, (top + bottom) / 2
    rows: list[list[int]] = []
    is_table: list[bool] = []
    for place in np.argsort(left, kind="stable"):
        ends = np.array([row[-1] for row in rows], int)
        lower = np.minimum(height[ends], height[place])
        taller = np.maximum(height[ends], height[place])
        gap = (left[place] - right[ends]) / taller
        offset = np.abs(middle[ends] - middle[place]) / taller
        beside = np.flatnonzero((offset < 0.45) & (gap > -0.6) & (taller < 2.2 * lower))
        if len(beside):
            nearest = beside[np.argmin(gap[beside] + 10 * offset[beside])]
            is_value = bool(VALUE.fullmatch(lines[place].text))
            if gap[nearest] < (25 if is_value else 0.8):
                rows[nearest].append(int(place))
                is_table[nearest] |= bool(is_value and gap[nearest] >= 0.8)
                continue
        rows.append([int(place)])
        is_table.append(False)
    return rows, is_table


def _paragraphs(boxes: Boxes, rows: list[list[int]], is_table: list[bool]) -> list[list[int]]:
    left, _, right, _ = np.array([_around(boxes[row]) for row in rows]).T
    top, bottom = np.array([boxes[row].mean(0)[[1, 3]] for row in rows]).T
    height = bottom - top
    blocks: list[list[int]] = []
    open_ended: dict[int, list[int]] = {}  # by its last row
    for row in np.argsort(top + bottom, kind="stable"):
        above = np.array(list(open_ended), int)
        lower = np.minimum(height[above], height[row])
        shared = np.minimum(right[above], right[row]) - np.maximum(left[above], left[row])
        follows = (
            (np.abs(top[row] - bottom[above]) < 0.7 * lower)
            & (np.maximum(height[above], height[row]) < 1.45 * lower)
            & (shared > 0.6 * np.minimum(right[above] - left[above], right[row] - left[row]))
        )
        if follows.any() and not is_table[row]:
            block = open_ended.pop(int(above[follows][shared[follows].argmax()]))
        else:
            blocks.append(block := [])
        block += rows[row]
        if not is_table[row]:
            open_ended[int(row)] = block
    return blocks


def _around(boxes: Boxes) -> Boxes:
    return np.r_[boxes[:, :2].min(0), boxes[:, 2:].max(0)]


def _cut(boxes: Boxes, places: NDArray[np.intp], slack: float) -> list[int]:
    """Splits the page again and again at its widest clear gap, across or down."""
    ordered: list[int] = []
    pending = [places]
    while pending:
        part = pending.pop()
        cuts = []
        for axis in (1, 0) if len(part) > 1 else ():
            by_start = part[np.argsort(boxes[part, axis], kind="stable")]
            gaps = boxes[by_start[1:], axis] - np.maximum.accumulate(boxes[by_start[:-1], axis + 2])
            widest = int(gaps.argmax())
            first, second = by_start[: widest + 1], by_start[widest + 1 :]
            if gaps[widest] > -2 * slack * axis and (axis or _side_by_side(boxes[first], boxes[second])):
                cuts.append((gaps[widest], first, second))
        if cuts:
            _, first, second = max(cuts, key=lambda cut: cut[0])
            pending += [second, first]
        else:
            ordered += part[np.argsort(boxes[part, 1], kind="stable")].tolist()
    return ordered


def _side_by_side(first: Boxes, second: Boxes) -> bool:
    return bool(max(first[:, 1].min(), second[:, 1].min()) < min(first[:, 3].max(), second[:, 3].max()))
