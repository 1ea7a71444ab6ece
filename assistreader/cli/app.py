"""All of the commands, and how one ends. Each imports its heavy parts only when it runs."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from assistreader.cli import lab, read, voice, wear
from assistreader.cli.output import complain, discard, set_up_streams, show
from assistreader.errors import AssistReaderError
from assistreader.languages.catalogue import message
from assistreader.runtime.process import set_up_libraries

# No Rich markup: its boxes are noise in a screen reader.
app = typer.Typer(
    rich_markup_mode=None, pretty_exceptions_enable=False, add_completion=False, no_args_is_help=True
)
for commands in (read, wear, voice, lab):
    app.add_typer(commands.app)


def _show_version(asked: bool) -> None:
    if asked:
        show(f"assistreader {version('assistreader')}")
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


def run() -> None:
    set_up_streams()
    set_up_libraries()
    try:
        app(prog_name="assistreader")
    except AssistReaderError as error:
        complain(str(error))
        sys.exit(error.exit_status)
    except OSError as error:  # such as a full disk under `--help`, which we do not print ourselves
        complain(message("The command had to stop: {cause}.", cause=error.strerror or error))
        discard(sys.stdout)
        sys.exit(AssistReaderError.exit_status)
