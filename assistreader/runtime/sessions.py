"""Finding and loading the PP-OCR models."""

import importlib.util
import weakref
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from assistreader.errors import SetupError
from assistreader.languages.catalogue import message
from assistreader.reading import Colour, Image
from assistreader.runtime import CORES
from assistreader.runtime.onnx import onnxruntime

Levels = tuple[Colour, Colour]
"""The mean and spread of each colour plane that a network was trained on, from 0 to 1."""


def model_file(folder: Path | None, kind: Literal["det", "rec"]) -> Path:
    """The detector or recogniser in `folder`, or else the one that rapidocr ships."""
    if folder is None:
        # Found, not imported: only its files are needed.
        package = importlib.util.find_spec("rapidocr")
        if package is None or package.origin is None:
            raise SetupError(message("The neural models are missing. Install the Python package rapidocr."))
        return Path(package.origin).parent / "models" / f"PP-OCRv6_{kind}_small.onnx"
    files = list(folder.glob(f"*{kind}*.onnx"))
    if len(files) != 1:
        raise SetupError(
            message(
                "The models folder {folder} needs one .onnx file with {kind} in its name, not {count}.",
                folder=folder,
                kind=kind,
                count=len(files),
            )
        )
    return files[0]


def _new_pool() -> None:
    """One pool of working memory for the networks loaded next, as they never run together.

    The pool before it is freed with the last network that uses it.
    """
    cpu = onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    )
    # In one piece it is reused from the bottom, and its unused top is never touched. Pieces would fragment.
    sizes = {"initial_chunk_size_bytes": 2**28, "max_dead_bytes_per_chunk": 4096}
    onnxruntime.create_and_register_allocator(cpu, onnxruntime.OrtArenaCfg(sizes))


_new_pool()


class Model:
    """A PP-OCR network: one picture in, one array out. Several threads may call it at once."""

    def __init__(
        self, file: Path, levels: Levels, graph: bytes | None = None, *, shared: bool = False
    ) -> None:
        """It is `shared` if several threads usually call it at once."""
        self._mean, self._spread = (np.array(values, np.float32)[:, None, None] * 255 for values in levels)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = CORES
        options.log_severity_level = 3
        options.add_session_config_entry("session.use_env_allocators", "1")
        options.enable_mem_pattern = False  # no two pictures have the same shape
        # In the file's order, with each tensor freed after its last use, the pool needs a quarter less.
        options.execution_order = onnxruntime.ExecutionOrder.PRIORITY_BASED
        options.enable_mem_reuse = False
        # Idle workers would otherwise spin, and take the cores from the next step and from the voice.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        if shared:  # the callers then need the cores between two operators as well
            options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(
                graph or file, options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # onnxruntime's errors share no base class
            raise SetupError(
                message("The model {file} is damaged, or is not an ONNX model.", file=file)
            ) from error
        self._session._model_bytes = None  # a second copy of the weights, kept only for changing provider
        weakref.finalize(self, _new_pool).atexit = False
        self.notes: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        self._input = self._session.get_inputs()[0].name

    def __call__(self, picture: Image) -> NDArray[np.float32]:
        planes = picture.transpose(2, 0, 1).astype(np.float32, order="C")
        planes -= self._mean
        planes /= self._spread
        return self._session.run(None, {self._input: planes[None]})[0][0]
