import json

import cv2
import numpy as np
import pytest
import zxingcpp

from assistreader.images import open_image
from assistreader.reading import Barcode
from assistreader.recognize.barcodes import read_barcodes
from tests.drawing import label, turned
from tests.printing import reading

GTIN = "4006381333931"
DATED = (("01", "09506000134352"), ("17", "281123"))


def pack(text, format, module, size=(1280, 960), inverted=False, **options):
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat[format], **options)
    bars = np.pad(np.array(code.to_image()), 4, constant_values=255)
    bars = cv2.resize(
        255 - bars if inverted else bars, None, fx=module, fy=module, interpolation=cv2.INTER_AREA
    )
    image = label(("OAT BISCUITS", 70), ("Store in a cool, dry place", 40), size=size)
    image[40 : 40 + bars.shape[0], 60 : 60 + bars.shape[1]] = bars[..., None]
    return image


@pytest.mark.parametrize("degrees", [0, 35, 90, 135, 180])
def test_a_retail_code_at_any_angle(degrees):
    assert read_barcodes(turned(pack(GTIN, "EAN13", 3), degrees)) == (Barcode("EAN13", GTIN),)


def test_a_blurred_and_tilted_code_that_one_plain_call_misses():
    blurred = turned(cv2.GaussianBlur(pack(GTIN, "EAN13", 3), (0, 0), 1.8), 40)
    assert not zxingcpp.read_barcodes(blurred)
    assert read_barcodes(blurred) == (Barcode("EAN13", GTIN),)


@pytest.mark.parametrize("blur", [2.4, 2.8, 3.2, 4])
def test_a_worse_picture_gives_the_right_code_or_none(blur):
    assert set(read_barcodes(cv2.GaussianBlur(pack(GTIN, "EAN13", 3), (0, 0), blur))) <= {
        Barcode("EAN13", GTIN)
    }


def test_a_small_code_in_a_very_large_photo():
    assert read_barcodes(pack(GTIN, "EAN13", 9, size=(6000, 4500))) == (Barcode("EAN13", GTIN),)


def test_a_qr_code():
    assert read_barcodes(pack("Batch 7", "QRCode", 5)) == (Barcode("QRCode", "Batch 7"),)


@pytest.mark.parametrize("inverted", [False, True])
def test_a_medicine_packs_code_gives_its_expiry(inverted):
    image = pack("(01)09506000134352(17)281123(10)AB1", "DataMatrix", 6, inverted=inverted, gs1=True)
    [fact] = reading(barcodes=read_barcodes(image)).facts
    assert (fact.kind, fact.value, fact.sure) == ("expiry", "2028-11-23", True)


def gs1_text(fields):
    """Square brackets, as a value may hold round ones."""
    return "".join(f"[{identifier}]{value}" for identifier, value in fields)


@pytest.mark.parametrize("degrees", [0, 35, 90])
@pytest.mark.parametrize(
    "format", ["Code128", "DataBarExp", "DataBarExpStk", "DataMatrix", "QRCode", "RMQRCode", "Aztec"]
)
def test_every_gs1_carrier_gives_its_fields(format, degrees):
    image = pack(gs1_text(DATED), format, 3 if format.startswith(("Code", "DataBar")) else 6, gs1=True)
    assert [code.fields for code in read_barcodes(turned(image, degrees))] == [DATED]


@pytest.mark.parametrize("format", ["DataBarOmni", "DataBarStk", "DataBarLtd"])
def test_a_short_databar_gives_its_number(format):
    assert [code.fields for code in read_barcodes(pack("09506000134352", format, 3))] == [DATED[:1]]


@pytest.mark.parametrize("format", ["Code128", "DataMatrix"])
@pytest.mark.parametrize("lot", ["A(1)", "(17)300101", "B)(", "17300101"])
@pytest.mark.parametrize("rest", [(), DATED[1:]])
def test_a_lot_neither_hides_a_date_nor_fakes_one(format, lot, rest):
    fields = (DATED[0], ("10", lot), *rest)
    [code] = read_barcodes(pack(gs1_text(fields), format, 3 if format == "Code128" else 6, gs1=True))
    assert code.fields == fields


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("https://example.com/01/09506000134352?17=281123", DATED),
        (
            "HTTPS://EXAMPLE.COM/SHOP/01/09506000134352/10/A%2817%29?17=281123",
            (DATED[0], ("10", "A(17)"), DATED[1]),
        ),
        ("https://example.com/01/09506000134353?17=281123", ()),
        ("https://example.com/01/09506000134352?17=281323", ()),
        ("https://example.com/2028/01/news", ()),
        ("https://[/01/", ()),
        ("(01)09506000134352(17)281123", ()),
    ],
)
def test_an_unmarked_code_has_fields_only_as_a_sound_digital_link(text, fields):
    assert read_barcodes(pack(text, "QRCode", 5)) == (Barcode("QRCode", text, fields),)


def test_a_code_that_gives_two_expiries_gives_no_fields():
    [code] = read_barcodes(pack(gs1_text([*DATED, ("17", "300101")]), "DataMatrix", 6, gs1=True))
    assert code.fields == ()


def test_a_warehouse_s_own_code_is_left_out():
    assert read_barcodes(pack("010950600013435217281123", "Code128", 3)) == ()


def test_a_tilted_gs1_code_is_read_beside_a_retail_one():
    image = pack(gs1_text(DATED), "Code128", 3, gs1=True)
    image[700:] = pack(GTIN, "EAN13", 3)[:260]
    assert {code.format for code in read_barcodes(turned(image, 20))} == {"EAN13", "Code128"}


@pytest.mark.parametrize("degrees", [0, 35, 90])
@pytest.mark.parametrize(
    ("text", "format"), [(GTIN, "EAN13"), ("96385074", "EAN8"), ("036000291452", "UPCA")]
)
def test_a_light_on_dark_retail_code(text, format, degrees):
    on_a_dark_pack, on_a_dark_panel = 255 - pack(text, format, 3), pack(text, format, 3, inverted=True)
    for image in (on_a_dark_pack, on_a_dark_panel):
        assert [code.text.zfill(14) for code in read_barcodes(turned(image, degrees))] == [text.zfill(14)]


@pytest.mark.parametrize("shape", [(1, 1), (2, 9000), (9000, 2), (480, 640)])
def test_random_stripes_and_odd_shapes_hold_no_code(shape):
    stripes = np.random.default_rng(1).integers(0, 2, shape[1], np.uint8) * 255
    assert read_barcodes(np.ascontiguousarray(np.broadcast_to(stripes[None, :, None], (*shape, 3)))) == ()


def test_real_packs(shared):
    folder = shared / "data/barcodes"
    truths = [json.loads(row) for row in (folder / "truth.jsonl").read_text().splitlines()]
    right = 0
    for truth in truths:
        codes = read_barcodes(open_image(folder / truth["image"]))
        gtins = {code.text.zfill(14) for code in codes if code.format.startswith(("EAN", "UPC"))}
        assert gtins <= set(truth["gtin"])
        right += bool(gtins)
    assert right / len(truths) >= 0.7
