"""What the verifier's network sees of one line. It shares few faults with a recogniser."""

import copy
import math
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.learned.network import Network
from assistreader.photo import Photo
from assistreader.reader.verify.strip import (
    CHOICES,
    MARGIN,
    PITCH,
    ROWS,
    SIDES,
    STEP,
    Sight,
    chances_of,
    planes_of,
)
from assistreader.reading import Polygon
from assistreader.recognize import Transcript
from assistreader.recognize.crops import span as stretch_of
from assistreader.text.skeleton import SYMBOLS, Bone, deciding_symbols, skeletons

HIDING = [Sight.COVER, Sight.GLARE, Sight.FOLD, Sight.CURVE]
LEAST_LOG_CHANCE = -16.0
_COLUMNS_IN_A_HEIGHT = 12, 74  # as far as training squeezed and stretched
_MOST_COLUMNS = 2400
_LETTERS_IN_A_HEIGHT = 1.5
_SPACED = 0.85  # spaces are narrower than characters
_OVERRUN = 1.1  # characters: a digit so near belongs to the line, though the recogniser left it out

Span = tuple[float, float]
"""Shares of the line's length."""

WHOLE: Span = 0, 1


class Inspection:
    def __init__(self, network: Network, photo: Photo, polygon: Polygon, reading: Transcript) -> None:
        self.polygon, aspect = polygon, max(geometry.aspect(polygon), 0.05)
        columns = np.clip(characters_in(polygon, reading) * PITCH, *np.multiply(_COLUMNS_IN_A_HEIGHT, aspect))
        steps = max(round(min(columns, _MOST_COLUMNS) / STEP), 1)
        outline = geometry.grown(polygon, aspect * MARGIN / (steps * STEP), SIDES)
        scores = network(planes_of(photo.straighten(outline, ROWS, width=steps * STEP + 2 * MARGIN)))
        self._start, self._steps = MARGIN / STEP, float(steps)
        self._all_symbols = chances_of(scores[:, :CHOICES]).astype(np.float64)
        self._symbols = self._all_symbols[self._within(WHOLE, _OVERRUN)]
        self._sights = chances_of(scores[:, CHOICES:])

    def part(self, span: Span) -> Self:
        """As if that stretch were a line of its own. What lies beside it stays in sight."""
        part, own, reached = copy.copy(self), self._within(span), self._within(span, _OVERRUN)
        part.polygon = stretch_of(self.polygon, 0, *span)
        part._start, part._steps = self._start + span[0] * self._steps, (span[1] - span[0]) * self._steps
        part._symbols = self._all_symbols[
            (own if span[0] else reached).start : (own if span[1] < 1 else reached).stop
        ]
        return part

    def apart(self) -> Self:
        """Without the symbols just beyond its ends, where those are known to be a leader's dots."""
        apart = copy.copy(self)
        apart._symbols = self._all_symbols[self._within(WHOLE)]
        return apart

    def log_chance(self, printed: str) -> float:
        """That the line's numbers and units are these."""
        return max(map(self._log_chance, skeletons(printed)))

    def best_log_chance(self) -> float:
        """Of the network's own reading. It is low where no reading could be relied on."""
        best = self._symbols.argmax(1)
        own = best[(best > 0) & (np.diff(best, prepend=0) != 0)]
        return self._log_chance([Bone(SYMBOLS[choice - 1], True) for choice in own])

    def expected(self, symbols: str) -> float:
        """How many of these it sees, each counted by its chance."""
        chances = self._symbols[:, [1 + SYMBOLS.index(symbol) for symbol in symbols]]
        return float(np.diff(chances, axis=0, prepend=0).clip(0).sum())

    @property
    def unit_follows(self) -> bool:
        """Just beyond its end, where a localizer may have made it a line of its own."""
        beyond = self._all_symbols[self._within(WHOLE).stop :]
        return bool(beyond[:, 1 + SYMBOLS.index("m")].max(initial=0) > 0.5)

    def hidden(self, spans: Sequence[Span] = (WHOLE,), reach: float = 0) -> float:
        """The greatest chance of something in the way, up to `reach` characters from these stretches."""
        return max(float(self._sights[self._within(span, reach)][:, HIDING].sum(1).max()) for span in spans)

    def hindrance(self, reach: float) -> Sight:
        """The likeliest thing to be in the way."""
        return HIDING[self._sights[self._within(WHOLE, reach)][:, HIDING].max(0).argmax()]

    def share(self, sight: Sight, span: Span = WHOLE) -> float:
        return float(self._sights[self._within(span), sight].mean())

    def peak(self, sight: Sight) -> float:
        return float(self._sights[self._within(WHOLE), sight].max())

    def numbers_in(self, reading: Transcript) -> list[Span]:
        """Where the words that hold a number or its unit lie."""
        places, start, spans = deciding_symbols(reading.text), 0, []
        for word in reading.words:
            start = reading.text.find(word.text, start)
            if any(start <= place < start + len(word.text) for place in places):
                spans.append(self.span_of(word.polygon))
            start += len(word.text)
        return spans or [WHOLE]

    def span_of(self, part: Polygon) -> Span:
        return span_within(self.polygon, part)

    def _within(self, span: Span, reach: float = 0) -> slice:
        start, end = (self._start + share * self._steps for share in span)
        beyond = reach * PITCH / STEP
        first = max(round(start - beyond), 0)
        return slice(first, max(round(end + beyond), first + 1))

    def _log_chance(self, skeleton: Sequence[Bone]) -> float:
        """Summed over every placing of the symbols, as in CTC. Those that decide nothing may be missed."""
        states = np.zeros(2 * len(skeleton) + 1, np.intp)  # a gap, then each symbol and the gap after it
        states[1::2] = [1 + SYMBOLS.index(bone.symbol) for bone in skeleton]
        passed = np.cumsum([0, *(bone.decides for bone in skeleton)])
        places = np.arange(len(states))
        before, after = passed[places // 2], passed[(places + 1) // 2]
        onward = (places[:, None] < places) & (after[:, None] == before) & (states[:, None] != states)
        onward[:, 0::2] = places[:, None] + 1 == places[0::2]
        moves = (onward | np.eye(len(states), dtype=bool)).astype(float)
        reached: NDArray[np.float64] = (places == 0).astype(float)
        for chances in self._symbols[:, states]:
            reached = reached @ moves * chances
        return math.log(min(max(reached[after == passed[-1]].sum(), math.exp(LEAST_LOG_CHANCE)), 1))


def characters_in(polygon: Polygon, reading: Transcript) -> int:
    """With those that the recogniser left out, as it does the letters that it does not know."""
    if reading.parsed.figures and reading.words:
        pitch = sum(geometry.length(word.polygon) for word in reading.words) / len(reading.gist)
        room = _SPACED * geometry.length(polygon) / max(pitch, 1e-3)
    else:
        room = 0 if reading.parsed.figures else _LETTERS_IN_A_HEIGHT * geometry.aspect(polygon)
    return max(len(reading.text), round(room))


def span_within(line: Polygon, part: Polygon) -> Span:
    """Where a word lies along its line, which may bend."""
    if len(line) == len(part) == 4:  # nearly all are straight, and NumPy is slow on four points
        (first, last), ends = (
            (complex(*geometry.centre(each[0::3])), complex(*geometry.centre(each[1:3])))
            for each in (line, part)
        )
        start, end = sorted(min(max(((each - first) / (last - first or 1)).real, 0), 1) for each in ends)
        return start, end
    shares = np.linspace(0, 1, 200)
    middles, tips = (np.add(*geometry.along(*each)) / 2 for each in ((line, shares), (part, (0, 1))))
    start, end = sorted(shares[np.linalg.norm(middles - tips[:, None], axis=2).argmin(1)].tolist())
    return start, end
