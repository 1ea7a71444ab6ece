"""Image to regions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol, runtime_checkable

from assistreader import geometry
from assistreader.photo import Photo
from assistreader.reading import Image, Polygon, Region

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


def locate_in(photo: Photo, localizer: Localizer, sketch: Sketch | None = None) -> list[Region]:
    """All that the localizer finds, in the pixels of the photo's full size."""
    photo.refine(960)
    decoded = photo.image.shape[1], photo.image.shape[0]
    whole = geometry.box_polygon(0, 0, *photo.size)
    return [
        replace(
            region,
            polygon=geometry.mapped(region.polygon, decoded, whole),
            words=tuple(geometry.mapped(word, decoded, whole) for word in region.words),
        )
        for region in localizer.locate(photo.image, sketch)
    ]
