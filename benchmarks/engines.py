"""Runs one engine over image files in this process, and prints one JSON line for each.

Started by compare.py in the engine's own environment, so it imports only what that engine needs.
Every time is taken from outside the engine, from the file's path to the result, with models loaded.
"""

import json
import resource
import sys
import time
from pathlib import Path


def line(text, polygon):
    return {"text": text, "polygon": [[float(x), float(y)] for x, y in polygon]}


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def all_at_once(read_lines):
    """A peer has one result, whose reading order stands for a summary."""

    def read(path):
        lines = read_lines(path)
        yield
        yield lambda: {"summary": " ".join(item["text"] for item in lines), "lines": lines}

    return read


def assistreader(chain):
    from assistreader import Reader, Settings
    from assistreader.cli.records import reading_record

    localizer, recognizer = chain.split("+")
    reader = Reader(Settings(localizer=localizer, recognizer=recognizer))

    def read(path):
        steps = reader.read(path)
        yield next(steps)
        reading = next(steps)
        yield lambda: reading_record(path, reading)

    return read


def rapidocr(_):
    from rapidocr import RapidOCR

    engine = RapidOCR()

    def read_lines(path):
        result = engine(path)
        return [line(*pair) for pair in zip(result.txts, result.boxes, strict=True)] if result.txts else []

    return all_at_once(read_lines)


def faster_paddle(size):
    from faster_paddle import OcrEngine

    engine = OcrEngine(model_size=size)

    def read_lines(path):
        found = engine.ocr(Path(path).read_bytes())["bounds"].values()
        return [line(item["text"], box(*item["topLeftCoord"], *item["bottomRightCoord"])) for item in found]

    return all_at_once(read_lines)


def tesseract(_):
    import pytesseract
    from PIL import Image, ImageOps

    def read_lines(path):
        picture = ImageOps.exif_transpose(Image.open(path)).convert("RGB")
        picture.format = "PPM"  # pytesseract's own choice, PNG, would charge Tesseract for compressing
        table = pytesseract.image_to_data(picture, output_type=pytesseract.Output.DICT)
        rows = zip(*(table[key] for key in ("text", "left", "top", "width", "height")), strict=True)
        return [line(text, box(x, y, x + w, y + h)) for text, x, y, w, h in rows if text.strip()]

    return all_at_once(read_lines)


def peak_megabytes():
    # Not ru_maxrss: across exec it keeps the peak of the process that started this one.
    status = Path("/proc/self/status").read_text()
    own = int(status.split("VmHWM:")[1].split()[0])
    children = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss if "pytesseract" in sys.modules else 0
    return max(own, children) / 1024


def main():
    name, _, variant = sys.argv[1].partition(":")
    read = {f.__name__: f for f in (assistreader, rapidocr, faster_paddle, tesseract)}[name](variant)
    for request in sys.stdin:
        path = json.loads(request)
        start = time.perf_counter()
        try:
            steps = read(path)
            next(steps)
            summary = time.perf_counter()
            record = next(steps)
            ms = {"summary": (summary - start) * 1000, "total": (time.perf_counter() - start) * 1000}
            result = record() | {"ms": ms}
        except Exception as error:  # one photo that an engine cannot open counts as a miss
            result = {"error": str(error)}
        print(json.dumps(result | {"source": path, "peak_mb": peak_megabytes()}), flush=True)


if __name__ == "__main__":
    main()
