"""Which stages and departures a boundary localizer uses. The ablation switches them off one by one."""

from dataclasses import dataclass
from typing import Literal

Assignment = Literal["direct", "inferred"]


@dataclass(frozen=True)
class Design:
    assignment: Assignment = "direct"
    born_digital: bool = False

    # The paper's stages.
    clustering: bool = True
    classifier: Literal["none", "svm", "trees"] = "trees"  # the trees build on the paper's SVM
    both_windows: bool = False

    # Departures.
    scales: tuple[float, ...] = (1.0, 0.5)
    local_layer: bool = True
    own_colour: bool = True
    alike_siblings: bool = True
    joined_letters: bool = True
    completion: bool = True
    angle_search: bool = True
    closer_look: bool = True

    @property
    def layers(self) -> int:
        return 7 if self.born_digital else 5


PAPER = Design(
    classifier="svm",
    scales=(1.0,),
    local_layer=False,
    own_colour=False,
    alike_siblings=False,
    joined_letters=False,
    completion=False,
    angle_search=False,
    closer_look=False,
)
