"""Training the verifier from start to end."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from assistreader.errors import SetupError, UsageError
from assistreader.lab.training import Progress, fingerprint, silently
from assistreader.lab.verifier import real
from assistreader.lab.verifier.examples import BATCH_OF_EXAMPLES, examples
from assistreader.lab.verifier.judging import Hearing, fit_judge, hearing
from assistreader.lab.verifier.trials import BATCH_OF_TRIALS, trials
from assistreader.lab.workers import in_parallel
from assistreader.learned.arrays import Arrays
from assistreader.learned.network import Network
from assistreader.reader.verify.strip import LAYERS
from assistreader.recognize import Recognizer
from assistreader.recognize.engines import open_recognizer
from assistreader.settings import Settings

EXAMPLES, TRIALS = 700_000, 10_500
# The judge must see the network on print that is new to it. Fold 0 is left for measuring.
JUDGE_FOLDS, NETWORK_FOLDS = range(1, 3), range(3, real.FOLDS)


def train(
    results: Sequence[Path], share: float = 1, jobs: int | None = None, progress: Progress = silently
) -> Arrays:
    """`results` are files that `read --json` wrote. `share` shortens every step."""
    if find_spec("torch") is None:
        raise SetupError("Training the verifier needs PyTorch. Install this project's train extra.")
    from assistreader.lab.verifier import fitting

    sources = [source for file in results for source in real.sources(file)]
    for_network, for_judge = (_stock(sources, folds, progress) for folds in (NETWORK_FOLDS, JUDGE_FOLDS))

    seeds = range(math.ceil(share * EXAMPLES / BATCH_OF_EXAMPLES))
    lots = progress(
        in_parallel(partial(examples, for_network), seeds, jobs), len(seeds), "Training the network"
    )
    fitting.fit(trainee := fitting.Trainee(), lots, len(seeds))
    arrays = trainee.arrays()

    seeds = range(math.ceil(share * TRIALS / BATCH_OF_TRIALS))
    heard = progress(in_parallel(_Court(for_judge, arrays), seeds, jobs), len(seeds), "Training the judge")
    trained_on = np.sort([fingerprint(source.file) for source in sources if source.fold])
    return arrays | fit_judge([each for batch in heard for each in batch]) | {"trained_on": trained_on}


def _stock(sources: Sequence[real.Source], folds: range, progress: Progress) -> real.Stock:
    own = [source for source in sources if source.fold in folds]
    stock = real.joined(list(progress(map(real.stock_of, own), len(own), "Cutting out lines")))
    if not all(stock):
        raise UsageError("Too few of these photos have clear words and numbers. Give several hundred.")
    return stock


@dataclass
class _Court:
    """Two batches in three go to the neural recogniser, and one to Tesseract."""

    stock: real.Stock
    arrays: Arrays

    @cached_property
    def recognizers(self) -> tuple[Recognizer, ...]:
        neural = open_recognizer(Settings(recognizer="neural"))
        return neural, neural, open_recognizer(Settings(recognizer="tesseract"))

    def __call__(self, batch: int) -> list[Hearing]:
        network = Network(LAYERS, self.arrays)
        return [
            hearing(network, trial) for trial in trials(self.stock, self.recognizers[batch % 3], 1000 + batch)
        ]
