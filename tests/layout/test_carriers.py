import numpy as np
import pytest

from assistreader.geometry import box_polygon
from assistreader.layout.carriers import with_carriers
from assistreader.layout.order import lay_out
from assistreader.photo import Photo
from assistreader.reading import Line
from tests import drawing
from tests.printing import line, table


def two_packs():
    """The left one is nearer the middle."""
    image = np.full((600, 800, 3), 60, np.uint8)
    lines = []
    for left, name, strength in (220, "Velmarin", "5 mg"), (530, "Dorazepam", "40 mg"):
        texts = [(name, 36, 130, 80), (strength, 30, 130, 170)]
        image[170:430, left : left + 260] = drawing.draw(texts, (260, 260))
        for text, points, x, y in texts:
            half = 0.32 * points * len(text)
            box = box_polygon(left + x - half, 150 + y, left + x + half, 190 + y)
            lines.append(Line(text, box))
    return Photo(image), lines


def test_the_object_whose_name_was_said_is_the_held_one():
    photo, lines = two_packs()
    assert [each.carrier for each in with_carriers(photo, lines)] == [0, 0, 1, 1]
    named = with_carriers(photo, lines, lambda each: each.text == "Dorazepam")
    assert [each.carrier for each in named] == [1, 1, 0, 0]


def test_small_print_beyond_the_lines_compared_follows_its_own_pack():
    photo, lines = two_packs()
    places = [
        (left + 50 * column, top) for left in (235, 545) for column in range(5) for top in (185, 385, 410)
    ]
    small = [Line("lot", box_polygon(x, y, x + 24, y + 10)) for x, y in places]
    assert [each.carrier for each in with_carriers(photo, lines + small)[4:]] == [0] * 15 + [1] * 15


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (4000, 20)])
def test_any_picture_and_outline_will_do(size):
    lines = [Line("", box_polygon(0, 0, 0, 0)), Line("far", box_polygon(-90, 5000, 90, 5040)), line("5 mg")]
    assert len(with_carriers(Photo(np.zeros((*size, 3), np.uint8)), lines)) == 3


def test_no_paragraph_or_row_has_lines_of_two_objects():
    held = [line("Take one with", 1, tight=True), line("Morning", 5), line("Night", 6)]
    beside = [line("no food", 2, tight=True, carrier=1), line("Ibuprofen", 0, carrier=2)]
    beside += [line("10 mg", 5, 12, carrier=1), line("20 mg", 6, 12, carrier=1)]
    ordered = lay_out(beside + held, 0).lines
    assert [each.carrier for each in ordered] == [0, 0, 0, 1, 1, 1, 2]
    assert len({(each.block, each.carrier) for each in ordered}) == len({each.block for each in ordered})


def test_only_the_held_object_has_cells_to_look_into():
    rows = ("Dose | Morning | Night", "Adults | 10 mg | 5 mg", "Children | 5 mg |")
    assert lay_out(table(*rows), 0).gaps
    assert not lay_out(table(*rows, carrier=1), 0).gaps
