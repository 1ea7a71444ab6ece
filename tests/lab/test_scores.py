import json
import runpy
from pathlib import Path

import numpy as np
import pytest

from assistreader.geometry import box_polygon
from assistreader.lab.measures import localization_figures
from assistreader.lab.scores import score_records, spells
from assistreader.lab.truth import Label, Sample, load_truth

LEFT, RIGHT = (0, 0, 99, 19), (110, 0, 209, 19)
SIGN = Sample(Path("sign.jpg"), (Label("Café", LEFT), Label("2.5", RIGHT), Label("###", (0, 50, 99, 69))))


def scored(*boxes):
    return localization_figures([(SIGN, boxes)])


def test_area_counts_each_pixel_once():
    assert scored(LEFT, (0, 0, 99, 39))["area"] == {"p": 0.5, "r": 0.5, "f": 0.5}


def test_area_is_averaged_over_images():
    assert localization_figures([(SIGN, [LEFT, RIGHT]), (SIGN, [])])["area"]["f"] == 0.5


def test_hits_need_three_quarters_of_a_word_and_half_of_a_box():
    hits = scored((0, 0, 74, 39), (110, 0, 183, 40))["hits"]
    assert (hits["found_hit"], hits["found"], hits["truth_hit"], hits["truth"]) == (1, 2, 1, 2)


@pytest.mark.parametrize(
    ("boxes", "precision", "recall"),
    [
        ([LEFT, RIGHT, (0, 50, 80, 69)], 1, 1),
        ([LEFT, (300, 0, 399, 19)], 0.5, 0.5),
        ([(0, 0, 49, 19), (50, 0, 99, 19)], 0.8, 0.4),
        ([(0, 0, 209, 29)], 1, 1),
    ],
    ids=["ignored", "false", "split", "merged"],
)
def test_deteval(boxes, precision, recall):
    figures = scored(*boxes)["deteval"]
    assert (figures["p"], figures["r"]) == pytest.approx((precision, recall))


def test_words_ignore_case_and_accents_and_numbers_count_only_when_sure():
    lines = [
        {"text": "CAFE 2,5 extra", "polygon": box_polygon(*LEFT)},
        {"text": "25", "polygon": box_polygon(*RIGHT), "sure": False},
    ]
    scores = score_records([SIGN], [{"source": "sign.jpg", "lines": lines}])
    assert (scores["words"]["p"], scores["words"]["r"], scores["numbers"]["f"]) == (0.5, 1, 1)


def test_a_name_is_whole_words_however_spaced():
    assert spells("Kit Kat chunky", ["Twix", "KitKat"])
    assert not spells("KitKats", ["KitKat"])


@pytest.mark.parametrize("name", ["scene", "born-digital", "objects", "no-text"])
def test_it_agrees_with_the_reference_scorer(shared, name):
    folder, rng, records = shared / "data" / name, np.random.default_rng(0), []
    samples = load_truth(folder)
    for sample in samples[5:]:
        lines = []
        for word in sample.words * 2:
            left, top, right, bottom = word.box
            shift = rng.normal(0, 0.12, 4) * [right - left, bottom - top, right - left, bottom - top]
            box = np.sort((word.box + shift).clip(0).round().reshape(2, 2), axis=0).ravel()
            if rng.random() < 0.6:
                text = word.text[rng.integers(2) :]
                lines.append(
                    {"text": text, "polygon": box_polygon(*box.tolist()), "sure": rng.random() < 0.8}
                )
        summary = " ".join(["word"] * rng.integers(9) + list(sample.names[:1]))
        lines += [
            {"text": name[rng.integers(2) :], "polygon": box_polygon(0, 0, 1, 1)} for name in sample.names
        ]
        records.append({"source": str(sample.path), "lines": lines, "summary": summary})
    theirs = runpy.run_path(shared / "tools" / "score.py")["score"](folder, json.loads(json.dumps(records)))
    ours = score_records(samples, records)
    theirs.pop("clean", None)  # it rests on a `printed` label, which `evaluate` does not read
    for key, figure in theirs.items():
        assert ours[key] == pytest.approx(figure), key
