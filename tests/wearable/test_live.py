"""The real service, and each of its faults."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import cv2
import numpy as np
import pytest

from assistreader.settings import Settings
from assistreader.speech.voice import open_voice
from tests import drawing
from tests.breaking import WORD
from tests.rig import RATE, Service, SoundServer, show, until

pytestmark = pytest.mark.skipif(not shutil.which("pulseaudio"), reason="needs pulseaudio")

BOX = drawing.label(("CETIRIZINE", 64), ("10 mg", 48), ("Take one tablet daily", 30), size=(640, 480))


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    with closing(SoundServer(tmp_path_factory.mktemp("sound"))) as server:
        yield server


@pytest.fixture
def start(tmp_path, sound):
    show(tmp_path, BOX)
    with ExitStack() as stack:

        def start(*arguments, **settings):
            service = stack.enter_context(closing(Service(tmp_path, sound, *arguments, **settings)))
            service.when_notified("READY=1")
            return service

        yield start


def at_rest(service, since):
    """Waits for the last thing said to end."""

    def ended():
        said, spoken = service.since(since, "say"), service.since(since, "spoken")
        done = said and spoken and said[-1]["utterance"] == spoken[-1]["utterance"]
        return done and time.monotonic() > spoken[-1]["t"] + 0.1

    until(ended)


def reads(service):
    down = service.press()
    service.says("cetirizine", down)
    service.says("ten milligrams", down)
    at_rest(service, down)


def loudness(samples):
    return np.abs(samples[: len(samples) // 220 * 220].astype(float)).reshape(-1, 220).mean(axis=1)


def test_a_press_is_heard_at_the_sink_and_another_stops_it(start, sound, tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "box.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (640, 480))
    for shift in range(5):
        video.write(np.roll(BOX, shift, axis=1))
    video.release()
    service = start("--camera", tmp_path / "box.avi", "--record", tmp_path / "capture", "--rate", 120)
    at_rest(service, 0)
    assert service.when_notified("WATCHDOG=1")

    name = service.says("cetirizine", service.press())
    strength = service.says("ten milligrams")
    until(lambda: sound.sounds(strength["t"] + 0.2))
    stopped = service.wait_for("hush", service.press())["t"]
    time.sleep(1)
    assert not sound.sounds(stopped + 0.3)
    assert strength["utterance"] not in [event["utterance"] for event in service.since(0, "spoken")]

    # The ear keeps only what is loud, so the voice's own rendering is treated alike.
    heard = loudness(np.concatenate([samples for moment, samples in sound.heard if moment > name["t"]]))
    voice = open_voice(Settings()).render(name["text"], 120)
    assert voice.rate == RATE
    rendered = loudness(voice.samples)
    rendered = rendered[rendered > 15][:40]
    assert max(np.corrcoef(rendered, heard[lag : lag + 40])[0, 1] for lag in range(6)) > 0.7

    service.process.terminate()
    assert service.process.wait(20) == 0
    command = [sys.executable, "-m", "assistreader", "replay", tmp_path / "capture", "--check"]
    replayed = subprocess.run(command, capture_output=True, text=True, check=False)
    assert replayed.returncode == 0, replayed.stderr
    assert re.findall("says: (.*)", replayed.stdout) == [say["text"] for say in service.since(0, "say")]


def test_a_missing_unplugged_or_hung_camera(start, tmp_path):
    (tmp_path / "scene.png").unlink()
    service = start("--rate", 500, camera="pi", hung_seconds=4)
    service.says("No camera")
    service.says("No camera", service.press())
    show(tmp_path, BOX)
    reads(service)
    for fault, words in (("loose", "camera is not answering"), ("stuck", "stopped answering")):
        (tmp_path / fault).touch()
        service.says(words, service.press())
        (tmp_path / fault).unlink()
        reads(service)


def test_a_crashed_or_hung_reader_and_a_storm_of_presses(start):
    service = start("--rate", 500, hung_seconds=2)
    worker = service.processes[1]
    worker.suspend()
    down = service.press()
    service.wait_for("look", down)
    worker.kill()
    service.says("reader stopped", down)
    reads(service)

    service.processes[1].suspend()
    service.says("stopped answering", service.press())
    reads(service)

    service.says("Too many presses", service.press(taps=20, seconds=0.005))
    reads(service)
    assert len(service.processes) == 2


@pytest.mark.parametrize("step", ["wording the rest", "rendering"])
def test_a_label_that_cannot_be_said_costs_only_itself(start, sound, tmp_path, step):
    show(tmp_path, drawing.label((WORD.upper(), 64), ("5 mg", 48), size=(640, 480)))
    service = start("--rate", 500, environment={"BROKEN_STEP": step})
    at_rest(service, 0)
    down = service.press()
    if step == "rendering":
        assert not service.wait_for("spoken", down)["heard"]
        heard = np.concatenate([samples for moment, samples in sound.heard if moment > down])
        assert loudness(heard).std() > loudness(heard).mean() / 3  # words, not the steady tones of no voice
    else:
        service.says("went wrong", down)
        at_rest(service, down)
    show(tmp_path, BOX)
    reads(service)
    assert "KeyError" in service.log
    assert WORD not in service.log.casefold()


def test_a_vanished_headset_keeps_the_place_and_the_watchdog_fed(start, sound):
    service = start("--rate", 120)
    at_rest(service, 0)
    time.sleep(1.5)
    sinks = subprocess.check_output(["pactl", "list", "short", "sinks"], env=os.environ | sound.environment)
    assert b"RUNNING" in sinks  # so a Bluetooth headset would be awake for the first word

    service.says("cetirizine", service.press())
    sound.close()
    lost = until(lambda: [event for event in service.since(0, "spoken") if not event["heard"]])[0]["t"]
    assert service.when_notified("WATCHDOG=1", lost)
    sound.start()
    back = service.says("Sound is back")["t"]
    until(lambda: sound.sounds(back))
    service.says("cetirizine", service.press(taps=2))


def test_a_choice_survives_sigkill_and_sigterm_says_goodbye(start, sound):
    service = start(hold_seconds=0.5)
    service.says("Menu", service.press(taps=4))
    service.says("180 words", service.press(taps=3))
    service.says("220 words", service.press())
    service.says("Saved", service.press(seconds=0.9))
    until((service.folder / "state/choices.json").exists)
    worker = service.processes[1]
    service.process.kill()
    until(lambda: not worker.is_running() or worker.status() == "zombie")

    service = start()
    assert service.says("started again")["rate"] == 220
    for taps, words in [
        (4, "Menu"),
        *((1, "") for _ in range(6)),
        (1, "Power off"),
        (3, "again"),
        (3, "Powering"),
    ]:
        service.says(words, service.press(taps))
    until(lambda: "poweroff" in service.log)  # asked of the rig's stand-in
    service.process.send_signal(signal.SIGTERM)
    stopping = service.when_notified("STOPPING=1")
    assert service.process.wait(20) == 0
    assert len(sound.sounds(stopping + 0.2)) > 40
    assert not (service.folder / "state/running").exists()


def test_broken_settings_a_broken_voice_and_disks_that_cannot_be_written(start, tmp_path):
    (tmp_path / "settings.toml").write_text("rate = fast\n")
    (tmp_path / "state").touch()  # no folder can be made here, even by root
    service = start(
        *("--settings", "settings.toml", "--record", "/proc/capture", "--voice", "piper", "--rate", 500),
        environment={"ASSISTREADER_PIPER_VOICE": str(tmp_path / "none.onnx")},
    )
    for words in ("not valid TOML", "Recording has stopped", "system voice is used"):
        service.says(words)
    at_rest(service, 0)
    reads(service)
    service.says("Menu", service.press(taps=4))
    service.says("words a minute", service.press(taps=3))
    service.says("only until power off", service.press(taps=3))


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
@pytest.mark.parametrize(
    "engines", [(), ("--localizer", "stroke-color", "--recognizer", "tesseract")], ids=["neural", "classic"]
)
def test_nothing_of_a_label_leaves_the_process(start, tmp_path, engines):
    trace = tmp_path / "trace"
    service = start(
        *engines,
        "--rate",
        500,
        under=["strace", "--seccomp-bpf", "-fqo", trace, "-e", "trace=socket,openat,creat"],
        environment={"PYTHONDONTWRITEBYTECODE": "1", "XDG_CACHE_HOME": str(tmp_path / "cache")},
    )
    service.says("Ready")
    before_the_press = len(trace.read_text().splitlines())
    reads(service)
    calls = trace.read_text().splitlines()
    assert set(re.findall(r"socket\((\w+)", "\n".join(calls))) <= {"AF_UNIX", "AF_NETLINK"}
    written = [call for call in calls[before_the_press:] if re.search("O_WRONLY|O_RDWR|O_CREAT", call)]
    assert all(re.search('"/(dev|proc)/', call) for call in written), written
    assert "cetirizine" not in service.log.lower()
    assert any("libonnxruntime" in call or "onnxruntime_pybind" in call for call in calls) == (not engines)
