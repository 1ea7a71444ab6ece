"""Arguments in, text out. Command modules import their heavy parts only when they run."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from assistreader.cli import lab, read, voice, wear
from assistreader.cli.output import complain
from assistreader.errors import AssistReaderError

# No Rich markup: its boxes are noise in a screen reader.
app = typer.Typer(
    rich_markup_mode=None, pretty_exceptions_enable=False, add_completion=False, no_args_is_help=True
)
for commands in (read, wear, voice, lab):
    app.add_typer(commands.app)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"assistreader {version('assistreader')}")
        raise typer.Exit


@app.callback()
def _overview(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Reads labels aloud, offline: the name first, then the dose, the date and the rest.

    Start with: assistreader demo
    """


def main() -> None:
    try:
        app(prog_name="assistreader")
    except AssistReaderError as error:
        complain(str(error))
        sys.exit(error.exit_status)
