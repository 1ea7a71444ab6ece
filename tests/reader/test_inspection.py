import itertools
import math

import numpy as np
import pytest

from assistreader.geometry import box_polygon
from assistreader.photo import Photo
from assistreader.reader.verify.inspection import Inspection
from assistreader.reader.verify.strip import CHOICES, MARGIN, STEP, Sight
from assistreader.recognize import Transcript
from assistreader.text.skeleton import SYMBOLS


@pytest.mark.parametrize(
    ("read", "seen_as"),
    [
        ("11", {"11"}),
        ("1.1", {"1.1"}),
        ("1 m", {"1", "1m"}),
        ("a.1 m", {"1", ".1", "1m", ".1m"}),
        ("no", {""}),
    ],
)
def test_a_readings_chance_is_that_of_every_path_that_spells_it(read, seen_as):
    choices, first = [0, *(1 + SYMBOLS.index(symbol) for symbol in "1.m")], MARGIN // STEP
    chances = np.random.default_rng(0).dirichlet(np.ones(len(choices)), 5)

    def network(planes):
        scores = np.full((planes.shape[1] // STEP, CHOICES + len(Sight)), -50.0)
        scores[:, 0] = 0
        scores[first : first + len(chances), choices] = np.log(chances)
        return scores

    expected = sum(
        chances[range(len(path)), path].prod()
        for path in itertools.product(range(len(choices)), repeat=len(chances))
        if "".join(" 1.m"[each] for each, _ in itertools.groupby(path) if each) in seen_as
    )
    seen = Inspection(
        network,
        Photo(np.zeros((80, 200, 3), np.uint8)),
        box_polygon(50, 30, 110, 50),
        Transcript("5 mg", (1,) * 4),
    )
    assert seen.log_chance(read) == pytest.approx(math.log(expected))
