"""Print that does not mean what it was read as: crossed out, back to front, or in an unknown alphabet."""

import itertools
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from assistreader import geometry
from assistreader.reader.verify.inspection import WHOLE, Inspection, Span
from assistreader.reader.verify.strip import Sight
from assistreader.reading import Cause, Polygon
from assistreader.recognize import Transcript
from assistreader.text.parser import parse
from assistreader.text.tokens import Date

# The network's mean chance over a word. Of lines in real photos, about one in 100 passes the first by
# mistake, and one in 1,000 the second.
SUSPECT, PLAIN = 0.5, 0.9
SHORTEST_LATIN = 5  # letters: fewer, among foreign words, are more of that alphabet's look-alikes
_READ_BY_ALL = ("LATIN", "CJK", "HIRAGANA", "KATAKANA", "FULLWIDTH", "HALFWIDTH", "MICRO", "GREEK")


class Stretch(NamedTuple):
    span: Span
    text: str
    cause: Cause | None


def stretches(reading: Transcript, seen: Inspection, read: Callable[[Polygon], Transcript]) -> list[Stretch]:
    """The line in runs of words that share a cause, or have none."""
    if seen.share(Sight.MIRRORED) > _bar(reading) and _reads_in_a_mirror(reading, seen.polygon, read):
        return [Stretch(WHOLE, reading.text, Cause.MIRRORED)]
    if max(seen.peak(Sight.STRUCK), seen.peak(Sight.SCRIPT)) < SUSPECT:
        return [Stretch(WHOLE, reading.text, None)]
    runs = _joined(list(_words(reading, seen)))
    if any(run.cause is Cause.SCRIPT for run in runs):
        runs = _joined([run if _stands_alone(run) else run._replace(cause=Cause.SCRIPT) for run in runs])
    return runs


def is_suspect(reading: Transcript, seen: Inspection) -> bool:
    """Whether a number may be any of these. That is too little to say so, and enough for doubt."""
    sights = [Sight.STRUCK] + [Sight.SCRIPT] * (not _knows_the_alphabet(reading))
    return seen.share(Sight.MIRRORED) > _bar(reading) or any(
        seen.share(sight, span) > SUSPECT for span in seen.numbers_in(reading) for sight in sights
    )


def _bar(reading: Transcript) -> float:
    """The network must be surer of what it sees than the recogniser is of its letters."""
    return min(max(reading.weakest, SUSPECT), PLAIN)


def _reads_in_a_mirror(reading: Transcript, polygon: Polygon, read: Callable[[Polygon], Transcript]) -> bool:
    """An outline that is walked backwards shows its content mirrored."""
    mirrors = geometry.half_turned(polygon[::-1]), polygon[::-1]
    return any(
        each.weakest > PLAIN and each.confidence > reading.confidence - 0.01 for each in map(read, mirrors)
    )


def _words(reading: Transcript, seen: Inspection) -> Iterator[Stretch]:
    foreign = 1 if _knows_the_alphabet(reading) else _bar(reading)
    words = [(seen.span_of(word.polygon), word.text) for word in reading.words]
    for span, text in words or [(WHOLE, reading.text)]:
        is_struck = seen.share(Sight.STRUCK, span) > PLAIN
        # Some of Cyrillic's letters look mirrored, and those read badly.
        unlike_latin = seen.share(Sight.SCRIPT, span) + seen.share(Sight.MIRRORED, span) * (foreign < PLAIN)
        is_foreign = unlike_latin > foreign and seen.peak(Sight.SCRIPT) > SUSPECT
        yield Stretch(span, text, Cause.STRUCK if is_struck else Cause.SCRIPT if is_foreign else None)


def _joined(words: Sequence[Stretch]) -> list[Stretch]:
    runs = (list(run) for _, run in itertools.groupby(words, lambda word: word.cause))
    return [
        Stretch((run[0].span[0], run[-1].span[1]), " ".join(word.text for word in run), run[0].cause)
        for run in runs
    ]


def _stands_alone(run: Stretch) -> bool:
    """A number does not, as its unit may be the foreign word."""
    return sum(map(str.isalpha, run.text)) >= SHORTEST_LATIN or parse(run.text).holds(Date)


def _knows_the_alphabet(reading: Transcript) -> bool:
    """Tesseract does, with that language installed. Only Greek that reads clearly is taken for Greek."""
    names = [
        unicodedata.name(letter, "") for letter in reading.text if letter.isalpha() and not letter.isascii()
    ]
    is_greek = 2 * sum(name.startswith("GREEK") for name in names) > reading.letters and reading.weakest > 0.9
    return is_greek or not all(name.startswith(_READ_BY_ALL) for name in names)
