"""The `[wearable]` table of the settings file. Times are in seconds."""

from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from assistreader.languages.catalogue import message

Pin = Annotated[int, Field(ge=0, le=27)]
# People write a device's number with or without quotes.
DeviceName = Annotated[str, BeforeValidator(lambda value: str(value) if type(value) is int else value)]


class WearableSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    camera: DeviceName = "auto"
    mounting: int = Field(default=0, ge=-360, le=360)
    button_pin: Pin = 17
    light_pin: Pin | None = None
    clicker: str | None = None
    speaker: DeviceName | None = None
    volume: int = Field(default=80, ge=20, le=100)
    wake_seconds: float = Field(default=1.5, ge=0, le=5)
    double_seconds: float = Field(default=0.3, ge=0.1, le=2)
    hold_seconds: float = Field(default=0.7, ge=0.3, le=5)
    menu_seconds: float = Field(default=3, ge=1, le=10)
    aim_seconds: float = Field(default=10, ge=2, le=60)
    hung_seconds: float = Field(default=12, ge=1, le=120)
    record_megabytes: int = Field(default=2000, ge=1)

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.menu_seconds <= self.hold_seconds:
            raise ValueError(message("menu_seconds must be longer than hold_seconds"))
        if self.light_pin == self.button_pin:
            raise ValueError(message("the light and the button need different pins"))
        return self
