"""From characters to fragments, and from fragments to lines."""

import numpy as np
import pytest

from assistreader.geometry import bounds, box_polygon
from assistreader.localize.boundary.characters import Characters
from assistreader.localize.boundary.closer import closer_look
from assistreader.localize.boundary.fragments import Fragments
from assistreader.localize.boundary.grouping import string_fragments
from assistreader.localize.boundary.merging import merge
from assistreader.reading import Region


def characters(boxes, ink=0, light=False):
    boxes, ones = np.float32(boxes), np.ones(len(boxes), np.float32)
    colours = np.ones((len(boxes), 3), np.float32)
    return Characters(
        boxes=boxes,
        centroids=(boxes[:, :2] + boxes[:, 2:]) / 2,
        strokes=3 * ones,
        fills=ones / 2,
        supports=ones,
        inks=ink * colours,
        grounds=255 * colours,
        mottles=np.zeros((len(boxes), 2), np.float32),
        light=np.full(len(boxes), light),
        zooms=ones,
    )


def row(*xs, top=0, width=20, height=30):
    return [(x, top, x + width, top + height) for x in xs]


def grouped(boxes, **options):
    options = {"alike": False, "joined": False} | options
    return [fragment.tolist() for fragment in string_fragments(characters(boxes), **options)]


def fragments(*groups):
    return Fragments(Characters.joined(groups), np.array([len(group) for group in groups]))


def test_siblings_chain_from_left_to_right():
    assert grouped(row(50, 0, 25) + row(0, 25, 50, top=100)) == [[1, 2, 0], [3, 4, 5]]


@pytest.mark.parametrize(
    "stranger",
    [row(140), row(75, height=70), row(75, top=20), row(75, width=4)],
    ids=["far", "tall", "low", "slight"],
)
def test_a_component_unlike_its_neighbours_stays_out(stranger):
    assert grouped(row(0, 25, 50) + stranger) == [[0, 1, 2]]


def test_stroke_and_colour_can_stand_in_for_area():
    assert grouped(row(0, 25, 50) + row(75, width=4), alike=True) == [[0, 1, 2, 3]]
    table = Characters.joined([characters(row(0, 25, 50)), characters(row(75), ink=200)])
    assert [fragment.tolist() for fragment in string_fragments(table)] == [[0, 1, 2]]


@pytest.mark.parametrize(
    ("second", "kept"),
    [
        (row(25), True),
        (row(25, height=37), False),
        (row(25, top=6), False),
        (row(65), False),
        (row(25, width=40), False),
    ],
)
def test_two_components_must_meet_the_stricter_rule(second, kept):
    assert grouped(row(0) + second) == [[0, 1]] * kept


def test_two_components_must_be_twelve_pixels_apart():
    assert grouped(row(0, 10, width=8, height=12)) == []


def test_a_long_low_component_is_a_fragment_only_in_born_digital_images():
    boxes = (
        row(0, width=45, height=10)
        + row(0, top=50, width=35, height=10)
        + row(0, top=100, width=90, height=12)
    )
    assert grouped(boxes) == []
    assert grouped(boxes, small_text=True) == [[0]]


def test_a_word_whose_letters_touch_is_a_fragment():
    assert grouped(row(0, width=90), joined=True) == [[0]]


def test_a_fragment_knows_its_slope_and_band():
    sloping = fragments(characters([(x, x / 5, x + 20, x / 5 + 30) for x in range(0, 400, 25)]))
    assert sloping.slopes == pytest.approx([0.2], abs=0.01)
    assert sloping.bands[0] == pytest.approx([0, -2, 395, 28], abs=2)


def test_fragments_merge_into_one_line_of_words():
    found = fragments(characters(row(0, 23, 46)), characters(row(24, 47, 69)), characters(row(115, 138, 161)))
    (line,) = merge(found, np.array([0.9, 0.8, 0.7]))
    assert [bounds(word) for word in line.words] == [(0, 0, 89, 30), (115, 0, 181, 30)]
    assert line.colours == ((0, 0, 0), (255, 255, 255))


def test_lines_one_above_another_stay_apart():
    assert (
        len(merge(fragments(characters(row(0, 23, 46)), characters(row(0, 23, 46, top=32))), np.ones(2))) == 2
    )


def test_the_holes_of_letters_give_way_to_the_letters():
    holes = characters(row(6, 29, 52, top=8, width=8, height=14), light=True)
    (line,) = merge(fragments(holes, characters(row(0, 23, 46))), np.array([0.6, 0.9]))
    assert bounds(line.polygon) == (0, 0, 66, 30)


def test_a_line_is_completed_only_by_characters_printed_like_it():
    spare = Characters.joined([characters(row(0, 23)), characters(row(115), ink=200)])
    (line,) = merge(fragments(characters(row(46, 69, 92))), np.ones(1), spare)
    assert bounds(line.polygon) == (0, 0, 112, 30)


def test_only_small_print_or_none_gets_a_closer_look():
    full, normal = (1920, 2560, 3), (480, 640, 3)
    assert closer_look(full, normal, [Region(box_polygon(800, 800, 1600, 960))]) is None
    look = closer_look(full, normal, [Region(box_polygon(800, 800, 1600, 840))])
    assert (look.left, look.top, look.right, look.bottom, look.factor) == (560, 560, 1840, 1080, 0.55)
    assert closer_look(full, normal, []).left == 512
