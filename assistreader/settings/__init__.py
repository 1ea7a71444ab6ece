"""Settings: one TOML file, overridden by the environment, overridden by flags."""

import difflib
import os
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import platformdirs
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from assistreader.errors import UsageError
from assistreader.languages.catalogue import deferred, message
from assistreader.settings.wearable import WearableSettings

LocalizerName = Literal["neural", "boundary-direct", "boundary-inferred", "stroke-color"]
RecognizerName = Literal["neural", "tesseract"]
VoiceName = Literal["system", "piper"]

PREFIX = "ASSISTREADER_"
FILE_VARIABLE = f"{PREFIX}SETTINGS"


def home_expanded(path: str | Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111  # pathlib's raises for a user who does not exist


class Settings(BaseModel):
    """Built directly, it holds the defaults and ignores the file and the environment: see `load_settings`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    localizer: LocalizerName = "neural"
    recognizer: RecognizerName = "neural"
    born_digital: bool = False
    language: str = Field(default="eng", pattern=r"^[\w/]+(\+[\w/]+)*$")
    models: Annotated[Path, AfterValidator(home_expanded)] | None = None
    voice: VoiceName = "system"
    piper_voice: str = "en_US-ljspeech-medium"
    rate: int = Field(default=180, ge=120, le=500)
    wearable: WearableSettings = WearableSettings()


class _Complaints(NamedTuple):
    wrong_value: str
    unknown_key: str


_IN_FILE = _Complaints(
    deferred("In the settings file {file}, {key} cannot be {value}. {reason}."),
    deferred("In the settings file {file}, there is no setting called {key}."),
)
_IN_ENVIRONMENT = _Complaints(
    deferred("In the environment, {key} cannot be {value}. {reason}."),
    deferred("In the environment, there is no setting called {key}."),
)
_IN_OPTIONS = _Complaints(
    deferred("In the options, {key} cannot be {value}. {reason}."),
    deferred("In the options, there is no setting called {key}."),
)


def default_file() -> Path:
    return platformdirs.user_config_path("assistreader") / "settings.toml"


def load_settings(file: Path | None = None, **flags: Any) -> Settings:
    """Raises `UsageError`, naming the wrong key or value. Flags that are None count as not given."""
    if file is None and os.environ.get(FILE_VARIABLE):
        file = Path(os.environ[FILE_VARIABLE])
    if file is None and default_file().exists():
        file = default_file()
    layers = {
        _IN_FILE: _from_file(file) if file else {},
        _IN_ENVIRONMENT: _from_environment(),
        _IN_OPTIONS: {key: value for key, value in flags.items() if value is not None},
    }
    values: dict[str, Any] = {}
    for origin, layer in layers.items():
        for key, value in layer.items():
            both_tables = isinstance(value, dict) and isinstance(values.get(key), dict)
            values[key] = values[key] | value if both_tables else value
        try:
            settings = Settings.model_validate(values)
        except ValidationError as error:
            raise UsageError(_complaint(error, origin, file)) from None
    return settings


def _from_file(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(file.read_text("utf-8-sig"))
    except OSError as error:
        raise UsageError(
            message("The settings file {file} cannot be opened: {cause}.", file=file, cause=error.strerror)
        ) from None
    except UnicodeDecodeError:
        raise UsageError(
            message("The settings file {file} is not UTF-8 text. Save it as UTF-8.", file=file)
        ) from None
    except (ValueError, RecursionError) as error:
        raise UsageError(
            message("The settings file {file} is not valid TOML: {cause}.", file=file, cause=error)
        ) from None


def _from_environment() -> dict[str, Any]:
    if not any(name.upper().startswith(PREFIX) for name in os.environ.keys() - {FILE_VARIABLE}):
        return {}
    # Only now, as it brings asyncio and OpenSSL with it.
    from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict, SettingsError

    class Environment(BaseSettings, Settings):
        model_config = SettingsConfigDict(env_prefix=PREFIX, env_nested_delimiter="__", env_ignore_empty=True)

    try:
        values = EnvSettingsSource(Environment)()
    except SettingsError as error:
        raise UsageError(message("In the environment, {cause}.", cause=error)) from None
    # The library drops names that it does not know, which would hide a typing mistake.
    names = (
        name.removeprefix(PREFIX).lower()
        for name in os.environ.keys() - {FILE_VARIABLE}
        if name.startswith(PREFIX)
    )
    return values | {name: "" for name in names if name.partition("__")[0] not in Settings.model_fields}


def _complaint(error: ValidationError, origin: _Complaints, file: Path | None) -> str:
    first = error.errors()[0]
    key = ".".join(map(str, first["loc"]))
    if first["type"] != "extra_forbidden":
        return message(
            origin.wrong_value, file=file, key=key, value=repr(first["input"]), reason=first["msg"]
        )
    known = [*Settings.model_fields, *(f"wearable.{name}" for name in WearableSettings.model_fields)]
    alike = difflib.get_close_matches(str(first["loc"][-1]).lower(), known, 1) or difflib.get_close_matches(
        key, known, 1
    )
    guesses = [message("Did you mean {key}?", key=name) for name in alike]
    return " ".join([message(origin.unknown_key, file=file, key=key), *guesses])
