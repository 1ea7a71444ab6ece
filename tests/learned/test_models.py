import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from assistreader.errors import SetupError
from assistreader.lab.boosting import as_forest
from assistreader.learned.arrays import load_arrays, save_arrays
from assistreader.learned.forest import Forest


def test_the_same_arrays_give_the_same_file(tmp_path):
    save_arrays(tmp_path / "one.npz", {"a": np.arange(3), "b": np.eye(2)})
    save_arrays(tmp_path / "two.npz", {"b": np.eye(2), "a": np.arange(3)})
    assert (tmp_path / "one.npz").read_bytes() == (tmp_path / "two.npz").read_bytes()
    assert load_arrays("one", tmp_path)["a"].tolist() == [0, 1, 2]


def test_a_missing_damaged_or_pickled_model_is_refused(tmp_path):
    np.savez(tmp_path / "pickled.npz", a=np.array([{}]))
    (tmp_path / "cut.npz").write_bytes((tmp_path / "pickled.npz").read_bytes()[:60])
    (tmp_path / "empty.npz").touch()
    for name in ("missing", "cut", "empty", "pickled"):
        with pytest.raises(SetupError, match=f"{name}.npz is missing or damaged"):
            load_arrays(name, tmp_path)


def test_a_forest_answers_as_scikit_learn_does():
    rows = np.random.default_rng(0).normal(size=(900, 5)).astype(np.float32)
    booster = HistGradientBoostingClassifier(max_iter=15, max_depth=4).fit(
        rows[:600], rows[:600, 0] * rows[:600, 1] > 0.3
    )
    forest = Forest.from_arrays(as_forest(booster, 4).to_arrays("trees"), "trees")
    assert forest.chances(rows) == pytest.approx(booster.predict_proba(rows)[:, 1], abs=1e-5)
