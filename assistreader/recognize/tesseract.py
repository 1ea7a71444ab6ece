"""Tesseract on straightened crops of one polarity, in this process: no label reaches a temporary file."""

import os
import queue
import re
import subprocess

os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its own threads collapse when the cores are busy

import cv2
import tesserocr

from assistreader import geometry
from assistreader.errors import SetupError
from assistreader.photo import Photo
from assistreader.reading import Image, Region
from assistreader.recognize import Transcript, View
from assistreader.recognize.crops import dark_on_light, dots_joined, word_at

ENGINES = 2  # each holds its own copy of the language
BORDER = 10
# Height in pixels, then margins at the ends and the sides as shares of the line's height.
FRAMINGS = {
    View.QUICK: (40, 0.2, 0.1),
    View.CAREFUL: (56, 0.15, 0.05),
    View.WIDE: (48, 0.5, 0.2),
    View.DOTS: (48, 0.4, 0.15),
}


class TesseractRecognizer:
    def __init__(self, language: str = "eng") -> None:
        folder = _language_folder(language)
        self._idle: queue.SimpleQueue[tesserocr.PyTessBaseAPI] = queue.SimpleQueue()
        for _ in range(ENGINES):
            engine = tesserocr.PyTessBaseAPI(folder, language, tesserocr.PSM.SINGLE_LINE, tesserocr.OEM.LSTM_ONLY)
            engine.SetVariable("tessedit_do_invert", "0")
            engine.SetVariable("debug_file", os.devnull)
            self._idle.put(engine)

    def recognize(self, photo: Photo, region: Region, view: View) -> Transcript:
        height, ends, sides = FRAMINGS[view]
        grey = dark_on_light(photo.straighten(geometry.grown(region.polygon, ends, sides), height))
        if view is View.DOTS:
            grey = dots_joined(grey)
        found = self._words(cv2.copyMakeBorder(grey, *[BORDER] * 4, cv2.BORDER_CONSTANT, value=[255]))
        width = grey.shape[1]
        return Transcript(
            " ".join(text for text, *_ in found),
            tuple(value for text, certainty, *_ in found for value in [certainty] * (len(text) + 1))[:-1],
            tuple(
                word_at(text, region.polygon, ends, (left - BORDER) / width, (right - BORDER) / width)
                for text, _, left, right in found
            ),
        )

    def _words(self, page: Image) -> list[tuple[str, float, int, int]]:
        engine = self._idle.get()
        try:
            engine.SetImageBytes(page.tobytes(), page.shape[1], page.shape[0], 1, page.shape[1])
            table = engine.GetTSVText(0)
        finally:
            self._idle.put(engine)
        rows = [row.split("\t") for row in table.split("\n") if row.startswith("5\t")]
        return [
            (text.strip(), _certainty(float(percent)), int(left), int(left) + int(width))
            for *_, left, _, width, _, percent, text in rows
            if text.strip()
        ]


def _certainty(percent: float) -> float:
    """On the neural recogniser's scale, so that one set of thresholds serves both. Clean print gets 96."""
    return min(0.5 + 0.52 * percent / 100, 1.0)


def _language_folder(language: str) -> str:
    try:
        listing = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True, check=False).stdout
    except FileNotFoundError:
        raise SetupError("Tesseract is not installed. Install the package tesseract-ocr.") from None
    installed = listing.splitlines()[1:]
    for name in language.split("+"):
        if name not in installed:
            package = "tesseract-ocr-" + re.sub(r"[_/]", "-", name.lower())
            raise SetupError(f"Tesseract's language {name} is not installed. Install the package {package}.")
    return listing.split('"')[1]
