import os
import shutil
import subprocess
import sys
from contextlib import closing

import cv2
import pytest

from assistreader.doctor import Examination
from tests import drawing
from tests.rig import SoundServer


@pytest.mark.skipif(not shutil.which("pulseaudio"), reason="needs pulseaudio")
def test_a_sound_reader_passes_aloud(tmp_path):
    cv2.imwrite(str(tmp_path / "view.png"), drawing.label(("Soup", 60)))
    with closing(SoundServer(tmp_path)) as sound:
        result = subprocess.run(
            [sys.executable, "-m", "assistreader", "doctor", "--camera", tmp_path / "view.png"],
            env=os.environ
            | sound.environment
            | {"ASSISTREADER_WEARABLE__SPEAKER": "pulse", "GPIOZERO_PIN_FACTORY": "mock"},
            capture_output=True,
            text=True,
            check=False,
        )
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Pin 17 is ready" in result.stdout
    assert len(sound.heard) > 120  # more than the tones


def test_each_fault_is_named_and_the_other_checks_go_on(tmp_path):
    (tmp_path / "state").touch()
    wearable = {"camera": str(tmp_path / "gone"), "speaker": "no such headset", "clicker": "no such clicker"}
    examination = Examination(None, wearable=wearable)
    assert "Reader" in [finding.part for finding in examination.findings() if not finding.fault]
    assert examination.verdict.startswith("To mend: speaker, camera, button, disk")
