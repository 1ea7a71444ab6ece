"""One line before the verifier, read in as many ways as its number needs."""

from dataclasses import dataclass

from assistreader.label.trust import is_a_statement, is_an_instruction
from assistreader.photo import Photo
from assistreader.reader.spot import LONG, Spot
from assistreader.reader.verify.inspection import Inspection
from assistreader.reader.verify.signs import ON_IT, Stake, stake_of
from assistreader.reader.verify.strip import Sight
from assistreader.reader.verify.verifier import FURTHER_VIEWS, HOPELESS, Verdict, shipped
from assistreader.reading import Cause
from assistreader.text.figures import is_closed

CLEAR_WORDS = 0.9
# Chances of something in the way: to explain a doubt or doubt an instruction, and to doubt any line.
LIKELY, PLAIN = 0.5, 0.95
_CAUSES = {
    Sight.COVER: Cause.COVER,
    Sight.GLARE: Cause.GLARE,
    Sight.FOLD: Cause.FOLD,
    Sight.CURVE: Cause.CURVE,
}


@dataclass
class Case:
    """One line, and the best that any frame has shown of it."""

    spot: Spot
    verdict: Verdict
    seen: Inspection
    misprint: Cause | None = None
    has_a_rival: bool = False  # another frame shows a likely number that differs
    is_disputed: bool = False  # so that neither can be trusted

    @property
    def has_number(self) -> bool:
        return bool(self.verdict.reading.parsed.figures)

    @property
    def hindrance(self) -> Cause | None:
        text = self.verdict.reading.parsed
        if self.verdict.is_sure and is_closed(text) and not is_an_instruction(text):
            # Nothing can lie beyond a full date's end, but half of its last digit reads as another.
            is_covered = self.seen.hidden(self.seen.numbers_in(self.verdict.reading), ON_IT) > PLAIN
            return _CAUSES[self.seen.hindrance(ON_IT)] if is_covered else None
        is_doubted = self.has_number and not self.verdict.is_sure
        # The judge asks little of such a number, but what likely has lost a digit is never sure.
        if self.has_number and stake_of(text) is Stake.OTHER:
            is_doubted |= self.seen.hidden(self.seen.numbers_in(self.verdict.reading), 1) > LIKELY
        reach, least = 3 if is_doubted else 1, LIKELY if is_doubted or is_a_statement(text) else PLAIN
        return _CAUSES[self.seen.hindrance(reach)] if self.seen.hidden(reach=reach) > least else None

    @property
    def is_clear(self) -> bool:
        return self.verdict.is_sure and not (self.misprint or self.is_disputed or self.hindrance)


def heard(spot: Spot, photo: Photo, seen: Inspection | None = None, misprint: Cause | None = None) -> Case:
    """Reads a number in more ways, until it is sure or there is no hope."""
    seen = seen or shipped().inspect(photo, spot.polygon, spot.transcript)
    first = spot.transcript
    verdict = Verdict(first, 0, first.confidence >= CLEAR_WORDS)
    if first.parsed.figures and not misprint:
        views = (view for view in FURTHER_VIEWS if view not in spot.readings)
        while True:
            verdict = shipped().verdict([*spot.readings.values()], seen, photo.scale) or verdict._replace(
                is_sure=False
            )
            is_hopeless = verdict.odds < HOPELESS and seen.hidden() > PLAIN
            is_junk = verdict.reading.confidence < 0.85 and spot.aspect > LONG
            if verdict.is_sure or is_hopeless or is_junk or (view := next(views, None)) is None:
                break
            spot.reread(view)
    return Case(spot, verdict, seen, misprint)
