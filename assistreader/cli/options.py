"""Options that several commands share. Each defaults to None, which leaves the choice to the settings."""

from pathlib import Path
from typing import Annotated

import typer

from assistreader.settings import LocalizerName, RecognizerName, VoiceName

SettingsFile = Annotated[
    Path | None, typer.Option("--settings", metavar="FILE", help="The TOML settings file.")
]
Localizer = Annotated[LocalizerName | None, typer.Option(help="What finds the text. Default: neural.")]
Recognizer = Annotated[RecognizerName | None, typer.Option(help="What reads the text. Default: neural.")]
Language = Annotated[
    str | None, typer.Option(help="Tesseract's language, such as eng or rus+eng. Default: eng.")
]
BornDigital = Annotated[
    bool | None,
    typer.Option("--born-digital", help="The images are web graphics or screenshots with small print."),
]
Voice = Annotated[VoiceName | None, typer.Option(help="Who speaks. Default: system.")]
Rate = Annotated[int | None, typer.Option(help="Words a minute, from 120 to 500. Default: 180.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one line for each result.")]
Wav = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the speech to this WAV file.")]
