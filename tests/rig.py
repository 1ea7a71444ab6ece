"""The real service in a process of its own, with mock pins, a real sound server and an ear on it.

Run as a module, it is that process: the command line, with a finger on the pin and events on standard output.
"""

import contextlib
import json
import os
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
STAND_INS = ROOT / "tests/devices/stand_ins"
RATE = 22050


def until(found, seconds=30):
    """What `found` gives, once that is something."""
    deadline = time.monotonic() + seconds
    while not (result := found()):
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.002)
    return result


def _in_thread(work):
    threading.Thread(target=work, daemon=True).start()


class SoundServer:
    """PulseAudio with a null sink. `heard` holds the time and the samples of all that is not silence."""

    def __init__(self, folder):
        self._socket = folder / "ear"
        self.environment = {
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "PULSE_SERVER": f"unix:{self._socket}",
        }
        self.heard = []
        self.start()

    def start(self):
        import numpy as np

        environment = os.environ | self.environment
        self._socket.unlink(missing_ok=True)
        modules = [
            f"module-null-sink sink_name=ear norewinds=1 rate={RATE} channels=1",
            f"module-native-protocol-unix auth-anonymous=1 socket={self._socket}",
        ]
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", *(f"-L{m}" for m in modules)],
            env=environment,
            stderr=subprocess.DEVNULL,
        )
        until(self._socket.exists)
        self._ear = ear = subprocess.Popen(
            ["parec", "-dear.monitor", "--raw", "--channels=1", f"--rate={RATE}", "--latency-msec=5"],
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

        def listen():
            with ear.stdout:
                while chunk := ear.stdout.read(220):
                    samples = np.frombuffer(chunk, np.int16, len(chunk) // 2)
                    if samples.max() > 30:
                        self.heard.append((time.monotonic(), samples))

        _in_thread(listen)

    def sounds(self, since):
        """The times of the five-millisecond pieces of sound."""
        return [moment for moment, _ in self.heard[:] if moment > since]

    def close(self):
        for process in (self._ear, self._server):
            process.kill()
            process.wait()


class Service:
    def __init__(self, folder, sound, *arguments, under=(), environment=None, **wearable):
        self.folder = folder
        self.events, self.notified = [], []
        self._manager = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._manager.bind("")  # an abstract name, as a test's folder may be too long for one
        settings = {"speaker": "pulse", "wake_seconds": 0, **wearable}
        finger, self._finger = os.pipe()
        self.began = time.monotonic()
        with (folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [*under, sys.executable, "-m", "tests.rig", str(finger), "run", *map(str, arguments)],
                cwd=folder,
                env=os.environ
                | sound.environment
                | {f"ASSISTREADER_WEARABLE__{name.upper()}": str(value) for name, value in settings.items()}
                | {
                    "PYTHONPATH": f"{ROOT}:{STAND_INS}",
                    "PATH": f"{STAND_INS}:{os.environ['PATH']}",
                    "STAND_IN_CAMERA": str(folder),
                    "STATE_DIRECTORY": str(folder / "state"),
                    "GPIOZERO_PIN_FACTORY": "mock",
                    "NOTIFY_SOCKET": "@" + self._manager.getsockname()[1:].decode(),
                    "WATCHDOG_USEC": "2000000",
                }
                | (environment or {}),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                pass_fds=[finger],
            )
        os.close(finger)
        _in_thread(self._read_events)
        _in_thread(self._read_notices)

    def _read_events(self):
        with self.process.stdout as lines:
            for line in lines:
                self.events.append(json.loads(line))

    def _read_notices(self):
        with self._manager:
            while state := self._manager.recv(100).decode():
                self.notified.append((time.monotonic(), state))

    def when_notified(self, state, since=0):
        return until(lambda: next((t for t, said in self.notified if said == state and t > since), None))

    def button(self, down):
        os.write(self._finger, b"d" if down else b"u")

    def press(self, taps=1, seconds=0.03):
        """Gives the time of the first button-down."""
        began = time.monotonic()
        for tap in range(taps):
            time.sleep(0.03 * bool(tap))
            self.button(True)
            time.sleep(seconds)
            self.button(False)
        return began

    def since(self, moment, kind):
        found = []
        for event in reversed(self.events[:]):
            if event["t"] < moment:
                break
            found += [event] * (event["event"] == kind)
        return found[::-1]

    def wait_for(self, kind, since=0, seconds=30):
        return until(lambda: self.since(since, kind), seconds)[0]

    def says(self, words, since=0, seconds=30):
        def found():
            return [say for say in self.since(since, "say") if words.lower() in say["text"].lower()]

        try:
            return until(found, seconds)[0]
        except TimeoutError:
            said = [say["text"] for say in self.since(since, "say")]
            raise AssertionError(f"{words!r} is not in {said}\n{self.log}") from None

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def processes(self):
        """The service, then its worker."""
        import psutil

        service = psutil.Process(self.process.pid)
        return [service, *service.children(recursive=True)]

    def close(self):
        if self.process.poll() is None:
            for process in self.processes:
                with contextlib.suppress(Exception):
                    process.kill()
        self.process.wait()
        with contextlib.suppress(OSError):
            self._manager.shutdown(socket.SHUT_RDWR)
        os.close(self._finger)


def show(folder, image):
    """Puts the image before the stand-in Pi camera."""
    import cv2

    cv2.imwrite(str(folder / "next.png"), image)
    (folder / "next.png").replace(folder / "scene.png")


def _be_the_service():
    from assistreader import cli
    from assistreader.captures.records import record_of
    from assistreader.wearable.service import loop
    from tests.breaking import break_step

    finger = int(sys.argv.pop(1))
    serve = loop.serve

    def press():
        from gpiozero import Device

        pin = Device.pin_factory.pin(17)
        while move := os.read(finger, 1):
            pin.drive_low() if move == b"d" else pin.drive_high()

    def tell(_, happened):
        if record := record_of(time.monotonic(), happened):
            print(json.dumps(record), flush=True)

    def serve_watched(*parts):
        _in_thread(press)
        serve(*parts[:-1], [*parts[-1], tell])

    loop.serve = serve_watched
    if step := os.environ.get("BROKEN_STEP"):
        break_step(step)
    cli.main()


if __name__ == "__main__":
    _be_the_service()
