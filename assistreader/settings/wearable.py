"""The `[wearable]` table of the settings file."""

from pydantic import BaseModel, ConfigDict


class WearableSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
