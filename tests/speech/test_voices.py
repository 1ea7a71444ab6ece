import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from assistreader.errors import SetupError, UsageError
from assistreader.settings import Settings
from assistreader.speech.voice import open_voice
from assistreader.speech.voices import Sound
from assistreader.speech.voices.piper import fetch_voice
from assistreader.speech.voices.stretch import hastened

PASSAGE = "Keep this medicine away from children. Contains milk and barley. Best before the end of November."


@pytest.fixture(scope="session")
def piper_model(pytestconfig):
    pytest.importorskip("huggingface_hub", reason="needs the piper extra")
    folder = pytestconfig.cache.mkdir("voices")
    try:
        return next(folder.rglob("*.onnx"), None) or fetch_voice(Settings().piper_voice, folder)
    except SetupError:
        pytest.skip("needs the network, once, for a Piper voice")


@pytest.fixture(scope="module", params=["system", "piper"])
def voice(request):
    if request.param == "system":
        return open_voice(Settings())
    return open_voice(Settings(voice="piper", piper_voice=str(request.getfixturevalue("piper_model").parent)))


@pytest.mark.parametrize("rate", [120, 300, 500])
def test_the_rate_is_in_words_a_minute(voice, rate):
    assert len(PASSAGE.split()) * 60 / voice.render(PASSAGE, rate).seconds == pytest.approx(rate, rel=0.12)


def test_speech_starts_at_once_and_takes_as_long_each_time(voice):
    first, again = (voice.render("Oat biscuits.", 180) for _ in range(2))
    assert first.samples.dtype == np.int16
    assert np.abs(first.samples[: first.rate // 50]).max() > 100
    assert first.seconds == pytest.approx(again.seconds, abs=0.02)


@pytest.mark.parametrize("markup", ["[[ tea ]]", "<tea>", "\x00\x01 tea"])
def test_markup_is_not_obeyed(voice, markup):
    assert voice.render(markup, 180).seconds == pytest.approx(voice.render("tea", 180).seconds, abs=0.03)


@pytest.mark.parametrize("words", ["", " ", "[]"])
def test_no_words_are_no_sound(voice, words):
    assert not voice.render(words, 180).samples.any()


def test_threads_get_their_own_words():
    voice, texts = open_voice(Settings()), ["tea " * count for count in range(1, 9)]
    with ThreadPoolExecutor(4) as threads:
        lengths = [sound.seconds for sound in threads.map(lambda text: voice.render(text, 180), texts)]
    assert lengths == pytest.approx([voice.render(text, 180).seconds for text in texts], abs=0.03)


def test_cyrillic_is_spoken_and_not_spelled():
    voice = open_voice(Settings())
    english = voice.render("Paracetamol tablets", 180).seconds
    assert 0.6 * english < voice.render("Парацетамол tablets", 180).seconds < 1.4 * english
    assert voice.render("Paracetamol tablets", 180).seconds == pytest.approx(english, abs=0.03)


def test_the_system_voice_prints_nothing():
    program = (
        "from assistreader.settings import Settings; from assistreader.speech.voice import open_voice;"
        "assert open_voice(Settings()).render('Tea', 180).samples.any()"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert (run.stdout, run.stderr) == (b"", b"")


def test_no_utterance_is_lost_in_a_quick_run():
    voice = open_voice(Settings())
    assert all(voice.render("Tea", 300).samples.any() for _ in range(100))


def test_piper_is_found_by_name_and_speaks_without_the_network(piper_model, tmp_path, monkeypatch):
    folder = tmp_path / "assistreader/voices"
    folder.mkdir(parents=True)
    for file in piper_model.parent.iterdir():
        (folder / file.name).symlink_to(file)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.delattr("socket.socket")
    assert open_voice(Settings(voice="piper")).render("Tea.", 180).samples.any()


def test_a_missing_or_damaged_piper_voice_says_how_to_mend_it(tmp_path, monkeypatch):
    pytest.importorskip("huggingface_hub", reason="needs the piper extra")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with pytest.raises(SetupError, match="assistreader fetch-voice en_US-ljspeech-medium"):
        open_voice(Settings(voice="piper"))
    with pytest.raises(SetupError, match="has 0"):
        open_voice(Settings(voice="piper", piper_voice=str(tmp_path)))
    (tmp_path / "voice.onnx").write_text("not a model")
    with pytest.raises(SetupError, match="damaged"):
        open_voice(Settings(voice="piper", piper_voice=str(tmp_path)))


def test_only_a_voices_name_is_fetched():
    with pytest.raises(UsageError, match="not the name"):
        fetch_voice("voices/mine")


@pytest.mark.parametrize("factor", [0.6, 1, 2.6])
def test_a_change_of_pace_keeps_the_pitch_and_loudness(factor):
    tone = Sound((9000 * np.sin(np.arange(22050) * 2 * np.pi * 210 / 22050)).astype(np.int16), 22050)
    changed = hastened(tone, factor)
    assert changed.seconds == pytest.approx(1 / factor, abs=0.03)
    assert np.abs(np.fft.rfft(changed.samples)).argmax() / changed.seconds == pytest.approx(210, abs=3)
    assert changed.samples.std() == pytest.approx(tone.samples.std(), rel=0.05)
