"""Trains the network that knows fractions and the rupee sign by their shapes."""

import json
import string
import warnings
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageDraw
from numpy.typing import NDArray
from PIL.ImageFont import FreeTypeFont, Layout, truetype
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from assistreader import geometry
from assistreader.errors import UsageError
from assistreader.layout.pieces import Box
from assistreader.learned.arrays import Arrays, save_arrays
from assistreader.photo import Photo
from assistreader.reader.marks import sign_shapes
from assistreader.reader.marks.ink import Patch
from assistreader.reader.marks.sign_shapes import NO_SIGN, ROWS, RUPEE, SIGNS, SOME_FRACTION
from assistreader.text import looks
from assistreader.text.parser import parse
from assistreader.text.spelling import FRACTION_BAR, plain

LINES = 30_000
COMMON_SHARE = 0.5  # of the shapes in the two largest classes, which are kept
POINTS = 48
PRINTED = (*"½½½⅓⅓⅔⅔¼¼¼¾¾¾⅛⅜⅝⅞⅕", RUPEE, RUPEE)
LOOK_ALIKES = (
    *"%%%%‰&£€$¥#7RZ?",
    "1/2",
    "1/4",
    "3/4",
    "w/v",
    "0g",
    "5g",
    "9%",
    "®",
    "0/",
    "°/",
    "/2",
    "1,",
    "7.",
    "²",
    "°C",
    "*",
    "Rs",
)
NEIGHBOURS = string.digits * 4 + string.ascii_letters + " " * 30 + "()-/.,:"
Samples = tuple[NDArray[np.float32], list[str]]


def families_in(folder: Path) -> dict[str, list[FreeTypeFont]]:
    families = defaultdict(list)
    for file in sorted(folder.rglob("*.[ot]tf")):
        font = truetype(file, POINTS, layout_engine=Layout.BASIC)
        if all(_has(font, character) for character in "aZ½€"):
            families[str(font.getname()[0]).split()[0]].append(font)
    return families


def is_held_out(name: str) -> bool:
    return zlib.crc32(name.encode()) % 3 == 0


@cache
def _has(font: FreeTypeFont, character: str) -> bool:
    return bytes(font.getmask(character)) not in (b"", bytes(font.getmask("\uffff")))


@cache
def _smaller(font: FreeTypeFont, points: int) -> FreeTypeFont:
    return font.font_variant(size=points)


def _draw_sign(
    page: PIL.Image.Image, x: float, sign: str, font: FreeTypeFont, rng: np.random.Generator
) -> float:
    """Returns where it ends. Some fractions are made up from small digits, as word processors make them."""
    pen, base = PIL.ImageDraw.Draw(page), 1.5 * POINTS
    top, is_fraction, bottom = plain(sign).partition(FRACTION_BAR)
    if not is_fraction or (_has(font, sign) and rng.random() < 0.7):
        pen.text((x, base), sign, 255, font, "ls")
        return x + font.getlength(sign)
    small = _smaller(font, int(rng.choice([25, 28, 31])))
    rise, wide = (POINTS - small.size) * rng.uniform(0.7, 1), small.getlength(top)
    if rng.random() < 0.15:  # one above the other
        pen.text((x + 2, base - 21), top, 255, small, "ls")
        pen.text((x + 2, base + 8), bottom, 255, small, "ls")
        pen.line([x + 1, base - 17, x + wide + 3, base - 17], 255, 2)
        return x + wide + 5
    lean, gap = rng.uniform(5, 13), rng.uniform(2, 8)
    pen.text((x, base - rise), top, 255, small, "ls")
    pen.line([x + wide + gap - lean, base, x + wide + gap + lean, base - 35], 255, int(rng.integers(2, 5)))
    pen.text((x + wide + 2 * gap, base + rng.choice([0, 0, 4])), bottom, 255, small, "ls")
    return x + 2 * (wide + gap)


def _drawn_line(font: FreeTypeFont, rng: np.random.Generator) -> Samples:
    sign = str(rng.choice(PRINTED if rng.random() < 0.7 else LOOK_ALIKES))
    sign = sign if sign != RUPEE or _has(font, sign) else "%"
    before, after = ("".join(NEIGHBOURS[at] for at in rng.integers(len(NEIGHBOURS), size=n)) for n in (2, 1))
    own = PIL.Image.new("L", (6 * POINTS, 2 * POINTS + 8))
    end = _draw_sign(own, 12 + font.getlength(before), sign, font, rng)
    page = own.copy()
    for x, text in ((12, before), (end, after)):
        PIL.ImageDraw.Draw(page).text((x, 1.5 * POINTS), text, 255, font, "ls")
    tall, wide = rng.uniform(0.6, 1.05), rng.uniform(0.75, 1.2)
    warp = np.array(
        [[tall * wide, rng.normal(0, 0.05), 0], [rng.normal(0, 0.02), tall, ROWS / 2 - 55 * tall]]
    )
    size = round((end + POINTS) * tall * wide), ROWS
    ink, alone = (cv2.warpAffine(np.asarray(each), warp, size) for each in (page, own))
    worn = cv2.GaussianBlur(ink.astype(np.float32), (0, 0), rng.uniform(0.4, 1.9))
    worn = (worn / max(worn.max(), 1) * rng.uniform(1, 1.35)).clip(0, 1) ** rng.uniform(0.7, 1.2)
    worn = 255 * worn + rng.uniform(0, 25) + rng.standard_normal(worn.shape, np.float32) * rng.uniform(0, 9)
    patch = Patch((), worn.clip(0, 255).astype(np.uint8))
    left, top, width, height = cv2.boundingRect((alone > 100).view(np.uint8))
    truth = Box(left, top, left + width, top + height)
    labelled = [(run, _label(run, truth, sign)) for run in sign_shapes.runs_of(patch.blobs())]
    kept = [
        (run, label)
        for run, label in labelled
        if label is not None and (label not in (NO_SIGN, SOME_FRACTION) or rng.random() < COMMON_SHARE)
    ]
    return sign_shapes.shapes_of(patch, [run for run, _ in kept]), [label for _, label in kept]


def _label(run: Box, truth: Box, sign: str) -> str | None:
    """None where the run is too near the sign to be called right or wrong."""
    missing, extra = (box.width - run.shared_width(truth) for box in (truth, run))
    if sign not in PRINTED or missing > 0.3 * truth.width:
        return NO_SIGN
    if max(missing, extra) < 0.12 * truth.height:
        return sign if sign in SIGNS else SOME_FRACTION
    if missing >= 0.12 * truth.height or extra < 0.2 * truth.height:
        return None
    if sign == RUPEE or run.width > 1.6 * run.height:
        return NO_SIGN
    return SOME_FRACTION


def drawn(families: Sequence[Sequence[FreeTypeFont]], count: int) -> Iterator[Samples]:
    rng = np.random.default_rng(count)
    for _ in range(count):
        family = families[int(rng.integers(len(families)))]
        yield _drawn_line(family[int(rng.integers(len(family)))], rng)


def photographed(readings: Sequence[Path], *, held_out: bool) -> Iterator[Samples]:
    """Real print, in which these signs are so rare that all of it counts as none."""
    for record in (json.loads(row) for file in readings for row in file.read_text().splitlines()):
        lines = [line for line in record.get("lines", ()) if _is_plain_figure(line["text"])]
        if lines and is_held_out(Path(record["source"]).name) == held_out:
            photo = Photo(Path(record["source"]))
            for line in lines[:: len(lines) // 30 + 1]:
                patch = sign_shapes.patch_for(photo, geometry.as_polygon(line["polygon"]))
                runs = sign_shapes.runs_of(patch.blobs())
                yield sign_shapes.shapes_of(patch, runs), [NO_SIGN] * len(runs)


def _is_plain_figure(printed: str) -> bool:
    text = parse(printed)
    return looks.may_hold_a_sign(text) and not looks.has_fraction(text) and RUPEE not in printed


def stacked(*sources: Iterator[Samples]) -> tuple[NDArray[np.float32], NDArray[np.intp]]:
    shapes, labels = zip(*(each for source in sources for each in source), strict=True)
    return np.vstack(shapes), np.array([SIGNS.index(label) for each in labels for label in each])


def fit(shapes: NDArray[np.float32], labels: NDArray[np.intp]) -> Arrays:
    network = MLPClassifier((128, 48), alpha=0.02, batch_size=256, max_iter=10, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(shapes, labels)
        # Larger batches at the end do what a falling rate would.
        network.set_params(warm_start=True, batch_size=4096, max_iter=6, learning_rate_init=3e-4)
        network.fit(shapes, labels)
    layers = {"weights": network.coefs_, "biases": network.intercepts_}
    return {f"{name}{at}": each.astype(np.float16) for name in layers for at, each in enumerate(layers[name])}


def train_signs(fonts: Path, readings: Sequence[Path], out: Path) -> dict[str, tuple[int, int]]:
    """Saves the model, and gives counts and their totals on what it did not see."""
    families = families_in(fonts)
    taught, unseen = (
        [families[name] for name in families if is_held_out(name) == out] for out in (False, True)
    )
    if not (taught and unseen):
        raise UsageError(f"{fonts} has too few families of type. Give a folder with dozens.")
    arrays = fit(*stacked(drawn(taught, LINES), photographed(readings, held_out=False)))
    save_arrays(out / f"{sign_shapes.MODEL}.npz", arrays)
    shapes, labels = stacked(drawn(unseen, LINES // 10), photographed(readings, held_out=True))
    odds = sign_shapes.chances(arrays, shapes)
    named = (odds.max(1) > sign_shapes.CERTAIN) & (odds.argmax(1) >= SIGNS.index(RUPEE))
    right, signs = odds.argmax(1) == labels, labels >= SIGNS.index(RUPEE)
    return {
        "Families of type held out": (len(unseen), len(families)),
        "Their signs that were named": (int((signs & named).sum()), int(signs.sum())),
        "Named wrongly": (int((signs & named & ~right).sum()), int(signs.sum())),
        "Other shapes named as signs": (int(((labels == 0) & named).sum()), int((labels == 0).sum())),
    }
