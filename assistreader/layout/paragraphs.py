"""Lines that stand one under another, and whether one runs on into the next."""

import itertools
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assistreader.layout.pieces import Box, Piece, Strip, around
from assistreader.text.cues import Cue
from assistreader.text.tokens import Mark, Sign, Text

_WORDS_OF_PROSE = 4  # in a line


@dataclass(frozen=True, eq=False)
class Paragraph:
    strips: tuple[Strip, ...]

    @cached_property
    def box(self) -> Box:
        return around(strip.box for strip in self.strips)

    @property
    def groups(self) -> Iterator[list[Piece]]:
        yield [piece for strip in self.strips for piece in strip.pieces]

    def is_full(self, strip: Strip, following: Strip) -> bool:
        """Whether the next line's first word would not have fitted on this one."""
        printed = following.text.printed
        word = following.box.width * (len(printed.partition(" ")[0]) + 1) / max(len(printed), 1)
        return strip.box.width + word > self.box.width


def paragraphs_of(strips: Sequence[Strip]) -> list[Paragraph]:
    if not strips:
        return []
    left, top, right, bottom = np.array([strip.box for strip in strips]).T
    height = bottom - top
    blocks: list[list[Strip]] = []
    open_ended: dict[int, list[Strip]] = {}  # by its last strip
    for row in np.argsort(top + bottom, kind="stable").tolist():
        above = np.array(list(open_ended), int)
        lower = np.minimum(height[above], height[row])
        shared = np.minimum(right[above], right[row]) - np.maximum(left[above], left[row])
        follows = (
            (np.abs(top[row] - bottom[above]) < 0.7 * lower)
            & (np.maximum(height[above], height[row]) < 1.45 * lower)
            & (shared > 0.6 * np.minimum(right[above] - left[above], right[row] - left[row]))
        )
        if follows.any():
            block = open_ended.pop(int(above[follows][shared[follows].argmax()]))
        else:
            blocks.append(block := [])
        block.append(strips[row])
        open_ended[row] = block
    return [Paragraph(tuple(block)) for block in blocks]


def reads_as_prose(texts: Sequence[Text]) -> bool:
    """Whether lines one under another are running text, and so no table's column."""
    wraps = sum(runs_on(*pair) for pair in itertools.pairwise(texts)) + any(map(is_unfinished, texts[-1:]))
    return (
        wraps >= max(len(texts) / 2, 2)
        and statistics.median(len(text.content) for text in texts) >= _WORDS_OF_PROSE
    )


def is_unfinished(text: Text) -> bool:
    """A sentence that was parted here could mean its opposite."""
    if not text.tokens:
        return False
    last = text.tokens[-1]
    return (
        last.printed in (",", "-", "(")
        or last.meaning in (Mark.COLON, Sign.AND)
        or Cue.UNFINISHED in last.cues
    )


def runs_on(upper: Text, lower: Text) -> bool:
    """Whether the words alone show that one sentence goes on from this line to the next."""
    if not (upper.content and lower.content):
        return False
    if is_unfinished(upper) or (upper.content[-1].is_figure and lower.opens_with(Cue.UNIT)):
        return True
    first = lower.content[0]
    if first.is_figure and upper.ends_with(Cue.COMPARISON) and not upper.figures:
        return True
    starts_small = first.printed[0].islower() or lower.tokens[0].printed == "("
    return starts_small and not (lower.opens_with(Cue.WHO, Cue.WHEN, Cue.NUTRIENT) and _is_complete(upper))


def _is_complete(text: Text) -> bool:
    return bool(text.figures) or text.opens_with(Cue.WHO, Cue.WHEN, Cue.NUTRIENT)
