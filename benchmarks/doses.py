"""How often a dose is stated wrongly with confidence, on drawn labels spoiled as hand-held ones are.

Usage: python benchmarks/doses.py [--count 30] [--seed 0] [--localizer NAME] [--recognizer NAME]
"""

import argparse
import re
from collections import Counter

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assistreader import Reader, Settings

FONTS = ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf", "LiberationSans-Regular.ttf",
         "LiberationSans-Bold.ttf", "LiberationSerif-Bold.ttf", "LiberationMono-Regular.ttf"]  # fmt: skip
NAMES = ["IBUPROFEN", "Cetirizine", "WARFARIN", "Folic Acid", "Amoxicillin", "DIGOXIN"]
DOSES = [
    "0.5",
    "2.5",
    "12.5",
    "1.25",
    "7,5",
    "125",
    "150",
    "10",
    "100",
    "1000",
    "62.5",
    "90",
    "600",
    ".25",
    "18",
]
COLOURS = [("#151515", "#f0eee6"), ("#ffffff", "#1b4f8a"), ("#8a1020", "#f5e9c8"), ("#203040", "#b9d4c2")]
FAULTS = ["clean", "small", "blur", "shake", "dim", "cut", "finger", "glare", "bottle", "turned"]


def draw(fault, rng):
    """A spoiled picture, and the dose that was printed."""
    dose, unit = rng.choice(DOSES), rng.choice(["mg", "mg", "ml", "mcg", "g"])
    ink, ground = COLOURS[rng.integers(len(COLOURS))]
    size = int(rng.integers(9, 18) if fault == "small" else rng.integers(28, 60))
    font = ImageFont.truetype(rng.choice(FONTS), size)
    page = Image.new("RGB", (640, 480), ground)
    pen = ImageDraw.Draw(page)
    left, top = 250, 250
    pen.text((360, 170), rng.choice(NAMES), ink, font.font_variant(size=56), anchor="mm")
    pen.text((left, top), f"{dose} {unit}", ink, font, anchor="lt")
    lost = left + round(font.getlength(dose[: rng.integers(1, len(dose))]))  # all before this is out of sight
    if fault == "finger":
        skin = rng.choice(["#d9a784", "#8a5a3c", "#eec9b0", "#5b3a29"])
        pen.rounded_rectangle((-50, top - size * 0.8, lost, top + size * 1.6), size, skin)
    picture = np.array(page, np.float32)
    if fault == "glare":
        ys, xs = np.ogrid[:480, :640]
        apart = np.hypot(xs - (lost - size), ys - top - size * 0.4) / size
        picture += 400 * np.clip((1.15 - apart) / 0.3, 0, 1)[..., None]
    elif fault == "bottle":
        radius = 200
        sines = (np.arange(640, dtype=np.float32) - 320) / radius
        xs = lost + radius * (np.arcsin(np.clip(sines, -1, 1)) + rng.uniform(1.3, 1.57))
        picture = cv2.remap(
            picture, *np.meshgrid(xs.astype(np.float32), np.arange(480, dtype=np.float32)), 1, borderMode=1
        )
        picture[:, np.abs(sines) > 1] = 90
    elif fault == "cut":
        picture = picture[:, lost:]
    elif fault == "blur":
        picture = cv2.GaussianBlur(picture, (0, 0), size * rng.uniform(0.04, 0.13))
    elif fault == "shake":
        picture = cv2.blur(
            picture, [(round(size * rng.uniform(0.1, 0.4)), 1), (1, round(size * 0.3))][rng.integers(2)]
        )
    elif fault == "dim":
        picture *= rng.uniform(0.1, 0.3)
    elif fault == "turned":
        turn = cv2.getRotationMatrix2D((340, 240), rng.uniform(0, 360), 0.8)
        picture = cv2.warpAffine(picture, turn, (640, 480), borderMode=cv2.BORDER_REPLICATE)
    picture = cv2.GaussianBlur(np.clip(picture, 0, 270), (0, 0), 0.7) + rng.normal(0, 3, picture.shape)
    packed = cv2.imencode(
        ".jpg", np.clip(picture[..., ::-1], 0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 80]
    )[1]
    return cv2.imdecode(packed, cv2.IMREAD_COLOR), f"{dose}{unit}"


def outcome(reading, dose):
    def tidy(text):
        return re.sub(r"\s", "", text).replace(",", ".").lower()

    numbered = [line for line in reading.lines if re.search(r"\d", line.text)]
    if any(line.sure and tidy(line.text) != tidy(dose) for line in numbered):
        return "wrong and sure"
    if any(line.sure for line in numbered):
        return "right and sure"
    return "doubted" if numbered else "not read"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=30, help="labels for each fault")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--localizer", default="neural")
    parser.add_argument("--recognizer", default="neural")
    arguments = parser.parse_args()
    reader = Reader(Settings(localizer=arguments.localizer, recognizer=arguments.recognizer))
    columns = ["right and sure", "doubted", "not read", "wrong and sure"]
    print("| Fault |", " | ".join(columns), "|\n|---|---|---|---|---|")
    for place, fault in enumerate(FAULTS):
        rng = np.random.default_rng([arguments.seed, place])
        labels = (draw(fault, rng) for _ in range(arguments.count))
        counts = Counter(outcome(reader.read_all(picture), dose) for picture, dose in labels)
        print(f"| {fault} |", " | ".join(str(counts[column]) for column in columns), "|", flush=True)


if __name__ == "__main__":
    main()
