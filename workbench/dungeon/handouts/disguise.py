"""The art of a map from Tiled or LDtk as players get it, with its secrets painted over.

They get the map's own tiles on the floor that they know and on the walls beside it. A cell that
touches a secret keeps its tiles if a cell that lies alike, away from secrets, has the same.
Otherwise the wall runs on: the cell takes the tiles that are usual along it. The floor
before a door is no secret, so it changes only to close a gap in the wall's shadow or the like.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from statistics import mode
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.art.autotile import AROUND
from workbench.grid.cells import STEPS, Cell, Mask, bounds_of, cells_of, cut_out, widened
from workbench.grid.flood import regions
from workbench.io.maps.concealment import shows_secrets
from workbench.io.maps.tiled.arranging import finite
from workbench.io.maps.tiled.geometry import outline
from workbench.io.maps.tiled.linked import LinkedMap
from workbench.io.maps.tiled.records import (
    ImageLayer,
    MapLayer,
    MapObject,
    ObjectLayer,
    TiledMap,
    TileLayer,
)

_NEAREST = 9
"""How many of the nearest cells may lend their tiles."""
_FLANKS = 3
"""How many cells must have a shadow, for one to be drawn on the floor before a door."""
_RARELY = 0.2
"""A tile may be a wall's shadow if less than this share of its uses is on open floor."""


class Secrets(NamedTuple):
    """The cells of a floor that its art must not tell of."""

    doors: Mask
    hollow: Mask
    """The secret doors and the cells behind them, where the art shows them as open."""


def known_art(
    link: LinkedMap, known: Mask, secrets: Secrets, things: Collection[int], *, whole: bool
) -> LinkedMap | None:
    """Keep the art on and beside the `known` cells, and that of these things.

    With `whole`, also keep all art beyond those. Return None if no art is left.
    """
    tiled, shown = link.read(), widened(known) | whole
    if tiled.bounds[2:] != shown.shape[::-1]:
        return None
    models, flanks = _models(link, known, secrets)
    copies = defaultdict(list)
    for cell, model in models.items():
        copies[model].append(cell)

    def as_shown(each: MapObject, layer: ObjectLayer) -> Iterator[MapObject]:
        if each.id in link.ids:
            if link.ids[each.id] in things:
                yield each
            return
        cell = _foot(tiled, each, layer)
        if cell not in models and bounds_of(shown).holds(cell) and shown[cell[::-1]]:
            yield each
        for other in copies.get(cell, ()):
            if shown[other[::-1]]:
                dx, dy = (np.subtract(other, cell) * tiled.tile_size).tolist()
                yield replace(each, id=0, x=each.x + dx, y=each.y + dy)

    def known_part(layer: MapLayer) -> MapLayer | None:
        if isinstance(layer, ObjectLayer):
            objects = [new for each in layer.objects if each.gid for new in as_shown(each, layer)]
            return replace(layer, objects=objects)
        if not isinstance(layer, TileLayer):
            return layer if whole else None
        own, (dx, dy) = _tiles_by_owner(tiled, layer)
        gids = own.copy()
        for (x, y), model in models.items():
            gids[y, x] = own[model[::-1]]
        if flanks:
            _close_shadows(gids, known, flanks)
        shift = _shift(tiled, layer)
        drawn = layer.gids_in(tiled.bounds.moved(-shift[0], -shift[1])).copy()
        area = bounds_of(own).moved(-dx, -dy)
        np.copyto(drawn, cut_out(gids, area), where=cut_out(gids != own, area))
        offset = np.subtract(layer.offset, np.multiply(shift, tiled.tile_size)).tolist()
        return replace(layer, gids=drawn * shown, origin=tiled.bounds[:2], offset=tuple(offset))

    layers = [new for each in tiled.flat_layers if each.visible and (new := known_part(each))]
    if not any(isinstance(each, TileLayer | ImageLayer) for each in layers):
        return None
    layers = layers if whole else _without_spoilers(layers)
    kept = {each.id for layer in layers if isinstance(layer, ObjectLayer) for each in layer.objects}
    # A copy may get the id of an object that was left out, and must not be taken for its thing.
    ids = {key: thing for key, thing in link.ids.items() if key in kept}
    # An infinite map would shrink to the tiles that are left, and no longer lie on its floor.
    return replace(link.holding(finite(replace(tiled, layers=layers))), ids=ids)


def _models(
    link: LinkedMap, known: Mask, secrets: Secrets
) -> tuple[dict[Cell, Cell], dict[Cell, list[Cell]]]:
    """Find the cells that may have to look otherwise.

    Return the walls, each with the cell whose tiles it takes, and the floor before secret doors,
    each cell with the nearest ones that lie alike.
    """
    models, flanks = dict[Cell, Cell](), dict[Cell, list[Cell]]()
    if not (secrets.doors.any() or secrets.hollow.any()):
        return models, flanks
    shown = widened(known)
    walls = shown & ~known
    at_a_door = widened(secrets.doors & secrets.hollow & shown) | (secrets.doors & shown)
    shared = widened(secrets.hollow) & ~known & ~at_a_door
    if 2 * (shared & walls).sum() > walls.sum():
        shared[:] = False  # What lies behind most walls is the map's outside, which is no secret.

    sight = _Sight(link.read(), link.ids, known)
    is_shared, is_at_a_door = shared[sight.at], at_a_door[sight.at]
    is_clear, is_open = ~(is_shared | is_at_a_door), secrets.hollow[sight.at]
    takes = np.arange(len(sight.cells))
    # The shared walls come first, since a door may have no other wall to follow.
    for index in (*np.flatnonzero(is_shared), *np.flatnonzero(is_at_a_door)):
        unlike = sight.unlike(index)
        if known[sight.cell(index)[::-1]]:
            alike = sight.nearest(np.flatnonzero(is_clear & (unlike == 0)), index)
            flanks[sight.cell(index)] = list(map(sight.cell, alike[:_FLANKS]))
            continue
        has_its_look = sight.looks[takes] == sight.looks[index]
        if not is_open[index] and (has_its_look & is_clear & (unlike == 0)).any():
            continue
        runs_on = sight.runs_on(index)
        usable = (sight.depth == sight.depth[index]) & ~is_at_a_door
        usable[index] = False
        if is_shared[index]:  # Unlike a door, it had better stay than take another wall's tiles.
            usable &= runs_on & ((unlike == 0) | sight.faces_any_way)
        if not usable.any():
            continue
        usable &= unlike == unlike[usable].min()
        for is_better in (runs_on, runs_on & is_clear):
            if (usable & is_better).any():
                usable &= is_better
        if is_open[index] or not (usable & has_its_look).any():
            takes[index] = sight.usual(takes[usable], index)
            models[sight.cell(index)] = sight.cell(takes[index])
    return models, flanks


def _close_shadows(gids: NDArray[np.uint32], known: Mask, flanks: dict[Cell, list[Cell]]) -> None:
    """Give a cell a layer's tile from its flanks, if all of theirs keep to the walls."""
    on_the_floor, in_the_open = gids[known], gids[known & around(known).all(axis=-1)]

    def is_shadow(gid: int) -> bool:
        uses = np.count_nonzero(on_the_floor == gid)
        return bool(gid and uses >= _FLANKS and np.sum(in_the_open == gid) < _RARELY * uses)

    for (x, y), cells in flanks.items():
        found = [int(gids[cell[::-1]]) for cell in cells]
        if len(found) == _FLANKS and all(map(is_shadow, found)) and gids[y, x] not in found:
            gids[y, x] = mode(found)


class _Sight:
    """The cells that players see, and those just beyond, whose tiles may overhang. By index."""

    def __init__(self, tiled: TiledMap, things: Collection[int], known: Mask) -> None:
        shown = widened(known)
        self.cells = cells_of(widened(shown))
        self.at = self.cells[:, 1], self.cells[:, 0]
        depth, looks = np.select([known, shown], [1, 2], 3), _looks(tiled, things)
        sides = np.packbits(np.where(shown[..., None], around(known), around(shown)), axis=-1)
        self.depth = depth[self.at]
        """How far out each lies: 1 for the known floor, 2 for its walls and 3 beyond."""
        self.looks = looks[self.at]
        uses = np.bincount(looks[shown & ~known], minlength=looks.max() + 1)
        self.faces_any_way = 2 * uses[self.looks] > uses.sum()
        """Whether each has the tiles of most walls, which therefore suit a wall of any shape."""
        self._sides = sides[self.at]
        self._shapes = depth * 256 + sides[..., 0]
        steps = [AROUND.index(step) for step in STEPS]
        along = np.where(around(depth) == depth[..., None], around(looks), -1)
        self._between = np.sort(along[self.at][:, steps], axis=1)
        self._stretches = cache(lambda shape: regions(self._shapes == shape)[0][self.at])

    def cell(self, index: int) -> Cell:
        x, y = self.cells[index].tolist()
        return x, y

    def unlike(self, index: int) -> NDArray[np.intp]:
        """Return for each cell on how many sides it lies otherwise than this one."""
        differing = np.unpackbits(self._sides ^ self._sides[index], axis=1).sum(axis=1)
        return np.where(self.depth == self.depth[index], differing, len(AROUND)).astype(np.intp)

    def runs_on(self, index: int) -> Mask:
        """Return the cells in one straight stretch with this, or between the same tiles."""
        stretches = self._stretches(self._shapes[self.cell(index)[::-1]])
        is_between_the_same = (self._between == self._between[index]).all(axis=1)
        found: Mask = (stretches == stretches[index]) | is_between_the_same
        return found

    def nearest(self, others: NDArray[np.intp], index: int) -> NDArray[np.intp]:
        """Return some of these cells, in the order of their distance from one."""
        steps = np.abs(self.cells[others] - self.cells[index]).sum(axis=1)
        return others[np.argsort(steps, kind="stable")[:_NEAREST]]

    def usual(self, others: NDArray[np.intp], index: int) -> int:
        """Return one of these near a cell: that whose tiles are commonest, and so no ornament."""
        nearest = self.nearest(others, index)
        looks = self.looks[nearest]
        nearby = np.bincount(looks)[looks]
        in_all = np.bincount(self.looks, self.depth == self.depth[index])[looks]
        return int(nearest[np.lexsort((-in_all, -nearby))[0]])


def around(values: NDArray[Any]) -> NDArray[Any]:
    """Return for each cell the values of the eight around it, as if the map's edge ran on."""
    padded, inner = np.pad(values, 1, "edge"), bounds_of(values).moved(1, 1)
    return np.stack([padded[inner.moved(*step).slices] for step in AROUND], axis=-1)


def _looks(tiled: TiledMap, things: Collection[int]) -> NDArray[np.intp]:
    """Return a number for each cell, the same for those that have the same tiles in all layers."""
    looks = np.zeros(tiled.bounds[:1:-1], np.intp)
    for layer in (each for each in tiled.flat_layers if each.visible and not shows_secrets(each)):
        gids = np.zeros(looks.shape, np.int64)
        if isinstance(layer, TileLayer):
            gids += _tiles_by_owner(tiled, layer)[0]
        elif isinstance(layer, ObjectLayer):
            for each in (each for each in layer.objects if each.gid and each.id not in things):
                x, y = _foot(tiled, each, layer)
                if bounds_of(gids).holds((x, y)):
                    gids[y, x] += each.gid
        if gids.any():
            both = looks * (gids.max() + 1) + gids
            looks = np.unique(both, return_inverse=True)[1].reshape(gids.shape)
    return looks


def _shift(tiled: TiledMap, layer: TileLayer) -> Cell:
    """Return a layer's offset in whole cells."""
    dx, dy = np.round(np.divide(layer.offset, tiled.tile_size)).astype(int).tolist()
    return dx, dy


def _tiles_by_owner(tiled: TiledMap, layer: TileLayer) -> tuple[NDArray[np.uint32], Cell]:
    """Return the tile that belongs to each cell, and the step from there to where it is drawn.

    A layer that is shifted by one cell holds the tops of walls, which belong to those walls.
    """
    dx, dy = _shift(tiled, layer)
    if abs(dx) + abs(dy) == 1:
        return layer.gids_in(tiled.bounds), (dx, dy)
    return layer.gids_in(tiled.bounds.moved(-dx, -dy)), (0, 0)


def _foot(tiled: TiledMap, each: MapObject, layer: ObjectLayer) -> Cell:
    """Return the cell that an object stands on."""
    corners = (outline(tiled, each) + layer.offset) / tiled.tile_size - tiled.bounds[:2]
    foot = max(corners[:, 1].mean(), corners[:, 1].max() - 0.5)
    return int(corners[:, 0].mean() // 1), int(foot // 1)


def _without_spoilers(layers: list[MapLayer]) -> list[MapLayer]:
    """Leave a layer of secrets only the tiles that others have too: those are its disguise."""
    plain = [
        each.gids for each in layers if isinstance(each, TileLayer) and not shows_secrets(each)
    ]
    return [
        replace(each, gids=each.gids * np.isin(each.gids, plain))
        if isinstance(each, TileLayer) and shows_secrets(each)
        else each
        for each in layers
    ]
