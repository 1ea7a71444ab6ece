import cv2
import numpy as np
import pytest

from assistreader import geometry
from assistreader.errors import SetupError
from assistreader.photo import Photo
from assistreader.reading import Region
from assistreader.recognize import View
from assistreader.recognize.ink import by_colour_pair, redrawn
from assistreader.recognize.tesseract import TesseractRecognizer
from tests.drawing import draw

INK, GROUND = (20, 20, 20), (230, 238, 240)


@pytest.fixture(scope="module")
def recognizer():
    return TesseractRecognizer()


def printed(text):
    image = draw([(text, 48, 400, 150)], (800, 300))
    return image, region_of(image)


def region_of(image):
    x, y, width, height = cv2.boundingRect((image[..., 0] < 128).astype(np.uint8))
    return Region(geometry.box_polygon(x, y, x + width, y + height), colours=(INK, GROUND))


@pytest.mark.parametrize("view", [View.QUICK, View.CAREFUL, View.WIDE])
def test_it_reads_a_dose_with_its_point_and_places_the_words(recognizer, view):
    image, region = printed("Warfarin 0.5 mg")
    transcript = recognizer.recognize(Photo(image), region, view)
    assert [word.text for word in transcript.words] == ["Warfarin", "0.5", "mg"]
    assert geometry.bounds(transcript.outline) == pytest.approx(geometry.bounds(region.polygon), abs=10)
    assert transcript.overrun == (False, False)


def test_it_reads_a_digit_that_the_region_missed_and_says_so(recognizer):
    image, region = printed("125 mg")
    left, top, right, bottom = geometry.bounds(region.polygon)
    transcript = recognizer.recognize(
        Photo(image), Region(geometry.box_polygon(left + 32, top, right, bottom)), View.WIDE
    )
    assert (transcript.text, transcript.overrun) == ("125 mg", (True, False))


def test_it_reads_through_a_shadow(recognizer):
    image, region = printed("Keep in a cool dry place")
    shaded = (image * np.linspace(1, 0.3, 800)[:, None]).astype(np.uint8)
    assert recognizer.recognize(Photo(shaded), region, View.QUICK).text == "Keep in a cool dry place"


def test_it_reads_a_line_that_curves_round_a_bottle(recognizer):
    image, _ = printed("APPLE CIDER VINEGAR")
    ys, xs = np.indices(image.shape[:2], np.float32)
    bent = cv2.remap(
        image, xs, ys + ((xs - 400) / 55) ** 2, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    assert recognizer.recognize(Photo(bent), region_of(bent), View.QUICK).text == "APPLE CIDER VINEGAR"


@pytest.mark.parametrize("view", View)
@pytest.mark.parametrize("box", [(0, 0, 1, 1), (0, 0, 1, 90), (10, 10, 90, 30)])
def test_a_blank_region_of_any_shape_reads_as_nothing(recognizer, view, box):
    region = Region(geometry.box_polygon(*box), colours=(GROUND, GROUND))
    assert recognizer.recognize(Photo(np.full((99, 99, 3), 200, np.uint8)), region, view).evidence < 0.5


def test_the_colour_pair_parts_colours_of_one_brightness():
    red, green = (60, 60, 220), (60, 142, 60)
    assert by_colour_pair(np.uint8([[red, green]]), red, green).tolist() == [[72, 182]]


def test_redrawing_drops_the_next_line_and_keeps_a_faint_point():
    grey = np.full((42, 120), 200, np.uint8)
    grey[6:36, 20:26] = grey[6:36, 50:56] = grey[:4, 70:76] = 40
    grey[32:36, 36:40] = 150
    darkest = redrawn(grey, 0.4, 0.2).min(axis=0)
    assert (darkest[22], darkest[72]) == (0, 255)
    assert darkest[38] < 220


def test_a_missing_language_names_its_package():
    with pytest.raises(SetupError, match="tesseract-ocr-no-such"):
        TesseractRecognizer("eng+no_such")
