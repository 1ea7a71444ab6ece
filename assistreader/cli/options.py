"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from assistreader.settings import LocalizerName, RecognizerName, Settings, VoiceName, load_settings

Command = Callable[..., None]

Json = Annotated[bool, typer.Option("--json", help="Print JSON, one line for each result.")]
Wav = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the speech to this WAV file.")]

# Each defaults to None, which leaves the choice to the settings.
_SETTING_OPTIONS = {
    "camera": Annotated[
        str | None,
        typer.Option(
            help="auto, pi, a USB camera's number, or a video or picture to use as one. Default: auto."
        ),
    ],
    "localizer": Annotated[LocalizerName | None, typer.Option(help="What finds the text. Default: neural.")],
    "recognizer": Annotated[
        RecognizerName | None, typer.Option(help="What reads the text. Default: neural.")
    ],
    "language": Annotated[
        str | None, typer.Option(help="Tesseract's language, such as eng or rus+eng. Default: eng.")
    ],
    "born_digital": Annotated[
        bool | None,
        typer.Option("--born-digital", help="The images are web graphics or screenshots with small print."),
    ],
    "voice": Annotated[VoiceName | None, typer.Option(help="Who speaks. Default: system.")],
    "rate": Annotated[int | None, typer.Option(help="Words a minute, from 120 to 500. Default: 180.")],
    "settings_file": Annotated[
        Path | None, typer.Option("--settings", metavar="FILE", help="The TOML settings file.")
    ],
}
ENGINES = ("localizer", "recognizer", "language")
SPEECH = ("voice", "rate")


@dataclass(frozen=True)
class Overrides:
    """What the command line says about the settings."""

    file: Path | None
    flags: dict[str, Any]

    def settings(self) -> Settings:
        return load_settings(self.file, **self.flags)


def overriding(*names: str) -> Callable[[Command], Command]:
    """Gives a command `--settings` and an option for each of these settings, as its first parameter."""
    added = [
        inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_SETTING_OPTIONS[name]
        )
        for name in (*names, "settings_file")
    ]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_overrides(settings_file: Path | None, **arguments: Any) -> None:
            flags = {name: value for name in names if (value := arguments.pop(name)) is not None}
            if camera := flags.pop("camera", None):
                flags["wearable"] = {"camera": camera}
            command(Overrides(settings_file, flags), **arguments)

        _, *own = inspect.signature(command).parameters.values()
        with_overrides.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        with_overrides.__annotations__ = {each.name: each.annotation for each in (*own, *added)}
        return with_overrides

    return decorate
