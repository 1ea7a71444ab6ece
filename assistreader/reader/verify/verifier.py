"""The verifier's two models: a network that looks at a line, and a judge that weighs the signs."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from assistreader.learned.arrays import Arrays, load_arrays
from assistreader.learned.network import Network
from assistreader.photo import Photo
from assistreader.reader.verify.inspection import Inspection
from assistreader.reader.verify.judge import Judge
from assistreader.reader.verify.misprints import is_suspect
from assistreader.reader.verify.signs import Signs, claims
from assistreader.reader.verify.strip import LAYERS
from assistreader.reading import Polygon
from assistreader.recognize import Transcript, View

MODEL = "verifier"
FURTHER_VIEWS = (View.WIDE, View.CAREFUL, View.DOTS)
HOPELESS = -3.0  # log odds


class Verdict(NamedTuple):
    reading: Transcript
    odds: float  # log odds that its numbers are the printed ones
    is_sure: bool


class Verifier:
    def __init__(self, arrays: Arrays) -> None:
        self._network = Network(LAYERS, arrays)
        self._judge = Judge.from_arrays(arrays)

    def inspect(self, photo: Photo, polygon: Polygon, reading: Transcript) -> Inspection:
        return Inspection(self._network, photo, polygon, reading)

    def verdict(self, readings: Sequence[Transcript], seen: Inspection, scale: float) -> Verdict | None:
        """The likeliest of the numbers that were read, if any was."""
        verdicts = (self._judged(*claim) for claim in claims(readings, seen, scale))
        best = max(verdicts, key=lambda verdict: verdict.odds, default=None)
        return best and best._replace(is_sure=best.is_sure and not is_suspect(best.reading, seen))

    def _judged(self, reading: Transcript, signs: Signs) -> Verdict:
        odds = float(self._judge.odds(signs))
        return Verdict(
            reading,
            odds,
            odds >= float(self._judge.bars[signs.stake]) and not reading.parsed.garbled,
        )


@functools.cache
def shipped() -> Verifier:
    """Raises `SetupError`."""
    return Verifier(load_arrays(MODEL))
