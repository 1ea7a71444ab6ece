"""A line in portions of one number each, so that doubt of a lot code spares the date beside it."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistreader.reader.verify.inspection import Inspection, Span
from assistreader.recognize import Transcript
from assistreader.text.figures import could_be_one_number, open_ends
from assistreader.text.tokens import Text


class Portion(NamedTuple):
    words: range  # of the line's reading
    seen: Inspection
    readings: list[Transcript]  # what each of the line's readings has there


def portions(
    reading: Transcript, readings: Sequence[Transcript], seen: Inspection, ends_apart: bool
) -> list[Portion]:
    """With `ends_apart`, a first or last word that cannot be part of a number is a portion too."""
    count = len(reading.words)
    if count != len(reading.parsed.printed.split()) or count != len(reading.text.split()):
        return []
    spans = [[seen.span_of(word.polygon) for word in each.words] for each in (reading, *readings)]
    found = []
    for first, stop in itertools.pairwise(sorted({0, *_cuts(reading.parsed, ends_apart), count})):
        # Each takes in the gaps beside it, where a lost point would lie.
        span = spans[0][first - 1][1] if first else 0, spans[0][stop][0] if stop < count else 1
        if span[1] <= span[0]:
            return []
        own = [each.only(_among(places, span)) for each, places in zip(readings, spans[1:], strict=True)]
        found.append(Portion(range(first, stop), seen.part(span), own))
    return found


def _among(words: Sequence[Span], span: Span) -> range:
    middles = [(start + end) / 2 for start, end in words]
    return range(*(sum(middle < limit for middle in middles) for limit in span))


def _cuts(text: Text, ends_apart: bool) -> Iterator[int]:
    """The number of words before each. Words between two numbers go with the second, as in "LOT 651"."""
    tokens = text.tokens
    spaces = [place for place, token in enumerate(tokens) if place and token.spaced]
    figures = [place for place, token in enumerate(tokens) if token.is_figure]
    cuts = [
        next((space for space in spaces if first < space <= second), 0)
        for first, second in itertools.pairwise(figures)
        if not could_be_one_number(tokens[first : second + 1])
    ]
    if ends_apart and spaces:
        is_open = open_ends(text)
        cuts += [spaces[0]] * (not is_open[0] and spaces[0] <= figures[0])
        cuts += [spaces[-1]] * (not is_open[1] and spaces[-1] > figures[-1])
    return (len(Text(tokens[:cut]).printed.split()) for cut in cuts)
