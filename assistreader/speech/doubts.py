"""When doubt is worth the wearer's time, and how it is worded."""

import math
import re
from collections.abc import Iterable, Sequence

from assistreader.geometry import direction
from assistreader.label import cues
from assistreader.label.facts import worst_doubt
from assistreader.label.nearness import AWAY_FROM
from assistreader.reading import Advice, Doubt, Edge, Line
from assistreader.speech.language import Language
from assistreader.speech.wording import FIGURE

_OUTWARDS = {Edge.RIGHT: 0, Edge.BOTTOM: math.pi / 2, Edge.LEFT: math.pi, Edge.TOP: -math.pi / 2}
_VITAL = (cues.ALLERGEN, cues.COUNT_WORD, cues.WARNING, cues.DIRECTIONS)


class Warnings:
    """The words that go before a doubtful part. A remedy is given once; after that, doubt takes two words."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._given: set[str] = set()

    def before(self, lines: Sequence[Line], otherwise: Doubt | None = None) -> str:
        doubt = worst_doubt(lines) or otherwise
        if doubt is None:
            return ""
        warning, short = self._language.doubts[doubt]
        if doubt is Doubt.CUT_OFF:
            warning = warning.format(self._remedy(lines))
        if warning in self._given:
            return short
        self._given.add(warning)
        return warning

    def after_name(self, lines: Sequence[Line]) -> str:
        """The name cannot wait for its check, so this doubt alone comes afterwards."""
        cut = [line for line in lines if line.heading and line.doubt is Doubt.CUT_OFF]
        if not cut or any(self._remedy(cut) in warning for warning in self._given):
            return ""
        return self._language.phrases["name cut off"].format(self._remedy(cut))

    def _remedy(self, lines: Sequence[Line]) -> str:
        edges = {line.edge for line in lines if line.edge}
        return self._language.advice[AWAY_FROM[edges.pop()] if len(edges) == 1 else Advice.FARTHER]


def worth_doubting(text: str, lines: Iterable[Line]) -> list[Line]:
    """Of the lines of a passage. A misreading matters if it could do harm, not if it merely sounds odd."""
    if not _is_vital(text):
        return []
    return [
        line for line in lines if line.doubt and (line.doubt is not Doubt.UNCLEAR or _is_vital(line.text))
    ]


def cut_figures(lines: Iterable[Line]) -> set[str]:
    """Those at the end of a line that runs out of the frame."""
    cut = set()
    for line in lines:
        if line.doubt is not Doubt.CUT_OFF:
            continue
        outwards = math.cos(direction(line.polygon) - _OUTWARDS[line.edge]) if line.edge else 0
        for figure in re.finditer(FIGURE, line.text):
            first, last = figure.start() <= 1, figure.end() >= len(line.text.rstrip(".,/-"))
            if (first and (not line.edge or outwards < -0.5)) or (last and (not line.edge or outwards > 0.5)):
                cut.add(figure[0])
    return cut


def _is_vital(text: str) -> bool:
    folded = cues.fold(text)
    return bool(re.search(r"\d", text)) or any(words.search(folded) for words in _VITAL)
