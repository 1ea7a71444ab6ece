"""Draws the bundled labels in assistreader/samples, and their truth. The products are made up."""

import json
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

FOLDER = Path(__file__).parents[1] / "assistreader" / "samples"
FRAME = 2304, 1296  # the Camera Module 3's uncropped mode

# File, name, ink, ground, degrees turned, then lines of (text, size).
LABELS = [
    ("medicine", "LORATADINE", "#12305a", "#f4f2ea", 4,
     [("LORATADINE", 104), ("10 mg", 72), ("30 tablets", 40),
      ("Take one tablet daily.", 38), ("EXP 11/2028", 38)]),
    ("soup", "Tomato Soup", "#fff6e0", "#a3241c", -12,
     [("Tomato Soup", 108), ("with basil", 54), ("Contains milk and celery.", 34), ("400 g", 48)]),
    ("biscuits", "OAT BISCUITS", "#3b2410", "#e9c878", 90,
     [("OAT BISCUITS", 96), ("May contain nuts.", 38), ("Best before 23 MAR 2029", 36), ("250 g", 48)]),
    ("syrup", "Cough Syrup", "#ffffff", "#1d5b45", 175,
     [("Cough Syrup", 100), ("Take 2.5 ml every 4-6 hours.", 38),
      ("Keep out of reach of children.", 32), ("150 ml", 48)]),
]  # fmt: skip


def pack(lines, ink, ground):
    face = Image.new("RGBA", (1000, 700), ground)
    y = (face.height - sum(size * 1.6 for _, size in lines)) / 2
    for place, (text, size) in enumerate(lines):
        font = ImageFont.truetype("DejaVuSans.ttf" if place > 1 else "DejaVuSans-Bold.ttf", size)
        ImageDraw.Draw(face).text((face.width / 2, y + size * 0.8), text, ink, font, anchor="mm")
        y += size * 1.6
    return face


def main():
    rng = np.random.default_rng(0)
    truth = []
    for file, name, ink, ground, degrees, lines in LABELS:
        room = Image.fromarray(rng.integers(70, 130, (4, 6, 3), np.uint8)).resize(FRAME, Image.BICUBIC)
        held = pack(lines, ink, ground).rotate(degrees, Image.BICUBIC, expand=True)
        room.paste(held, ((room.width - held.width) // 2, (room.height - held.height) // 2), held)
        room.filter(ImageFilter.GaussianBlur(1)).save(FOLDER / f"{file}.jpg", quality=80, optimize=True)
        truth.append(json.dumps({"image": f"{file}.jpg", "names": [name]}) + "\n")
    (FOLDER / "truth.jsonl").write_text("".join(truth))


if __name__ == "__main__":
    main()
