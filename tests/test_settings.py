import pytest

from assistreader import UsageError, load_settings
from assistreader.settings import default_file


@pytest.fixture
def file():
    default_file().parent.mkdir(parents=True)
    return default_file()


def test_flags_beat_the_environment_which_beats_the_file(file, monkeypatch):
    file.write_text('rate = 200\nvoice = "piper"\nlanguage = "fra"\n')
    monkeypatch.setenv("ASSISTREADER_RATE", "300")
    monkeypatch.setenv("ASSISTREADER_LANGUAGE", "deu")
    settings = load_settings(rate=400, voice=None)
    assert (settings.rate, settings.language, settings.voice) == (400, "deu", "piper")


@pytest.mark.parametrize(
    "content", [b"\xef\xbb\xbfrate = 250\r\n", b'  rate="250"  # quick\n\n', b"rate = 250.0"]
)
def test_a_file_as_people_save_it(file, content):
    file.write_bytes(content)
    assert load_settings().rate == 250


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"voise = 'piper'", "no setting called voise. Did you mean voice"),
        (b"[wearable]\nrate = 200", "no setting called wearable.rate. Did you mean rate"),
        (b"rate = 900", "rate cannot be 900"),
        (b"voice = 'robot'", "voice cannot be 'robot'.*'system' or 'piper'"),
        (b"voice = piper", "not valid TOML.*line 1"),
        ("rate = 200".encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_a_wrong_key_or_value_is_named(file, content, complaint):
    file.write_bytes(content)
    with pytest.raises(UsageError, match=f"settings.toml.*{complaint}"):
        load_settings()


def test_a_mistyped_variable_is_named(monkeypatch):
    monkeypatch.setenv("ASSISTREADER_RAET", "300")
    with pytest.raises(UsageError, match="environment, there is no setting called raet"):
        load_settings()


def test_a_named_file_must_exist(tmp_path):
    with pytest.raises(UsageError, match="No such file"):
        load_settings(tmp_path / "lost.toml")


def test_a_path_under_an_unknown_user_s_home_stays_as_written(file):
    file.write_text('models = "~nobody-at-all/models"')
    assert str(load_settings().models) == "~nobody-at-all/models"
