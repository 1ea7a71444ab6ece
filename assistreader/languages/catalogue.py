"""The one source of every sentence that the product says. `scripts/update_catalogue.py` gathers them."""

import functools
import gettext
import io
from importlib.resources import files
from typing import NamedTuple

SPOKEN = "en"


def message(text: str, /, **fields: object) -> str:
    """The catalogue's wording, with its `{fields}` filled in. What fills them is never read as a pattern."""
    return _catalogue().gettext(text).format(**fields)


def counted(singular: str, plural: str, count: int, /, **fields: object) -> str:
    """The form that suits `count`, which also fills `{count}`."""
    return _catalogue().ngettext(singular, plural, count).format(**{"count": count} | fields)


def deferred(text: str) -> str:
    """Marks a constant for the catalogue. It goes through `message` when it is said."""
    return text


class Forms(NamedTuple):
    """Marks a singular and a plural for the catalogue. They go through `counted` when they are said."""

    singular: str
    plural: str


@functools.cache
def _catalogue() -> gettext.NullTranslations:
    # Imported here, so that `--help` stays quick.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (files(__package__) / SPOKEN / "messages.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
