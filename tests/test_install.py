"""The install script in a folder of its own. Its PATH holds no program that could change this machine."""

import shutil
import subprocess
from pathlib import Path

import pytest

from assistreader.settings import load_settings

PROJECT = Path(__file__).parents[1]
HARMLESS = "dirname sed awk mkdir ln install chmod rm cp".split()  # noqa: SIM905
STAND_INS = {
    **dict.fromkeys(["apt-get", "useradd", "usermod", "getent", "chown", "loginctl", "systemctl", "pip"], ""),
    "dpkg": "echo $ARCHITECTURE",
    "id": 'if [ "$*" = -u ]; then echo 0; else echo 1001; fi',
    "python3": "if [ $1 = -c ]; then echo 1.24.2; else mkdir -p $4/bin; cp $PATH/pip $4/bin; fi",
}


@pytest.fixture
def board(tmp_path):
    for folder in ("usr/bin", "etc", "proc"):
        (tmp_path / folder).mkdir(parents=True)
    programs = tmp_path / "usr/bin"
    for name in HARMLESS:
        (programs / name).symlink_to(shutil.which(name))
    for name, body in STAND_INS.items():
        (programs / name).write_text(f'#!/bin/sh\necho "{name} $*" >> {tmp_path}/calls\n{body}\n')
        (programs / name).chmod(0o755)

    def install(*options, codename="bookworm", megabytes=4000, architecture="arm64"):
        (tmp_path / "etc/os-release").write_text(f"VERSION_CODENAME={codename}\n")
        (tmp_path / "proc/meminfo").write_text(f"MemTotal: {megabytes}000 kB\n")
        environment = {"PATH": programs, "DESTDIR": tmp_path, "ARCHITECTURE": architecture}
        command = [PROJECT / "scripts/install", *options]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    return install


@pytest.mark.parametrize(
    ("codename", "megabytes", "recognizer"), [("bookworm", 420, "tesseract"), ("trixie", 900, "neural")]
)
def test_it_installs_with_engines_that_fit(board, tmp_path, codename, megabytes, recognizer):
    result = board(codename=codename, megabytes=megabytes)
    assert result.returncode == 0, result.stderr
    assert load_settings(tmp_path / "etc/assistreader/settings.toml").recognizer == recognizer
    assert "/run/user/1001" in (tmp_path / "etc/systemd/system/assistreader.service.d/sound.conf").read_text()
    calls = (tmp_path / "calls").read_text()
    assert "numpy==1.24.2" in calls
    assert "systemctl enable assistreader" in calls


def test_updating_and_uninstalling_keep_what_is_the_wearer_s(board, tmp_path):
    board()
    kept = [tmp_path / "etc/assistreader/settings.toml", tmp_path / "var/lib/assistreader/choices.json"]
    for file in kept:
        file.write_text("mine")
    for options in ((), ("--uninstall",), ("--uninstall",)):
        assert board(*options).returncode == 0
    assert [file.read_text() for file in kept] == ["mine", "mine"]
    assert not (tmp_path / "opt/assistreader").exists()
    assert not (tmp_path / "etc/systemd/system/assistreader.service").exists()


@pytest.mark.parametrize("system", [{"codename": "bullseye"}, {"architecture": "armhf"}])
def test_another_system_is_refused_before_anything_changes(board, tmp_path, system):
    result = board(**system)
    assert result.returncode == 1
    assert "Raspberry Pi OS" in result.stderr
    assert "apt-get" not in (tmp_path / "calls").read_text()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_accepts_the_unit():
    command = ["systemd-analyze", "verify", PROJECT / "systemd/assistreader.service"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")
