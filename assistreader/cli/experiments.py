"""Going through labelled folders for `evaluate` and `train`."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from assistreader.cli.output import complain, progress, show, show_json
from assistreader.cli.records import reading_record, regions_record
from assistreader.errors import AssistReaderError, ImageError
from assistreader.lab import carriers, sign_training
from assistreader.lab.scores import Record, score_records
from assistreader.lab.training import TRAINERS, trainer_of
from assistreader.lab.trial import Located, Trial
from assistreader.lab.truth import Sample, load_truth
from assistreader.lab.verifier import training
from assistreader.lab.workers import in_parallel
from assistreader.learned.arrays import save_arrays
from assistreader.reader.verify import verifier
from assistreader.settings import LocalizerName, Settings
from assistreader.wearable.privacy import cause_of

_MEASURES = {
    "area": "Area",
    "hits": "Hits",
    "deteval": "DetEval",
    "words": "Words",
    "numbers": "Sure numbers",
}
_SHARES = {"named": "Named", "found": "Name found", "spoke": "Spoke where there is no text"}


def evaluate(
    folder: Path,
    settings: Settings,
    *,
    recognize: bool,
    folds: int | None,
    train_with: Sequence[Path],
    jobs: int | None,
    as_json: bool,
) -> int:
    samples = load_truth(folder)
    trial = Trial(settings, recognize or not any(sample.words for sample in samples))
    if folds:
        trainer = trainer_of(settings.localizer)
        trial.fold_models = trainer.train_folds(_samples([folder, *train_with]), folds, jobs, progress)
    elif settings.localizer in TRAINERS and (
        seen := TRAINERS[settings.localizer].already_seen(samples, settings.models)
    ):
        complain(f"The model was trained on {seen} of these images, so the figures flatter it. Use --folds.")
    scores = score_records(samples, records(trial, samples, jobs), trial.recognize)
    if as_json:
        show_json(scores)
    else:
        _show_scores(scores)
    return 0 if scores["answered"] == scores["images"] else ImageError.exit_status


def records(trial: Trial, samples: Sequence[Sample], jobs: int | None) -> Iterator[Record]:
    """What `read --json` or `locate --json` would print. An image that fails is reported and left out."""
    results = progress(in_parallel(trial, samples, jobs), len(samples), "Evaluating")
    for sample, result in zip(samples, results, strict=True):
        try:
            if isinstance(result, ImageError):
                raise result
            if isinstance(result, Located):
                yield regions_record(sample.path, result.size, result.regions, result.ms)
            else:
                yield reading_record(sample.path, result)
        except Exception as error:
            complain(f"{sample.path}: {cause_of(error)}")


def _show_scores(scores: dict[str, Any]) -> None:
    show(f"Images: {scores['answered']} of {scores['images']} were read")
    for key, title in _MEASURES.items():
        if key in scores:
            counts = (
                " ({found_hit} of {found} found boxes, {truth_hit} of {truth} true ones)"
                if key == "hits"
                else ""
            )
            show(f"{title}: precision {{p:.3f}}, recall {{r:.3f}}, F {{f:.3f}}{counts}".format(**scores[key]))
    for key, title in _SHARES.items():
        if key in scores:
            show(f"{title}: {scores[key]:.3f}")
    for step, ms in scores["ms"].items():
        show(f"Median time, {step}: {ms:.0f} ms")


def train(folders: Sequence[Path], out: Path, localizer: LocalizerName | None, jobs: int | None) -> None:
    samples = _samples(folders)
    trainers = [trainer_of(localizer)] if localizer else dict.fromkeys(TRAINERS.values())
    _check_writable(out)
    for trainer in trainers:
        file = out / f"{trainer.model}.npz"
        save_arrays(file, trainer.train(samples, jobs, progress))
        show(f"Trained {file} on {len(samples)} images.")


def train_verifier(results: Sequence[Path], out: Path, share: float, jobs: int | None) -> None:
    _check_writable(out)
    save_arrays(file := out / f"{verifier.MODEL}.npz", training.train(results, share, jobs, progress))
    show(f"Trained {file}.")


def train_carriers(fronts: Path, singles: Sequence[Path], backgrounds: Path, out: Path) -> None:
    _check_writable(out)
    _show_counts(carriers.train_carriers(fronts, singles, backgrounds, out))


def train_signs(fonts: Path, results: Sequence[Path], out: Path) -> None:
    _check_writable(out)
    _show_counts(sign_training.train_signs(fonts, results, out))


def _show_counts(counts: Mapping[str, tuple[int, int]]) -> None:
    for name, (count, total) in counts.items():
        show(f"{name}: {count} of {total}")


def _check_writable(out: Path) -> None:
    """Before the minutes of training, not after."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise AssistReaderError(f"Models cannot be saved in {out}: {error.strerror}.") from None


def _samples(folders: Sequence[Path]) -> list[Sample]:
    return [sample for folder in dict.fromkeys(folders) for sample in load_truth(folder)]
