"""Tesseract on straightened crops of one polarity, in this process: no label reaches a temporary file."""

import os
import re
import subprocess
import threading

import numpy as np
import tesserocr

from assistreader import geometry
from assistreader.errors import SetupError
from assistreader.languages.catalogue import message
from assistreader.photo import Photo
from assistreader.reading import Image, Region
from assistreader.recognize import Transcript, View
from assistreader.recognize.crops import dark_on_light, dots_joined, span, word_at
from assistreader.recognize.ink import by_colour_pair, redrawn

BORDER = 10
# Height in pixels, margins at the ends and the sides as shares of the line's height, and stretch.
FRAMINGS = {
    View.QUICK: (42, 0.7, 0.2, 1.0),
    View.CAREFUL: (56, 0.4, 0.3, 1.25),
    View.WIDE: (48, 1.1, 0.2, 1.0),
    View.DOTS: (48, 0.4, 0.15, 1.0),
}


class TesseractRecognizer:
    def __init__(self, language: str = "eng") -> None:
        folder = _language_folder(language)
        # A second engine would read two lines at once, but takes 12 MB that the smallest boards lack.
        self._engine = tesserocr.PyTessBaseAPI(
            folder, language, tesserocr.PSM.SINGLE_LINE, tesserocr.OEM.LSTM_ONLY
        )
        self._engine.SetVariable("tessedit_do_invert", "0")
        self._engine.SetVariable("debug_file", os.devnull)
        self._turn = threading.Lock()

    def recognize(self, photo: Photo, region: Region, view: View) -> Transcript:
        height, ends, sides, stretch = FRAMINGS[view]
        outline = geometry.grown(region.polygon, ends, sides)
        crop = photo.straighten(outline, height, stretch)
        # The wide view checks numbers, so it must not share a mistake about the colours.
        if region.colours and view is not View.WIDE:
            grey = by_colour_pair(crop, *region.colours)
        else:
            grey = dark_on_light(crop)
        grey = dots_joined(grey) if view is View.DOTS else redrawn(grey, ends, sides)
        found = self._words(grey)
        if not found:
            return Transcript()
        text = " ".join(word for word, *_ in found)
        start, end = found[0][2], found[-1][3]
        beyond = (ends - 0.3) * geometry.height(region.polygon) / geometry.length(outline)
        return Transcript(
            text,
            tuple(value for word, certainty, *_ in found for value in [certainty] * (len(word) + 1))[:-1],
            tuple(word_at(word, region.polygon, ends, left, right) for word, _, left, right in found),
            span(region.polygon, ends, start, end),
            (start < beyond and text[0].isalnum(), end > 1 - beyond and text[-1].isalnum()),
        )

    def _words(self, grey: Image) -> list[tuple[str, float, float, float]]:
        """Each word, its certainty, and its start and end as shares of the width."""
        page = np.pad(grey, BORDER, constant_values=255)
        with self._turn:
            self._engine.SetImageBytes(page.tobytes(), page.shape[1], page.shape[0], 1, page.shape[1])
            table = self._engine.GetTSVText(0)
        rows = [row.split("\t") for row in table.split("\n") if row.startswith("5\t")]

        def share(x: int) -> float:
            return min(max((x - BORDER) / grey.shape[1], 0), 1)

        return [
            (text.strip(), _certainty(float(percent)), share(int(left)), share(int(left) + int(width)))
            for *_, left, _, width, _, percent, text in rows
            if text.strip()
        ]


def _certainty(percent: float) -> float:
    """On the neural recogniser's scale, so that one set of thresholds serves both. Clean print gets 96."""
    return min(0.5 + 0.52 * percent / 100, 1.0)


def _language_folder(language: str) -> str:
    try:
        listing = subprocess.run(
            ["tesseract", "--list-langs"], capture_output=True, text=True, check=False
        ).stdout
    except FileNotFoundError:
        raise SetupError(message("Tesseract is not installed. Install the package tesseract-ocr.")) from None
    installed = listing.splitlines()[1:]
    for name in language.split("+"):
        if name not in installed:
            package = "tesseract-ocr-" + re.sub(r"[_/]", "-", name.lower())
            raise SetupError(
                message(
                    "Tesseract's language {name} is not installed. Install the package {package}.",
                    name=name,
                    package=package,
                )
            )
    return listing.split('"')[1]
