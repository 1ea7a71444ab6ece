"""What the service remembers between runs: the menu's choices, and the last settings that worked."""

import contextlib
import json
import os
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import platformdirs

from assistreader.errors import UsageError
from assistreader.languages.catalogue import message
from assistreader.settings import Settings, load_settings
from assistreader.wearable.dialogue.menu import RATES, VOLUMES
from assistreader.wearable.events import Choices
from assistreader.wearable.privacy import log

VERSION = 1
_ALLOWED = {
    "rate": range(RATES[0], RATES[-1] + 1),
    "volume": range(VOLUMES[0], VOLUMES[-1] + 1),
    "mounting": range(-360, 361),
}


def state_folder() -> Path:
    return Path(os.environ.get("STATE_DIRECTORY") or platformdirs.user_state_path("assistreader"))


def set_choices(settings: Settings) -> Choices:
    return Choices(settings.rate, settings.wearable.volume, settings.wearable.mounting)


def recall_choices(settings: Settings) -> Choices:
    """A choice holds until the setting that it replaced is changed."""
    saved, choices = _load("choices.json"), set_choices(settings)
    for name, setting in asdict(choices).items():
        match saved.get(name):
            case {"chosen": bool()}:
                pass  # Python counts it as an int
            case {"chosen": int(chosen), "over": over} if over == setting and chosen in _ALLOWED[name]:
                choices = replace(choices, **{name: chosen})
    return choices


def save_choices(choices: Choices, settings: Settings) -> None:
    """Raises `OSError`."""
    over = asdict(set_choices(settings))
    _save(
        "choices.json",
        {name: {"chosen": value, "over": over[name]} for name, value in asdict(choices).items()},
    )


def working_settings(file: Path | None, **flags: Any) -> tuple[Settings, str | None]:
    """A broken file must not leave the wearer without a reader. The second value is what to tell them."""
    try:
        settings = load_settings(file, **flags)
    except UsageError as error:
        defaults = load_settings(Path(os.devnull), **flags)  # a wrong flag is still wrong usage
        log.error(error)
        try:
            values = Settings.model_validate(_load("last-settings.json").get("settings")).model_dump()
            for name, value in defaults.model_dump(exclude_unset=True).items():
                values[name] = values[name] | value if isinstance(value, dict) else value
            last = Settings.model_validate(values)
        except ValueError:
            return defaults, message("{cause} The standard settings are used.", cause=error)
        return last, message("{cause} The last settings that worked are used.", cause=error)
    try:
        _save("last-settings.json", {"settings": settings.model_dump(mode="json", exclude_defaults=True)})
    except OSError as error:
        log.warning("The settings cannot be remembered: %s.", error.strerror)
    return settings, None


@contextlib.contextmanager
def running() -> Iterator[bool]:
    """Gives True when the run before was killed or crashed, since the board was switched on."""
    mark = state_folder() / "running"
    cut_off = False
    with contextlib.suppress(OSError):
        boot = Path("/proc/sys/kernel/random/boot_id").read_bytes()
        cut_off = mark.exists() and mark.read_bytes() == boot
        mark.write_bytes(boot)
    yield cut_off
    with contextlib.suppress(OSError):
        mark.unlink()


def _load(name: str) -> dict[str, Any]:
    try:
        values = json.loads((state_folder() / name).read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return values if isinstance(values, dict) else {}


def _save(name: str, values: dict[str, Any]) -> None:
    """A power cut leaves the old file or the new one."""
    values = {"version": VERSION, **values}
    if values == _load(name):
        return
    folder = state_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{name}.new").open("w") as file:
        json.dump(values, file, indent=1)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(folder / name)
    sync_folder(folder)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
