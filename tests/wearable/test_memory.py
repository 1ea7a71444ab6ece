import pytest

from assistreader.errors import UsageError
from assistreader.settings import Settings
from assistreader.wearable.events import Choices
from assistreader.wearable.service import memory

MISSHAPEN = [b"", b"\xff\0", b"null", b"7", b"[1]", b'[["settings", {}]]', b"[" * 100_000]


def test_choices_survive_until_their_setting_is_changed():
    memory.save_choices(Choices(300, 40, 90), Settings())
    assert memory.recall_choices(Settings()) == Choices(300, 40, 90)
    assert memory.recall_choices(Settings(rate=200)) == Choices(200, 40, 90)


@pytest.mark.parametrize(
    "content",
    [
        *MISSHAPEN,
        b'{"volume": {"chosen": 0, "over": 80}}',
        b'{"rate": 3}',
        b'{"rate": null}',
        b'{"rate": {"chosen": [], "over": 180}}',
        b'{"mounting": {"chosen": true, "over": 0}}',
    ],
    ids=lambda content: str(content[:40]),
)
def test_damaged_choices_give_way_to_the_settings(content):
    memory.state_folder().mkdir(parents=True)
    (memory.state_folder() / "choices.json").write_bytes(content)
    assert memory.recall_choices(Settings()) == Choices(180, 80, 0)


def test_a_full_disk_leaves_the_earlier_choices():
    memory.save_choices(Choices(300, 40, 90), Settings())
    (memory.state_folder() / "choices.json.new").symlink_to("/dev/full")
    with pytest.raises(OSError, match="No space"):
        memory.save_choices(Choices(120, 20, 0), Settings())
    assert memory.recall_choices(Settings()) == Choices(300, 40, 90)


def test_a_broken_file_gives_the_last_settings_that_worked(tmp_path):
    file = tmp_path / "settings.toml"
    file.write_text('recognizer = "tesseract"\n[wearable]\nbutton_pin = 22\ncamera = 1\n')
    assert memory.working_settings(file)[1] is None
    file.write_text("[wearable]\nbuton_pin = 23\n")
    settings, complaint = memory.working_settings(file, rate=250, wearable={"camera": "pi"})
    assert (settings.recognizer, settings.rate) == ("tesseract", 250)
    assert (settings.wearable.button_pin, settings.wearable.camera) == (22, "pi")
    assert "buton_pin" in complaint


@pytest.mark.parametrize(
    "content",
    [
        *MISSHAPEN,
        *(
            b'{"settings": %s}' % each
            for each in (b"null", b"[]", b'"x"', b'{"wearable": null}', b'{"wearable": []}', b'{"rate": {}}')
        ),
    ],
    ids=lambda content: str(content[:40]),
)
def test_a_broken_file_and_a_damaged_memory_give_the_standard_settings(content, tmp_path):
    memory.state_folder().mkdir(parents=True)
    (memory.state_folder() / "last-settings.json").write_bytes(content)
    (tmp_path / "settings.toml").write_text("rate = fast")
    settings, complaint = memory.working_settings(tmp_path / "settings.toml", wearable={"camera": "pi"})
    assert settings == Settings(wearable={"camera": "pi"})
    assert complaint.endswith("The standard settings are used.")


def test_a_wrong_flag_is_still_wrong_usage():
    with pytest.raises(UsageError, match="rate"):
        memory.working_settings(None, rate=5)
