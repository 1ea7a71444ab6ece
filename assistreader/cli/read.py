"""The commands that read image files."""

from importlib.resources import as_file, files
from pathlib import Path
from typing import Annotated

import typer

from assistreader.cli import options

app = typer.Typer()

Paths = Annotated[
    list[Path], typer.Argument(metavar="PATH...", help="Image files, or folders of them.", readable=False)
]
Draw = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Save pictures of what was found in this folder.")
]


@app.command()
@options.overriding("localizer", "recognizer", *options.SPEECH)
def demo(overrides: options.Overrides, wav: options.Wav = None) -> None:
    """Read a bundled label aloud. With no sound device, write a WAV file instead."""
    from assistreader.cli import batch

    with as_file(files("assistreader") / "samples" / "medicine.jpg") as label:
        batch.demonstrate(label, overrides.settings(), wav)


@app.command()
@options.overriding(*options.ENGINES, "born_digital", *options.SPEECH)
def read(
    overrides: options.Overrides,
    paths: Paths,
    json: options.Json = False,
    speak: Annotated[bool, typer.Option("--speak", help="Say each label aloud.")] = False,
    wav: options.Wav = None,
    draw: Draw = None,
) -> None:
    """Read the labels in image files: the name first, then the rest."""
    from assistreader.cli import batch

    raise typer.Exit(batch.read(paths, overrides.settings(), as_json=json, speak=speak, wav=wav, draw=draw))


@app.command()
@options.overriding("localizer", "born_digital")
def locate(
    overrides: options.Overrides,
    paths: Paths,
    json: options.Json = False,
    draw: Draw = None,
) -> None:
    """Find where the text is, without reading it. --draw also shows each stage."""
    from assistreader.cli import batch

    raise typer.Exit(batch.locate(paths, overrides.settings(), as_json=json, draw=draw))
