"""Times barcodes and each voice, on small and large drawn inputs.

Usage: python benchmarks/speech.py [--piper VOICE] [--photos FOLDER]
"""

import argparse
import statistics
import time
from functools import partial
from pathlib import Path

import cv2

from assistreader.images import image_files, open_image
from assistreader.recognize.barcodes import read_barcodes
from assistreader.settings import Settings
from assistreader.speech.voice import open_voice

PASSAGE = (
    "Swallow one capsule with water each morning, and do not take more than the stated dose. "
    "Ask your doctor before use if you are pregnant. Store in a cool, dry place away from direct sunlight."
)


def median_ms(calls):
    times = []
    for call in calls:
        start = time.perf_counter()
        call()
        times.append((time.perf_counter() - start) * 1000)
    return f"{statistics.median(times):.0f} ms"


def time_barcodes(folder):
    files = list(image_files([folder]))
    photos = [open_image(file) for file in files[:: len(files) // 12 + 1]]
    print(f"barcodes, {len(photos)} photos:", median_ms(partial(read_barcodes, photo) for photo in photos))
    for size in (640, 480), (2304, 1296), (8000, 6000):
        calls = (partial(read_barcodes, cv2.resize(photo, size)) for photo in photos)
        print(f"barcodes, {size[0]} by {size[1]}:", median_ms(calls))


def time_voice(settings):
    voice = open_voice(settings)
    print(f"{settings.voice} voice, a name:", median_ms([partial(voice.render, "Oat biscuits.", 180)] * 9))
    for rate in (120, 180, 300, 500):
        heard = len(PASSAGE.split()) * 60 / voice.render(PASSAGE, rate).seconds
        print(f"{settings.voice} voice, set to {rate}: {heard:.0f} words a minute")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--piper", metavar="VOICE", help="a fetched voice's name, or its path")
    parser.add_argument("--photos", type=Path, default=Path(__file__).parents[1] / "assistreader/samples")
    arguments = parser.parse_args()
    time_barcodes(arguments.photos)
    time_voice(Settings())
    if arguments.piper:
        time_voice(Settings(voice="piper", piper_voice=arguments.piper))
