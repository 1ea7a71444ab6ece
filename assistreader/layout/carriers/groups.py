"""The signs that two groups of lines are two objects, and that one of them is held."""

from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from assistreader.layout.carriers.pairs import Print
from assistreader.layout.carriers.surfaces import pixels

Mask = NDArray[Any]

_OUTLINED_AT = (1, 2)  # places in `STEPS`
_LARGEST_FACE = 0.3  # of the frame: one that is larger may have run into the background
_COARSER = np.s_[::2, ::2]


class Group:
    """Lines that are taken to be on one object."""

    def __init__(self, print_: Print, lines: list[int]) -> None:
        self.print = print_
        self.lines = np.array(lines)
        self.weights = print_.placed.sizes[self.lines]
        self.largest = int(self.lines[self.weights.argmax()])

    @cached_property
    def extent(self) -> Mask:
        """The convex hull of its print."""
        blank = np.zeros_like(self.print.surfaces.edges[_COARSER])
        corners = pixels(blank, self.print.placed.corners()[self.lines].ravel())
        return cv2.fillConvexPoly(blank, cv2.convexHull(corners), 1)

    @cached_property
    def faces(self) -> list[Mask]:
        """The surfaces under its print, with their holes filled."""
        faces = []
        for step in _OUTLINED_AT:
            own = np.zeros(len(self.print.surfaces.areas[step]), np.uint8)
            own[self.print.stands_on[step][self.lines]] = 1
            own[0] = 0
            face = own.take(self.print.surfaces.labels[step][_COARSER]) | self.extent
            outlines = cv2.findContours(face, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
            faces.append(cv2.drawContours(face, outlines, -1, 1, cv2.FILLED))
        return faces

    @cached_property
    def hulls(self) -> list[Mask]:
        return [_hull(face) for face in self.faces]

    @cached_property
    def standing(self) -> NDArray[np.float64]:
        """How central, large, whole, sharp and bright it is."""
        placed, print_, lines = self.print.placed, self.print, self.lines
        centre = np.average(placed.centres[lines], weights=self.weights)
        middle = pixels(self.extent, np.array(placed.frame / 2))
        return np.array(
            [
                placed.off_centre(np.array(centre)),
                placed.off_centre(placed.centres[lines]).min(),
                np.average(placed.off_centre(placed.centres[lines]), weights=self.weights),
                np.log(self.weights.max()),
                np.log(self.weights.sum()),
                np.log(_count(self.extent) / self.extent.size),
                min(print_.room[lines].min(), 0.15),
                np.average(np.log(print_.sharpness[lines]), weights=self.weights),
                np.average(np.log(print_.contrasts[lines]), weights=self.weights),
                _count(self.faces[0]) / _count(self.hulls[0]),
                self.faces[0][middle[1], middle[0]],
                self.hulls[0][middle[1], middle[0]],
                np.log(min(_count(self.faces[0]) / self.extent.size, _LARGEST_FACE)),
                np.average(print_.grounds[lines, 0], weights=self.weights) / 255,
            ]
        )

    @cached_property
    def traits(self) -> list[float]:
        """Whether it looks like a whole label, with a heading and a strength of its own."""
        print_, lines = self.print, self.lines
        is_dose = print_.doses[lines] > 0
        headings = self.weights * (print_.letters[lines] >= 4)
        return [
            *self.standing,
            len(lines),
            print_.letters[lines].sum(),
            is_dose.sum(),
            (self.weights * is_dose).max() / self.weights.max(),
            headings.max() / print_.placed.sizes.max(),
            len(lines) / len(print_.doses),
            *(_count(face) / face.size for face in self.faces),
        ]


def signs_between(first: Group, second: Group) -> list[float]:
    large, small = sorted((first, second), key=lambda group: -group.weights.sum())
    return [
        *large.traits,
        *small.traits,
        *(small.standing - large.standing),
        *_outlines(large, small),
        *_echoes(large, small),
    ]


def _outlines(large: Group, small: Group) -> list[float]:
    """One object is convex, whatever its panels. Two leave corners between them that show the background."""
    surfaces = large.print.surfaces
    outside, like_rim = surfaces.outside[_COARSER], surfaces.rim_likeness(surfaces.colours[_COARSER])
    span = _hull(large.extent | small.extent)
    signs = [
        _within(small.extent, large.extent),
        _count(large.extent | small.extent) / _count(span),
        cv2.mean(outside, span)[0],
    ]
    for step in range(len(_OUTLINED_AT)):
        both = cv2.dilate(large.hulls[step] | small.hulls[step], np.ones((3, 3), np.uint8))
        whole = _hull(both)
        corners = whole - (whole & both)
        _, sides, _ = cv2.minAreaRect(_points(whole))
        signs += [
            _within(small.extent, large.hulls[step]),
            _within(large.extent, small.hulls[step]),
            _within(small.hulls[step], large.hulls[step]),
            _within(small.faces[step], large.faces[step]),
            _count(small.hulls[step]) / _count(large.hulls[step]),
            _count(corners) / _count(whole),
            _count(corners) / min(_count(small.hulls[step]), _count(large.hulls[step])),
            _count(both) / ((sides[0] + 1) * (sides[1] + 1)),
            cv2.mean(outside, corners)[0],
            cv2.mean(like_rim, corners)[0],
            cv2.mean(outside, corners)[0] * _count(corners) / _count(whole),
        ]
    return signs


def _echoes(large: Group, small: Group) -> list[float]:
    """A pack's other face repeats its name and strength. Its sibling repeats the name alone."""
    print_, placed = large.print, large.print.placed
    first, second = (each.ravel() for each in np.meshgrid(large.lines, small.lines))
    likeness = print_.likeness(first, second).reshape(len(small.lines), -1)
    ours, theirs = (set(print_.doses[group.lines]) - {0} for group in (large, small))
    ways = [np.sum((placed.ways**4 * placed.lengths)[group.lines]) for group in (large, small)]
    return [
        likeness.max(),
        likeness.max(1).mean(),
        likeness[small.weights.argmax(), large.weights.argmax()],
        len(ours & theirs),
        min(len(ours - theirs), len(theirs - ours)),
        abs(np.angle(ways[0] * np.conj(ways[1]))) / 4,
    ]


def _points(mask: Mask) -> Mask:
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return np.concatenate(outlines) if outlines else np.zeros((1, 1, 2), np.int32)


def _hull(mask: Mask) -> Mask:
    return cv2.fillConvexPoly(np.zeros_like(mask), cv2.convexHull(_points(mask)), 1)


def _count(mask: Mask) -> int:
    return max(cv2.countNonZero(mask), 1)


def _within(mask: Mask, other: Mask) -> float:
    return cv2.countNonZero(mask & other) / _count(mask)
