"""Trained models as files of plain arrays, which NumPy alone can load and which run no code."""

import zipfile
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistreader.errors import SetupError
from assistreader.languages.catalogue import message

Arrays = dict[str, NDArray[Any]]


def load_arrays(name: str, folder: Path | None = None) -> Arrays:
    """The model `name` from `folder`, or else the one that ships in the package. Raises `SetupError`."""
    file = (folder or files("assistreader") / "models") / f"{name}.npz"
    try:
        with file.open("rb") as stream, np.load(stream, allow_pickle=False) as archive:
            return dict(archive)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile):
        raise SetupError(
            message("The model {file} is missing or damaged. Install or train it again.", file=file)
        ) from None


def save_arrays(path: Path, arrays: Arrays) -> None:
    """The same arrays give the same bytes, and a failed write leaves the old file whole."""
    partial = path.with_suffix(".partial")
    with zipfile.ZipFile(partial, "w") as archive:
        for name, array in sorted(arrays.items()):
            entry = zipfile.ZipInfo(f"{name}.npy")  # dated 1980, not now
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w") as stream:
                np.save(stream, array, allow_pickle=False)
    partial.replace(path)
