"""The details of an export that no snapshot holds, such as where in its cell an object stands.

An export records a checksum of each. One that comes back changed, while what it shows is the same,
is an edit that the merge cannot take: it is named, and its file is not replaced unasked.
"""

import zlib
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from workbench.core import Text
from workbench.io.maps.marks import Z_INDEX, layer_role
from workbench.io.maps.merge.changes import differs
from workbench.io.maps.merge.painting import TileNames, rounded
from workbench.io.maps.merge.snapshots import PLACE, SIZE, TYPE, Snapshot
from workbench.io.maps.tiled.geometry import object_size
from workbench.io.maps.tiled.records import Gids, TiledMap, flipped, flips_of


class Detail(NamedTuple):
    key: str
    title: Text
    value: object
    """Its `repr` must outlast a save in the other editor."""
    entity: int = 0
    fields: tuple[str, ...] = ()
    """The fields of `entity` that it shows. If one has changed, the edit was understood."""
    shows_map: bool = False
    """Whether it shows the map's cells and its own fields, likewise."""

    @property
    def checksum(self) -> int:
        return zlib.crc32(ascii(self.value).encode())


def recorded(details: Iterable[Detail]) -> str:
    """The checksums, as text for an export's legend."""
    return Snapshot(fields={each.key: each.checksum for each in details}).packed


def not_understood(
    details: Iterable[Detail], record: str, exported: Snapshot | None, theirs: Snapshot
) -> Iterator[Text]:
    """Name the details that differ from the record, though `theirs` has no change for them."""
    if not (record and exported):
        return
    sums = Snapshot.unpacked(record).fields
    edited = [it for it in details if it.key in sums and it.checksum != sums[it.key]]
    is_map_changed = any(it.shows_map for it in edited) and differs(
        Snapshot(exported.grids, {}, exported.fields), Snapshot(theirs.grids, {}, theirs.fields)
    )
    for each in edited:
        was, now = exported.entities.get(each.entity, {}), theirs.entities.get(each.entity, {})
        is_entity_changed = any(was.get(name) != now.get(name) for name in each.fields)
        if not (is_entity_changed or (each.shows_map and is_map_changed)):
            yield each.title


def map_details(
    tiled: TiledMap,
    names: TileNames,
    entities: Container[int] = (),
    art: Container[int] = (),
    *,
    in_ldtk: bool = False,
) -> Iterator[Detail]:
    """The details of our layers, and of the objects of these entities.

    Objects in `art` are kept with the map's art. In LDtk, the project orders the layers and gives
    objects their tiles.
    """
    for layer in filter(layer_role, tiled.tile_layers):
        value = _checksum_of(layer.gids_in(tiled.bounds), names), rounded(layer.offset)
        title = Text("the tiles of {layer}", layer=layer.name)
        yield Detail(f"tiles {layer_role(layer)}", title, value, shows_map=True)
    for each_layer in filter(layer_role, tiled.object_layers):
        title = Text("{setting} of {name}", setting=Z_INDEX, name=each_layer.name)
        if Z_INDEX in each_layer.properties:
            yield Detail(f"z {layer_role(each_layer)}", title, each_layer.properties[Z_INDEX])
    objects = [it for layer in tiled.object_layers for it in layer.objects if it.id in entities]
    for each in objects:
        key, is_art = each.id, each.id in art
        # A level of LDtk is written by its objects' tops, and read by their feet.
        y = each.y % tiled.tile_size[1] if in_ldtk else each.y
        box = rounded((each.x, y, *object_size(tiled, each)))
        title = Text("the exact place of {type} {id}", type=each.type, id=key)
        yield Detail(f"place {key}", title, box, key, (PLACE, SIZE), is_art)
        if each.gid and not in_ldtk:
            look = _number_of(each.gid, names), round(each.opacity * 100)
            title = Text("the tile of {type} {id}", type=each.type, id=key)
            yield Detail(f"tile {key}", title, look, key, (TYPE,), is_art)
    if not in_ldtk:
        roles = list(filter(None, map(layer_role, tiled.flat_layers)))
        yield _order(Text("the order of the layers"), roles)
        yield _order(Text("the order of the objects"), [str(each.id) for each in objects])


def _order(title: Text, members: list[str]) -> Detail:
    """An order is compared only while its members are the same, so its key depends on them."""
    return Detail(
        f"order {zlib.crc32(ascii(sorted(members)).encode())}", title, members, shows_map=True
    )


def _checksum_of(gids: Gids, names: TileNames) -> int:
    used = np.unique(gids)
    numbers = np.array([_number_of(gid, names) for gid in used.tolist()], "<i8")
    return zlib.crc32(numbers[used.searchsorted(gids)].tobytes())


def _number_of(gid: int, names: TileNames) -> int:
    """Count a tile from 1 in its picture, with its flips. Tiled gives tilesets new first gids."""
    return gid and flipped(names.of(gid)[1] + 1, flips_of(gid))
