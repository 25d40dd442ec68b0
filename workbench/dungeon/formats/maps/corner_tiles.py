"""The edges of corner sets, cut anew so that they lie on the cells.

We draw such a tile on a corner of four cells. A layer that is shifted by half a tile would do the
same in Tiled, but arcade does not shift layers. So each cell gets a tile of four quarters.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from workbench.art.autotile import AROUND, NO_TILE, Picks, pick_corners, pick_frame
from workbench.art.rules import TileRules
from workbench.core.model.sheets import Frame
from workbench.dungeon.drawing.tiling import Size, terrain_subject, tile_layers
from workbench.dungeon.formats.maps.tilesets import Store, on_sheets, terrain_tile, wang_id_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.terrain import CORRIDOR, ROCK, ROOM, Tiles
from workbench.grid.cells import Rect
from workbench.io.images import Rgba
from workbench.io.maps.tiled.pictures import MapImages, flipped
from workbench.io.maps.tiled.records import Gids, TiledMap, TiledTileset, WangColor, WangSet

_Key = tuple[int, ...]
"""A cell's terrain, and the pick of each of its corners in reading order."""


class CornerTiles:
    """Has a tile for each cell of these floors that an edge runs through, and for Tiled's brush."""

    def __init__(self, dungeon: Dungeon, floors: Iterable[int], rules: TileRules) -> None:
        self._dungeon, self._rules = dungeon, rules
        self._numbers: dict[_Key, int] = {}
        self._brushes: list[WangSet] = []
        subjects = [terrain_subject(each.name) for each in dungeon.terrains]
        for index, subject in enumerate(subjects):
            if subject in rules.by_subject and rules.by_subject[subject].edges == "corners":
                self._add_every_edge(subjects, index)
        for index in floors if self._numbers else ():
            floor = dungeon.floors[index]
            corners = tile_layers(dungeon, index, floor.bounds, rules).corners
            for key in _keys(floor.unobstructed, corners)[0]:
                self._numbers.setdefault(key, len(self._numbers))

    def gids(self, tiles: Tiles, corners: Picks | None, first_gid: int) -> Gids:
        """The tile of each cell that has one, given the picks of the corners."""
        keys, places = _keys(tiles, corners)
        known = (first_gid + self._numbers[key] if key in self._numbers else 0 for key in keys)
        return np.array([*known, 0], np.uint32)[places]

    def tilesets(
        self, sources: Sequence[TiledTileset], gids: Mapping[Frame, int], cell: Size, store: Store
    ) -> list[TiledTileset]:
        """Make the tiles. `gids` has the tile of `sources` that shows each frame."""
        if not self._numbers:
            return []
        (width, height), tiled, images = cell, TiledMap((1, 1), cell, sources, ()), MapImages()
        pictures = np.zeros((len(self._rules.frames) + 1, height, width, 4), np.uint8)
        for pick in {pick for key in self._numbers for pick in key[1:]} - {NO_TILE}:
            found = tiled.tileset_of(gid := gids[self._rules.frames[pick]])
            if found and (pixels := images.tile(*found)) is not None:
                pictures[pick] = np.asarray(Image.fromarray(flipped(pixels, gid)).resize(cell))
        squares: Rgba = pictures[np.array(list(self._numbers))[:, 1:].reshape(-1, 2, 2)]
        blocks = squares.swapaxes(2, 3).reshape(-1, 2 * height, 2 * width, 4)
        squares = blocks[:, height // 2 :, width // 2 :][:, :height, :width]
        plain = [terrain_tile(each, each.name, cell) for each in self._dungeon.terrains]
        tiles = {number: plain[key[0]] for key, number in self._numbers.items()}
        whole = TiledTileset("corners", cell, None, tiles, wang_sets=tuple(self._brushes))
        return on_sheets(whole, squares, "corners", store)

    def _add_every_edge(self, subjects: Sequence[str], terrain: int) -> None:
        """Add the tiles on both sides of a terrain's edge with its likeliest neighbour."""
        other, ids = ROCK if ROCK < terrain <= CORRIDOR else ROOM, dict[_Key, int]()
        for middle, bits in product((terrain, other), range(256)):
            patch = np.full((3, 3), middle, np.uint8)
            for bit, (dx, dy) in enumerate(AROUND):
                patch[1 + dy, 1 + dx] = other if bits >> bit & 1 else terrain
            corners = pick_corners(self._rules, subjects, patch, Rect(1, 1, 1, 1))
            key = (middle, *np.ravel([] if corners is None else corners).tolist())
            # The brush also needs a plain tile of each, in the same tileset.
            is_plain = (patch == middle).all()
            if is_plain and (frame := pick_frame(self._rules, subjects[middle])):
                key = (middle, *[self._rules.frames.index(frame)] * 4)
            if set(key[1:]) != {NO_TILE}:
                number = self._numbers.setdefault(key, len(self._numbers))
                if is_plain or (middle == terrain and 1 in wang_id_of(bits, 2)):
                    ids.setdefault(wang_id_of(bits, 2), number)
        rows = (self._dungeon.terrains[each] for each in (terrain, other))
        colors = tuple(WangColor(each.name, each.color) for each in rows)
        self._brushes.append(
            WangSet(colors[0].name, "mixed", colors, {n: i for i, n in ids.items()})
        )


def _keys(tiles: Tiles, corners: Picks | None) -> tuple[list[_Key], NDArray[np.intp]]:
    """The keys of the cells with a pick on a corner, and each cell's place among them, or -1."""
    places = np.full(tiles.shape, -1)
    if corners is None:
        return [], places
    four = [corners[:-1, :-1], corners[:-1, 1:], corners[1:, :-1], corners[1:, 1:]]
    is_edge = (np.array(four) != NO_TILE).any(axis=0)
    keys, inverse = np.unique(
        np.stack([tiles, *four], axis=2)[is_edge], axis=0, return_inverse=True
    )
    places[is_edge] = inverse.ravel()
    return list(map(tuple, keys.tolist())), places
