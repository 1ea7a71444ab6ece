import json

import cv2
import numpy as np
import pytest

from assistreader.errors import UsageError
from assistreader.lab.boosting import fit_forest
from assistreader.lab.carriers import fitting, train_carriers
from assistreader.lab.carriers.designs import drawn
from assistreader.layout.carriers import MODEL, shipped_model
from assistreader.learned.arrays import load_arrays
from assistreader.text.units import Measure


def material(folder, fronts):
    records = []
    (folder / "rooms").mkdir()
    for seed in range(fronts):
        face, path = drawn(seed), folder / f"{seed}.png"
        cv2.imwrite(path, face.image)
        cv2.imwrite(folder / "rooms" / f"{seed}.jpg", np.full((60, 80, 3), 6 * seed, np.uint8))
        lines = [{"text": line.text, "polygon": line.polygon, "confidence": 1} for line in face.lines]
        records.append(json.dumps({"source": str(path), "lines": lines}))
    (folder / "fronts.jsonl").write_text("\n".join(records))
    return folder / "fronts.jsonl", [], folder / "rooms"


def test_a_sibling_has_the_same_layout_and_another_strength():
    for seed in range(8):
        faces = drawn(seed), drawn(seed, 1)
        ours, theirs = (
            [line.text for line in face.lines if line.parsed.measures(Measure.DOSE)] for face in faces
        )
        assert faces[0].size == faces[1].size
        assert ours != theirs or not ours


def test_training_gives_a_model_like_the_one_shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "fit_forest", lambda *rows, **_: fit_forest(*rows, trees=3))
    faults = train_carriers(*material(tmp_path, 29), tmp_path / "out", scenes=5)
    assert load_arrays(MODEL, tmp_path / "out")["held"].shape == shipped_model().held.shape
    assert faults["one real object is split"][1] > 0


def test_too_few_fronts_are_refused(tmp_path):
    with pytest.raises(UsageError, match="folds"):
        train_carriers(*material(tmp_path, 2), tmp_path / "out")
