"""The part of a picture that belongs to one piece of its box, as convex outlines on screen.

The shares of a box's pieces cover the screen once, so nothing is blended twice, and art that
overhangs goes with the piece next to it.
"""

from collections.abc import Sequence

from workbench.scene.forms import ARCH, PIER
from workbench.scene.projection import Point, Projection
from workbench.scene.sorting.relation import TOLERANCE

Outline = list[Point]
Sides = Sequence[float]
"""A box: x, y, z, w, d and h."""
_BEYOND = 64
"""The tiles by which a share goes on where the box ends."""


def share_of(piece: Sides, whole: Sides, projection: Projection) -> list[Outline]:
    """A piece's faces on the near sides of the box that it was cut from."""
    low = [piece[k] - _BEYOND if piece[k] < whole[k] + TOLERANCE else piece[k] for k in range(3)]
    high = [piece[k] + piece[k + 3] for k in range(3)]
    faces = []
    for axis in (k for k in range(3) if high[k] > whole[k] + whole[k + 3] - TOLERANCE):
        corners = [high.copy() for _ in range(4)]
        for step in (1, 2):
            other = (axis + step) % 3
            corners[step][other] = corners[step + 1][other] = low[other]
        faces.append([projection.to_screen(*corner) for corner in corners])
    return faces


def share_of_part(part: Sides, box: Sides, form: int, projection: Projection) -> list[Outline]:
    """The share of a slope's slice, or of an arch's pier or lintel."""
    if form < ARCH:
        return _share_of_slice(part, box, form, projection)
    part, across = list(part), int(form == ARCH)
    if part[across + 3] < box[across + 3] / 2 and part[across] < box[across] + TOLERANCE:
        part[across + 3] = box[across + 3] * (1 - PIER)  # The far pier is seen in the opening.
    return share_of(part, box, projection)


def shows_slope(box: Sides, slope: int, projection: Projection) -> bool:
    """Whether a slope's top is seen. A steep one that climbs towards the eye hides it."""
    length = box[3 + (slope - 1) % 2]
    return slope > 2 or box[5] * projection.height_step < length * projection.tile_height


def _share_of_slice(part: Sides, box: Sides, slope: int, projection: Projection) -> list[Outline]:
    """Two strips from the slope's near edge: one across its top, and one straight down."""
    backwards, axis = divmod(slope - 1, 2)
    start, length = box[axis], box[axis + 3]
    first, last = part[axis], part[axis] + part[axis + 3]
    if first < start + TOLERANCE:
        first -= _BEYOND
    if last > start + length - TOLERANCE:
        last += _BEYOND

    def point(along: float, back: float = 0, up: float = 0) -> Point:
        share, across = (along - start) / length, box[1 - axis] + box[4 - axis] - back
        z = box[2] + box[5] * (1 - share if backwards else share) + up
        return projection.to_screen(*((across, along) if axis else (along, across)), z)

    far = _BEYOND * (2 + box[5] / length) + box[4 - axis]
    above = (far, 0) if shows_slope(box, slope, projection) else (0, far)

    def strip(back: float, up: float) -> Outline:
        return [point(first), point(last), point(last, back, up), point(first, back, up)]

    return [strip(*above), strip(0, -far)[::-1]]
