"""The truth that the verifier learns from. Fitting its network needs PyTorch, and is not tested here."""

import json

import cv2
import numpy as np
import pytest

from assistreader import Reader
from assistreader.cli.records import reading_record
from assistreader.errors import UsageError
from assistreader.lab.verifier import drawn, fonts, harms, real
from assistreader.lab.verifier.judging import MOST_WRONG, Hearing, fit_judge
from assistreader.lab.verifier.wear import photographed
from assistreader.reader.verify.judge import Judge
from assistreader.reader.verify.signs import Signs, Stake
from assistreader.reader.verify.strip import Sight
from tests.drawing import label

FONTS = {"Liberation*": "fonts-liberation2"}


def texture(shape, rng):
    return rng.uniform(0, 255, (*shape[:2], 3)).astype(np.float32)


@pytest.mark.parametrize("harm", dict.fromkeys(harms.HIDING), ids=lambda harm: harm.__name__)
def test_a_lost_character_is_never_labelled_clear(harm):
    losses = 0
    for seed in range(12):
        rng = np.random.default_rng(seed)
        printed = drawn.drawn_print("Take 12.5 mg", fonts.any_font(FONTS, rng), rng, texture)
        harm(printed, rng, texture)
        losses += printed.lost.any()
        # What has gone round a bottle lies at the picture's ends.
        is_in_view = (printed.spans.min(1) > 0) & (printed.spans.max(1) < len(printed.sights) - 1)
        assert (printed.sights != Sight.CLEAR).any() or not printed.lost.any()
        for left, right in printed.spans[printed.lost & is_in_view].astype(int):
            assert (printed.sights[max(left - 8, 0) : right + 8] != Sight.CLEAR).any()
        assert photographed(printed, rng, seed / 11)[0].dtype == np.uint8
    assert losses >= 4


def test_a_line_cut_from_a_photo_keeps_its_characters_places(tmp_path):
    cv2.imwrite(str(photo := tmp_path / "pack.png"), label(("ZINC", 70), ("Take 125 mg", 50)))
    with Reader() as reader:
        (results := tmp_path / "read.jsonl").write_text(
            json.dumps(reading_record(photo, reader.read_all(photo)))
        )
    [source] = real.sources(results)
    [cutting] = real.stock_of(source).numbered
    ink = (cutting.image[int(cutting.top) : int(cutting.bottom)].mean(2) < 128).mean(0)
    inked = [ink[int(left + 3) : int(right - 3)].mean() > 0.15 for left, right in cutting.spans]
    assert (cutting.text, inked) == ("Take 125 mg", [each != " " for each in "Take 125 mg"])


def test_other_files_are_refused_by_name(tmp_path):
    (file := tmp_path / "notes.txt").write_text("not results")
    with pytest.raises(UsageError, match=r"notes\.txt"):
        list(real.sources(file))


def test_the_bars_hold_on_new_trials():
    def trials(seed):
        rng = np.random.default_rng(seed)
        signs = rng.normal(size=(9000, len(Signs._fields)))
        return (
            signs,
            3 * signs[:, 0] > rng.logistic(size=len(signs)),
            rng.integers(len(Stake), size=len(signs)),
        )

    hearings = [Hearing(*(np.array([part]) for part in row)) for row in zip(*trials(0), strict=True)]
    judge, (signs, is_right, stakes) = Judge.from_arrays(fit_judge(hearings)), trials(1)
    is_sure = judge.odds(signs) > judge.bars[stakes]
    for stake, most in MOST_WRONG.items():
        assert most / 2 < (is_sure & ~is_right)[stakes == stake].mean() < most * 2
