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
    whole = geometry.box_polygon(0, 0, *photo.size)
    return [mapped_region(region, photo.image, whole) for region in localizer.locate(photo.image, sketch)]


def mapped_region(region: Region, view: Image, window: Polygon) -> Region:
    """A region found in a view of the window, in the pixels that the window was cut from."""
    size = view.shape[1], view.shape[0]
    words = tuple(geometry.mapped(word, size, window) for word in region.words)
    return replace(region, polygon=geometry.mapped(region.polygon, size, window), words=words)
