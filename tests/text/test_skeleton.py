import random

import pytest

from assistreader.text.skeleton import SYMBOLS, deciding_symbols, skeletons, spelled


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("Take 2,5 MG daily.", {"2.5mg"}),
        (".25 mL", {".25ml"}),
        ("No.5 grams", {"5"}),
        ("Soup.....4.25", {"4.25"}),
        ("50 µg, 1 ug, 5mcg", {"50μg1μg5mcg"}),
        ("EXP 2028. 05. 03 12:30", {"2028.05.0312:30"}),
        ("1 1/2 cups", {"11/2", "1½"}),
        ("11/2", {"11/2"}),
        ("mg only", {""}),
    ],
)
def test_what_decides_a_number(printed, expected):
    assert set(map(spelled, skeletons(printed))) == expected


def test_no_digit_is_left_out_of_any_text():
    rng = random.Random(0)
    for _ in range(2000):
        text = "".join(rng.choices("0159 .,/-:mgGlLİKµ½x", k=rng.randint(0, 12)))
        symbols = deciding_symbols(text)
        assert all(symbols[place] == each for place, each in enumerate(text) if each in "0159")
        assert set(symbols.values()) <= set(SYMBOLS)
