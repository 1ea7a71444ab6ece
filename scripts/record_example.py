"""Records docs/example-capture again, for when its speech has changed on purpose.

python -m scripts.record_example
"""

import shutil
import tempfile
from pathlib import Path

import cv2

from assistreader.captures.replay import Replay
from assistreader.settings import Settings
from tests import drawing

EXAMPLE = Path(__file__).parents[1] / "docs/example-capture"
LINES = ("LORATADINE", 52), ("10 mg", 40), ("Take one tablet daily", 24), ("EXP 11/2028", 24)
# A press in the dark, then two double presses for more.
TOUCHES = [(moment, 0.1) for moment in (0.2, 6, 6.2, 10, 10.2)]

box = drawing.label(*LINES, size=(560, 400))
shutil.rmtree(EXAMPLE, ignore_errors=True)
with tempfile.TemporaryDirectory() as folder:
    for number in range(13):
        cv2.imwrite(f"{folder}/{number}.png", box if number == 12 else box * 0)
    Replay(Path(folder), Settings(), TOUCHES, record_to=EXAMPLE).play()
