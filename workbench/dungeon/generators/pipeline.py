"""From parameters to a dungeon: cut, place rooms, dig corridors, furnish."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count, islice
from typing import Any

import numpy as np

from workbench.dungeon.generators import bsp, pins
from workbench.dungeon.generators.furnishing import furnish
from workbench.dungeon.generators.routing import join
from workbench.dungeon.generators.tunnels import Tunnel, extra_loops, link_tidily
from workbench.dungeon.model import Corridor, Dungeon, Layout, Room, Thing
from workbench.dungeon.parameters import Options
from workbench.dungeon.tiles import ROCK, Mask, Tiles, carve, legs_of, middle, window
from workbench.grid.cells import Cell, Rect, cells_of

_SEED = Options.declared()["seed"]


@dataclass(frozen=True, eq=False)
class Map:
    """What `generate` gives."""

    tiles: Tiles
    """`[y, x]`: 0 is rock, 1 room and 2 corridor."""
    rooms: tuple[Rect, ...]
    """In leaf order."""
    stairs: Cell
    chest: Cell


def generate(seed: int, depth: int = 4, width: int = 64, height: int = 40, **more: Any) -> Map:
    """The map that a seed names. `more` are further fields of `Options`, such as `tidy=True`.

    >>> level = generate(1)
    >>> level.tiles.shape, len(level.rooms), level.stairs, level.chest
    ((40, 64), 16, (3, 5), (59, 34))
    """
    if more:
        dungeon = new_dungeon(Options(seed, depth, width, height, **more))
        stairs, chest = (thing.cell for thing in dungeon.things[:2])
        return Map(dungeon.tiles.copy(), tuple(room.rect for room in dungeon.rooms), stairs, chest)
    # The plain map needs none of a document's ids, layers and furniture.
    options = _plain_options(depth, width, height)
    dice = bsp.mulberry32(_SEED.checked("seed", seed))
    tree = bsp.split(options, dice)
    by_leaf = bsp.place_rooms(tree, options, dice)
    tiles = carve(options.width, options.height, by_leaf.values(), bsp.link(tree, by_leaf, dice))
    rooms = tuple(map(bsp.as_rect, by_leaf.values()))
    return Map(tiles, rooms, bsp.stairs_in(rooms[0]), bsp.chest_in(rooms[-1]))


@lru_cache(maxsize=64, typed=True)
def _plain_options(depth: int, width: int, height: int) -> Options:
    return Options(depth=depth, width=width, height=height)


def new_dungeon(options: Options) -> Dungeon:
    return regenerate(Dungeon(options), options)


def regenerate(dungeon: Dungeon, options: Options) -> Dungeon:
    """A new base for `options`, built round the designer's work and joined to it."""
    kept = pins.what_stays(dungeon, options)
    taken = {*kept.claims, *(item.id for item in kept.edits)}
    ids = (number for number in count(1) if number not in taken)
    claimed = set(kept.claims.values())

    dice = bsp.mulberry32(options.seed)
    tree = bsp.split(options, dice)
    drawn = {leaf: Rect(*room) for leaf, room in bsp.place_rooms(tree, options, dice).items()}
    generated, stand_ins = pins.make_way(drawn, kept)
    rooms = tuple(Room(next(ids), rect) for rect in generated.values())
    site = _Site(replace(kept, splits=tree.splits(), base=Layout(rooms)), claimed)
    site.link(tree, generated | stand_ins, dice)
    if options.tidy or pins.has_hand_work(kept):
        site.connect()
    if options.loops:
        site.add_loops(dice)

    things = site.furnishings()
    # Stairs and chest are numbered before the corridors, so that more loops leave their ids alone.
    ends = [replace(thing, id=next(ids)) for thing in things[:2]]
    corridors = tuple(replace(each, id=next(ids)) for each in site.dungeon.base.corridors)
    others = [replace(thing, id=next(ids)) for thing in things[2:]]
    return replace(site.dungeon, base=Layout(rooms, corridors, (*ends, *others)))


class _Site:
    """A dungeon whose corridors are being dug. They have no ids yet."""

    def __init__(self, dungeon: Dungeon, claimed: set[str]) -> None:
        self.dungeon = dungeon
        self._claimed = claimed
        self._options = dungeon.options
        self._sealed = pins.sealed_rooms(dungeon)
        self._forbidden = pins.untouchable(dungeon, self._sealed)

    def link(self, tree: bsp.Tree, rooms: Mapping[int, Rect], dice: bsp.Dice) -> None:
        width = self._options.corridor_width
        tunnels: Iterable[Tunnel]
        if self._options.tidy:
            tunnels = link_tidily(tree, rooms, self._ground(), width, dice)
        else:
            tunnels = ((path, width) for path in bsp.link(tree, rooms, dice))
        self._dig(self._permitted(tunnels))

    def connect(self) -> None:
        """First outside the sealed rooms, so that no way depends on passing through one."""
        exits = [path for paths in self._sealed.values() for path in paths]
        unused = [path for path in exits if not self.dungeon.is_floor(_halfway(*path))]
        self._dig((path, 1) for path in unused)
        floor = self.dungeon.tiles != ROCK
        anchors = [cell for room in self.dungeon.rooms if (cell := _floor_in(room.rect, floor))]
        self._join(self._forbidden, [*anchors, *(path[-1] for path in unused)])
        if self._sealed:
            self._join(self._forbidden & (self.dungeon.tiles == ROCK), anchors)

    def add_loops(self, dice: bsp.Dice) -> None:
        rooms = [room.rect for room in self.dungeon.base.rooms]
        paths = [corridor.path for corridor in self.dungeon.corridors]
        loops = extra_loops(rooms, paths, self._ground(), self._options.corridor_width, dice)
        fitting = list(islice(loops, self._options.loops))
        self.dungeon = replace(self.dungeon, loops_fitted=len(fitting))
        self._dig(self._permitted(fitting))

    def furnishings(self) -> list[Thing]:
        """Made again whenever a kept lock or key turns out idle, so that another replaces it."""
        while True:
            things = [thing for thing in furnish(self.dungeon) if thing.shape not in self._claimed]
            furnished = replace(self.dungeon, base=replace(self.dungeon.base, things=tuple(things)))
            edits = pins.without_idle_locks(furnished)
            if edits == self.dungeon.edits:
                return things
            self.dungeon = replace(self.dungeon, edits=edits)

    def _join(self, forbidden: Mask, anchors: list[Cell]) -> None:
        self._dig((path, 1) for path in join(self.dungeon.tiles != ROCK, forbidden, anchors))

    def _ground(self) -> Tiles:
        """A copy to dig in, where sealed rooms' walls are taken too."""
        ground = self.dungeon.tiles.copy()
        for rect in self._sealed:
            ground[window(ground, rect.grown(1))] = 1
        return ground

    def _permitted(self, tunnels: Iterable[Tunnel]) -> Iterator[Tunnel]:
        walls = np.zeros_like(self._forbidden)
        for rect in self._sealed:
            walls[window(walls, rect.grown(1))] = True
        for path, width in tunnels:
            breaks_in = self._sealed and any(
                walls[leg.slices].any() for leg in legs_of(path, width)
            )
            if not breaks_in and not (self._claimed and Corridor(0, path).shape in self._claimed):
                yield path, width

    def _dig(self, tunnels: Iterable[Tunnel]) -> None:
        base = self.dungeon.base
        if dug := tuple(Corridor(0, path, width) for path, width in tunnels):
            self.dungeon = replace(self.dungeon, base=replace(base, corridors=base.corridors + dug))


def _halfway(one: Cell, other: Cell) -> Cell:
    return (one[0] + other[0]) // 2, (one[1] + other[1]) // 2


def _floor_in(room: Rect, floor: Mask) -> Cell | None:
    x, y = middle(room)
    if y < floor.shape[0] and x < floor.shape[1] and floor[y, x]:
        return x, y
    found = cells_of(floor[room.slices]).tolist()
    return (room.x + found[0][0], room.y + found[0][1]) if found else None
