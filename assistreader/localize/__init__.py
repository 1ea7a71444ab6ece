"""Image to regions."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from assistreader.photo import Photo
from assistreader.reading import Image, Polygon, Region
from assistreader.settings import Settings

Sketch = Callable[[str, Image], None]
"""Takes a stage's name and its picture, for `locate --draw`."""


class Localizer(Protocol):
    def locate(self, image: Image, sketch: Sketch | None = None) -> list[Region]:
        """Every line of print in the image, at any angle, in the image's own pixels."""


@runtime_checkable
class ZoomingLocalizer(Localizer, Protocol):
    """A localizer that can be told where to look, and how closely."""

    def look(self, photo: Photo, window: Polygon, zoom: float, brighten: bool = False) -> list[Region]:
        """The lines in a rectangle of the photo, seen at `zoom` times its full size."""


def open_localizer(settings: Settings) -> Localizer:
    # Imported here, so that the classic chain never loads onnxruntime.
    if settings.localizer == "neural":
        from assistreader.localize.neural import NeuralLocalizer

        return NeuralLocalizer(settings.models)
    if settings.localizer == "stroke-color":
        from assistreader.localize.stroke_color import StrokeColorLocalizer

        return StrokeColorLocalizer()
    from assistreader.localize.boundary import BoundaryLocalizer

    return BoundaryLocalizer(
        "direct" if settings.localizer == "boundary-direct" else "inferred", settings.born_digital
    )
