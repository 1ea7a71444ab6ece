"""Scoring the records of `read --json` or `locate --json` against a labelled folder."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean, median
from typing import Any

from assistreader.geometry import as_polygon
from assistreader.lab.measures import Figures, counts, figures, localization_figures, word_boxes
from assistreader.lab.truth import Sample
from assistreader.reading import Region
from assistreader.text.figures import numbers_for_scoring

Record = Mapping[str, Any]

OPENING = 8  # words of the summary, within which the name must come
_LONGEST_NAME = 7  # words


def score_records(samples: Sequence[Sample], records: Iterable[Record], text: bool = True) -> dict[str, Any]:
    """Every figure that the labels allow, or without `text` those of position alone.

    An image with no record, or with a record of an error, counts as one in which nothing was found.
    """
    answers = {Path(record["source"]).resolve(): record for record in records if "lines" in record}
    pairs = [(sample, answers.get(sample.path.resolve(), {"lines": []})) for sample in samples]
    scores: dict[str, Any] = {
        "images": len(pairs),
        "answered": sum("source" in record for _, record in pairs),
    }
    if any(sample.words for sample in samples):
        scores |= localization_figures(
            (sample, word_boxes(map(_region, record["lines"]))) for sample, record in pairs
        )
        if text:
            scores["words"] = _accuracy(pairs, long_words, only_sure=False)
            scores["numbers"] = _accuracy(pairs, numbers_for_scoring, only_sure=True)
    if text and (known := [(sample.names, record) for sample, record in pairs if sample.names]):
        scores["named"] = fmean(
            spells(" ".join(r.get("summary", "").split()[:OPENING]), names) for names, r in known
        )
        scores["found"] = fmean(
            spells(" ".join(line.get("text", "") for line in r["lines"]), names) for names, r in known
        )
    if text and (bare := [record for sample, record in pairs if not sample.words and not sample.names]):
        scores["spoke"] = fmean(bool(record.get("summary", "").strip()) for record in bare)
    times = [record["ms"] for _, record in pairs if "ms" in record]
    scores["ms"] = {step: median(time[step] for time in times) for step in (times[0] if times else ())}
    return scores


def _region(line: Record) -> Region:
    return Region(
        as_polygon(line["polygon"]),
        words=tuple(as_polygon(word["polygon"]) for word in line.get("words") or ()),
    )


def plain_words(text: str) -> list[str]:
    """Runs of letters and digits, without case or accents."""
    bare = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return "".join(letter if letter.isalnum() else " " for letter in "".join(bare).casefold()).split()


def long_words(text: str) -> list[str]:
    return [word for word in plain_words(text) if len(word) > 2]


def spells(text: str, names: Iterable[str]) -> bool:
    """Whether some run of whole words spells one of the names, however it is spaced."""
    words = plain_words(text)
    runs = {
        "".join(words[start : start + 1 + more])
        for start in range(len(words))
        for more in range(_LONGEST_NAME)
    }
    return any("".join(plain_words(name)) in runs for name in names)


def _accuracy(
    pairs: Iterable[tuple[Sample, Record]], split: Callable[[str], list[str]], only_sure: bool
) -> Figures:
    """Pooled over the images, wherever in its image each word lies."""
    printed: Counter[tuple[Path, str]] = Counter()
    read: Counter[tuple[Path, str]] = Counter()
    for sample, record in pairs:
        printed.update((sample.path, word) for label in sample.words for word in split(label.text))
        for line in record["lines"]:
            if counts(sample, as_polygon(line["polygon"])) and (line.get("sure", True) or not only_sure):
                read.update((sample.path, word) for word in split(line.get("text", "")))
    right = (printed & read).total()
    return figures(right / max(read.total(), 1), right / max(printed.total(), 1))
