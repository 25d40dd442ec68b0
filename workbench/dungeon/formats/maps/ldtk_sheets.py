"""The pictures of themes that an LDtk project refers to. LDtk gives a layer only one."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from workbench.io.files import digest
from workbench.io.maps.marks import layer_role, marked
from workbench.io.maps.merge.painting import picture_name
from workbench.io.maps.tiled.records import (
    TRANSPOSED,
    Gids,
    TiledImage,
    TiledMap,
    TiledTileset,
    TileLayer,
)

_FIRST_GID = 2**24
"""The first gid of the sheets, beyond any gid of our own picture."""
_FORMATS = (".png", ".gif", ".jpg", ".jpeg", ".ase", ".aseprite")


class LinkedSheets:
    """Gathers the sheets that LDtk can use as they are, and gives their tiles gids."""

    def __init__(self) -> None:
        self._sheets: dict[str, TiledTileset] = {}
        self._next_gid = _FIRST_GID

    @property
    def tilesets(self) -> list[TiledTileset]:
        return list(self._sheets.values())

    def split(self, tiled: TiledMap) -> TiledMap:
        """Split each layer by its sheets. The part with the most tiles keeps the layer's name."""
        layers = [part for layer in tiled.tile_layers for part in self._parts(tiled, layer)]
        return replace(tiled, layers=layers)

    def gids(self, tiled: TiledMap, gids: Gids) -> Gids | None:
        """The project's gids for a layer that `split` made, or None if its tiles need copying."""
        gid = int(gids.max())
        found, sheet = tiled.tileset_of(gid), self._sheet_of(tiled, gid)
        if not (found and sheet):
            return None
        moved = gids.astype(np.int64) + (sheet.first_gid - found[0].first_gid)
        return np.where(gids == 0, 0, moved).astype(np.uint32)

    def _parts(self, tiled: TiledMap, layer: TileLayer) -> Iterator[TileLayer]:
        by_sheet: dict[tuple[int, str], list[int]] = {}
        for gid in np.unique(layer.gids[layer.gids != 0]).tolist():
            found = self._sheet_of(tiled, gid) and tiled.tileset_of(gid)
            key = (found[0].first_gid, found[0].name) if found else (0, "copied")
            by_sheet.setdefault(key, []).append(gid)
        parts = [
            (name, layer.gids * np.isin(layer.gids, own)) for (_, name), own in by_sheet.items()
        ]
        parts.sort(key=lambda part: -np.count_nonzero(part[1]))
        yield from (replace(layer, gids=gids) for _, gids in parts[:1])
        for number, (name, gids) in enumerate(parts[1:], 2):
            part = replace(layer, name=f"{layer.name} {name}", gids=gids)
            yield marked(part, f"{layer_role(layer)}_{number}_{digest(ascii(name).encode())[:8]}")

    def _sheet_of(self, tiled: TiledMap, gid: int) -> TiledTileset | None:
        """The sheet of a tile. LDtk cannot turn a tile, and has only squares as large as a cell."""
        if gid & TRANSPOSED or (found := tiled.tileset_of(gid)) is None:
            return None
        own, side = found[0], tiled.tile_size[0]
        is_square = own.tile_size == tiled.tile_size == (side, side) and not any(own.offset)
        if not (is_square and own.sheet and _is_a_plain_file(own.sheet)):
            return None
        plain = TiledTileset(
            own.name, own.tile_size, own.sheet, margin=own.margin, spacing=own.spacing
        )
        # A merge tells pictures by their names, so a second one of a name is copied.
        if (name := picture_name(plain)) not in self._sheets:
            self._sheets[name] = replace(plain, first_gid=self._next_gid)
            self._next_gid += plain.count
        sheet = self._sheets[name]
        return sheet if replace(sheet, name=own.name, first_gid=1) == plain else None


def _is_a_plain_file(image: TiledImage) -> bool:
    """Whether LDtk shows it as we do, and no export writes over it."""
    is_known = Path(image.path).suffix.lower() in _FORMATS
    return is_known and not (image.data or image.transparent or image.path.endswith(".ldtk.png"))
