"""Every sentence that the product says comes from the catalogue, where it can be translated."""

import ast
import re
import string
from pathlib import Path

import pytest

from assistreader.languages import catalogue
from scripts import update_catalogue
from tests.printing import say

PACKAGE = Path(__file__).parents[1] / "assistreader"
# Training and scoring are for developers, and are never spoken.
UNSPOKEN = ("lab/", "cli/lab.py", "cli/experiments.py")
TREES = {
    name: ast.parse(file.read_text())
    for file in sorted(PACKAGE.rglob("*.py"))
    if not (name := file.relative_to(PACKAGE).as_posix()).startswith(UNSPOKEN)
}
NODES = [node for tree in TREES.values() for node in ast.walk(tree)]
TRANSLATORS = {"message", "counted"}
SAYERS = {"Notice", "Failed", "Phrase", "Say", "Item", "Finding", "render", "complain"}
SAYERS |= {"_say", "_fail", "_warn", "_stop", "_choose"}
SAYERS |= {node.name for node in NODES if isinstance(node, ast.ClassDef) and node.name.endswith("Error")}


def called(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", None))


DEFERRED = {
    node.targets[0].id
    for node in NODES
    if isinstance(node, ast.Assign)
    and called(node.value) == "deferred"
    and isinstance(node.targets[0], ast.Name)
}


def is_bare(node):
    """Whether words reach the result without going through the catalogue."""
    match node:
        case ast.Constant(str(text)):
            return bool(re.search(r"[^\W\d]", text))
        case ast.Name(name):
            return name.isupper() and name in DEFERRED
        case ast.Call(ast.Attribute(pattern, "format" | "join")):
            return any(map(is_bare, [pattern, *node.args]))
        case ast.Call():
            return called(node) == "deferred"
        case ast.IfExp():
            return is_bare(node.body) or is_bare(node.orelse)
        case ast.JoinedStr() | ast.FormattedValue() | ast.BinOp() | ast.BoolOp() | ast.List():
            return any(map(is_bare, ast.iter_child_nodes(node)))
    return False


def bare_lines(tree):
    return [
        node.lineno
        for node in ast.walk(tree)
        if called(node) in SAYERS and any(map(is_bare, [*node.args, *(each.value for each in node.keywords)]))
    ]


def test_nothing_is_said_past_the_catalogue():
    assert {name: lines for name, tree in TREES.items() if (lines := bare_lines(tree))} == {}


@pytest.mark.parametrize(
    "source",
    [
        'DeviceError("No camera.")',
        'events.Notice(f"Pin {pin} is busy.")',
        'Failed(1, text="No." if lost else message("Yes."))',
        'Phrase(message("Good.") + " Now {}.".format(step))',
        "self._say(NOTHING_YET)",
    ],
)
def test_a_bare_sentence_is_noticed(source):
    assert bare_lines(ast.parse(source)) == [1]


def test_each_sentence_is_whole_and_is_given_its_fields():
    calls = [node for node in NODES if called(node) in TRANSLATORS]
    assert len(calls) > 100
    for call in calls:
        assert not isinstance(call.args[0], ast.JoinedStr | ast.BinOp), ast.unparse(call)
        given = {each.arg for each in call.keywords} | ({"count"} if called(call) == "counted" else set())
        for text in (each.value for each in call.args[:2] if isinstance(each, ast.Constant)):
            fields = {name for _, name, _, _ in string.Formatter().parse(str(text)) if name is not None}
            assert None in given or fields <= given, ast.unparse(call)


def test_nothing_is_translated_as_it_is_imported():
    def outside_functions(node):
        yield node
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.FunctionDef | ast.Lambda):
                yield from outside_functions(child)

    assert not [
        name for name, tree in TREES.items() if TRANSLATORS & set(map(called, outside_functions(tree)))
    ]


def test_the_catalogue_is_up_to_date():
    assert update_catalogue.FILE.read_bytes() == update_catalogue.gathered(), (
        "run scripts/update_catalogue.py"
    )


def test_the_catalogue_is_what_is_said(monkeypatch, tmp_path):
    (tmp_path / "en").mkdir()
    edited = update_catalogue.FILE.read_text().replace('msgstr[1] "milligrams"', 'msgstr[1] "milligrammes"')
    (tmp_path / "en/messages.po").write_text(edited)
    monkeypatch.setattr(catalogue, "files", lambda _: tmp_path)
    monkeypatch.setattr(catalogue, "_catalogue", catalogue._catalogue.__wrapped__)
    assert say("2 mg") == "two milligrammes"
