import io
import json
import os
import shutil
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image
from threadpoolctl import threadpool_info, threadpool_limits

from assistreader import ImageError, Reader, Settings, UsageError
from assistreader.localize.engines import open_localizer
from assistreader.runtime.blas import one_blas_thread
from tests.drawing import label

BOX = label(("CETIRIZINE", 64), ("10 mg", 48), size=(640, 480))
PILLOW_BOX = Image.fromarray(BOX[..., ::-1])

# The libraries are imported first, as some of them change the process themselves.
HOST = """
import ctypes, json, logging, os, signal, sys, threading, warnings
import cv2, numpy, PIL.Image, pi_heif, threadpoolctl

class Libc(ctypes.CDLL):
    def __getattr__(self, name):
        assert name != "mallopt"
        return super().__getattr__(name)

ctypes.CDLL = Libc
PIL.Image.init()
threadpoolctl.threadpool_limits(2)

def state():
    return {
        "environment": dict(os.environ),
        "blas": sorted(pool["num_threads"] for pool in threadpoolctl.threadpool_info()),
        "pillow": [PIL.Image.MAX_IMAGE_PIXELS, sorted(PIL.Image.OPEN), sorted(PIL.Image.EXTENSION)],
        "heif": pi_heif.options.THUMBNAILS,
        "warnings": repr(warnings.filters),
        "opencv": [getattr(cv2.utils, "logging", cv2).getLogLevel(), cv2.getNumThreads()],
        "hooks": repr([signal.getsignal(signal.SIGINT), sys.excepthook, logging.root.handlers]),
    }

print(json.dumps(state()))
from assistreader import Reader, Settings

with Reader(Settings(localizer=sys.argv[1], recognizer=sys.argv[2])) as reader:
    for step in reader.read(sys.argv[3]):
        print(json.dumps(state()))
    assert step.lines and reader.locate(sys.argv[3])
print(json.dumps(state()))
assert threading.active_count() == 1
"""

# It stands in for onnxruntime, and tells what the real one would have found as it loaded.
ONNXRUNTIME = """
import os
print(os.environ.get("ORT_DISABLE_TELEMETRY"))
raise SystemExit
"""


def python(*arguments, **options):
    result = subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


@pytest.fixture(scope="module")
def reader():
    with Reader() as reader:
        yield reader


@pytest.mark.parametrize(
    "engines", [("neural", "neural"), ("stroke-color", "tesseract"), ("boundary-direct", "tesseract")]
)
def test_the_calling_program_is_left_as_it_was(engines, tmp_path):
    cv2.imwrite(str(tmp_path / "box.jpg"), BOX)
    printed = python("-c", HOST, *engines, tmp_path / "box.jpg", env={"PATH": os.environ["PATH"]})
    before, *later = map(json.loads, printed.splitlines())
    assert later == [before] * 3


@pytest.mark.parametrize("module", ["localize.neural", "recognize.neural", "speech.voices.piper"])
def test_telemetry_is_off_as_onnxruntime_loads(module, tmp_path):
    (tmp_path / "onnxruntime.py").write_text(ONNXRUNTIME)
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "ORT_DISABLE_TELEMETRY": "0"}
    assert python("-c", f"import assistreader.{module}", env=environment) == "1\n"


def test_blas_is_given_back_when_the_last_of_two_overlapping_reads_ends():
    first, second = one_blas_thread(), one_blas_thread()
    with threadpool_limits(2):
        before = blas_threads()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert 1 in blas_threads()
        second.__exit__(None, None, None)
        assert blas_threads() == before


def test_two_readers_on_two_threads(reader):
    with threadpool_limits(2), Reader(Settings(localizer="stroke-color")) as other:
        before = blas_threads()
        with ThreadPoolExecutor(2) as threads:
            names = set(threads.map(lambda each: each.read_all(BOX).summary.text, [reader, other] * 2))
        assert (names, blas_threads()) == ({"CETIRIZINE"}, before)


def test_closing_ends_the_threads_and_frees_the_models():
    threads = set(threading.enumerate())
    localizer = open_localizer(Settings())
    alive = weakref.ref(localizer)
    with Reader(localizer=localizer) as reader:
        del localizer
        reader.read_all(BOX)
        assert set(threading.enumerate()) - threads
    reader.close()
    assert not set(threading.enumerate()) - threads
    assert alive() is None
    for use in (reader.read, reader.read_all, reader.locate):
        with pytest.raises(UsageError, match="closed"):
            use(BOX)


def test_closing_in_the_middle_of_a_read():
    reader = Reader()
    named = reader.read(BOX)
    next(named)
    with pytest.raises(UsageError, match="closed"):
        next(reader.read(BOX, cancelled=reader.close))
    with pytest.raises(UsageError, match="closed"):
        next(named)


def test_a_path_its_bytes_a_pillow_image_and_an_array_read_alike(reader, tmp_path):
    PILLOW_BOX.save(file := tmp_path / "box.png")
    with Image.open(file) as unloaded:
        sources = (file, str(file), file.read_bytes(), unloaded, PILLOW_BOX.convert("RGBA"), BOX)
        [lines] = {reader.read_all(source).lines for source in sources}
    assert [line.text for line in lines] == ["CETIRIZINE", "10 mg"]


def test_a_pillow_image_gets_its_exif_turn_and_is_not_changed(reader):
    exif = Image.Exif()
    exif[274] = 6
    PILLOW_BOX.rotate(90, expand=True).save(stream := io.BytesIO(), "JPEG", exif=exif)
    with Image.open(stream) as picture:
        assert reader.read_all(picture).size == (640, 480)
        assert (picture.size, picture.getexif()[274]) == ((480, 640), 6)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (b"box.jpg", "not a picture"),
        (Image.new("RGB", (0, 5)), "empty"),
        (Image.new("1", (11_000, 11_000)), "120 megapixels"),
        (np.zeros((4, 4), np.uint8), "by 3 bytes"),
    ],
)
def test_a_bad_source_names_its_fault(reader, source, cause):
    with pytest.raises(ImageError, match=cause):
        reader.read_all(source)


def test_the_first_release_s_example_runs_unchanged(tmp_path):
    cv2.imwrite(str(tmp_path / "box.jpg"), BOX)
    shutil.copy(Path(__file__).parent / "released/0.1.0/example.py.txt", tmp_path / "example.py")
    name, speech, facts = python("example.py", cwd=tmp_path).splitlines()
    assert name == "CETIRIZINE"
    assert "milligrams" in speech
    assert "('strength', '10 mg')" in facts
