"""Conversions between Tiled's tilesets, and the sheets and tile rules of a document."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.art.autotile import flipped_case, plain_case
from workbench.art.rules import MOST_TILES, SURROUNDED, Edges, TileChoice, TileRule
from workbench.core import Text, limits
from workbench.core.model.sheets import (
    FLIP_X,
    FLIP_Y,
    TRANSPOSE,
    Art,
    Frame,
    Sheet,
    cell_of,
    with_sheets,
)
from workbench.io.images import (
    image_size,
    is_read_alike,
    png_of,
    read_pixels,
    sheet_bytes,
    sheet_pixels,
)
from workbench.io.maps.tiled.records import TiledImage, TiledTileset, WangColor, WangSet

_EDGES: dict[str, Edges] = {"edge": "sides", "corner": "corners", "mixed": "blob"}


def sheets_of(tileset: TiledTileset) -> list[Sheet]:
    """A tileset's sheet, or one for each image of a collection with the tile's number + 1 as id."""
    if tileset.sheet:
        cut = replace(_sheet(1, tileset.sheet), frame_size=tileset.tile_size)
        return [replace(cut, name=tileset.name, margin=tileset.margin, spacing=tileset.spacing)]
    return [_sheet(number + 1, tile.image) for number, tile in tileset.tiles.items() if tile.image]


def tileset_of_sheet(sheet: Sheet) -> TiledTileset:
    """A tileset that links to a sheet's picture. If it is held, or engines cannot read it, the
    tileset holds a PNG of it, with no path."""
    data = sheet_bytes(sheet)
    width, height = image_size(data)
    image = TiledImage(sheet.path, width, height, sheet.transparent)
    if not (sheet.path and is_read_alike(data)):
        image = replace(image, path="", data=png_of(read_pixels(data)))
    across, down = sheet.frame_size
    size = max(across or width - sheet.margin, 1), max(down or height - sheet.margin, 1)
    return TiledTileset(sheet.name, size, image, margin=sheet.margin, spacing=sheet.spacing)


def scaled_tileset(sheet: Sheet, across: float, down: float) -> TiledTileset:
    """A tileset that holds a PNG of a sheet's frames, so many times as large."""
    pixels, size = sheet_pixels(sheet), tileset_of_sheet(sheet).tile_size

    def picks(count: int, old: int, scale: float) -> NDArray[np.int64]:
        new = max(round(old * scale), 1)
        limits.require_within(count * new, limits.IMAGE_SIDE, Text("the image's side in pixels"))
        starts = sheet.margin + np.arange(count) * (old + sheet.spacing)
        return np.add.outer(starts, np.arange(new) * old // new)

    xs, ys = map(picks, sheet.grid(*pixels.shape[1::-1]), size, (across, down))
    image = TiledImage("", xs.size, ys.size, data=png_of(pixels[np.ix_(ys.ravel(), xs.ravel())]))
    return TiledTileset(sheet.name, (xs.shape[1], ys.shape[1]), image)


def _sheet(sheet_id: int, image: TiledImage) -> Sheet:
    name = Path(image.path).stem
    return Sheet(sheet_id, name, image.path, image.data, transparent=image.transparent)


class TilesetInArt:
    """A tileset whose pictures are sheets of `art`, which has grown by those that it lacked."""

    def __init__(self, tileset: TiledTileset, art: Art, next_id: int = 1) -> None:
        self.tileset = tileset
        self.art, ids = with_sheets(art, sheets_of(tileset), next_id)
        self.sheet_ids = {own - 1: sheet_id for own, sheet_id in ids.items()}
        """The sheets' ids, by tile number; a tileset with one sheet has that under 0."""
        self._numbers = {sheet_id: number for number, sheet_id in self.sheet_ids.items()}
        self._images = {} if tileset.sheet else self.sheet_ids
        self._columns, self._rows = _grid_of(tileset)

    def is_current(self) -> bool:
        """Whether its picture still has the columns that its numbers count in."""
        if (image := self.tileset.sheet) is None:
            return True
        return self.tileset.grid(*image_size(sheet_bytes(_sheet(1, image))))[0] == self._columns

    def frame_of(self, number: int) -> Frame | None:
        """The frame that shows the tile with this number."""
        if self.tileset.sheet and 0 <= number < self._columns * self._rows:
            return Frame(self.sheet_ids[0], *cell_of(number, self._columns))
        return Frame(self.sheet_ids[number]) if number in self._images else None

    def number_of(self, frame: Frame) -> int | None:
        """The number of a frame's tile. None if the tileset, as Tiled last saved it, has none."""
        if frame.sheet not in self._numbers or not self.tileset.sheet:
            return self._numbers.get(frame.sheet)
        column, row = frame.cell_in(self._columns)
        return row * self._columns + column if column < self._columns and row < self._rows else None

    def with_turned_tiles(self, rule: TileRule) -> TileRule:
        """Give the cases that have no tile those tiles that the tileset allows to be turned."""
        tiles, own = list(rule.tiles), [t for t in rule.tiles if t.frame.sheet in self._numbers]
        for flips in _allowed_flips(self.tileset):
            present = {plain_case(tile.case, rule.edges) for tile in tiles}
            tiles += (
                TileChoice(replace(tile.frame, flips=flips), case, tile.weight)
                for tile in own
                if (case := plain_case(flipped_case(tile.case, flips), rule.edges)) not in present
            )
        return replace(rule, tiles=tuple(tiles[:MOST_TILES]))

    def wang_rule(self, rule: TileRule, wang_set: WangSet, color: int) -> TileRule:
        """Give `rule` the tiles of one colour, counted from 1.

        Of two colours that meet, the later has the edges, so that none is drawn twice.
        """
        borders = (dict(_cases(wang_set, color, other)) for other in range(color))
        cases = max(borders, key=lambda found: len(set(found.values())))
        tiles = []
        for number, case in cases.items():
            tile = self.tileset.tiles.get(number)
            if frame := self.frame_of(number):
                tiles.append(TileChoice(frame, case, min(tile.probability, 1e6) if tile else 1))
        has_edges = any(case != SURROUNDED for case in cases.values())
        edges = _EDGES[wang_set.type] if has_edges else "none"
        return self.with_turned_tiles(replace(rule, tiles=tuple(tiles), edges=edges))


def _grid_of(tileset: TiledTileset) -> tuple[int, int]:
    """The columns and rows that its numbers count in: those of the picture when it was saved."""
    if (image := tileset.sheet) is None:
        return 0, 0
    if image.width and image.height:
        return tileset.grid(image.width, image.height)
    return tileset.grid(*image_size(sheet_bytes(_sheet(1, image))))


def _allowed_flips(tileset: TiledTileset) -> list[int]:
    allowed = [0]
    if "rotate" in tileset.transformations and tileset.tile_size[0] == tileset.tile_size[1]:
        allowed += [TRANSPOSE | FLIP_X, FLIP_X | FLIP_Y, TRANSPOSE | FLIP_Y]
    for name, flip in (("hflip", FLIP_X), ("vflip", FLIP_Y)):
        if name in tileset.transformations:
            allowed += [each ^ flip for each in allowed]
    return allowed[1:]


def _cases(wang_set: WangSet, color: int, other: int) -> Iterator[tuple[int, int]]:
    """The tiles that show `color`, and beside it nothing but `other`."""
    places = _places(wang_set.type)
    for number, wang_id in wang_set.tiles.items():
        shown = {wang_id[place] for place in places}
        if color in shown and shown <= {color, other}:
            case = sum(1 << place for place in places if wang_id[place] == color)
            yield number, plain_case(case, _EDGES[wang_set.type])


def _places(wang_type: str) -> range:
    return {"edge": range(0, 8, 2), "corner": range(1, 8, 2)}.get(wang_type, range(8))


def wang_set_of(rule: TileRule, color: WangColor, numbers: Mapping[Frame, int]) -> WangSet:
    """The rule for Tiled's terrain brush, as far as its frames have tile numbers."""
    wang_set = WangSet(color.name, "mixed", (color,), {})
    if rule.edges != "blob":
        wang_set = replace(wang_set, type="edge" if rule.edges == "sides" else "corner")
    places = _places(wang_set.type)
    tiles = {}
    for tile in rule.tiles:
        case = plain_case(tile.case, rule.edges)
        wang_id = tuple(case >> place & 1 if place in places else 0 for place in range(8))
        if tile.frame in numbers and not tile.frame.flips and any(wang_id):
            tiles[numbers[tile.frame]] = wang_id
    return replace(wang_set, tiles=tiles)
