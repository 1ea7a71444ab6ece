"""EAN, UPC, QR and DataMatrix codes, and GS1 data in any other carrier, through zxing-cpp."""

import cmath
import math
from collections import Counter
from typing import Any

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray
from zxingcpp import BarcodeFormat, BarcodeFormats, Binarizer, ContentType

from assistreader.reading import Barcode, Image
from assistreader.recognize.bars import (
    Patch,
    bar_patches,
    profiles_of,
    scan_lines,
    straightened,
)
from assistreader.recognize.gs1 import fields_of

_RETAIL = BarcodeFormats(BarcodeFormat.EANUPC)
_GS1_LINEAR = BarcodeFormats([BarcodeFormat.Code128, BarcodeFormat.DataBar])
_LINEAR = BarcodeFormats([*_RETAIL, *_GS1_LINEAR])
_COMMON_SQUARE = BarcodeFormats([BarcodeFormat.QRCode, BarcodeFormat.DataMatrix])
_SQUARE = BarcodeFormats([*_COMMON_SQUARE, BarcodeFormat.Aztec])
_EITHER = BarcodeFormats([*_LINEAR, *_SQUARE])
# Without GS1 data these hold a warehouse's or a ticket's own number, which tells the wearer nothing.
_ONLY_FOR_GS1 = (BarcodeFormat.Code128, BarcodeFormat.Aztec)
_SCAN_SIDE = 2400  # pixels: a camera frame is scanned whole, and a larger photo costs no more
_SEARCH_SIDE = 1000
_LEAST_VOTES = 2


def read_barcodes(image: Image) -> tuple[Barcode, ...]:
    reduced, scale = _reduced(image, _SCAN_SIDE)
    grey = cv2.cvtColor(reduced, cv2.COLOR_BGR2GRAY)
    small, further = _reduced(grey, _SEARCH_SIDE)
    found = _read(grey, _EITHER, try_invert=False)
    del reduced, grey  # the detector is at work beside this
    square = [code for code in found if code.symbology in _SQUARE]
    bars = [(_barcode(code), _patch_of(code, scale)) for code in found if code.symbology not in _SQUARE]
    # Large, blurred and light-on-dark squares are sought in the small picture, where that is cheap.
    square = square or _read(small, _COMMON_SQUARE)
    linear = {code: patch for code, patch in bars if _is_confirmed(code, image, patch)}
    # A long GS1 code is missed at a tilt that the retail code beside it survives.
    missed = [
        _in_patch(image, patch)
        for patch in bar_patches(small, scale * further)
        if not any(map(patch.holds_middle_of, linear.values()))
    ]
    codes = *linear, *filter(None, missed), *map(_barcode, square)
    # One code may be read twice, and a stacked one under two formats' names.
    return tuple({code.fields or code: code for code in codes}.values())


def _read(image: NDArray, formats: BarcodeFormats, **options: Any) -> list[zxingcpp.Barcode]:
    return [
        code
        for code in zxingcpp.read_barcodes(image, formats, try_downscale=False, **options)
        if code.symbology not in _ONLY_FOR_GS1 or code.content_type == ContentType.GS1 or fields_of(code)
    ]


def _reduced(image: NDArray, side: int) -> tuple[NDArray, float]:
    """Sampled, not averaged: the cost is that of the result."""
    scale = max(image.shape[:2]) / side
    if scale <= 1:
        return image, 1
    return cv2.resize(image, [math.ceil(length / scale) for length in image.shape[1::-1]]), scale


def _barcode(code: zxingcpp.Barcode) -> Barcode:
    return Barcode(code.format.name, code.text, fields_of(code))


def _is_confirmed(code: Barcode, image: Image, patch: Patch) -> bool:
    """zxing's own reading stands, unless the bands of its patch dispute it."""
    votes = _votes(profiles_of(image, patch), _LINEAR)
    return _elected(votes + Counter({code: _LEAST_VOTES})) == code


def _in_patch(image: Image, patch: Patch) -> Barcode | None:
    """Dark on light, or light on dark, which zxing never tries for bars."""
    profiles = profiles_of(image, patch)
    if not len(profiles):
        return None
    if votes := _votes(profiles, _RETAIL) or _votes(255 - profiles, _RETAIL):
        return _elected(votes)
    # These have too many bars for the bands' width, or stacked rows, and checks that are strong enough alone.
    grey = straightened(image, patch)
    found = _read(np.vstack([grey, 255 - grey]), _GS1_LINEAR, try_rotate=False, try_invert=False)
    return _barcode(found[0]) if found else None


def _patch_of(code: zxingcpp.Barcode, scale: float) -> Patch:
    at = code.position
    a, b, c, d = (
        complex(p.x, p.y) * scale for p in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
    )
    middle, across = (a + b + c + d) / 4, (b + c - a - d) / 2
    return Patch(middle.real, middle.imag, abs(across), max(abs(d - a), abs(across) / 5), cmath.phase(across))


def _votes(profiles: NDArray, formats: BarcodeFormats) -> Counter[Barcode]:
    """How many bands of a patch give each code."""
    options = {"try_rotate": False, "try_invert": False, "binarizer": Binarizer.BoolCast}
    return Counter(
        code
        for rows in scan_lines(profiles)
        # zxing believes only what two rows agree on.
        for code in set(map(_barcode, _read(rows.repeat(2, axis=0), formats, **options)))
    )


def _elected(votes: Counter[Barcode]) -> Barcode | None:
    """A check digit passes one misreading in ten, so a code must win clearly."""
    if not votes:
        return None
    [(code, count)] = votes.most_common(1)
    return code if count >= _LEAST_VOTES + 2 * (votes.total() - count) else None
