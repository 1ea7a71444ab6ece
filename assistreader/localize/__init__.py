"""Image to regions."""

from collections.abc import Callable
from typing import Protocol

from assistreader.reading import Image, Region

Sketch = Callable[[str, Image], None]
"""Takes a stage's name and its picture, for `locate --draw`."""


class Localizer(Protocol):
    def locate(self, image: Image, sketch: Sketch | None = None) -> list[Region]:
        """Every line of print in the image, at any angle, in the image's own pixels."""
