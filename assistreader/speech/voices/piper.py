"""Piper's neural voices. Only `fetch_voice` uses the network."""

import json
import os
import re
from pathlib import Path

import numpy as np
import platformdirs

from assistreader.errors import SetupError, UsageError
from assistreader.languages.catalogue import deferred, message
from assistreader.runtime import CORES
from assistreader.runtime.onnx import onnxruntime
from assistreader.settings import home_expanded
from assistreader.speech.voices import Sound, trimmed, without_markup
from assistreader.speech.voices.stretch import hastened

_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<speaker>\w+)-(?P<quality>\w+)")
_NO_EXTRA = deferred("The piper voice is not installed. Install assistreader with its extra called piper.")
_PACING_SENTENCE = "Take two tablets with water every morning."
_LOUDNESS = 0.7  # of full scale, about that of the system voice


class PiperVoice:
    """`voice` is the name of a fetched voice, or the path of a model or of a folder that holds one."""

    def __init__(self, voice: str) -> None:
        try:
            import piper
        except ImportError:
            raise SetupError(message(_NO_EXTRA)) from None
        model = _model_file(voice)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = CORES
        options.enable_cpu_mem_arena = False  # it would keep the memory of the longest sentence
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            config = piper.PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_text("utf-8-sig")))
            session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no base
            raise SetupError(
                message("The Piper voice {model} is damaged, or its .json file is missing.", model=model)
            ) from error
        self._piper = piper.PiperVoice(session, config)
        # With no noise in its timing, the same words always take as long, which a replay needs.
        self._style = piper.SynthesisConfig(noise_w_scale=0, volume=_LOUDNESS)
        paced = trimmed(self._natural(_PACING_SENTENCE), 200, same_length=True)
        self._natural_rate = len(_PACING_SENTENCE.split()) * 60 / paced.seconds

    def render(self, words: str, rate: int) -> Sound:
        # Piper's own length scale stops short of 450 words a minute, and slurs long before.
        paced = hastened(self._natural(without_markup(words)), rate / self._natural_rate)
        return trimmed(paced, rate, same_length=True)  # noise moves the end of its fading by up to 80 ms

    def _natural(self, words: str) -> Sound:
        sentences = [chunk.audio_int16_array for chunk in self._piper.synthesize(words, self._style)]
        return Sound(np.concatenate([np.zeros(0, np.int16), *sentences]), self._piper.config.sample_rate)


def voices_folder() -> Path:
    return platformdirs.user_data_path("assistreader") / "voices"


def fetch_voice(name: str, folder: Path | None = None) -> Path:
    """Downloads a voice of the rhasspy/piper-voices collection, and returns its model's path."""
    parts = _NAME.fullmatch(name)
    if not parts:
        raise UsageError(
            message(
                "{name} is not the name of a Piper voice, which looks like en_US-ljspeech-medium.", name=name
            )
        )
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise SetupError(message(_NO_EXTRA)) from None
    place = "{language}/{locale}/{speaker}/{quality}".format_map(parts.groupdict())
    try:
        # The model comes last, so that a voice that can be found is whole.
        files = [
            hf_hub_download("rhasspy/piper-voices", f"{place}/{file}", local_dir=folder or voices_folder())
            for file in (f"{name}.onnx.json", f"{name}.onnx")
        ]
    except Exception as error:  # the hub's errors, its HTTP library's and the disk's
        raise SetupError(
            message(
                "The voice {name} could not be fetched. Check its name, the network and the free space.",
                name=name,
            )
        ) from error
    return Path(files[-1])


def _model_file(voice: str) -> Path:
    if _NAME.fullmatch(voice):
        if found := next(voices_folder().rglob(f"{voice}.onnx"), None):
            return found
        raise SetupError(
            message(
                "The Piper voice {voice} has not been fetched. Run: assistreader fetch-voice {voice}",
                voice=voice,
            )
        )
    path = home_expanded(voice)
    models = [path] if path.is_file() else sorted(path.rglob("*.onnx"))
    if len(models) != 1:
        raise SetupError(
            message(
                "The setting piper_voice must lead to one .onnx model, but {path} has {count}.",
                path=path,
                count=len(models),
            )
        )
    return models[0]
