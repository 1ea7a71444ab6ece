import wave

import numpy as np
import pytest

from assistreader.devices.sound import RATE, play, write_wav
from assistreader.errors import DeviceError
from assistreader.settings import Settings
from assistreader.speech.voices import Sound

SECOND = Sound(np.full(16000, 1000, np.int16), 16000)


def test_sounds_of_any_rate_keep_their_length(tmp_path):
    write_wav([SECOND, SECOND], tmp_path / "a.wav")
    with wave.open(str(tmp_path / "a.wav")) as wav:
        assert wav.getnframes() == pytest.approx(2 * RATE, abs=2)


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(DeviceError, match="cannot be written"):
        write_wav([SECOND], tmp_path / "missing" / "a.wav")


def test_a_missing_device_is_named():
    with pytest.raises(DeviceError, match="no such headset"):
        play([SECOND], Settings(wearable={"speaker": "no such headset"}))
