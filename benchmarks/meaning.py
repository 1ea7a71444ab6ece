"""Parsing and wording on generated lines, and drawn tables from the picture to the speech.

Usage: python -m benchmarks.meaning lines [--count N] [--seed N]
       python -m benchmarks.meaning tables [--count N] [--seed N]
"""

import argparse
import random
import re
import time
from collections import Counter

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assistreader import Reader
from assistreader.speech.script import speech
from tests.drawing import turned
from tests.generating import jumble, sample
from tests.listening import with_digits, written_down
from tests.printing import reading, say

FONTS = [
    *("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf", "DejaVuSansMono.ttf"),
    *("LiberationSans-Regular.ttf", "LiberationSerif-Regular.ttf", "LiberationSerif-Bold.ttf"),
]
OCCASIONS = ["Morning", "Noon", "Evening", "Night"]
MEDICINES = ["Abrexol", "Corvadil", "Lumetrin"]


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def spoken(*texts, **options):
    return speech(reading(*texts, name="Name", **options))


def run_lines(count, rng):
    samples = [sample(rng) for _ in range(count // 2)]
    lost = sum(written_down(say(printed)) != written for printed, written in samples)
    print(f"{len(samples)} amounts, sums, dates and codes: {lost} could not be written down from the speech")
    texts = [printed for printed, _ in samples] + [jumble(rng) for _ in range(count - len(samples))]
    rng.shuffle(texts)
    took = sum(seconds(spoken, *texts[at : at + 10], tight=bool(at % 20)) for at in range(0, count, 10))
    print(f"{count} lines in labels of ten: nothing raised, {1000 * took / count:.2f} ms a line")
    for pieces in (100, 1000, 10_000):
        kinds = {"jumbled": jumble(rng, pieces)} | {
            unit: unit * pieces for unit in ("1", "1-", "1 ", "1.", "a", "a.", "(")
        }
        each = {kind: 1e6 * seconds(spoken, text) / len(text) for kind, text in kinds.items()}
        worst = max(each, key=each.get)
        print(f"a line of {pieces} pieces: {each['jumbled']:.0f} µs a character, at worst {each[worst]:.0f}")
    for rows in (10, 100, 1000):
        took = seconds(spoken, *rng.choices(texts, k=rows), tight=True)
        print(f"a label of {rows} lines: {1000 * took:.0f} ms")


def drawn_table(rng):
    """The picture, and each cell's headings with its value, which is "" where it is empty."""
    unit, times = (
        rng.choice(["", "", " mg", " ml", " tablets"]),
        sorted(rng.sample(range(4), rng.randint(2, 4))),
    )
    times = [OCCASIONS[at] for at in times]

    def values():
        found = [f"{rng.choice([1, 2, 2, 3, 5, 10, 25])}{unit}" if rng.random() < 0.75 else "" for _ in times]
        return found if sum(map(bool, found)) >= 2 else values()

    shape = rng.choice(["rows", "columns", "both"])
    if shape == "rows":
        grid = [list(pair) for pair in zip(times, values(), strict=True)]
    elif shape == "columns":
        grid = [times, values()]
    else:
        grid = [["", *times], *([name, *values()] for name in MEDICINES[: rng.randint(2, 3)])]
    body = {"rows": [[value for _, value in grid]] if shape == "rows" else [], "columns": grid[1:]}
    expected = body.get(shape) or [row[1:] for row in grid[1:]]

    size = rng.randint(26, 40)
    font, anchor, ruled = ImageFont.truetype(rng.choice(FONTS), size), rng.choice("lmr"), rng.random() < 0.5
    width = max(font.getlength(cell) for row in grid for cell in row) + size * rng.uniform(1.2, 3)
    step = size * rng.uniform(1.5, 2.3)
    page = Image.new("RGB", (max(round(width * len(grid[0])) + 200, 1000), 760), (240, 238, 228))
    pen = ImageDraw.Draw(page)
    pen.text((100, 110), "CARDOZOL", (20, 20, 20), ImageFont.truetype(FONTS[1], 64))
    for row, cells in enumerate(grid):
        for column, cell in enumerate(cells):
            left, top = 100 + column * width, 240 + row * step
            x = left + {"l": size / 2, "m": width / 2, "r": width - size / 2}[anchor]
            pen.text((x, top + step / 2), cell, (20, 20, 20), font, anchor=f"{anchor}m")
            if ruled:
                pen.rectangle((left, top, left + width, top + step), outline=(40, 40, 40), width=2)
    image = turned(
        cv2.cvtColor(np.asarray(page), cv2.COLOR_RGB2BGR), rng.choice([0, 0, rng.uniform(-10, 10)])
    )
    return image, [
        (time, value.split(" ")[0] or "empty")
        for row in expected
        for time, value in zip(times, row, strict=True)
    ]


def verdict(said, expected):
    """Wrong where a time of day is followed, without doubt, by a value that it does not have."""
    sure = re.sub(r"(?i)(not sure|cut off|may be wrong)[^:]*:[^.]*\.", "", said)
    pairs = r"(morning|noon|evening|night)\s+(\d+|empty)"
    heard, plainly = (re.findall(pairs, with_digits(each)) for each in (said, sure))
    expected = [(time.lower(), value) for time, value in expected]
    if Counter(plainly) - Counter(expected):
        return "wrong"
    return "right" if plainly == expected else "right, with doubt" if heard == expected else "in part"


def run_tables(count, rng):
    verdicts = Counter()
    with Reader() as reader:
        for number in range(count):
            image, expected = drawn_table(rng)
            said = speech(reader.read_all(image))
            verdicts[found := verdict(said, expected)] += 1
            if found != "right":
                print(f"{number}, {found}: {expected}: {said}")
    print(dict(verdicts))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=["lines", "tables"])
    parser.add_argument("--count", type=int)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    run, usual = (run_lines, 100_000) if arguments.what == "lines" else (run_tables, 200)
    run(arguments.count or usual, random.Random(arguments.seed))
