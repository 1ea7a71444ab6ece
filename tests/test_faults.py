"""Faults end in a sentence and an exit status, and one label's fault costs that label only."""

import json
import os
import signal
import subprocess
import sys
import wave
from pathlib import Path

import cv2
import pytest

from assistreader.settings import Settings
from assistreader.speech.voice import open_voice
from tests.breaking import WORD
from tests.drawing import label

ROOT = Path(__file__).parents[1]
MODULE = [sys.executable, "-m", "assistreader"]
SCRIPT = [Path(sys.executable).with_name("assistreader")]
WENT_WRONG = "The reader went wrong on this picture."

# Ctrl-C at the moment that a module is first imported.
INTERRUPTER = """
import os, signal, sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == os.environ["INTERRUPT_AT"]:
        signal.raise_signal(signal.SIGINT)

sys.addaudithook(interrupt)
"""


def run(*command, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": ROOT} | options
    return subprocess.run(list(map(str, command)), text=True, check=False, **options)


def broken(step, *arguments):
    result = run(sys.executable, "-m", "tests.breaking", step, *arguments)
    assert "KeyError at:" in result.stderr
    assert WORD not in result.stderr.casefold()
    return result


@pytest.fixture(scope="module")
def labels(tmp_path_factory):
    """The label that breaks, then one that does not."""
    folder = tmp_path_factory.mktemp("labels")
    for number, name in enumerate([WORD.upper(), "CETIRIZINE"]):
        cv2.imwrite(str(folder / f"{number}.png"), label((name, 64), ("10 mg", 48), size=(640, 480)))
    return folder


@pytest.mark.parametrize("step", ["naming", "reading", "json", "drawing"])
def test_a_batch_goes_on_past_a_label_that_breaks(step, labels, tmp_path):
    result = broken(step, "read", labels, "--json", "--draw", tmp_path)
    failed, read = map(json.loads, result.stdout.splitlines())
    assert result.returncode == 1
    assert failed == {"source": str(labels / "0.png"), "error": WENT_WRONG}
    assert read["summary"] == "CETIRIZINE"


@pytest.mark.parametrize("step", ["reading", "wording the name", "wording the rest", "rendering"])
def test_a_spoken_batch_says_so_and_goes_on(step, labels, tmp_path):
    result = broken(step, "read", labels, "--json", "--wav", tmp_path / "a.wav")
    failed, read = map(json.loads, result.stdout.splitlines())
    assert (result.returncode, failed["error"]) == (1, WENT_WRONG)

    def seconds(words):
        return open_voice(Settings()).render(words, 180).seconds

    with wave.open(str(tmp_path / "a.wav")) as wav:
        assert wav.getnframes() / wav.getframerate() > seconds(read["speech"]) + 0.7 * seconds(WENT_WRONG)


def test_plain_output_names_the_file_that_broke(labels):
    result = broken("reading", "read", labels)
    assert f"{labels / '0.png'}: {WENT_WRONG}" in result.stderr
    assert f"{labels / '1.png'}: CETIRIZINE" in result.stdout


@pytest.mark.parametrize("step", ["naming", "reading", "wording the name", "wording the rest", "rendering"])
def test_the_dialogue_says_so_and_reads_the_next_label(step, labels):
    result = broken(step, "replay", labels, "--press", 0, "--press", 20, "--json")
    events = list(map(json.loads, result.stdout.splitlines()))
    first = [event for event in events if event["t"] < 20]
    assert result.returncode == 0
    if step == "rendering":
        assert [event["heard"] for event in first if event["event"] == "spoken"] == [False]
    else:
        assert [event.get("text") for event in first].count("The reader went wrong. Press to try again.") == 1
    assert "Cetirizine." in [event.get("text") for event in events[len(first) :]]


@pytest.mark.parametrize(
    "arguments",
    [
        ["read", "{labels}", "--wav", "/dev/full"],
        ["demo", "--wav", "/dev/full"],
        ["replay", "{labels}", "--press", "0", "--wav", "/dev/full"],
        ["replay", "{labels}", "--press", "0", "--report", "/dev/full"],
        ["read", "{labels}", "--draw", "{full}"],
    ],
    ids=" ".join,
)
def test_a_file_on_a_full_disk(arguments, labels, tmp_path):
    (tmp_path / "0.png.found.png").symlink_to("/dev/full")
    result = run(*MODULE, *(each.format(labels=labels, full=tmp_path) for each in arguments))
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.endswith(": No space left on device.")


PRINTING = [
    ["--help"],
    ["--version"],
    ["read", "{}", "--json"],
    ["locate", "{}"],
    ["replay", "{}", "--press", "0"],
]


@pytest.mark.parametrize("arguments", PRINTING, ids=" ".join)
def test_standard_output_on_a_full_disk(arguments, labels):
    with Path("/dev/full").open("w") as full:
        result = run(*MODULE, *(each.format(labels) for each in arguments), stdout=full)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.endswith(": No space left on device.")


@pytest.fixture
def closed_pipe():
    out, into = os.pipe()
    os.close(out)
    yield into
    os.close(into)


@pytest.mark.parametrize("arguments", PRINTING, ids=" ".join)
def test_a_closed_pipe_ends_the_command_quietly(arguments, labels, closed_pipe):
    result = run(*MODULE, *(each.format(labels) for each in arguments), stdout=closed_pipe)
    assert (result.returncode, result.stderr) == (1, "")


def test_a_sound_file_that_is_a_pipe(labels):
    result = run(*MODULE, "read", labels, "--wav", "/dev/stdout", errors="replace")
    assert (result.returncode, result.stderr) == (
        1,
        "The sound file /dev/stdout cannot be written: Illegal seek.\n",
    )


def test_a_batch_goes_on_when_its_complaints_cannot_be_written(labels):
    with Path("/dev/full").open("w") as full:
        result = run(*MODULE, "read", labels / "lost.png", labels / "1.png", stderr=full)
    assert (result.returncode, "CETIRIZINE" in result.stdout) == (1, True)


def with_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # tests that run in the background inherit it ignored


@pytest.mark.parametrize("program", [MODULE, SCRIPT], ids=["module", "script"])
@pytest.mark.parametrize("module", ["typer", "pydantic_core", "datetime", "numpy.linalg", "onnxruntime"])
def test_ctrl_c_during_an_import(program, module, labels, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(INTERRUPTER)
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "INTERRUPT_AT": module}
    result = run(*program, "read", labels, env=environment, preexec_fn=with_ctrl_c)
    assert (result.returncode, result.stdout, result.stderr) == (130, "", "")


def test_ctrl_c_in_the_middle_of_a_batch(labels):
    command = [*MODULE, "read", *[labels] * 200]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=with_ctrl_c
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)
