"""The ground: each tile's material, height and ramp, and how high it is under a footprint."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core import Text, limits
from workbench.core.derived import derived
from workbench.grid.cells import Rect, cut_out, read_only
from workbench.scene.materials import GRASS
from workbench.scene.projection import Floats, Projection
from workbench.scene.sorting.index import MOST_PAIRS, Ints, runs
from workbench.scene.sorting.relation import TOLERANCE

Tiles = NDArray[np.unsignedinteger[Any]]
"""A number for each tile, as `[y, x]`."""

LEVEL = 1 / 64
"""The ground's heights are whole numbers of this."""
HIGHEST_GROUND = 64
HIGHEST_LEVEL = 64 * HIGHEST_GROUND
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
"""The sides, in the order of an object's facings."""
MIRRORED_SIDES = (1, 0, 3, 2)
"""The side that each becomes when a picture is mirrored."""
MOST_LUCK = 65_521
_LOOKS_A_UNIT = 64


class Covered(NamedTuple):
    """Pairs of a box and a tile under it."""

    rows: Ints
    x: Ints
    y: Ints


@dataclass(frozen=True, eq=False)
class Ground:
    materials: Tiles
    levels: Tiles
    """The height of the tile, or of a ramp's foot."""
    ramps: Tiles
    """The side towards which the tile climbs to its neighbour's level, from 1; 0 if it is flat."""

    def __post_init__(self) -> None:
        for array in self.arrays:
            read_only(array)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ground) and all(map(np.array_equal, self.arrays, other.arrays))

    @classmethod
    def flat(cls, materials: Tiles) -> "Ground":
        return cls(materials, np.zeros(materials.shape, np.uint16), np.zeros_like(materials))

    @property
    def arrays(self) -> tuple[Tiles, Tiles, Tiles]:
        return self.materials, self.levels, self.ramps

    @property
    def size(self) -> tuple[int, int]:
        depth, width = self.materials.shape
        return width, depth

    def covering(self, width: int, depth: int, material: int = GRASS) -> "Ground":
        """Add flat ground where there is less than this size."""
        more = [(0, max(0, depth - self.size[1])), (0, max(0, width - self.size[0]))]
        if not np.any(more):
            return self
        materials = np.pad(self.materials, more, constant_values=material)
        return Ground(materials, np.pad(self.levels, more), np.pad(self.ramps, more))

    @derived
    def view(self, width: int, depth: int, turn: int = 0) -> "Ground":
        """Crop the ground to this size, and turn it as a `Camera` does."""
        materials, levels, ramps = (np.rot90(each[:depth, :width], -turn) for each in self.arrays)
        if turn:
            ramps = np.where(ramps, (ramps + (3 + turn)) % 4 + 1, 0).astype(np.uint8)
        return Ground(materials, levels, ramps)

    @derived
    def cut_at(self, height: float) -> "Ground":
        """Take away what is above a height."""
        if height >= self.peak:
            return self
        return Ground(self.materials, np.minimum(self.levels, int(height / LEVEL)), self.ramps)

    @property
    @derived
    def feet(self) -> Tiles:
        """The level of each tile's lowest edge. Where there is no ground it is 0."""
        return np.where(self.materials, self.levels, 0).astype(np.uint16)

    @property
    @derived
    def tops(self) -> Tiles:
        """The level of each tile's highest edge."""
        tops = self.feet
        for side, step in enumerate(SIDES if self.ramps.any() else ()):
            climbs = (self.ramps == side + 1) & (self.materials > 0)
            beyond = cut_out(self.feet, Rect(*step, *self.size))
            tops = np.where(climbs, np.maximum(tops, beyond), tops)
        return tops

    @property
    @derived
    def peak(self) -> float:
        return int(self.feet.max()) * LEVEL

    @property
    @derived
    def raised_count(self) -> int:
        return int(np.count_nonzero(self.tops))

    def spans_under(self, boxes: Floats) -> tuple[Ints, Ints]:
        """The first tile under each box, and the one past its last, as rows of x and y."""
        first = np.clip(np.floor(boxes[:, :2] + TOLERANCE), 0, self.size).astype(np.intp)
        ends = np.clip(np.ceil(boxes[:, :2] + boxes[:, 3:5] - TOLERANCE), 0, self.size)
        return first, np.maximum(ends.astype(np.intp), first)

    def tiles_under(self, boxes: Floats) -> Covered:
        first, ends = self.spans_under(boxes)
        widths, depths = (ends - first).T
        counts = widths * depths
        limits.require_within(int(counts.sum()), MOST_PAIRS, Text("the number of covered tiles"))
        rows = np.arange(len(boxes)).repeat(counts)
        down, across = np.divmod(runs(np.zeros_like(counts), counts), widths[rows])
        return Covered(rows, first[rows, 0] + across, first[rows, 1] + down)

    def uphill_shares(self, boxes: Floats, covered: Covered) -> Floats:
        """How far up the tile's ramp the box of each pair reaches, from 0 to 1."""
        rows, x, y = covered
        left, back, _, w, d, _ = boxes[rows].T
        reaches = [np.ones(len(rows)), left + w - x, back + d - y, x + 1 - left, y + 1 - back]
        shares: Floats = np.choose(self.ramps[y, x], reaches).clip(0, 1)
        return shares

    def heights_at(self, covered: Covered, shares: Floats) -> Floats:
        feet, tops = (each[covered.y, covered.x] * LEVEL for each in (self.feet, self.tops))
        heights: Floats = feet + (tops - feet) * shares
        return heights

    def heights_under(self, boxes: Floats) -> Floats:
        """The highest point of the ground under each box: the z at which it rests."""
        heights = np.zeros(len(boxes))
        if self.peak:
            covered = self.tiles_under(boxes)
            found = self.heights_at(covered, self.uphill_shares(boxes, covered))
            np.maximum.at(heights, covered.rows, found)
        return heights

    def feet_in_front(self, x: Ints, y: Ints) -> tuple[Tiles, Tiles]:
        """The feet of these tiles' neighbours along +x and along +y; 0 past the edge."""
        width, depth = self.size
        along_x = self.feet[y, np.minimum(x + 1, width - 1)] * (x + 1 < width)
        return along_x, self.feet[np.minimum(y + 1, depth - 1), x] * (y + 1 < depth)

    def hit(self, projection: Projection, across: float, down: float) -> tuple[float, float, float]:
        """The x, y and z at which the line of sight through a point of the screen meets it."""
        z = np.linspace(self.peak, 0, int(self.peak * _LOOKS_A_UNIT) + 1)
        x, y = projection.to_ground(across, down)
        shift = z * projection.height_step / projection.tile_height
        specks = np.column_stack([x + shift, y + shift, z, np.full((len(z), 3), 3 * TOLERANCE)])
        first = int(np.argmax(self.heights_under(specks) >= z))
        x, y = (specks[first, :2] + 2 * TOLERANCE).tolist()
        return x, y, float(z[first])

    @derived
    def skyline(self, projection: Projection) -> float:
        """The top of its picture on screen."""
        y, x = np.nonzero(self.tops)
        _, down = projection.to_screen(*np.array([x, y, self.tops[y, x] * LEVEL], np.float64))
        return float(down.min(initial=0))


def luck_of(x: Ints, y: Ints) -> Ints:
    """A hash of each tile's place, below `MOST_LUCK`, so that variants fall in no pattern."""
    luck: Ints = (x * 40_499 + y * 86_969 + 7) ** 2 % MOST_LUCK
    return luck
