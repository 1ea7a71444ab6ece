"""The JSON that `read` and `locate` print. docs/commands.md describes each field."""

from collections.abc import Sequence
from typing import Any

from assistreader.images import Source
from assistreader.reading import Polygon, Reading, Region
from assistreader.speech.script import advice_words, speech


def reading_record(source: Source, reading: Reading) -> dict[str, Any]:
    size = reading.size
    return {
        "source": str(source),
        "size": list(size),
        "summary": reading.summary.text,
        "speech": speech(reading),
        "hint": advice_words(reading.advice) if reading.advice else None,
        "complete": reading.complete,
        "lines": [
            {
                "text": line.text,
                "polygon": _points(line.polygon, size),
                "confidence": round(line.confidence, 3),
                "sure": line.sure,
                "doubt": line.doubt,
                "cause": line.cause,
                "carrier": line.carrier,
                "heading": line.heading,
                "words": [{"text": word.text, "polygon": _points(word.polygon, size)} for word in line.words],
            }
            for line in reading.lines
        ],
        "facts": [
            {"kind": fact.kind, "value": fact.value, "printed": fact.printed, "sure": fact.sure}
            for fact in reading.facts
        ],
        "barcodes": [{"format": code.format, "text": code.text} for code in reading.barcodes],
        "ms": {"summary": round(reading.summary.ms, 1), "total": round(reading.ms, 1)},
    }


def regions_record(
    source: Source, size: tuple[int, int], regions: Sequence[Region], ms: float
) -> dict[str, Any]:
    return {
        "source": str(source),
        "size": list(size),
        "lines": [
            {
                "polygon": _points(region.polygon, size),
                "confidence": round(float(region.score), 3),
                "words": [{"polygon": _points(word, size)} for word in region.words],
            }
            for region in regions
        ],
        "ms": {"total": round(ms, 1)},
    }


def _points(polygon: Polygon, size: tuple[int, int]) -> list[list[int]]:
    return [[min(max(round(x), 0), size[0] - 1), min(max(round(y), 0), size[1] - 1)] for x, y in polygon]
