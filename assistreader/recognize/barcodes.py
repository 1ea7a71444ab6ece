"""Barcodes, through zxing-cpp."""

import zxingcpp

from assistreader.images import shrink
from assistreader.reading import Barcode, Image


def read_barcodes(image: Image) -> tuple[Barcode, ...]:
    return tuple(Barcode(code.format.name, code.text) for code in zxingcpp.read_barcodes(shrink(image, 1280)))
