"""EAN, UPC, QR and DataMatrix codes, through zxing-cpp."""

import cmath
import math
from collections import Counter

import cv2
import zxingcpp
from numpy.typing import NDArray
from zxingcpp import BarcodeFormat, BarcodeFormats, Binarizer

from assistreader.reading import Barcode, Image
from assistreader.recognize.bars import Patch, bar_patches, scan_lines

_LINEAR = BarcodeFormats(BarcodeFormat.EANUPC)
_SQUARE = BarcodeFormats([BarcodeFormat.QRCode, BarcodeFormat.DataMatrix])
_EITHER = BarcodeFormats([*_LINEAR, *_SQUARE])
_SCAN_SIDE = 2400  # pixels: a camera frame is scanned whole, and a larger photo costs no more
_SEARCH_SIDE = 1000
_LEAST_VOTES = 2


def read_barcodes(image: Image) -> tuple[Barcode, ...]:
    reduced, scale = _reduced(image, _SCAN_SIDE)
    grey = cv2.cvtColor(reduced, cv2.COLOR_BGR2GRAY)
    small, further = _reduced(grey, _SEARCH_SIDE)
    found = zxingcpp.read_barcodes(grey, _EITHER, try_invert=False, try_downscale=False)
    square = [code for code in found if code.format in _SQUARE]
    # Large, blurred and light-on-dark squares are sought in the small picture, where that is cheap.
    square = square or zxingcpp.read_barcodes(small, _SQUARE, try_downscale=False)
    linear = [_checked(code, image, scale) for code in found if code.format not in _SQUARE]
    if not any(linear):
        linear = [_elected(_votes(image, patch)) for patch in bar_patches(small, scale * further)]
    return tuple(dict.fromkeys([*filter(None, linear), *map(_barcode, square)]))


def _reduced(image: NDArray, side: int) -> tuple[NDArray, float]:
    """Sampled, not averaged: the cost is that of the result."""
    scale = max(image.shape[:2]) / side
    if scale <= 1:
        return image, 1
    return cv2.resize(image, [math.ceil(length / scale) for length in image.shape[1::-1]]), scale


def _barcode(code: zxingcpp.Barcode) -> Barcode:
    return Barcode(code.format.name, code.text)


def _checked(code: zxingcpp.Barcode, image: Image, scale: float) -> Barcode | None:
    """zxing's own reading stands, unless the bands of its patch dispute it."""
    return _elected(_votes(image, _patch_of(code, scale)) + Counter({_barcode(code): _LEAST_VOTES}))


def _patch_of(code: zxingcpp.Barcode, scale: float) -> Patch:
    at = code.position
    a, b, c, d = (
        complex(p.x, p.y) * scale for p in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
    )
    middle, across = (a + b + c + d) / 4, (b + c - a - d) / 2
    return Patch(middle.real, middle.imag, abs(across), max(abs(d - a), abs(across) / 5), cmath.phase(across))


def _votes(image: Image, patch: Patch) -> Counter[Barcode]:
    """How many bands of the patch give each code."""
    return Counter(
        code
        for rows in scan_lines(image, patch)
        for code in {
            _barcode(code)
            for code in zxingcpp.read_barcodes(
                rows.repeat(2, axis=0),  # zxing believes only what two rows agree on
                _LINEAR,
                try_rotate=False,
                try_downscale=False,
                try_invert=False,
                binarizer=Binarizer.BoolCast,
            )
        }
    )


def _elected(votes: Counter[Barcode]) -> Barcode | None:
    """A check digit passes one misreading in ten, so a code must win clearly."""
    if not votes:
        return None
    [(code, count)] = votes.most_common(1)
    return code if count >= _LEAST_VOTES + 2 * (votes.total() - count) else None
