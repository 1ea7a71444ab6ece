"""The doubt of a line, or of each number in it. The frame's edge and an unknown direction are vetoes."""

import itertools
from dataclasses import replace

from assistreader import geometry
from assistreader.label.trust import is_an_instruction
from assistreader.layout.direction import agrees
from assistreader.reader.edges import cut_by, is_blurred
from assistreader.reader.hearing import CLEAR_WORDS, Case
from assistreader.reader.spot import Spot
from assistreader.reader.survey import Survey
from assistreader.reader.verify.inspection import span_within
from assistreader.reader.verify.portions import Portion, portions
from assistreader.reader.verify.signs import Stake, stake_of
from assistreader.reader.verify.verifier import Verdict, shipped
from assistreader.reading import Cause, Doubt, Line, Polygon, Word
from assistreader.recognize.crops import span
from assistreader.text.figures import signature


def lines_of(case: Case, survey: Survey) -> list[Line]:
    """Each number of a doubtful line is judged alone, and those that pass stand apart from the rest."""
    spot, reading = case.spot, case.verdict.reading
    if not any(reading is own for own in spot.readings.values()):  # it is a later frame's
        return [_judged(case, survey, spot.polygon, ())]
    whole = _judged(case, survey, reading.outline or spot.polygon, reading.words)
    if whole.sure or not _may_be_parted(case, whole):
        return [whole]
    ends_apart = bool(whole.edge) and stake_of(reading.parsed) is Stake.OTHER
    found = portions(reading, [*spot.readings.values()], case.seen, ends_apart)
    judged = [(each, _alone(each, case, whole, survey)) for each in found if found[1:]]
    runs = [list(run) for _, run in itertools.groupby(judged, lambda pair: pair[1].sure)]
    if not any(line.sure for _, line in judged) or (runs[1:] and is_an_instruction(reading.parsed)):
        return [whole]
    pieces = []
    for run in runs:
        words = range(run[0][0].words.start, run[-1][0].words.stop)
        own, worst = reading.only(words), min((line for _, line in run), key=lambda line: not line.edge)
        polygon = _outline(whole, words)
        pieces.append(
            replace(worst, text=own.text, polygon=polygon, confidence=own.confidence, words=own.words)
        )
    return pieces


def _may_be_parted(case: Case, whole: Line) -> bool:
    """Not where what is out of sight may change the rest, as "per 5 ml" or "do not" would."""
    if whole.edge and stake_of(whole.parsed) is Stake.VITAL:
        return False
    if whole.doubt is Doubt.HIDDEN and is_an_instruction(whole.parsed):
        return False
    return case.has_number and not (case.misprint or case.has_a_rival)


def _alone(portion: Portion, case: Case, whole: Line, survey: Survey) -> Line:
    own = case.verdict.reading.only(portion.words)
    verdict = Verdict(own, 0, own.confidence >= CLEAR_WORDS)
    if own.parsed.figures:
        best = shipped().verdict(portion.readings, portion.seen, survey.photo.scale)
        is_sure = (
            best is not None and best.is_sure and signature(best.reading.parsed) == signature(own.parsed)
        )
        verdict = verdict._replace(is_sure=is_sure)
    return _judged(Case(case.spot, verdict, portion.seen), survey, _outline(whole, portion.words), own.words)


def _outline(line: Line, words: range) -> Polygon:
    first, last = (span_within(line.polygon, line.words[place].polygon) for place in (words[0], words[-1]))
    return span(
        line.polygon, 0, first[0] if words.start else 0, last[1] if words.stop < len(line.words) else 1
    )


def _judged(case: Case, survey: Survey, polygon: Polygon, words: tuple[Word, ...]) -> Line:
    spot, reading = case.spot, case.verdict.reading
    edge, doubt, cause = cut_by(survey.photo, polygon, reading.parsed), None, case.misprint
    if edge:
        doubt = Doubt.CUT_OFF
    elif not cause and (cause := case.hindrance):
        doubt = Doubt.HIDDEN
    elif case.has_number and not _is_upright(spot, survey.up):
        doubt = Doubt.TURNED
    elif not case.is_clear:
        doubt = Doubt.UNCLEAR
        cause = cause or (Cause.BLUR if is_blurred(survey.photo, polygon) else None)
    return Line(
        reading.text, polygon, reading.confidence, words, doubt, edge, cause=cause, parsed=reading.parsed
    )


def _is_upright(spot: Spot, up: float | None) -> bool:
    return (up is not None and agrees(geometry.direction(spot.way), up)) or spot.vote >= 1.5
