"""Opens the localizer that the settings choose."""

from typing import Literal

from assistreader.learned.arrays import Arrays, load_arrays
from assistreader.localize import Localizer
from assistreader.settings import Settings


def open_localizer(settings: Settings, model: Arrays | None = None) -> Localizer:
    """A classic localizer uses `model`, or else its file in the models folder, or else the one that ships."""
    # Imported here, so that the classic chain never loads onnxruntime.
    if settings.localizer == "neural":
        from assistreader.localize.neural import NeuralLocalizer

        return NeuralLocalizer(settings.models)
    name = "stroke-color" if settings.localizer == "stroke-color" else "boundary"
    if model is None and settings.models and (settings.models / f"{name}.npz").exists():
        model = load_arrays(name, settings.models)
    if settings.localizer == "stroke-color":
        from assistreader.localize.stroke_color import StrokeColorLocalizer

        return StrokeColorLocalizer(model)
    from assistreader.localize.boundary import BoundaryLocalizer

    assignment: Literal["direct", "inferred"] = (
        "direct" if settings.localizer == "boundary-direct" else "inferred"
    )
    return BoundaryLocalizer(assignment, settings.born_digital, model)
