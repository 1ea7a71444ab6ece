"""Labelled folders: images with a `truth.jsonl`, or with ICDAR's text files."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from assistreader.errors import UsageError

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, all inclusive."""

IGNORED = "###"

_NUMBER = r"-?\d+(?:\.\d+)?"
_GAP = r"(?:\s*[,;]\s*|\s+)"
# Two opposite corners or all four, then the text.
_ICDAR_LINE = re.compile(
    rf"(?P<numbers>{_NUMBER}(?:{_GAP}{_NUMBER}){{3}}(?:(?:{_GAP}{_NUMBER}){{4}})?)(?:{_GAP}(?P<text>.*))?"
)


@dataclass(frozen=True)
class Label:
    text: str
    box: Box

    @property
    def ignored(self) -> bool:
        return self.text == IGNORED


@dataclass(frozen=True)
class Sample:
    """One image and what is known of it."""

    path: Path
    words: tuple[Label, ...] = ()
    characters: tuple[Label, ...] = ()
    names: tuple[str, ...] = ()  # phrases, any of which names the object


def load_truth(folder: Path) -> list[Sample]:
    """Raises `UsageError`, naming the file and line that is wrong."""
    if not folder.is_dir():
        raise UsageError(f"There is no folder called {folder}.")
    listing = folder / "truth.jsonl"
    samples = _from_listing(listing) if listing.exists() else _from_icdar(folder)
    if not samples:
        raise UsageError(f"{folder} has no labels: it needs a truth.jsonl, or a gt_NAME.txt for each image.")
    return samples


def _numbered_lines(file: Path) -> list[tuple[int, str]]:
    try:
        text = file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise UsageError(f"{file} cannot be opened: {error.strerror}.") from None
    return [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip(" \t,;")]


def _label(text: str, numbers: list[str] | list[float]) -> Label:
    if len(numbers) not in (4, 8):
        raise ValueError("a box has four numbers")
    values = [round(float(number)) for number in numbers]
    xs, ys = values[::2], values[1::2]
    if len(values) == 4 and (xs[1] < xs[0] or ys[1] < ys[0]):
        raise ValueError("a box is left, top, right, bottom")
    return Label(str(text), (min(xs), min(ys), max(xs), max(ys)))


def _from_listing(file: Path) -> list[Sample]:
    samples = []
    for number, line in _numbered_lines(file):
        try:
            entry = json.loads(line)
            path = file.parent / entry["image"]
            words, characters = (
                tuple(_label(item["text"], item["box"]) for item in entry.get(key) or ())
                for key in ("words", "characters")
            )
            names = entry.get("names") or []
            if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
                raise ValueError("names is a list of phrases")
        except KeyError as error:
            raise UsageError(f"Line {number} of {file} lacks {error}.") from None
        except (ValueError, TypeError, OverflowError) as error:
            raise UsageError(f"Line {number} of {file} is not a label: {error}.") from None
        if not path.is_file():
            raise UsageError(f"Line {number} of {file} names {path}, which is missing.")
        samples.append(Sample(path, words, characters, tuple(names)))
    return samples


def _from_icdar(folder: Path) -> list[Sample]:
    """ICDAR hands out images and labels as two archives, so each may lie in a folder of its own."""
    places = [folder, *sorted(path for path in folder.iterdir() if path.is_dir())]
    files = sorted(file for place in places for file in place.iterdir())
    pictures = [file for file in files if file.is_file() and file.suffix.lower() != ".txt"]
    samples = []
    for file in files:
        if name := re.fullmatch(r"gt_(.+)\.txt", file.name, re.IGNORECASE):
            matches = [picture for picture in pictures if picture.stem.casefold() == name[1].casefold()]
            if len(matches) != 1:
                raise UsageError(f"{file} needs one image called {name[1]}, and there are {len(matches)}.")
            samples.append(Sample(matches[0], _icdar_words(file)))
    return samples


def _icdar_words(file: Path) -> tuple[Label, ...]:
    words = []
    for number, line in _numbered_lines(file):
        try:
            if not (parts := _ICDAR_LINE.fullmatch(line)):
                raise ValueError('it should be like 158, 128, 411, 181, "Footpath"')
            text = parts["text"] or ""
            if quoted := re.fullmatch(r'"(.*)"[\s,;]*', text):
                text = re.sub(r'\\(["\\])|"(")', r"\1\2", quoted[1])
            words.append(_label(text, re.findall(_NUMBER, parts["numbers"])))
        except ValueError as error:
            raise UsageError(f"Line {number} of {file} is not a label: {error}.") from None
    return tuple(words)
