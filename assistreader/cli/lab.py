"""The commands that train and evaluate."""

from pathlib import Path
from typing import Annotated

import typer

from assistreader.cli import options
from assistreader.errors import UsageError
from assistreader.settings import LocalizerName, RecognizerName, load_settings

app = typer.Typer()

Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes to use. Default: one for each core.")
]
_LABELLED = "with a truth.jsonl or ICDAR's gt_NAME.txt files"


@app.command()
@options.overriding("localizer", "language", "born_digital")
def evaluate(
    overrides: options.Overrides,
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help=f"Images, {_LABELLED}.")],
    json: options.Json = False,
    recognizer: Annotated[
        RecognizerName | None,
        typer.Option(help="Read the text too, and score it. Default: where words have boxes, only locate."),
    ] = None,
    folds: Annotated[
        int | None,
        typer.Option(
            min=2,
            max=20,
            metavar="N",
            help="Train anew N times, and score each image with a model that did not see it.",
        ),
    ] = None,
    train_with: Annotated[
        list[Path] | None,
        typer.Option(metavar="FOLDER", help="More labelled images for --folds to train on."),
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Score a localizer, and a recognizer, on labelled images."""
    if train_with and not folds:
        raise UsageError("--train-with needs --folds.")
    from assistreader.cli import experiments

    raise typer.Exit(
        experiments.evaluate(
            folder,
            load_settings(overrides.file, recognizer=recognizer, **overrides.flags),
            recognize=recognizer is not None,
            folds=folds,
            train_with=train_with or [],
            jobs=jobs,
            as_json=json,
        )
    )


@app.command()
def train(
    folders: Annotated[list[Path], typer.Argument(metavar="FOLDER...", help=f"Images, {_LABELLED}.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to save the models.")] = Path("models"),
    localizer: Annotated[
        LocalizerName | None, typer.Option(help="Train only this one. Default: all of the classic ones.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Rebuild the classic localizers' classifiers from labelled images."""
    from assistreader.cli import experiments

    experiments.train(folders, out, localizer, jobs)


@app.command()
def train_verifier(
    results: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", exists=True, dir_okay=False, help="What read --json wrote of real photos."
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to save the model.")] = Path("models"),
    share: Annotated[float, typer.Option(min=0.001, help="Of the usual amount of training.")] = 1,
    jobs: Jobs = None,
) -> None:
    """Rebuild the verifier, which decides whether a number is sure."""
    from assistreader.cli import experiments

    experiments.train_verifier(results, out, share, jobs)


@app.command()
def train_carriers(
    fronts: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="What read --json wrote of packs' fronts.")
    ],
    singles: Annotated[
        list[Path],
        typer.Argument(exists=True, dir_okay=False, help="The same, of other photos of one object each."),
    ],
    backgrounds: Annotated[Path, typer.Option(metavar="FOLDER", help="JPEG photos without print.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to save the model.")] = Path("models"),
) -> None:
    """Rebuild the model that tells one object's print from another's."""
    from assistreader.cli import experiments

    experiments.train_carriers(fronts, singles, backgrounds, out)


@app.command()
def train_signs(
    fonts: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="A folder of fonts.")],
    results: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", exists=True, dir_okay=False, help="What read --json wrote of real photos."
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to save the model.")] = Path("models"),
) -> None:
    """Rebuild the model that knows fractions and the rupee sign by their shapes."""
    from assistreader.cli import experiments

    experiments.train_signs(fonts, results, out)
