"""Settings: one TOML file, overridden by the environment, overridden by flags."""

import difflib
import os
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict, SettingsError

from assistreader.errors import UsageError
from assistreader.settings.wearable import WearableSettings

LocalizerName = Literal["neural", "boundary-direct", "boundary-inferred", "stroke-color"]
RecognizerName = Literal["neural", "tesseract"]
VoiceName = Literal["system", "piper"]

PREFIX = "ASSISTREADER_"
FILE_VARIABLE = f"{PREFIX}SETTINGS"


class Settings(BaseModel):
    """Built directly, it holds the defaults and ignores the file and the environment: see `load_settings`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    localizer: LocalizerName = "neural"
    recognizer: RecognizerName = "neural"
    born_digital: bool = False
    language: str = Field(default="eng", pattern=r"^[\w/]+(\+[\w/]+)*$")
    models: Annotated[Path, AfterValidator(Path.expanduser)] | None = None
    voice: VoiceName = "system"
    piper_voice: str = "en_US-ljspeech-medium"
    rate: int = Field(default=180, ge=120, le=500)
    wearable: WearableSettings = WearableSettings()


class _Environment(BaseSettings, Settings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_nested_delimiter="__", env_ignore_empty=True)


def default_file() -> Path:
    return platformdirs.user_config_path("assistreader") / "settings.toml"


def load_settings(file: Path | None = None, **flags: Any) -> Settings:
    """Raises `UsageError`, naming the wrong key or value. Flags that are None count as not given."""
    if file is None and os.environ.get(FILE_VARIABLE):
        file = Path(os.environ[FILE_VARIABLE])
    if file is None and default_file().exists():
        file = default_file()
    layers = {
        f"the settings file {file}": _from_file(file) if file else {},
        "the environment": _from_environment(),
        "the options": {key: value for key, value in flags.items() if value is not None},
    }
    values: dict[str, Any] = {}
    for origin, layer in layers.items():
        for key, value in layer.items():
            both_tables = isinstance(value, dict) and isinstance(values.get(key), dict)
            values[key] = values[key] | value if both_tables else value
        try:
            settings = Settings.model_validate(values)
        except ValidationError as error:
            raise UsageError(f"In {origin}, {_complaint(error)}") from None
    return settings


def _from_file(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(file.read_text("utf-8-sig"))
    except OSError as error:
        raise UsageError(f"The settings file {file} cannot be opened: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UsageError(f"The settings file {file} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"The settings file {file} is not valid TOML: {error}.") from None


def _from_environment() -> dict[str, Any]:
    try:
        values = EnvSettingsSource(_Environment)()
    except SettingsError as error:
        raise UsageError(f"In the environment, {error}.") from None
    # The library drops names that it does not know, which would hide a typing mistake.
    names = (
        name.removeprefix(PREFIX).lower()
        for name in os.environ.keys() - {FILE_VARIABLE}
        if name.startswith(PREFIX)
    )
    return values | {name: "" for name in names if name.partition("__")[0] not in Settings.model_fields}


def _complaint(error: ValidationError) -> str:
    first = error.errors()[0]
    key = ".".join(map(str, first["loc"]))
    if first["type"] != "extra_forbidden":
        return f"{key} cannot be {first['input']!r}. {first['msg']}."
    known = [*Settings.model_fields, *(f"wearable.{name}" for name in WearableSettings.model_fields)]
    alike = difflib.get_close_matches(str(first["loc"][-1]).lower(), known, 1) or difflib.get_close_matches(
        key, known, 1
    )
    return f"there is no setting called {key}." + (f" Did you mean {alike[0]}?" if alike else "")
