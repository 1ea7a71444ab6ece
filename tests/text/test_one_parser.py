"""Nothing outside text/ matches digits or units in a label's text."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

from assistreader.text.cues import Cue
from assistreader.text.units import EXACT_SYMBOLS, SYMBOLS

PACKAGE = Path(__file__).parents[2] / "assistreader"
# These make up print, or match the numbers of files, devices, barcodes and truth boxes. None sees a label.
NO_LABELS = (
    "text/",
    "devices/",
    "captures/",
    "recognize/gs1.py",
    "cli/drawing.py",
    "lab/truth.py",
    "lab/synthesis.py",
    "lab/carriers/designs.py",
    "lab/verifier/wordings.py",
    "lab/verifier/drawn.py",
)
UNITS = {
    symbol for symbol in SYMBOLS | EXACT_SYMBOLS if len(symbol) > 1 and symbol not in ("min", "tab", "ms")
}


def offences(source):
    found = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(attr="isdigit" | "isdecimal" | "isnumeric"):
                found.append(node.lineno)
            case ast.Constant(str(text)) if re.search(r"\\[dD]|\[[^]]*0-9|0123456789", text):
                found.append(node.lineno)
            case ast.Constant(str(text)) if UNITS & set(re.split(r"[|()?:]", text)):
                found.append(node.lineno)
    return found


def test_only_the_parser_looks_for_digits_and_units():
    files = {file.relative_to(PACKAGE).as_posix(): file for file in PACKAGE.rglob("*.py")}
    found = {
        name: offences(file.read_text()) for name, file in files.items() if not name.startswith(NO_LABELS)
    }
    assert {name: lines for name, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    "source", ["text.isdigit()", r"re.search(r'\d', text)", "'(?:mg|ml)'", "word == 'mcg'"]
)
def test_the_check_notices(source):
    assert offences(source)


def test_every_cue_that_is_not_derived_has_words():
    tables = {
        file.parent.name: tomllib.loads(file.read_text()) for file in PACKAGE.glob("languages/*/cues.toml")
    }
    listed = {Cue(name) for table in tables.values() for name in table["cues"]}
    assert set(Cue) - listed == {Cue.UNIT, Cue.POINT_LANGUAGE, Cue.COMMA_LANGUAGE, Cue.DAY_FIRST}
