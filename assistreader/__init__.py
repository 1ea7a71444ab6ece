"""An offline reading aid for blind people. See docs/python.md."""

from assistreader.errors import AssistReaderError, ImageError, SetupError, UsageError

# Not typing's own: until this file has loaded, the command cannot answer Ctrl-C.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from assistreader.reader import Reader
    from assistreader.reading import Reading, Summary
    from assistreader.settings import Settings, load_settings

__all__ = [
    "AssistReaderError",
    "ImageError",
    "Reader",
    "Reading",
    "Settings",
    "SetupError",
    "Summary",
    "UsageError",
    "load_settings",
]

_HOMES = {
    "Reader": "reader",
    "Reading": "reading",
    "Summary": "reading",
    "Settings": "settings",
    "load_settings": "settings",
}


def __getattr__(name: str) -> object:
    # On first use, so that `--help` and the service's main process stay light.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
