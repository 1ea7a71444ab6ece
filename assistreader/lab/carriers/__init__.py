"""Training the model that tells objects apart, on scenes composed of real fronts and drawn labels."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from assistreader.errors import UsageError
from assistreader.images import shrink
from assistreader.lab.carriers import fitting
from assistreader.lab.carriers.examples import Material
from assistreader.lab.carriers.faces import FOLDS, read_faces
from assistreader.lab.carriers.measuring import measure
from assistreader.layout.carriers import MODEL, Model
from assistreader.layout.carriers.surfaces import SIDE
from assistreader.learned.arrays import save_arrays
from assistreader.photo import Photo

SCENES = 1400  # in each fold that is trained on
LEAST_ODDS = 0.5  # chosen on fold 1, which is not trained on
_TEST_FOLD = 0
_HALVES = (2, 3), (4, 5)


def train_carriers(
    fronts: Path, singles: Sequence[Path], backgrounds: Path, out: Path, scenes: int = SCENES
) -> dict[str, tuple[int, int]]:
    """Saves the model in `out`, and returns its faults on a fold that it never saw.

    `fronts` and `singles` are the output of `read --json`: for the fronts of packs, and for other photos of
    one object each. `backgrounds` is a folder of JPEG photos without print. Raises `UsageError`.
    """
    material = Material(
        list(read_faces(fronts)),
        [face for readings in singles for face in read_faces(readings)],
        [shrink(Photo(path).coarsest(SIDE), SIDE) for path in sorted(backgrounds.glob("*.jpg"))],
    )
    if len({fold for fold, _ in material.fronts}) < FOLDS or len(material.backgrounds) < FOLDS:
        raise UsageError(f"Training needs fronts and backgrounds enough for {FOLDS} folds.")
    halves = [[each for fold in half for each in material.examples(fold, scenes)] for half in _HALVES]
    pairs = [fitting.pair_rows(half) for half in halves]
    # Each half is grouped by what the other taught, as a new photo will be.
    asked, leads = zip(
        *(
            fitting.group_rows(half, fitting.fit_pairs(rows))
            for half, rows in zip(halves, pairs[::-1], strict=True)
        ),
        strict=True,
    )
    arrays = {
        **fitting.fit_pairs(fitting.joined(pairs)).to_arrays("pairs"),
        **fitting.fit_groups(fitting.joined(asked)).to_arrays("groups"),
        "held": fitting.fit_held(np.vstack(leads)),
        "least_odds": np.array(LEAST_ODDS),
    }
    out.mkdir(parents=True, exist_ok=True)
    save_arrays(out / f"{MODEL}.npz", arrays)
    return measure(Model.from_arrays(arrays), material.examples(_TEST_FOLD, scenes // 2))
