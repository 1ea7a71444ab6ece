"""Times of day, and lengths of time that are printed like them."""

import re

from assistreader.text.amounts import unit_at
from assistreader.text.cues import Cue
from assistreader.text.source import Found, Source
from assistreader.text.tokens import Amount, Mark, Number, Ratio, Time
from assistreader.text.units import Unit

_CLOCK = re.compile(r"(\d\d?)(?::([0-5]\d)(?::([0-5]\d))?|\.([0-5]\d))?(?![.,:]?\d)")
# 1h 20m, and 9h30
_LETTERED = re.compile(r"(\d\d?) ?h(?: (?=\d\d? ?m))?([0-5]?\d)( ?m(?:ins?)?)?(?![^\W_]|[.,]\d| ?m)")
_SECONDS = re.compile(r"(\d{1,3}) ?s(?![^\W_])")
_HALF = re.compile(r" ?([ap])(?:\.m\.?|m)(?![^\W\d_])")
_RUNS_ON = re.compile(r" ?- ?\d\d?[:.]\d\d")
_RUNS_TO_A_TIME = re.compile(r" ?- ?\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b")
_PARTS = {Unit.MINUTE: Unit.SECOND, Unit.HOUR: Unit.MINUTE}


def read_time(source: Source, at: int, *, expected: bool = False) -> Found | None:
    """`expected` says that a time or a date stands just before."""
    if lettered := _LETTERED.match(source.text, at):
        hours, minutes = Amount(Number(lettered[1]), Unit.HOUR), Number(lettered[2])
        return Found(
            Ratio((hours, Amount(minutes, Unit.MINUTE) if lettered[3] else minutes), Mark.SILENT),
            lettered.end(),
        )
    if (seconds := _SECONDS.match(source.text, at)) and Cue.INSTRUCTION in source.cues:
        return Found(Amount(Number(seconds[1]), Unit.SECOND), seconds.end())
    clock = _CLOCK.match(source.text, at)
    if not clock:
        return None
    hour, minute, second = (
        int(part) if part else None for part in (clock[1], clock[2] or clock[4], clock[3])
    )
    assert hour is not None
    half = _HALF.match(source.folded, clock.end())
    # In German, "1 am Abend" is one in the evening.
    if half and 1 <= hour <= 12 and not (half[0] == " am" and source.conventions.decimal_mark == ","):
        return Found(Time(hour, minute, second, half[1]), half.end())
    if minute is None or (clock[4] and not _RUNS_TO_A_TIME.match(source.folded, clock.end())):
        return None
    before = source.before(at)
    unit = unit_at(source, clock.end())
    if unit and unit.unit is Unit.MINUTE and second is None:
        return Found(_duration(hour, minute, unit.unit), unit.end)
    if unit and unit.unit is Unit.HOUR and second is None and len(clock[1]) == 1 and Cue.CLOCK not in before:
        return Found(_duration(hour, minute, unit.unit), unit.end)
    # A bare 1:30 may be a dilution, and 2:00 two minutes.
    shown = expected or Cue.CLOCK in before or Cue.WHEN in before or _RUNS_ON.match(source.text, clock.end())
    is_timer = not source.cues.isdisjoint((Cue.INSTRUCTION, Cue.DILUTION))
    looks_like_one = len(clock[1]) == 2 or (hour > 1 and minute > 0)
    if hour <= 24 and (shown or (looks_like_one and not is_timer)):
        return Found(Time(hour, minute, second), clock.end())
    return None


def _duration(large: int, small: int, unit: Unit) -> Amount | Ratio:
    first, second = Amount(Number(str(large)), unit), Amount(Number(str(small)), _PARTS[unit])
    return Ratio((first, second), Mark.SILENT) if large and small else second if small else first
