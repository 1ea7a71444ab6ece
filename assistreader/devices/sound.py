"""Whole sounds to the sound device or a WAV file."""

import errno
import os
import wave
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assistreader.errors import DeviceError
from assistreader.languages.catalogue import message
from assistreader.settings import Settings
from assistreader.speech.voices import Sound

RATE = 22050
LEAD_IN = 0.3  # seconds of silence, for a device that is waking

Samples = NDArray[np.int16]


def samples_of(sound: Sound, volume: int = 100) -> Samples:
    """At `RATE`. Loudness is heard on a curve, so the gain is the square of the volume."""
    samples: NDArray[Any] = sound.samples
    if sound.rate != RATE and len(samples):
        moments = np.arange(0, len(samples), sound.rate / RATE)
        samples = np.interp(moments, np.arange(len(samples)), samples)
    return (samples * (volume / 100) ** 2).astype(np.int16)


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.int16)


@contextmanager
def output_stream(device: str | None, latency: float) -> Iterator[Any]:
    """A started stream of `Samples`. Raises `DeviceError`, also when the device goes away."""
    try:
        import sounddevice
    except OSError:
        raise DeviceError(
            message("The sound library is missing. Install the package libportaudio2.")
        ) from None
    chosen = int(device) if device and device.isdecimal() else device
    try:
        with sounddevice.OutputStream(RATE, device=chosen, channels=1, dtype="int16", latency=latency) as out:
            yield out
    except (sounddevice.PortAudioError, ValueError) as error:
        if isinstance(error, ValueError) and "device" not in str(error):
            raise
        # PortAudio lists devices only as it starts, so it would never see one that comes back.
        sounddevice._terminate()
        sounddevice._initialize()
        raise DeviceError(
            message("The sound device {device} cannot be used.", device=device)
            if device
            else message("There is no sound device. Connect a speaker or a headset.")
        ) from None


def play(sounds: Iterable[Sound], settings: Settings) -> None:
    """Returns when all has been heard. Raises `DeviceError`."""
    with output_stream(settings.wearable.speaker, latency=0.1) as stream:
        stream.write(silence(LEAD_IN))
        for sound in sounds:
            samples = samples_of(sound)
            for start in range(0, len(samples), RATE // 10):  # short writes let Ctrl-C in
                stream.write(samples[start : start + RATE // 10])
        stream.write(silence(stream.latency))


def write_wav(sounds: Iterable[Sound], path: Path) -> None:
    """Raises `DeviceError`."""
    with closing(WavFile(path)) as wav:
        for sound in sounds:
            wav.write(samples_of(sound))


class WavFile:
    """Every method may raise `DeviceError`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._faults_named():
            self._file = path.open("wb")
        self._wav = wave.Wave_write(self._file)
        self._wav.setparams((1, 2, RATE, 0, "NONE", ""))

    @property
    def seconds(self) -> float:
        return self._wav.tell() / RATE

    def write(self, samples: Samples) -> None:
        with self._faults_named():
            self._wav.writeframes(samples.tobytes())

    def close(self) -> None:
        with self._faults_named(), self._file:
            self._wav.close()

    @contextmanager
    def _faults_named(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = error.strerror or os.strerror(errno.ESPIPE)  # Python's own refusal to seek in a pipe
            raise DeviceError(
                message("The sound file {path} cannot be written: {cause}.", path=self._path, cause=cause)
            ) from None
