"""`train` and `evaluate`, run on drawn signs."""

import json
import subprocess
import sys

import cv2
import numpy as np
import pytest

from assistreader.lab import fragment_training
from assistreader.lab.folds import fold_of
from assistreader.lab.synthesis import random_word, render_text
from assistreader.lab.training import Trainer
from assistreader.lab.truth import load_truth
from assistreader.learned.arrays import load_arrays
from tests.drawing import draw

WORDS = "HONEY", "Pepper", "MUSTARD", "Raisins", "OLIVES", "Vinegar"


def run(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "assistreader", *map(str, arguments)], capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def signs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("signs")
    for number, word in enumerate(WORDS):
        image = draw([(word, 36 + 4 * number, 200, 90)], (400, 300))
        x, y, width, height = cv2.boundingRect((image[..., 0] < 128).astype(np.uint8))
        for left in range(40, 360, 30 + 3 * number):
            image[200:250, left : left + 18] = 60
        cv2.imwrite(str(folder / f"{number}.png"), image)
        (folder / f"gt_{number}.txt").write_text(f'{x}, {y}, {x + width - 1}, {y + height - 1}, "{word}"\n')
    return folder


def test_evaluate_scores_the_classic_chain_on_several_cores(signs):
    result = run(
        "evaluate",
        signs,
        "--localizer",
        "boundary-direct",
        "--recognizer",
        "tesseract",
        "--jobs",
        2,
        "--json",
    )
    scores = json.loads(result.stdout)
    assert (result.returncode, result.stderr, scores["answered"]) == (0, "", 6)
    assert scores["words"]["f"] == scores["deteval"]["f"] == 1
    assert scores["area"]["f"] > 0.9


def test_an_image_that_fails_is_named_and_counts_as_missed(signs, tmp_path):
    for name in ("0.png", "gt_0.txt", "gt_1.txt"):
        (tmp_path / name).write_bytes((signs / name).read_bytes())
    (tmp_path / "1.png").touch()
    result = run("evaluate", tmp_path, "--localizer", "boundary-direct", "--jobs", 1)
    assert result.returncode == 1 and "1.png: The file is empty." in result.stderr
    assert "DetEval: precision 1.000, recall 0.500" in result.stdout


def test_training_gives_the_same_model_however_many_processes_do_it(signs, tmp_path, monkeypatch):
    for jobs in (1, 2):
        result = run(
            "train", signs, "--localizer", "boundary-direct", "--out", tmp_path / str(jobs), "--jobs", jobs
        )
        assert result.returncode == 0, result.stderr
    assert (tmp_path / "1/boundary.npz").read_bytes() == (tmp_path / "2/boundary.npz").read_bytes()
    assert load_arrays("boundary", tmp_path / "1")["svm_weights"].shape == (98 + 1,)

    monkeypatch.setenv("ASSISTREADER_MODELS", str(tmp_path / "1"))
    result = run("evaluate", signs, "--localizer", "boundary-direct", "--jobs", 1, "--json")
    assert "trained on 6 of these images" in result.stderr
    assert json.loads(result.stdout)["area"]["f"] > 0.8


def test_each_folds_model_trains_on_the_other_folds_alone(signs):
    samples = load_truth(signs)
    models = Trainer("names", lambda sample: sample, lambda seen: {"seen": seen}).train_folds(
        samples, 3, jobs=1
    )
    for sample in samples:
        assert [sample in model["seen"] for model in models] == [
            fold != fold_of(sample, 3) for fold in range(3)
        ]


def test_mined_fragments_are_labelled_by_the_word_boxes(signs):
    for view in fragment_training.gather(load_truth(signs)[0]):
        assert view.labels.any() and not view.labels.all()
        assert len("HONEY") in view.layout[view.labels, 0]


def test_synthetic_words_depend_on_the_seed_alone():
    def rendered(seed):
        rng = np.random.default_rng(seed)
        return render_text(random_word(rng), rng).tobytes()

    assert rendered(1) == rendered(1) != rendered(2)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["evaluate", "--folds", "2"], "The neural localizer is not trained here"),
        (["evaluate", "--train-with", "."], "--train-with needs --folds"),
    ],
)
def test_wrong_usage_is_explained(signs, arguments, complaint):
    result = run(*arguments, signs)
    assert result.returncode == 2 and complaint in result.stderr
