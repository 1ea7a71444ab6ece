"""Opens the voice that the settings choose."""

from assistreader.settings import Settings
from assistreader.speech.voices import Voice


def open_voice(settings: Settings) -> Voice:
    """Raises `SetupError` when the voice is not installed."""
    if settings.voice == "piper":
        from assistreader.speech.voices.piper import PiperVoice

        return PiperVoice(settings.piper_voice)
    from assistreader.speech.voices.system import SystemVoice

    return SystemVoice()
