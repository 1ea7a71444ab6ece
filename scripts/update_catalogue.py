"""Gathers the sentences in the source into the English catalogue."""

import io
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

PACKAGE = Path(__file__).parents[1] / "assistreader"
FILE = PACKAGE / "languages" / "en" / "messages.po"
MARKERS = {"message": None, "deferred": None, "counted": (1, 2), "Forms": (1, 2)}
STAMP = datetime(2027, 1, 1, tzinfo=UTC)  # fixed, so that the file changes only with its sentences


def gathered() -> bytes:
    catalogue = Catalog(
        "en",
        header_comment="# What assistreader says, in English. scripts/update_catalogue.py writes this file.",
        project="assistreader",
        version="1",
        creation_date=STAMP,
        revision_date=STAMP,
        last_translator="assistreader",
        language_team="English",
        fuzzy=False,
    )
    for file, _, text, comments, _ in extract_from_dir(PACKAGE, keywords=MARKERS, comment_tags=["Said:"]):
        catalogue.add(text, text, [(file, None)], auto_comments=comments)
    written = io.BytesIO()
    write_po(written, catalogue, width=110, sort_by_file=True)
    lines = written.getvalue().splitlines(keepends=True)
    return (
        b"".join(line for line in lines if not line.startswith((b'"Generated-By', b'"Report'))).rstrip()
        + b"\n"
    )


if __name__ == "__main__":
    FILE.write_bytes(gathered())
