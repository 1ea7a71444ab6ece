"""Checks each part of the wearable by using it."""

import contextlib
import queue
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from assistreader import aim
from assistreader.devices import buttons, power
from assistreader.devices.camera import open_camera
from assistreader.devices.camera_faults import SILENT, TIMEOUT
from assistreader.devices.sound import play
from assistreader.errors import AssistReaderError, DeviceError, SetupError, UsageError
from assistreader.languages.catalogue import counted, deferred, message
from assistreader.reader import Reader
from assistreader.reading import Advice, Image
from assistreader.settings import Settings, load_settings
from assistreader.speech.earcons import Earcon, sound_of
from assistreader.speech.voice import open_voice
from assistreader.wearable.service.memory import state_folder

_VOICE = deferred("Voice")


@dataclass(frozen=True)
class Finding:
    part: str
    text: str
    fault: bool = False

    def __str__(self) -> str:
        form = deferred("{part}: problem. {details}") if self.fault else deferred("{part}: fine. {details}")
        return message(form, part=message(self.part), details=self.text).strip()


class Examination:
    def __init__(self, settings_file: Path | None, **flags: Any) -> None:
        self._file, self._flags = settings_file, flags
        self._settings = Settings()
        self.faults: list[Finding] = []

    def findings(self) -> Iterator[Finding]:
        checks: dict[str, Callable[[], str]] = {
            deferred("Settings"): self._check_settings,
            deferred("Service"): _check_service,
            _VOICE: self._check_voice,
            deferred("Speaker"): self._check_speaker,
            deferred("Reader"): self._check_reader,
            deferred("Camera"): self._check_camera,
            deferred("Button"): self._check_buttons,
            deferred("Disk"): _check_disk,
            deferred("Power"): _check_power,
        }
        for part, check in checks.items():
            try:
                finding = Finding(part, check())
            except AssistReaderError as error:
                finding = Finding(part, str(error), fault=True)
                self.faults.append(finding)
            yield finding

    @property
    def verdict(self) -> str:
        parts = ", ".join(message(fault.part).lower() for fault in self.faults)
        return message("To mend: {parts}.", parts=parts) if parts else message("Every part works.")

    def speak(self) -> None:
        """Where it can: a broken voice or speaker is already among the faults."""
        voiceless = any(fault.part == _VOICE for fault in self.faults)
        with contextlib.suppress(AssistReaderError):
            voice = open_voice(Settings() if voiceless else self._settings)
            texts = [str(fault) for fault in self.faults] or [self.verdict]
            play((voice.render(text, self._settings.rate) for text in texts), self._settings)

    def _check_settings(self) -> str:
        try:
            self._settings = load_settings(self._file, **self._flags)
        except UsageError as error:
            raise UsageError(
                message("{cause} The other checks use the standard settings.", cause=error)
            ) from None
        return ""

    def _check_voice(self) -> str:
        if not open_voice(self._settings).render(message("Ready."), self._settings.rate).samples.any():
            raise SetupError(message("The voice makes no sound. Install it again."))
        return ""

    def _check_speaker(self) -> str:
        play([sound_of(Earcon.READY)], self._settings)
        return message("If you heard no tones, check the volume and the headset.")

    def _check_reader(self) -> str:
        card = np.full((480, 640, 3), 235, np.uint8)
        cv2.putText(card, "READER 2468", (70, 260), cv2.FONT_HERSHEY_DUPLEX, 2, (20, 20, 20), 4, cv2.LINE_AA)
        with Reader(self._settings) as reader:
            reading = reader.read_all(card)
        if not any("2468" in line.text for line in reading.lines):
            raise SetupError(message("It misread a test card. Install it again."))
        return counted(
            "A test card took {count} millisecond.",
            "A test card took {count} milliseconds.",
            round(reading.ms),
        )

    def _check_camera(self) -> str:
        outcome: queue.SimpleQueue[Image | DeviceError] = queue.SimpleQueue()

        def capture() -> None:
            try:
                with contextlib.closing(open_camera(self._settings.wearable.camera)) as camera:
                    frames = [camera.capture() for _ in range(10)]  # the exposure needs a few
                outcome.put(frames[-1])
            except DeviceError as error:
                outcome.put(error)

        threading.Thread(target=capture, daemon=True).start()
        try:
            frame = outcome.get(timeout=5 * TIMEOUT)
        except queue.Empty:
            raise DeviceError(message(SILENT)) from None
        if isinstance(frame, DeviceError):
            raise frame
        if aim.advise(frame, ()) == Advice.DARK:
            raise DeviceError(message("Its picture is dark. Uncover the lens, or turn on a light."))
        return message("{width} by {height} pixels.", width=frame.shape[1], height=frame.shape[0])

    def _check_buttons(self) -> str:
        wearable = self._settings.wearable
        found = []
        if buttons.has_pins():
            with buttons.open_pin("Button", wearable.button_pin) as button:
                if button.is_pressed:
                    raise DeviceError(
                        message(
                            "Pin {pin} reads as pressed. Check the switch and its wires.",
                            pin=wearable.button_pin,
                        )
                    )
            found.append(message("Pin {pin} is ready.", pin=wearable.button_pin))
        if wearable.light_pin is not None:
            buttons.open_pin("LED", wearable.light_pin).close()
            found.append(message("The light's pin, {pin}, is ready.", pin=wearable.light_pin))
        if wearable.clicker:
            with contextlib.closing(
                buttons.Clicker(wearable.clicker, lambda _: None, lambda _: None)
            ) as clicker:
                if not clicker.connected:
                    raise DeviceError(
                        message(
                            "No clicker is called {name}. Press it to wake it, or pair it.",
                            name=wearable.clicker,
                        )
                    )
            found.append(message("The clicker is connected."))
        return " ".join(found) or message("There are no pins and no clicker, so the keyboard is the button.")


def _check_service() -> str:
    if shutil.which("systemctl"):
        asked = subprocess.run(["systemctl", "is-active", "assistreader"], capture_output=True, check=False)
        if asked.returncode == 0:
            return message("It is running, so it may hold the camera and the button. Stop it to check those.")
    return message("It is not running, so the devices are free.")


def _check_disk() -> str:
    folder = state_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(bytes(4096))
    except OSError as error:
        raise DeviceError(
            message(
                "Choices cannot be saved in {folder}: {cause}. Free some space, or make it writable.",
                folder=folder,
                cause=error.strerror,
            )
        ) from None
    return counted(
        "{count} megabyte is free.",
        "{count} megabytes are free.",
        shutil.disk_usage(folder).free // 1_000_000,
    )


def _check_power() -> str:
    state = power.read_power()
    if state.warnings:
        raise DeviceError(" ".join(state.warnings.values()))
    return state.report
