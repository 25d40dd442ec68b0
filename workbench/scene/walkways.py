"""A scene as the shared walk model has it.

The figure is stood at every half tile, on each surface that has room above it. The lowest surfaces
make the first map, those above them the second, and so on. A map has a cell for each such spot,
and one between two spots, which is open if the figure can go both ways. Steps onto another map,
and drops, are links.
"""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from workbench.core import DocumentError, Text, limits
from workbench.core.progress import checkpoint
from workbench.scene.footing import STEP, walkable_tiles
from workbench.scene.forms import Forms, Solids
from workbench.scene.ground import LEVEL
from workbench.scene.model import Box, Scene, SceneObject
from workbench.scene.projection import Floats
from workbench.scene.shapes import built_in
from workbench.scene.sorting.index import Ints, runs
from workbench.scene.sorting.relation import TOLERANCE
from workbench.scene.walking import PLAYER, obstacles
from workbench.walk.model import MapLink, Place, WalkMap, World
from workbench.walk.zones import Zones

MOST_SPOTS = 4_200_000
"""The most half tiles, counted again for each object on them and for each storey."""
GROUND = -1
_SPACING = 0.5
_FIGURE = replace(built_in("figure"), name=PLAYER, color="#3d9be0")


class Surfaces(NamedTuple):
    """Where the figure can stand: by spot, and from the bottom up."""

    spots: Ints
    z: Floats
    ceilings: Floats
    rows: Ints
    """The object under it, or `GROUND`."""
    slopes: Forms
    lower: Floats
    higher: Floats
    """The heights of its slope at the next spots downhill and uphill, or else at its ends."""


class Walkways:
    """All the ways of the object in the row `player`, or of the built-in figure."""

    def __init__(self, scene: Scene, player: int | None) -> None:
        self._scene, self._player = scene, player
        self._box = (_FIGURE if player is None else scene.objects[player]).box
        self.width, self._depth = (2 * side + 1 for side in scene.terrain.size)
        _require_few(self.width * self._depth)
        self.surfaces = found = self._find_surfaces()
        checkpoint()
        self._counts = np.bincount(found.spots, minlength=self.width * (self._depth + 1))
        self._firsts = self._counts.cumsum() - self._counts
        self._floors = np.arange(len(found.spots)) - self._firsts[found.spots]
        self.y, self.x = np.divmod(found.spots, self.width)
        """Each surface's place, in half tiles."""
        _require_few(self.width * self._depth * int(self._counts.max()))
        maps, starts, ends = self._maps_and_steps()
        checkpoint()
        bare = Zones(World(maps))
        self.zone_of = np.zeros(len(found.spots), np.intp)
        for floor in range(len(maps)):
            here = self._floors == floor
            self.zone_of[here] = bare.labels(floor)[2 * self.y[here], 2 * self.x[here]]
        checkpoint()
        # One link serves for all the steps between two zones.
        joins = self.zone_of[starts] * len(bare.zones) + self.zone_of[ends]
        kept = np.unique(joins, return_index=True)[1]
        links = map(self._link, starts[kept].tolist(), ends[kept].tolist())
        self.zones = Zones(World(maps, tuple(links)))
        """The zones, whose links have the number of the surface that they lead to as their id."""

    @property
    def on_whole_tiles(self) -> np.typing.NDArray[np.bool_]:
        """Whether each surface is at the middle of a tile."""
        return np.asarray(self.x & self.y & 1, np.bool_)

    @cached_property
    def start(self) -> int | None:
        """The player's surface. With no player, the middle of the largest area on the ground."""
        if not len(self.zone_of):
            return None
        x, y, z = self._box.middle
        distances = np.hypot(self.x * _SPACING - x, self.y * _SPACING - y)
        if self._player is not None:
            distances += np.abs(self.surfaces.z - z)
            return int(distances.argmin()) if distances.min() <= 1 else None
        largest = np.bincount(self.zone_of).argmax()
        distances = np.hypot(self.x - self.width // 2, self.y - self._depth // 2)
        is_poor = ~self.on_whole_tiles | (self.surfaces.slopes > 0) | (self.surfaces.rows != GROUND)
        return int(np.lexsort((distances, is_poor, self.zone_of != largest))[0])

    def box_at(self, surface: int) -> Box:
        x, y, z = int(self.x[surface]), int(self.y[surface]), float(self.surfaces.z[surface])
        w, d, h = self._box[3:]
        return Box(x * _SPACING - w / 2, y * _SPACING - d / 2, z, w, d, h)

    def _link(self, start: int, end: int) -> MapLink:
        here, there = (
            Place(int(self._floors[at]), 2 * int(self.x[at]), 2 * int(self.y[at]))
            for at in (start, end)
        )
        return MapLink(end, here.floor, (here.cell,), (there,))

    def _find_surfaces(self) -> Surfaces:
        """Pile up what is at each spot. A surface is a walkable top with a gap above it."""
        ground, (floor, is_land) = self._scene.terrain, self._flat_ground()
        y, x = np.nonzero(ground.tops > ground.feet)
        feet, tops = ground.feet[y, x] * LEVEL, ground.tops[y, x] * LEVEL
        ramps = np.column_stack([x, y, feet, np.ones((len(x), 2)), tops - feet])
        things = obstacles(self._scene, self._player)
        solids = Solids(
            np.vstack([things.boxes, ramps]),
            np.append(things.slopes, ground.ramps[y, x]),
            np.append(things.rows, np.full(len(x), GROUND)),
        )
        spots, met = self._spots_on(solids.boxes)
        checkpoint()
        solids, count = solids.only(met), len(floor)
        tops, lower, higher = (np.append(floor, each) for each in self._heights_on(solids, spots))
        checkpoint()
        is_walkable = np.append(self._scene.platforms, False)[solids.rows]
        is_walkable = np.append(is_land, is_walkable | (solids.rows == GROUND) & is_land[spots])
        spots = np.append(np.arange(count), spots)
        bottoms = np.append(np.full(count, -4000.0), solids.boxes[:, 2])
        # One number orders by spot and then by height. Of two equal tops the walkable one wins.
        order = np.argsort(spots * 1e4 + bottoms, kind="stable")
        checkpoint()
        marks = (spots * 1e4 + tops + is_walkable * 1e-4)[order]
        is_higher = marks >= np.maximum.accumulate(marks)
        highest = order[np.maximum.accumulate(np.arange(len(order)) * is_higher)]
        ceilings = np.append(np.where(order[1:] < count, np.inf, bottoms[order[1:]]), np.inf)
        fits = is_walkable[highest] & (ceilings >= tops[highest] + self._box.h - TOLERANCE)
        checkpoint()
        at = highest[fits]
        rows = np.append(np.full(count, GROUND), solids.rows)
        slopes = np.pad(solids.slopes, (count, 0))
        return Surfaces(
            spots[at], tops[at], ceilings[fits], rows[at], slopes[at], lower[at], higher[at]
        )

    def _flat_ground(self) -> tuple[Floats, np.typing.NDArray[np.bool_]]:
        """The height at each spot without the ramps, and whether all its tiles are walkable."""
        feet, is_land = self._scene.terrain.feet, walkable_tiles(self._scene)
        feet, is_land = np.pad(feet, 1), np.pad(is_land, 1)
        for axis, count, side in ((1, self.width, self._box.w), (0, self._depth, self._box.d)):
            middles, reach = np.arange(count) * _SPACING + 1, min(side, 1) / 2 - TOLERANCE
            first, last = ((middles + each).astype(np.intp) for each in (-reach, reach))
            feet = np.maximum(feet.take(first, axis), feet.take(last, axis))
            is_land = is_land.take(first, axis) & is_land.take(last, axis)
        return feet.ravel().astype(np.float64) * LEVEL, is_land.ravel()

    def _spots_on(self, boxes: Floats) -> tuple[Ints, Ints]:
        """A spot and a row, wherever the figure would be over a box. No thin wall slips between."""
        reach = np.minimum(self._box[3:5], 1) / 2 - TOLERANCE
        reach = np.maximum(reach, (_SPACING - boxes[:, 3:5]) / 2)
        size = self.width - 1, self._depth - 1  # On the rim, the figure would be half outside.
        first = np.ceil((boxes[:, :2] - reach) / _SPACING).clip(1, size).astype(np.intp)
        ends = np.floor((boxes[:, :2] + boxes[:, 3:5] + reach) / _SPACING + 1).clip(1, size)
        widths, depths = (ends.astype(np.intp) - first).T
        counts = widths * depths
        _require_few(int(counts.sum()))
        rows = np.arange(len(boxes)).repeat(counts)
        down, across = np.divmod(runs(np.zeros_like(counts), counts), widths[rows])
        return (first[:, 1] * self.width + first[:, 0])[rows] + down * self.width + across, rows

    def _heights_on(self, solids: Solids, spots: Ints) -> Floats:
        """Three rows: the top of each solid at its spot, and at the next ones down and up."""
        heights = np.tile(solids.boxes[:, 2] + solids.boxes[:, 5], (3, 1))
        sloping = np.flatnonzero(solids.slopes)
        slopes, (y, x) = solids.only(sloping), np.divmod(spots[sloping], self.width)
        w, d = np.minimum(self._box[3:5], 1)
        figures = np.outer(np.ones(len(x)), (-w / 2, -d / 2, 0, w, d, 0))
        figures[:, :2] += np.column_stack([x, y]) * _SPACING
        stride = _SPACING / np.where(slopes.slopes % 2, slopes.boxes[:, 3], slopes.boxes[:, 4])
        shares = slopes.shares_under(figures) + np.outer((0, -1, 1), stride)
        heights[:, sloping] = slopes.boxes[:, 2] + slopes.boxes[:, 5] * shares.clip(0, 1)
        return heights

    def _maps_and_steps(self) -> tuple[tuple[WalkMap, ...], Ints, Ints]:
        """The maps, and the first and the last surface of each step that they cannot hold."""
        found, floors = self.surfaces, self._floors
        shape = max(self._counts.max(), 1), 2 * self._depth - 1, 2 * self.width - 1
        cells = np.zeros(shape, np.uint8)
        cells[floors, 2 * self.y, 2 * self.x] = 1
        steps = []
        for axis, stride in enumerate((1, self.width)):
            checkpoint()
            # No surface is on the scene's rim, so no step wraps round to the next row.
            counts = self._counts[found.spots + stride]
            one = np.arange(len(counts)).repeat(counts)
            other = runs(self._firsts[found.spots + stride], counts)
            climbs = found.z[other] > found.z[one]
            low, high = np.where(climbs, (one, other), (other, one))
            uphill = np.where(climbs, axis + 1, axis + 3)
            gaps = np.where(found.slopes[high] == uphill, found.lower[high], found.z[high])
            gaps -= np.where(found.slopes[low] == uphill, found.higher[low], found.z[low])
            # Who walks down a slope meets the step at the tile's end, and is lower by then.
            sinks = (found.slopes[low] == (uphill + 1) % 4 + 1) * max(1 - self._box[3 + axis], 0)
            gaps += sinks * (found.z[low] - found.lower[low])
            has_room = found.ceilings[low] >= found.z[high] + self._box.h - TOLERANCE
            both_ways = has_room & (gaps <= STEP + TOLERANCE)
            is_open = both_ways & (floors[one] == floors[other])
            at = one[is_open]
            cells[floors[at], 2 * self.y[at] + axis, 2 * self.x[at] + 1 - axis] = 1
            drops = has_room & (gaps <= self._scene.layout.longest_drop + TOLERANCE) & ~is_open
            rises = both_ways & ~is_open
            steps += [(high[drops], low[drops]), (low[rises], high[rises])]
        starts, ends = np.hstack(steps)
        return tuple(map(WalkMap, cells)), starts, ends


def added_figure(scene: Scene) -> SceneObject:
    """The figure that walks a scene which has no player, standing where it starts."""
    try:
        ways = Walkways(scene, None)
        if ways.start is not None:
            return replace(_FIGURE, box=ways.box_at(ways.start))
    except DocumentError:
        pass  # In so large a scene, the middle will do.
    box = _FIGURE.box.moved(scene.layout.width // 2 + 0.3, scene.layout.depth // 2 + 0.3)
    return replace(
        _FIGURE, box=box._replace(z=float(scene.terrain.heights_under(np.array([box]))[0]))
    )


def _require_few(spots: int) -> None:
    limits.require_within(spots, MOST_SPOTS, Text("the number of places to stand"))
