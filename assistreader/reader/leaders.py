"""Dots that lead the eye from a name to its value. A recogniser may take the last for a point."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from assistreader import geometry
from assistreader.photo import Photo
from assistreader.reader.spot import Spot
from assistreader.reading import Polygon, Region
from assistreader.recognize import Recognizer, Transcript, View
from assistreader.recognize.crops import dark_on_light, span

ROWS = 40
CLEARED = 1.2  # line heights: the widest margin that a recogniser takes
SHORTEST = 4  # dots
LEVEL = 0.15  # line heights
REACH = 6  # line heights, in which to look for the dots before one
LARGEST_DOT = 0.36  # of the tallest letter
LEAST_ASPECT = 5
USUAL_DENSITY = 1.2  # characters in a line's height: the widest type has more


def parted_at_leader(photo: Photo, spot: Spot) -> list[Region]:
    """The print at each end of the spot's leader, or nothing where it has none."""
    text = spot.transcript.text
    is_sparse = spot.aspect > LEAST_ASPECT and 0 < sum(map(str.isalnum, text)) < USUAL_DENSITY * spot.aspect
    # The localizer may have kept only the last dot, which is the dangerous one.
    starts_with_dot = text.startswith((".", ",", "…"))
    if (
        len(spot.way) > 4
        or spot.region.beside_leader
        or not (is_sparse or starts_with_dot or ".." in text or "…" in text)
    ):
        return []
    reach = REACH if starts_with_dot else 0
    window = geometry.grown(spot.way, (reach + 0.3, 0.3), 0)
    grey = dark_on_light(photo.straighten(geometry.grown(window, 0, 0.05), ROWS))
    stats = cv2.connectedComponentsWithStats((grey < 140).astype(np.uint8))[2][1:]
    left, top, width, height, _ = stats[np.argsort(stats[:, 0])].T
    is_dot = (np.maximum(width, height) < LARGEST_DOT * height.max(initial=0)) & (top > 0.35 * ROWS)
    letters = np.flatnonzero(~is_dot)
    dots_before = np.diff(letters, prepend=-1) - 1
    if dots_before.max(initial=0) < SHORTEST:
        return []
    first_after = letters[dots_before.argmax()]
    dots = slice(first_after - dots_before.max(), first_after)
    # The dots of an ink-jet's digits are neither so level nor so far apart.
    if np.ptp(top[dots] + height[dots] / 2) > LEVEL * ROWS or np.ptp(left[dots]) < 0.6 * ROWS:
        return []
    columns, own_start = grey.shape[1], grey.shape[1] * reach / geometry.aspect(window)
    return [
        Region(
            span(window, 0, left[end[0]] / columns, (left + width)[end].max() / columns),
            spot.region.score,
            beside_leader=True,
        )
        for end in np.split(letters, [dots_before.argmax()])
        if len(end) and left[end[0]] >= own_start
    ]


@dataclass(frozen=True)
class ClearOfLeaders:
    """A recogniser that is shown bare ground where its crop's margins would take in a leader."""

    recognizer: Recognizer

    def recognize(self, photo: Photo, region: Region, view: View) -> Transcript:
        if not region.beside_leader:
            return self.recognizer.recognize(photo, region, view)
        window = geometry.grown(region.polygon, CLEARED, 0.5)
        crop = photo.straighten(window, 4 * ROWS)
        size, margin = (crop.shape[1], crop.shape[0]), round(CLEARED * 2 * ROWS)
        crop[:, : margin - 2] = crop[:, 2 - margin :] = np.median(crop.reshape(-1, 3), axis=0)
        box = geometry.box_polygon(margin, ROWS, size[0] - margin, 3 * ROWS)
        read = self.recognizer.recognize(Photo(crop), replace(region, polygon=box), view)
        words = tuple(replace(word, polygon=_placed(word.polygon, size[0], window)) for word in read.words)
        return replace(read, words=words, outline=None, overrun=(False, False))


def _placed(word: Polygon, columns: int, window: Polygon) -> Polygon:
    """A word of the cleared crop, in the photo. The window may be bent."""
    left, _, right, _ = geometry.bounds(word)
    return geometry.grown(span(window, 0, left / columns, right / columns), 0, -0.25)
