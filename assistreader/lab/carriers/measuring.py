"""How often the model goes wrong, by what the wearer would hear."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from assistreader.lab.carriers.examples import Example
from assistreader.layout.carriers import Model, with_carriers
from assistreader.reading import Line
from assistreader.text.figures import signature
from assistreader.text.units import Measure


def measure(model: Model, examples: Iterable[Example]) -> dict[str, tuple[int, int]]:
    """For each fault, how many examples have it, and how many could."""
    faults: dict[str, list[bool]] = defaultdict(list)
    for example in examples:
        unmarked = [replace(line, carrier=0) for line in example.lines]
        for fault, happened in faults_in(example, with_carriers(example.photo, unmarked, model=model)):
            faults[fault + (", at a glance" if example.is_glance else "")].append(happened)
    return {fault: (sum(each), len(each)) for fault, each in sorted(faults.items())}


def faults_in(example: Example, found: Sequence[Line]) -> Iterator[tuple[str, bool]]:
    own = [line for line, truth in zip(found, example.lines, strict=True) if not truth.carrier]
    others = [line for line, truth in zip(found, example.lines, strict=True) if truth.carrier]
    lost, taken = [line for line in own if line.carrier], [line for line in others if not line.carrier]
    if not others:
        yield f"one {'real' if example.is_real else 'composed'} object is split", bool(lost)
        return
    yield "a neighbour is taken for the held object", len(lost) == len(own)
    yield "the held object loses a line", bool(lost)
    yield "a neighbour's line is kept", bool(taken)
    if _doses(own) and (rivals := _doses(others) - _doses(own)):
        yield "a neighbour's other strength is kept", bool(rivals & _doses(taken))


def _doses(lines: Iterable[Line]) -> set[tuple[str, ...]]:
    return {signature(line.parsed) for line in lines if line.parsed.measures(Measure.DOSE)}
