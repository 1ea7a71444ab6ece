"""Stamps ink-jet dates on photos, and counts how many are read and stated.

python -m benchmarks.dates FOLDER [COUNT] [SEED]
"""

import datetime
import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from assistreader import Reader, Reading
from assistreader.images import image_files, open_image
from assistreader.reading import Image
from tests.stamping import Jet, dot_places, stamped

SIDE = 900
BUSIEST_GROUND = 28  # grey levels
FORMS = "%Y.%m.%d", "%d/%m/%Y", "%d.%m.%Y", "%d %b %Y", "%b %d %Y", "%Y-%m-%d", "%d%b%y", "%Y/%m/%d"
CUES = "", "", "EXP ", "EXP:", "BB ", "USE BY "


class Case(NamedTuple):
    image: Image
    day: str
    lines: list[str]
    jet: Jet
    middle: tuple[int, int]


def cases(folder: Path, count: int, seed: int) -> Iterator[Case]:
    rng, files = random.Random(seed), image_files([folder])
    while count:
        photo = open_image(rng.choice(files))
        zoom = SIDE / max(photo.shape)
        if case := _case(cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA), rng):
            count -= 1
            yield case


def _case(photo: Image, rng: random.Random) -> Case | None:
    """None where the photo has no room for it."""
    # After the twelfth, so that the order is never open.
    day = datetime.date(rng.randint(2024, 2031), rng.randint(1, 12), rng.randint(13, 28))
    date = rng.choice(CUES) + f"{day:{rng.choice(FORMS)}}".upper()
    lot = f"L{rng.randint(100, 9999)} {rng.randint(0, 23):02}:{rng.randint(0, 59):02}"
    lines = rng.choice([[date], [date, lot], [lot, date]])
    stretch = rng.uniform(0.7, 1.5)
    widest = 0.85 * min(photo.shape[:2]) / (6 * max(map(len, lines)) * stretch)
    jet = Jet(
        pitch=min(2.2 * 3.5 ** rng.random(), widest),
        dot=rng.uniform(0.4, 1.0),
        stretch=stretch,
        slant=rng.gauss(0, 0.15),
        leading=rng.uniform(8, 11),
        degrees=rng.gauss(0, 6) + rng.choice([0] * 9 + [90, -90, 180]),
        scatter=rng.uniform(0, 0.1),
        lost=rng.uniform(0, 0.04),
    )
    middle, ground, spread = _plainest_place(photo, np.concatenate(dot_places(lines, jet)))
    if spread > BUSIEST_GROUND:
        return None
    contrast = rng.uniform(0.55, 0.95)
    level = round(ground * (1 - contrast) if ground > 90 else ground + (255 - ground) * contrast)
    jet = jet._replace(ink=(level, level, level))
    image = cv2.GaussianBlur(stamped(photo, lines, middle, jet), (0, 0), rng.uniform(0.3, 0.9))
    jpeg = cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, rng.randint(70, 92)))[1]
    return Case(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), day.isoformat(), lines, jet, middle)


def _plainest_place(photo: Image, dots: np.ndarray) -> tuple[tuple[int, int], float, float]:
    """With the mean and spread of its grey levels."""
    grey = cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY).astype(np.float32)
    width, height = (round(2 * np.abs(part).max()) + 30 for part in (dots.real, dots.imag))
    mean = cv2.blur(grey, (width, height))
    spread = cv2.blur(grey**2, (width, height)) - mean**2
    left, top = min(width + 60, grey.shape[1] - 1) // 2, min(height + 60, grey.shape[0] - 1) // 2
    least, _, (x, y), _ = cv2.minMaxLoc(spread[top:-top, left:-left])
    return (x + left, y + top), float(mean[y + top, x + left]), max(least, 0) ** 0.5


def verdict(case: Case, reading: Reading) -> str:
    """The photo may print dates of its own, so only those at the stamp count."""
    reach = np.abs(np.concatenate(dot_places(case.lines, case.jet))).max()
    facts = [
        fact
        for fact in reading.facts
        if fact.kind in ("expiry", "date", "made")
        if any(np.hypot(*(np.mean(reading.lines[at].polygon, 0) - case.middle)) < reach for at in fact.lines)
    ]
    if any(fact.sure and fact.value != case.day for fact in facts):
        return "wrong"
    if right := [fact for fact in facts if fact.value == case.day]:
        return "stated" if any(fact.sure for fact in right) else "read right, with doubt"
    return "misread, with doubt" if facts else "not read"


def main() -> None:
    folder, count, seed = *sys.argv[1:], *("100", "1")[len(sys.argv) - 2 :]
    with Reader() as reader:
        stamps = cases(Path(folder), int(count), int(seed))
        for name, share in Counter(
            verdict(case, reader.read_all(case.image)) for case in stamps
        ).most_common():
            print(f"{name}: {share}")


if __name__ == "__main__":
    main()
