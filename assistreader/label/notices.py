"""What is said in place of print whose text is junk, as it is mirrored or in another alphabet."""

from typing import NamedTuple

from assistreader.label.standing import is_back_to_front, is_unreadable, stands
from assistreader.reading import Cause, Lead, Reading, Statement

_SHORTEST_WORD = 3  # characters: fewer are as likely a logo


class Notices(NamedTuple):
    first: tuple[Statement, ...] = ()  # straight after the name
    last: tuple[Statement, ...] = ()  # after the other text


def notices(reading: Reading) -> Notices:
    held = [line for line in reading.lines if line.carrier == 0]
    # The name cannot wait for its check, so it can only be taken back.
    is_misnamed = bool(reading.summary.phrases) and any(line.heading and is_unreadable(line) for line in held)
    first = [Lead.NAME_WRONG] * is_misnamed
    last: list[Lead] = []
    foreign = [line for line in held if line.cause is Cause.SCRIPT]
    if is_back_to_front(held):
        first.append(Lead.MIRRORED)
    elif any(len(line.text) >= _SHORTEST_WORD or line.parsed.figures for line in foreign):
        is_most = sum(len(line.text) for line in foreign) > sum(
            len(line.text) for line in held if stands(line)
        )
        (first if is_most or any(line.heading for line in foreign) else last).append(Lead.SCRIPT)
    return Notices(*(tuple(Statement(lead=lead) for lead in leads) for leads in (first, last)))
