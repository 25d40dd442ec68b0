"""Telling whether a map's tiles and layers are those that were written, however it was saved.

Gids will not do: they change when a tileset is added, moved or embedded, or its picture grows.
"""

import os
import zlib
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.io.files import digest
from workbench.io.maps.marks import OUR_TILESET, layer_role, marked
from workbench.io.maps.merge.snapshots import CellGrid
from workbench.io.maps.properties import (
    entity_properties,
    members_of,
    typed_properties,
    with_relative_paths,
)
from workbench.io.maps.tiled.arranging import with_properties_changed
from workbench.io.maps.tiled.geometry import object_size
from workbench.io.maps.tiled.records import (
    GID_BITS,
    ColorValue,
    Gids,
    GroupLayer,
    ImageLayer,
    ListValue,
    MapLayer,
    MapObject,
    ObjectLayer,
    ObjectValue,
    TiledMap,
    TiledProperties,
    TiledTileset,
    TileLayer,
)

_PAST_THE_COLUMNS = GID_BITS + 1


def picture_name(tileset: TiledTileset) -> str:
    """Name a tileset by its picture and how that is cut. With none, it goes by its own name."""
    if not (tileset.sheet and tileset.sheet.path):
        return tileset.name
    return "{}x{} {}".format(*tileset.tile_size, Path(tileset.sheet.path).name)


def picture_names(tiled: TiledMap) -> dict[int, str]:
    """Name the picture of each tileset, by its first gid. Later ones of a name get a number."""
    names, pictures = {}, defaultdict[str, list[object]](list)
    for each in tiled.tilesets:
        alike = pictures[name := picture_name(each)]
        picture = each.sheet and os.path.normpath(each.sheet.path), each.columns
        if picture not in alike:
            alike.append(picture)
        place = alike.index(picture)
        names[each.first_gid] = f"{name} ({place + 1})" if place else name
    return names


def columns_of(tiled: TiledMap) -> dict[str, int]:
    """The columns of each picture, for a legend."""
    names = picture_names(tiled)
    return {names[each.first_gid]: each.columns for each in tiled.tilesets if each.columns}


class TileNames:
    """Names the tiles of a map as they were called when its pictures had these `columns`."""

    def __init__(self, tiled: TiledMap, columns: Mapping[str, int]) -> None:
        self._map = tiled
        names = picture_names(tiled)
        self._sheets = {
            each.first_gid: (name := names[each.first_gid], each.columns, columns.get(name, 0))
            for each in tiled.tilesets
        }

    def of(self, gid: int) -> tuple[str, int]:
        """The name of a tile's picture, and its number there."""
        if (found := self._map.tileset_of(gid)) is None:
            return "", gid & GID_BITS
        (name, now, then), number = self._sheets[found[0].first_gid], found[1]
        if now and then:
            row, column = divmod(number, now)
            number = row * then + column if column < then else _PAST_THE_COLUMNS + number
        return name, number

    def code_of(self, gid: int) -> int:
        """A number for a tile and its flips. It is 0 for no tile."""
        return gid and int(digest(repr((self.of(gid), gid >> 28)).encode())[:8], 16)

    def codes(self, gids: Gids) -> NDArray[np.uint32]:
        used = np.unique(gids)
        table = np.array(list(map(self.code_of, used.tolist())), np.uint32)
        return table[used.searchsorted(gids)]


def signature_of(layers: Sequence[TileLayer], size: tuple[int, int], names: TileNames) -> CellGrid:
    """Name each cell by all its tiles, on whichever of these layers they are."""
    sums = np.zeros(size[::-1], np.uint32)
    for layer in layers:
        sums += names.codes(layer.gids)
    used = np.unique(sums)
    return CellGrid(used.searchsorted(sums), tuple(f"{each:x}" for each in used.tolist()))


def art_digest(
    tiled: TiledMap, names: TileNames, entities: Container[int], file: Path, *, in_place: bool
) -> str:
    """Digest the layers that are not ours, and the map's properties. Empty if there are none.

    Of the objects that are `entities`, only the pictures count. With `in_place`, so do their forms,
    on which of our layers each layer lies, the style of ours and of the map, and its tilesets.
    Paths count as `file` holds them.
    """
    tiled = with_properties_changed(tiled, partial(with_relative_paths, file=file))

    def parts(layer: MapLayer) -> Iterator[object]:
        if not (role := layer_role(layer)):
            numbers = (layer.opacity, *layer.tint, *layer.offset, *layer.parallax)
            yield (
                layer.name,
                layer.visible,
                layer.blend,
                rounded(numbers),
                _plain(layer.properties),
            )
        elif in_place and _style(layer) != _style(marked(MapLayer(role), role)):
            yield _style(layer)
        if isinstance(layer, TileLayer) and not role:
            yield zlib.crc32(names.codes(layer.gids).astype("<u4").tobytes())
        elif isinstance(layer, ImageLayer):
            yield layer.image and Path(layer.image.path).name
        elif isinstance(layer, ObjectLayer):
            yield from sorted(
                {names.code_of(e.gid) for e in layer.objects if e.id in entities} - {0}
            )
            yield from (_of_object(tiled, e, names) for e in layer.objects if e.id not in entities)
            if in_place:
                yield from sorted(
                    filter(None, (_form(e) for e in layer.objects if e.id in entities))
                )

    found, below = list[object](_plain(tiled.properties)), ""
    if in_place:
        found += filter(None, (tiled.background.lower()[-6:], *sorted(tiled.carried.items())))
        found += sorted(picture_name(e) for e in tiled.tilesets if OUR_TILESET not in e.properties)
        found += _groups(tiled.layers)
    for layer in tiled.flat_layers:
        below = layer_role(layer) or below
        found += ((below if in_place else "", each) for each in parts(layer))
    return digest(repr(found).encode(errors="replace"))[:8] if found else ""


def _style(layer: MapLayer) -> object:
    """Describe a layer, but for whether it is hidden or locked, which changes as people work."""
    numbers = rounded((layer.opacity, *layer.tint, *layer.parallax))
    return layer.name, layer.type, layer.groups, layer.blend, numbers, _plain(layer.properties)


def _groups(layers: Sequence[MapLayer]) -> Iterator[object]:
    for layer in layers:
        if isinstance(layer, GroupLayer):
            yield layer.name, _plain(layer.properties), len(layer.layers), *_groups(layer.layers)


def _of_object(tiled: TiledMap, each: MapObject, names: TileNames) -> object:
    numbers = (each.x, each.y, each.rotation, each.opacity, *np.ravel(each.points).tolist())
    size = rounded(object_size(tiled, each))
    words = each.name, each.type, each.shape, each.text, each.visible
    return words, rounded(numbers), size, names.code_of(each.gid), _plain(each.properties)


def _form(each: MapObject) -> str:
    """Describe what an entity does not hold of its object. Older Tileds save no lists."""
    typed = typed_properties(each.properties)
    members = members_of({name: it for name, it in typed.items() if not isinstance(it, ListValue)})
    types = sorted(
        (name, type(it).__name__, str(it) if isinstance(it, ColorValue | ObjectValue) else "")
        for name, it in members
    )
    if each.is_plain:
        return repr(types) if types else ""
    numbers = (each.x, each.y, each.width, each.height, each.rotation, *np.ravel(each.points))
    return repr((types, each.shape, each.visible, rounded(numbers)))


def rounded(numbers: Sequence[float]) -> list[int]:
    """Tiled keeps six digits."""
    return [round(float(f"{each:.6g}") * 100) for each in numbers]


def _plain(properties: TiledProperties) -> list[tuple[str, str]]:
    return sorted((name, str(value)) for name, value in entity_properties(properties).items())
