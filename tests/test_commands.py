import json
import os
import subprocess
import sys
import wave
from contextlib import closing

import cv2
import pytest

from assistreader.cli.output import show
from tests.drawing import label
from tests.rig import SoundServer


def run(*arguments, cwd=None, **environment):
    command = [sys.executable, "-m", "assistreader", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, cwd=cwd, env=os.environ | environment, check=False
    )


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(str(tmp_path / "box.png"), label(("CETIRIZINE", 80), ("2,5 mg", 56), ("EXP 11/2028", 40)))
    return tmp_path / "box.png"


def test_read_gives_json_and_goes_on_past_a_bad_file(photo, tmp_path):
    (tmp_path / "empty.jpg").touch()
    result = run(
        "read",
        tmp_path / "empty.jpg",
        photo,
        "--json",
        "--draw",
        tmp_path / "drawn",
        "--wav",
        tmp_path / "a.wav",
    )
    failed, record = map(json.loads, result.stdout.splitlines())
    assert (result.returncode, result.stderr) == (1, "")
    assert failed == {"source": str(tmp_path / "empty.jpg"), "error": "The file is empty."}
    assert (record["size"], record["summary"], record["hint"]) == ([960, 720], "CETIRIZINE", None)
    assert "two point five milligrams" in record["speech"].lower()
    assert [(line["heading"], line["sure"]) for line in record["lines"]] == [
        (True, True),
        (False, True),
        (False, True),
    ]
    assert {"kind": "expiry", "value": "2028-11", "printed": "EXP 11/2028", "sure": True} in record["facts"]
    assert 0 < record["ms"]["summary"] < record["ms"]["total"]
    assert cv2.imread(str(tmp_path / "drawn" / "box.png.found.png")).shape == (720, 960, 3)
    with wave.open(str(tmp_path / "a.wav")) as sound:
        assert sound.getnframes() > 3 * sound.getframerate()


def test_speak_reaches_the_ear(photo, tmp_path):
    with closing(SoundServer(tmp_path)) as server:
        result = run(
            "read",
            photo,
            "--speak",
            "--rate",
            400,
            ASSISTREADER_WEARABLE__SPEAKER="pulse",
            **server.environment,
        )
        assert result.returncode == 0
        assert len(server.sounds(since=0)) > 100


def test_plain_output_is_lines_of_text(photo):
    result = run("read", photo, "--recognizer", "tesseract")
    assert result.stdout.splitlines() == [f"{photo}: CETIRIZINE", "CETIRIZINE", "2,5 mg", "EXP 11/2028"]


def test_locate_gives_lines_without_text_and_draws_its_stages(photo, tmp_path):
    record = json.loads(run("locate", photo, "--json", "--draw", tmp_path / "stages").stdout)
    assert len(record["lines"]) == 3
    assert all("text" not in line for line in record["lines"])
    assert len(list((tmp_path / "stages").iterdir())) == 3


def test_the_demo_writes_a_file_when_there_is_no_sound_device(tmp_path):
    result = run("demo", cwd=tmp_path, ASSISTREADER_WEARABLE__SPEAKER="unplugged")
    assert result.returncode == 0
    assert result.stdout.startswith("Loratadine.\nTen milligrams.\n")
    assert "demo.wav" in result.stdout
    assert (tmp_path / "demo.wav").stat().st_size > 100_000


@pytest.mark.parametrize(
    ("arguments", "environment", "status", "message"),
    [
        (["--rate", "20"], {}, 2, "rate cannot be 20"),
        (["--recognizer", "tesseract", "--language", "chi_tra"], {}, 1, "package tesseract-ocr-chi-tra"),
        (["--recognizer", "tesseract"], {"PATH": "/nowhere"}, 1, "package tesseract-ocr."),
        ([], {"ASSISTREADER_MODELS": "/nowhere"}, 1, "models folder /nowhere"),
        (["--wav", "/nowhere/a.wav"], {}, 1, "/nowhere/a.wav"),
    ],
)
def test_faults_get_one_line(photo, arguments, environment, status, message):
    result = run("read", photo, *arguments, **environment)
    assert result.returncode == status
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_help_draws_no_boxes():
    text = run("--help").stdout
    assert text.isascii()
    assert all(command in text for command in ("demo", "read", "locate", "run", "replay", "doctor"))


def test_a_label_cannot_steer_the_terminal(capsys):
    show("\x1b[2Jcrème\n\udcff")
    assert capsys.readouterr().out == "\\x1b[2Jcrème\\n\\udcff\n"
