"""What fills a box: all of it, a slope, or an arch.

In arrays a form is a number. 0 is a box, and 1 to 4 are slopes that climb towards +x, +y, -x and
-y, as the ground's ramps do. 5 and 6 are arches that are passed along x and along y. Stairs count
as the slope through the edges of their steps.
"""

from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core import Text
from workbench.scene.projection import Floats
from workbench.scene.sorting.index import Ints
from workbench.scene.sorting.relation import TOLERANCE

Form = Literal["box", "slope", "stairs", "arch"]
FORMS: dict[str, Text] = {
    "box": Text("Box"),
    "slope": Text("Slope"),
    "stairs": Text("Stairs"),
    "arch": Text("Arch"),
}
Forms = NDArray[np.uint8]
ARCH, ARCH_ALONG_Y = 5, 6
"""The numbers of the arches. The first is passed along x."""
PIER = LINTEL = 0.15
"""The shares of an arch's breadth and of its height that are solid."""


class Solids(NamedTuple):
    """Boxes and slopes. An arch is three of them."""

    boxes: Floats
    slopes: Forms
    rows: Ints
    """The object that each belongs to."""

    @classmethod
    def of(cls, boxes: Floats, forms: Forms, among: Ints) -> "Solids":
        is_arch = forms[among] >= ARCH
        plain, arches = among[~is_arch], among[is_arch]
        return cls(
            np.vstack([boxes[plain], *arch_parts(boxes[arches], forms[arches])]),
            np.pad(forms[plain], (0, 3 * len(arches))),
            np.concatenate([plain, np.tile(arches, 3)]),
        )

    def only(self, chosen: Ints | NDArray[np.bool_]) -> "Solids":
        return Solids(self.boxes[chosen], self.slopes[chosen], self.rows[chosen])

    def shares_under(self, boxes: Floats) -> Floats:
        """How far up each slope the box in the same row reaches. Past either end it goes on."""
        (x, y, _, w, d, _), (left, back, _, wide, deep, _) = self.boxes.T, boxes.T
        reaches = [
            np.ones(len(x)),
            (left + wide - x) / w,
            (back + deep - y) / d,
            (x + w - left) / w,
            (y + d - back) / d,
        ]
        return np.asarray(np.choose(self.slopes, reaches))

    def tops_under(self, boxes: Floats) -> Floats:
        """The highest point of each, under the box in the same row."""
        shares = self.shares_under(boxes).clip(0, 1) if self.slopes.any() else 1
        return np.asarray(self.boxes[:, 2] + self.boxes[:, 5] * shares)


def form_number(form: str, facing: int) -> int:
    """Number a form whose front looks this way. A slope's front is its foot.

    >>> form_number("stairs", 0), form_number("arch", 1), form_number("house", 1)
    (3, 6, 0)
    """
    if form == "arch":
        return ARCH_ALONG_Y if facing % 2 else ARCH
    return (facing + 2) % 4 + 1 if form in ("slope", "stairs") else 0


def slopes_among(forms: Forms) -> Forms:
    """The same forms, with a box in place of each arch."""
    return np.where(forms < ARCH, forms, 0)


def turned_forms(forms: Forms, turn: int) -> Forms:
    slopes = [(side + turn) % 4 + 1 for side in range(4)]
    arches = [ARCH_ALONG_Y, ARCH] if turn % 2 else [ARCH, ARCH_ALONG_Y]
    return np.array([0, *slopes, *arches], np.uint8)[forms]


def arch_parts(boxes: Floats, forms: Forms) -> tuple[Floats, Floats, Floats]:
    """The far pier, the near pier and the lintel of each arch."""
    rows, across = np.arange(len(boxes)), (forms == ARCH).astype(np.intp)
    far, lintel = boxes.copy(), boxes.copy()
    far[:, 5] *= 1 - LINTEL
    far[rows, across + 3] *= PIER
    near = far.copy()
    near[rows, across] += boxes[rows, across + 3] * (1 - PIER)
    lintel[:, 2] += far[:, 5]
    lintel[:, 5] *= LINTEL
    return far, near, lintel


def slices(box: list[float], slope: int, foot: float, cuts: list[float]) -> list[list[float]]:
    """Cut a slope across at these shares of its length. Each slice is as high as its upper end.

    What stands on a slope is inside the box round it. Cut at that thing's uphill edge, the thing
    is on top of the lower slice and beside the upper one, and the order of the boxes is exact.
    """
    backwards, axis = divmod(slope - 1, 2)
    length, rise, parts = box[axis + 3], box[2] + box[5] - foot, []
    for low, high in pairwise([0, *sorted(cuts), 1]):
        if high - low > TOLERANCE / 10:
            part = box.copy()
            part[axis] += (1 - high if backwards else low) * length
            part[axis + 3], part[5] = (high - low) * length, foot + rise * high - box[2]
            parts.append(part)
    return parts
