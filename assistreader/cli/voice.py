"""The command that fetches a voice."""

from pathlib import Path
from typing import Annotated

import typer

from assistreader.cli import options
from assistreader.cli.output import show
from assistreader.languages.catalogue import message

app = typer.Typer()


@app.command("fetch-voice")
@options.overriding()
def fetch(
    overrides: options.Overrides,
    name: Annotated[
        str | None, typer.Argument(help="Such as en_GB-cori-high. Default: the setting piper_voice.")
    ] = None,
    folder: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep it here, to copy to a device with no network.")
    ] = None,
) -> None:
    """Download a Piper voice. No other command uses the network."""
    from assistreader.speech.voices.piper import fetch_voice

    name = name or overrides.settings().piper_voice
    model = fetch_voice(name, folder)
    show(message("The voice is in {file}", file=model))
    show(
        message(
            'To use it, set voice = "piper" and piper_voice = "{voice}".',
            voice=model.absolute() if folder else name,
        )
    )
