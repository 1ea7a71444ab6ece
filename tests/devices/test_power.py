import pytest

from assistreader.devices.power import Power, Warnings, power_off, read_power
from assistreader.errors import DeviceError


def test_a_board_that_reports_everything(tmp_path):
    files = {
        "power_supply/a-headset/type": "Battery",
        "power_supply/a-headset/scope": "Device",
        "power_supply/a-headset/capacity": "90",
        "power_supply/battery/type": "Battery",
        "power_supply/battery/capacity": "9",
        "power_supply/battery/status": "Discharging",
        "hwmon/hwmon1/name": "rpi_volt",
        "hwmon/hwmon1/in0_lcrit_alarm": "1",
        "thermal/thermal_zone0/temp": "81400",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert read_power(tmp_path) == Power(battery=9, undervoltage=True, celsius=81)
    assert len(read_power(tmp_path).warnings) == 3


def test_a_board_that_reports_nothing(tmp_path):
    assert read_power(tmp_path).warnings == {}
    assert read_power(tmp_path).report == "The battery's level is not known."


def test_the_battery_warns_at_each_step_and_not_while_charging():
    warnings = Warnings()
    levels = (21, 20, 21, 19, 10, 9, 5)
    assert [level for level in levels if warnings.due(Power(battery=level), 0)] == [20, 10, 5]
    assert not Power(battery=3, charging=True).warnings


def test_a_flickering_fault_is_repeated_only_every_ten_minutes():
    warnings = Warnings()
    assert [now for now in range(0, 700, 5) if warnings.due(Power(undervoltage=now % 10 == 0), now)] == [
        0,
        600,
    ]


def test_a_refused_power_off_is_explained(monkeypatch, tmp_path):
    (tmp_path / "systemctl").write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/asked\nexit 1\n')
    (tmp_path / "systemctl").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DeviceError, match="still on"):
        power_off()
    assert "poweroff" in (tmp_path / "asked").read_text()
