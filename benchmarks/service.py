"""Times the real service from its pin to an ear on a PulseAudio null sink, and times replay.

python -m benchmarks.service [live | replay] [the options of `assistreader run`]
"""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from tests import drawing
from tests.rig import Service, SoundServer, until

SIZES = (640, 480), (2304, 1296)
PRESSES = 8
IDLE_SECONDS = 5


def film(folder: Path, size: tuple[int, int]) -> Path:
    """A few frames of a drawn box, as a video."""
    lines = ("CETIRIZINE", 0.11), ("10 mg", 0.09), ("Take one tablet daily", 0.05), ("EXP 04/2029", 0.05)
    box = drawing.label(*((text, round(share * size[1])) for text, share in lines), size=size)
    path = folder / f"{size[0]}.avi"
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, size)
    for shift in range(10):
        video.write(np.roll(box, shift, axis=1))
    video.release()
    return path


def one_press(service: Service, sound: SoundServer) -> dict[str, float]:
    down = service.press(seconds=0.1)
    say = service.says("cetirizine", down)
    tick = sound.sounds(down)[0]
    word = until(lambda: sound.sounds(say["t"]))[0]
    named = service.wait_for("named", down)["t"]
    gesture = service.wait_for("up", down)["t"] + 0.3
    read = service.wait_for("read", down)["t"]
    # Stop it in a sound, not between two.
    until(lambda: time.monotonic() > word + 0.1 and sound.sounds(time.monotonic() - 0.01))
    stop = service.press(seconds=0.1)
    time.sleep(0.45)
    return {
        "button-down to tick": tick - down,
        "button-down to summary": named - down,
        "button-down to whole reading": read - down,
        "summary and gesture settled to first word": word - max(named, gesture),
        "button-down to first word": word - down,
        "button-down to silence": max(sound.sounds(stop), default=stop) - stop,
    }


def live(folder: Path, size: tuple[int, int], options: list[str]) -> None:
    with (
        closing(SoundServer(folder)) as sound,
        closing(Service(folder, sound, *options, camera=film(folder, size))) as service,
    ):
        print(f"  ready after {service.when_notified('READY=1') - service.began:.2f} s")
        service.wait_for("spoken")
        time.sleep(0.2)
        presses = [one_press(service, sound) for _ in range(PRESSES + 1)][1:]
        for name in presses[0]:
            ms = [press[name] * 1000 for press in presses]
            print(f"  {name}: median {statistics.median(ms):.0f} ms, worst {max(ms):.0f} ms")
        processes = service.processes
        before = sum(sum(process.cpu_times()[:2]) for process in processes)
        time.sleep(IDLE_SECONDS)
        used = sum(sum(process.cpu_times()[:2]) for process in processes) - before
        print(f"  idle: {used / IDLE_SECONDS:.1%} of a core")
        peaks = [peak_megabytes(process.pid) for process in processes]
        print(f"  peak memory: {sum(peaks):.0f} MB ({' + '.join(f'{peak:.0f}' for peak in peaks)})")


def peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def timed(*arguments: object) -> str:
    began = time.monotonic()
    command = [sys.executable, "-m", "assistreader", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0.0
    while process.poll() is None:
        try:
            peak = peak_megabytes(process.pid)
        except IndexError:  # it has just ended
            continue
        time.sleep(0.02)
    assert process.returncode == 0, command
    return f"{time.monotonic() - began:.1f} s, {peak:.0f} MB"


def replay(folder: Path, size: tuple[int, int], options: list[str]) -> None:
    video = film(folder, size)
    for minutes in (3, 30):
        capture = folder / f"capture-{minutes}"
        presses = itertools.chain(*(("--press", second) for second in range(0, minutes * 60, 60)))
        made = timed("replay", video, *presses, "--record", capture, *options)
        checked = timed("replay", capture, "--check", "--wav", folder / "heard.wav")
        print(f"  {minutes} minutes, a press a minute: video, recording: {made}; capture, to WAV: {checked}")


def main() -> None:
    part, *options = sys.argv[1:] or ["live"]
    for size in SIZES:
        print(f"{size[0]} by {size[1]}")
        with tempfile.TemporaryDirectory() as folder:
            {"live": live, "replay": replay}[part](Path(folder), size, options)


if __name__ == "__main__":
    main()
