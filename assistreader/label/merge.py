"""Builds up one label from several readings of it, as a can is turned."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np
from rapidfuzz import fuzz

from assistreader.geometry import area, as_polygon, box_along, direction, rails
from assistreader.label.meaning import understood
from assistreader.label.siblings import differ_in_place, strengths_differ
from assistreader.label.trust import doubt_of
from assistreader.layout.nearness import offset
from assistreader.layout.order import lay_out
from assistreader.reading import Doubt, Line, Reading
from assistreader.text.figures import is_all_digits, signature

_ALIKE = 85  # percent of letters
_TELLING = 5  # letters: fewer match by chance
_LEAST_SHARED = 0.35  # of the letters of the smaller reading


def merge(earlier: Reading, later: Reading) -> Reading:
    """`later` alone, unless something shows that the two are of one object.

    Only the held object's lines are taken from `later`.
    The polygons of the result are in the first frame, and may run off it.
    """
    if not (later.lines or later.barcodes):
        return earlier
    if strengths_differ(earlier, later):
        return later
    known = _held(earlier.lines)
    landmarks = list(_landmarks(known, _held(later.lines)))
    far_off = 10j * earlier.size[1]  # below, so that it is read after
    moved = _moved(later.lines, landmarks or [(far_off, 0), (far_off + 1, 1)])
    arrivals = _held(moved)
    codes, later_codes = _own_codes(earlier), _own_codes(later)
    if codes and later_codes:
        same = bool(codes & later_codes)
    else:
        same = bool(landmarks) and _agree(known, arrivals) and not differ_in_place(earlier, later, moved)
    if not same:
        return later
    lines = _combined(known, arrivals)
    largest = max((line.polygon for line in lines), key=area, default=None)
    lines += [line for line in earlier.lines if line.carrier]
    merged = replace(
        earlier,
        summary=earlier.summary if earlier.summary.phrases else later.summary,
        barcodes=tuple(dict.fromkeys(earlier.barcodes + later.barcodes)),
        advice=later.advice,
        complete=earlier.complete and later.complete,
    )
    return understood(merged, lay_out(lines, direction(largest) if largest else None))


def _held(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if not line.carrier]


def _own_codes(reading: Reading) -> set[str]:
    """None with a neighbour in view, as a code may be on either."""
    if any(line.carrier for line in reading.lines):
        return set()
    return {code.text for code in reading.barcodes if is_all_digits(code.text)}


def _letters(line: Line) -> str:
    return line.parsed.letters


def _figures(line: Line) -> tuple[str, ...]:
    return signature(line.parsed)


def _landmarks(known: Sequence[Line], seen: Sequence[Line]) -> Iterator[tuple[complex, complex]]:
    """Where the ends of the same print lie in each frame. Print that is repeated is no landmark."""
    telling = [(line, letters) for line in known if len(letters := _letters(line)) >= _TELLING]
    for line in seen:
        if len(letters := _letters(line)) < _TELLING:
            continue
        matches = [
            (other, others)
            for other, others in telling
            if fuzz.partial_ratio(others, letters, score_cutoff=_ALIKE) or _joined(other, line)
        ]
        if len(matches) == 1:
            [(other, others)] = matches
            there, here, size = SequenceMatcher(None, others, letters).find_longest_match()
            for step in (0, size):
                yield _along(other, (there + step) / len(others)), _along(line, (here + step) / len(letters))


def _along(line: Line, share: float) -> complex:
    middle = np.mean(rails(line.polygon), axis=0)
    return complex(*(middle[0] + share * (middle[-1] - middle[0])))


def _moved(lines: Sequence[Line], landmarks: Sequence[tuple[complex, complex]]) -> list[Line]:
    """Into the first frame, so that a cue from one frame is near a date from another only if it really is."""
    there, here = np.array(landmarks, complex).T
    (factor, shift), *_ = np.linalg.lstsq(np.stack([here, np.ones_like(here)], axis=1), there, rcond=None)
    points = ((np.array(line.polygon, float).view(complex) * factor + shift).view(float) for line in lines)
    return [
        replace(line, polygon=as_polygon(each), words=()) for line, each in zip(lines, points, strict=True)
    ]


def _in_one_place(line: Line, other: Line) -> bool:
    where = offset(line, other)
    return where.same_row and not where.gap


def _agree(known: Sequence[Line], seen: Sequence[Line]) -> bool:
    """Two medicines may share all their small print, so a name must be shared too, and little may clash."""
    known, seen = ([line for line in lines if len(_letters(line)) >= _TELLING] for lines in (known, seen))
    pairs = [(old, new) for old in known for new in seen if _in_one_place(old, new)]
    shared = [(old, new) for old, new in pairs if _is_alike(old, new, partly=True) or _joined(old, new)]
    matched = {line for pair in shared for line in pair}
    clashes = [pair for pair in pairs if all(line.sure and line not in matched for line in pair)]
    is_named = all(any(line.heading for line in lines) for lines in (known, seen))
    if (is_named and not any(line.heading for line in matched)) or any(
        a.heading and b.heading for a, b in clashes
    ):
        return False
    for_it, against = (sum(min(map(len, map(_letters, pair))) for pair in each) for each in (shared, clashes))
    smaller = min(sum(len(_letters(line)) for line in lines) for lines in (known, seen))
    return for_it > max(2 * against, _LEAST_SHARED * smaller)


def _is_alike(line: Line, other: Line, partly: bool) -> bool:
    likeness = fuzz.partial_ratio if partly else fuzz.ratio
    return likeness(_letters(line), _letters(other)) >= _ALIKE


def _combined(known: Sequence[Line], seen: Sequence[Line]) -> list[Line]:
    places = _counterparts(known, seen)
    lines = list(known)
    for index, line in enumerate(seen):
        if index in places:
            lines[places[index]] = _better(known[places[index]], line)
        else:
            lines.append(line)
    return lines


def _counterparts(known: Sequence[Line], seen: Sequence[Line]) -> dict[int, int]:
    """For each line seen again, its place among the known. The surest matches are made first."""
    tests = (
        lambda old, new: old.text == new.text and _in_one_place(old, new),
        lambda old, new: _in_one_place(old, new) and (_is_alike(old, new, partly=True) or _joined(old, new)),
        lambda old, new: old.text == new.text and len(old.text) >= _TELLING,
        lambda old, new: len(_letters(new)) >= _TELLING and _is_alike(old, new, partly=False),
    )
    places: dict[int, int] = {}
    free = dict(enumerate(known))
    for test in tests:
        for index, line in enumerate(seen):
            if index not in places:
                place = next((place for place, old in free.items() if test(old, line)), None)
                if place is not None:
                    places[index] = place
                    del free[place]
    return places


def _better(old: Line, new: Line) -> Line:
    if joined := _joined(old, new):
        both = box_along(old.polygon + new.polygon, direction(old.polygon))
        return replace(old, text=joined, polygon=both, words=(), doubt=doubt_of((old, new)))
    lengths = len(_letters(old)), len(_letters(new))
    if abs(lengths[0] - lengths[1]) >= 3:
        best, other = (old, new) if lengths[0] > lengths[1] else (new, old)
        disputed = other.sure and not set(_figures(other)) <= set(_figures(best))
    else:
        best, other = sorted((old, new), key=lambda line: (not line.sure, -len(line.text)))
        longer_figures = len("".join(_figures(other))) > len("".join(_figures(best)))
        disputed = _figures(old) != _figures(new) and (other.sure or longer_figures)
    doubt = best.doubt or (Doubt.UNCLEAR if disputed else None)
    return replace(best, heading=old.heading or new.heading, doubt=doubt)


def _joined(first: Line, second: Line) -> str | None:
    """One line from two views of it that share whole words. Nothing is joined inside a word or a number."""
    for left, right in (first.text.split(), second.text.split()), (second.text.split(), first.text.split()):
        if not set(left[-2:]) & set(right):
            continue
        start, right_start, size = SequenceMatcher(None, left, right).find_longest_match()
        shared = "".join(left[start : start + size])
        before, after = right[:right_start], left[start + size :]
        rest = right[right_start + size :]
        if size < 2 or sum(map(str.isalpha, shared)) < _TELLING or len(before) > 1 or len(after) > 1:
            continue
        # What each view lost at its edge must be part of the word that the other has whole.
        if (
            start
            and rest
            and left[start - 1].endswith("".join(before))
            and rest[0].startswith("".join(after))
        ):
            return " ".join(left[: start + size] + rest)
    return None
