"""Reading the terrain of our export from its tiles, wherever they have been painted over."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.dungeon.drawing.tiling import terrain_subject
from workbench.dungeon.formats.maps.legend import COLLISION, TERRAIN, Legend
from workbench.dungeon.formats.maps.tilesets import slot_terrains
from workbench.dungeon.model.terrain import CORRIDOR, NOTHING, ROCK, ROOM, Tiles
from workbench.grid.cells import Mask, Rect, cut_out, widened
from workbench.grid.flood import regions
from workbench.io.maps.marks import layer_role
from workbench.io.maps.merge.painting import TileNames, signature_of
from workbench.io.maps.merge.snapshots import CellGrid, Snapshot
from workbench.io.maps.tiled.records import (
    FLIPPED_X,
    FLIPPED_Y,
    INT_GRID,
    TRANSPOSED,
    Gids,
    TiledMap,
    TileLayer,
    WangSet,
)
from workbench.io.maps.wall_objects import walled_cells

_TILES, _DRESSING, _BLOCKED, _WALLED = "tiles", "dressing", "blocked", "walled"
_SURE = 0.98
"""The share of the untouched cells that must agree, for a tile or a layer to mean a terrain."""
_FEWEST_OF_A_LAYER = 8
_CORNERS = ((1, 0), (1, 1), (0, 1), (0, 0))
"""The corners of a cell, in the order of a Wang id."""


class TerrainRead(NamedTuple):
    tiles: Tiles
    repainted: Mask
    """The cells whose tiles are not those that were written."""


def art_layers(tiled: TiledMap) -> list[TileLayer]:
    """The tile layers but for our hidden ones of values."""
    return [each for each in tiled.tile_layers if layer_role(each) not in (TERRAIN, COLLISION)]


def tiles_written(tiled: TiledMap, names: TileNames, dressed: Container[str]) -> str:
    """Record a map's tiles for its legend, so that the repainted ones can be told."""
    grids = {_TILES: signature_of(art_layers(tiled), tiled.size, names)}
    if dressing := [each for each in tiled.tile_layers if layer_role(each) in dressed]:
        grids[_DRESSING] = signature_of(dressing, tiled.size, names)
    if _is_of_ldtk(tiled):
        grids |= {layer_role(each): signature_of([each], tiled.size, names) for each in dressing}
    grids[_BLOCKED] = CellGrid(_with_role(tiled, COLLISION) != 0)
    if (walled := walled_cells(tiled)).any():
        grids[_WALLED] = CellGrid(walled)
    return Snapshot(grids).packed


def unchanged_dressing(now: CellGrid, legend: Legend) -> Mask:
    """The cells in which the layers of a theme have the signature that they were written with."""
    return _agrees(now, Snapshot.unpacked(legend.tiles).grids.get(_DRESSING))


class LayerEdits(NamedTuple):
    """What was done to the layers of a theme in LDtk."""

    erased: dict[str, Mask]
    """The cells in which each layer has lost its tile, by the layer's role."""
    painted: Mask
    """The cells in which any of them has a new tile."""


def layer_edits(tiled: TiledMap, legend: Legend, names: TileNames) -> LayerEdits:
    """Compare each layer of a theme with what was written. Only an LDtk project records that."""
    erased, painted = {}, np.zeros(tiled.size[::-1], bool)
    grids = Snapshot.unpacked(legend.tiles).grids if legend.dressed else {}
    for role in legend.dressed:
        gids = _with_role(tiled, role)
        now = signature_of([TileLayer(role, gids)], tiled.size, names)
        changed = ~_agrees(now, grids.get(role))
        painted |= changed & (gids != 0)
        if role in grids:
            erased[role] = changed & (gids == 0)
    return LayerEdits(erased, painted)


def _is_of_ldtk(tiled: TiledMap) -> bool:
    return any(each.type == INT_GRID and layer_role(each) for each in tiled.tile_layers)


def _with_role(tiled: TiledMap, role: str) -> Gids:
    layers = (each.gids for each in tiled.tile_layers if layer_role(each) == role)
    return next(layers, np.zeros(tiled.size[::-1], np.uint32))


class TileMeanings:
    """What the tiles of a map stand for. Users can say so with a tile's property `terrain`."""

    def __init__(self, tiled: TiledMap, legend: Legend) -> None:
        self._map, self._legend = tiled, legend
        self.names = TileNames(tiled, legend.columns)
        self.in_ldtk = _is_of_ldtk(tiled)
        self._indices = {terrain_subject(each.name): k for k, each in enumerate(legend.terrains)}
        self._slots = slot_terrains(legend.terrains)

    def subjects(self, gid: int) -> tuple[str, ...]:
        if (found := self._map.tileset_of(gid)) is None:
            return ()
        (picture, number), subjects = self.names.of(gid), self._legend.subjects
        # Release 2.0 went by the names of the tilesets.
        if listed := (subjects.get(picture) or subjects.get(found[0].name, {})).get(number):
            return listed
        name = self._map.tile_of(gid).properties.get("terrain")
        if self.is_of_atlas(gid) and number in self._slots:
            name = self._slots[number][0].name
        return () if name is None else (terrain_subject(str(name)),)

    def is_of_atlas(self, gid: int) -> bool:
        """Whether it is in the one picture of our LDtk project."""
        return self.names.of(gid)[0].endswith(".ldtk.png")

    def terrains(self, gid: int) -> list[int]:
        """The terrains that a tile may show, the likeliest first."""
        return self._listed(gid) or list(dict.fromkeys(self._of_wang_tile(gid)))

    def value(self, gid: int) -> list[int]:
        """The terrain that a value of our IntGrid stands for, if it is one of ours."""
        number = self.names.of(gid)[1]
        return [number] if number < len(self._legend.terrains) else []

    def corners(self, gid: int) -> list[list[int]]:
        """The terrains that each corner may show, for a tile of a corner set. Else it is empty."""
        for first_gid, wang_set, wang_id in self._wang_ids(gid):
            if wang_set.type == "corner":
                shown = [self._of_color(first_gid, wang_set, color) for color in wang_id[1::2]]
                return [shown[_CORNERS.index(_unflipped(each, gid))] for each in _CORNERS]
        return []

    def _listed(self, gid: int) -> list[int]:
        return [self._indices[each] for each in self.subjects(gid) if each in self._indices]

    def _wang_ids(self, gid: int) -> list[tuple[int, WangSet, tuple[int, ...]]]:
        if (found := self._map.tileset_of(gid)) is None:
            return []
        tileset, number = found
        holding = (each for each in tileset.wang_sets if number in each.tiles)
        return [(tileset.first_gid, each, each.tiles[number]) for each in holding]

    def _of_wang_tile(self, gid: int) -> list[int]:
        for first_gid, wang_set, wang_id in self._wang_ids(gid):
            colors = sorted(set(wang_id) - {0}, key=wang_id.count, reverse=True)
            if shown := [k for each in colors for k in self._of_color(first_gid, wang_set, each)]:
                return shown
        return []

    def _of_color(self, first_gid: int, wang_set: WangSet, color: int) -> list[int]:
        """A colour stands for what its plain tiles do, or else for the terrain of its name."""
        if not color:
            return []
        ids = (item for item in wang_set.tiles.items() if set(item[1]) - {0} == {color})
        for number, _ in sorted(ids, key=lambda item: item[1].count(0)):
            if listed := self._listed(first_gid + number):
                return listed
        subject = terrain_subject(wang_set.colors[color - 1].name)
        return [self._indices[subject]] if subject in self._indices else []


def _unflipped(corner: tuple[int, int], gid: int) -> tuple[int, int]:
    x, y = corner[0] ^ bool(gid & FLIPPED_X), corner[1] ^ bool(gid & FLIPPED_Y)
    return (y, x) if gid & TRANSPOSED else (x, y)


def read_terrain(
    tiled: TiledMap, legend: Legend, meanings: TileMeanings, exported: Tiles | None
) -> TerrainRead:
    """Read a map's terrain. `exported` is what it had when it was written, if that is known.

    A repainted cell follows the top tile that is seen and understood. Any other follows the
    hidden layers of values, which in LDtk are what people paint.
    """
    area = Rect(0, 0, *tiled.size)
    values, in_ldtk = _with_role(tiled, TERRAIN), meanings.in_ldtk
    was = np.full(values.shape, NOTHING, np.uint8)
    was = was if exported is None else cut_out(exported, area, NOTHING)
    stated = np.full_like(was, ROCK) if in_ldtk else was.copy()
    _lay(stated, values, meanings.value if in_ldtk else meanings.terrains, was)
    repainted, layers = np.ones(values.shape, bool), art_layers(tiled)
    if grids := Snapshot.unpacked(legend.tiles).grids if legend.tiles else {}:
        repainted = ~_agrees(signature_of(layers, tiled.size, meanings.names), grids.get(_TILES))
        if any(layer_role(each) == COLLISION for each in tiled.tile_layers):
            blocking = _with_role(tiled, COLLISION)
            changed = ~_agrees(CellGrid(blocking != 0), grids.get(_BLOCKED)) & (stated == was)
            stated[changed & (blocking == 0)] = ROOM
            _lay(stated, blocking * changed, meanings.terrains, stated)
        _lay_wall_objects(stated, stated == was, walled_cells(tiled), grids.get(_WALLED))
    has_tile = np.any([np.zeros_like(repainted), *(each.gids != 0 for each in layers)], axis=0)
    seen, (width, height) = stated.copy(), tiled.tile_size

    def is_shifted(layer: TileLayer) -> bool:
        """Whether its tiles are centred on the top left corners of their cells."""
        return layer.offset == (-(width // 2), -(height // 2))

    if repainted.any():
        if legend.has_own_layers or legend.dressed:
            users = [
                it
                for it in layers
                if layer_role(it) in ("", *legend.dressed) and not is_shifted(it)
            ]
            np.copyto(seen, _as_elsewhere(users, stated, ~repainted), where=repainted)
        elif not in_ldtk:
            _lay_erased(seen, repainted & ~has_tile, repainted & has_tile)
        # Hiding one of our layers is a way of looking at the map, so it still counts.
        shown = (each for each in layers if each.visible or layer_role(each))
        for layer in sorted(shown, key=lambda each: each.visible):
            if is_shifted(layer):
                _lay_shifted(seen, layer.gids * repainted, meanings, stated)
            else:
                _lay(seen, layer.gids * repainted, meanings.terrains, stated)
                _lay_corners(seen, layer.gids * repainted, meanings, stated)
    # Where tiles and values disagree, the one that was changed wins.
    is_unchanged = (seen == was) | (in_ldtk & (exported is None))
    tiles = np.where(is_unchanged | (seen == NOTHING), stated, seen)
    return TerrainRead(np.where(tiles == NOTHING, has_tile, tiles).astype(np.uint8), repainted)


def _agrees(now: CellGrid, written: CellGrid | None) -> Mask:
    if written is None:
        return np.zeros(now.cells.shape, bool)
    numbers = {name: number for number, name in enumerate(written.names)}
    cells = (
        np.array([numbers.get(name, -2) for name in now.names])[now.cells] if numbers else now.cells
    )
    same: Mask = cells == cut_out(
        written.cells.astype(np.int64), Rect(0, 0, *cells.shape[::-1]), -1
    )
    return same


def _lay(tiles: Tiles, gids: Gids, meaning: Callable[[int], list[int]], hint: Tiles) -> None:
    """Write the terrain of each tile that has one. Of several, it is `hint` where that fits."""
    for gid in np.unique(gids[gids != 0]).tolist():
        if meant := meaning(gid):
            here = gids == gid
            tiles[here] = np.where(np.isin(hint[here], meant), hint[here], meant[0])


def _lay_wall_objects(tiles: Tiles, unedited: Mask, walled: Mask, written: CellGrid | None) -> None:
    """Wall up the cells that an object has come to cover, and open those that it has left."""
    before = np.zeros_like(walled)
    if written is not None:
        before = cut_out(written.cells > 0, Rect(0, 0, *walled.shape[::-1]))
    tiles[unedited & walled & ~before] = ROCK
    tiles[unedited & before & ~walled] = ROOM


def _lay_erased(tiles: Tiles, erased: Mask, painted: Mask) -> None:
    """Erased cells are rock, unless the rock round them has new edges: a brush dug there."""
    labels, _ = regions(erased)
    is_rock = tiles == ROCK
    dug = np.isin(labels, labels[erased & is_rock & widened(painted & is_rock)])
    tiles[erased & ~dug], tiles[dug & is_rock] = ROCK, ROOM


def _lay_shifted(tiles: Tiles, gids: Gids, meanings: TileMeanings, was: Tiles) -> None:
    """The bottom right quarter of a shifted tile lies on its cell, and may show something new."""
    for gid in np.unique(gids[gids != 0]).tolist():
        if (corners := meanings.corners(gid)) and (meant := corners[_CORNERS.index((1, 1))]):
            tiles[(gids == gid) & ~np.isin(was, meant)] = meant[0]


def _lay_corners(tiles: Tiles, gids: Gids, meanings: TileMeanings, was: Tiles) -> None:
    """A tile of a corner set changes its cell if a corner shows ground that was not near there."""
    around = np.pad(was, 1, "edge")
    for gid in np.unique(gids[gids != 0]).tolist():
        corners = meanings.corners(gid)
        if len(set(map(tuple, corners))) < 2:
            continue
        y, x = np.nonzero((gids == gid) & (was != NOTHING))
        found = was[y, x]
        for (across, down), meant in zip(_CORNERS, corners, strict=True):
            # A corner with no colour is where the brush has erased a wall.
            meant = meant or [ROOM, CORRIDOR]
            near = [around[y + down + dy, x + across + dx] for dx, dy in _CORNERS]
            found = np.where(np.isin(near, meant).any(axis=0), found, meant[0])
        tiles[y, x] = found


def _as_elsewhere(layers: Sequence[TileLayer], stated: Tiles, untouched: Mask) -> Tiles:
    """Give each cell the terrain that its tiles have in the rest of someone's map.

    First comes a layer that decides by itself, as one of walls does, then a tile that always
    blocks, and then the top tile. A cell that none of these decides stays as it is stated.
    """
    plain = np.where(stated == CORRIDOR, np.uint8(ROOM), stated)
    found, evidence = np.full_like(stated, NOTHING), untouched & (stated != NOTHING)

    def decide(keys: NDArray[np.uint32], fewest: int, *, opens: bool) -> None:
        terrains = _terrains_by(keys, plain, evidence, fewest)
        np.copyto(found, terrains, where=(found == NOTHING) & (opens | (terrains != ROOM)))

    for layer in reversed(layers):
        decide((layer.gids != 0) + np.uint32(1), _FEWEST_OF_A_LAYER, opens=False)
    evidence &= found == NOTHING
    for layer in reversed(layers):
        decide(layer.gids, 1, opens=False)
    top = np.zeros(stated.shape, np.uint32)
    for layer in layers:
        np.copyto(
            top, layer.gids, where=np.isin(layer.gids, layer.gids[evidence]) & (layer.gids != 0)
        )
    decide(top + np.uint32(1), 1, opens=True)
    return np.where((found == NOTHING) | (found == plain), stated, found)


def _terrains_by(keys: NDArray[np.uint32], tiles: Tiles, evidence: Mask, fewest: int) -> Tiles:
    """The terrain that nearly all the evidence with each cell's key has, or `NOTHING`."""
    used, places = np.unique(keys, return_inverse=True)
    places = places.reshape(keys.shape)
    pairs = places[evidence] * 256 + tiles[evidence]
    counts = np.bincount(pairs, minlength=len(used) * 256).reshape(-1, 256)
    is_sure = (counts.max(axis=1) >= np.maximum(_SURE * counts.sum(axis=1), fewest)) & (used != 0)
    terrains: Tiles = np.where(is_sure, counts.argmax(axis=1), NOTHING).astype(np.uint8)[places]
    return terrains
