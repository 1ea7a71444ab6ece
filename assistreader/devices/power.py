"""Battery, supply and heat, where the board reports them."""

import math
import subprocess
from dataclasses import dataclass
from pathlib import Path

from assistreader.errors import DeviceError
from assistreader.languages.catalogue import counted, message

HOT = 80  # degrees Celsius, where a Pi starts to slow down
LOW_BATTERY = (5, 10, 20)
REPEAT_SECONDS = 600


@dataclass(frozen=True)
class Power:
    battery: int | None = None  # percent
    charging: bool = False
    undervoltage: bool = False
    celsius: int | None = None

    @property
    def warnings(self) -> dict[str, str]:
        """By a name that stays the same for as long as it is the same trouble."""
        found = {}
        if self.battery is not None and not self.charging and self.battery <= LOW_BATTERY[-1]:
            step = min(step for step in LOW_BATTERY if self.battery <= step)
            found[f"battery {step}"] = message("Battery low: {percent} percent.", percent=self.battery)
        if self.undervoltage:
            found["voltage"] = message("The power supply is too weak. Charge or change the battery.")
        if self.celsius is not None and self.celsius >= HOT:
            found["heat"] = message("The reader is too hot. Give it some air.")
        return found

    @property
    def report(self) -> str:
        if self.battery is None:
            battery = message("The battery's level is not known.")
        elif self.charging:
            battery = message("Battery {percent} percent, charging.", percent=self.battery)
        else:
            battery = message("Battery {percent} percent.", percent=self.battery)
        heat = []
        if self.celsius is not None:
            heat = [counted("Temperature {count} degree.", "Temperature {count} degrees.", self.celsius)]
        others = [text for name, text in self.warnings.items() if not name.startswith("battery")]
        return " ".join([battery, *heat, *others])


def read_power(classes: Path = Path("/sys/class")) -> Power:
    battery = next(
        (
            supply
            for supply in sorted(classes.glob("power_supply/*"))
            # A headset's or a mouse's battery has the scope "Device".
            if _text(supply / "type") == "Battery" and _text(supply / "scope") != "Device"
        ),
        None,
    )
    millidegrees = _number(classes / "thermal/thermal_zone0/temp")
    return Power(
        battery=_number(battery / "capacity") if battery else None,
        charging=battery is not None and _text(battery / "status") in ("Charging", "Full"),
        undervoltage=any(
            _text(sensor / "name") == "rpi_volt" and _number(sensor / "in0_lcrit_alarm")
            for sensor in classes.glob("hwmon/*")
        ),
        celsius=None if millidegrees is None else millidegrees // 1000,
    )


class Warnings:
    """Gives each warning when it begins, then every ten minutes, however it flickers."""

    def __init__(self) -> None:
        self._given: dict[str, float] = {}

    def due(self, power: Power, now: float) -> list[str]:
        due = {
            name: text
            for name, text in power.warnings.items()
            if now - self._given.get(name, -math.inf) >= REPEAT_SECONDS
        }
        self._given |= dict.fromkeys(due, now)
        return list(due.values())


def power_off() -> None:
    """Raises `DeviceError`."""
    try:
        subprocess.run(["systemctl", "--no-ask-password", "poweroff"], check=True, timeout=20)
    except (OSError, subprocess.SubprocessError):
        raise DeviceError(message("I could not power off. The reader is still on.")) from None


def _text(file: Path) -> str:
    try:
        return file.read_text().strip()
    except OSError:
        return ""


def _number(file: Path) -> int | None:
    text = _text(file)
    return int(text) if text.removeprefix("-").isdecimal() else None
