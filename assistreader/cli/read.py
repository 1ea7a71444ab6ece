"""The commands that read image files."""

from importlib.resources import as_file, files
from pathlib import Path
from typing import Annotated

import typer

from assistreader.cli import options
from assistreader.settings import load_settings

app = typer.Typer()

Paths = Annotated[
    list[Path], typer.Argument(metavar="PATH...", help="Image files, or folders of them.", readable=False)
]
Draw = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Save pictures of what was found in this folder.")
]


@app.command()
def demo(
    wav: options.Wav = None,
    localizer: options.Localizer = None,
    recognizer: options.Recognizer = None,
    voice: options.Voice = None,
    rate: options.Rate = None,
    settings_file: options.SettingsFile = None,
) -> None:
    """Read a bundled label aloud. With no sound device, write a WAV file instead."""
    from assistreader.cli import batch

    settings = load_settings(
        settings_file, localizer=localizer, recognizer=recognizer, voice=voice, rate=rate
    )
    with as_file(files("assistreader") / "samples" / "medicine.jpg") as label:
        batch.demonstrate(label, settings, wav)


@app.command()
def read(
    paths: Paths,
    json: options.Json = False,
    speak: Annotated[bool, typer.Option("--speak", help="Say each label aloud.")] = False,
    wav: options.Wav = None,
    draw: Draw = None,
    localizer: options.Localizer = None,
    recognizer: options.Recognizer = None,
    language: options.Language = None,
    born_digital: options.BornDigital = None,
    voice: options.Voice = None,
    rate: options.Rate = None,
    settings_file: options.SettingsFile = None,
) -> None:
    """Read the labels in image files: the name first, then the rest."""
    from assistreader.cli import batch

    settings = load_settings(
        settings_file,
        localizer=localizer,
        recognizer=recognizer,
        language=language,
        born_digital=born_digital,
        voice=voice,
        rate=rate,
    )
    raise typer.Exit(batch.read(paths, settings, as_json=json, speak=speak, wav=wav, draw=draw))


@app.command()
def locate(
    paths: Paths,
    json: options.Json = False,
    draw: Draw = None,
    localizer: options.Localizer = None,
    born_digital: options.BornDigital = None,
    settings_file: options.SettingsFile = None,
) -> None:
    """Find where the text is, without reading it. --draw also shows each stage."""
    from assistreader.cli import batch

    settings = load_settings(settings_file, localizer=localizer, born_digital=born_digital)
    raise typer.Exit(batch.locate(paths, settings, as_json=json, draw=draw))
