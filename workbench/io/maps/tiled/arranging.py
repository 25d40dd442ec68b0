"""Rearranging a map without changing what it shows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from itertools import chain, count

import numpy as np

from workbench.grid.cells import Rect
from workbench.io.files import digest
from workbench.io.maps.tiled.pictures import used_gids
from workbench.io.maps.tiled.records import (
    GID_BITS,
    GroupLayer,
    ImageLayer,
    MapLayer,
    ObjectLayer,
    TiledImage,
    TiledMap,
    TiledProperties,
    TiledTileset,
    TileLayer,
)


def finite(tiled: TiledMap, size: tuple[int, int] | None = None) -> TiledMap:
    """Move the map's corner to cell (0, 0), and make every tile layer as large as it, or `size`."""
    return cut_to(tiled, Rect(*tiled.bounds[:2], *(size or tiled.bounds[2:])))


def cut_to(tiled: TiledMap, area: Rect) -> TiledMap:
    """Make a finite map of these cells. It keeps all objects."""
    dx, dy = -area.x * tiled.tile_size[0], -area.y * tiled.tile_size[1]

    def moved(layer: MapLayer) -> MapLayer:
        if isinstance(layer, TileLayer):
            return replace(layer, gids=layer.gids_in(area), origin=(0, 0))
        if isinstance(layer, ObjectLayer):
            objects = [replace(each, x=each.x + dx, y=each.y + dy) for each in layer.objects]
            return replace(layer, objects=objects)
        return replace(layer, offset=(layer.offset[0] + dx, layer.offset[1] + dy))

    return replace(tiled.with_layers(moved), size=area[2:], infinite=False)


def styled_like(layer: MapLayer, model: MapLayer) -> MapLayer:
    """Give a layer the name, the look and the properties of another. It keeps its offset."""
    names = (each.name for each in fields(MapLayer) if each.name != "offset")
    return replace(layer, **{name: getattr(model, name) for name in names})


def with_images(tiled: TiledMap, change: Callable[[TiledImage], TiledImage]) -> TiledMap:
    """Change each picture of a map's tilesets and layers."""

    def of_tileset(tileset: TiledTileset) -> TiledTileset:
        tiles = {
            number: replace(tile, image=change(tile.image)) if tile.image else tile
            for number, tile in tileset.tiles.items()
        }
        return replace(tileset, sheet=tileset.sheet and change(tileset.sheet), tiles=tiles)

    def of_layer(layer: MapLayer) -> MapLayer:
        if isinstance(layer, ImageLayer) and layer.image:
            return replace(layer, image=change(layer.image))
        return layer

    return replace(tiled.with_layers(of_layer), tilesets=list(map(of_tileset, tiled.tilesets)))


def with_properties_changed(
    tiled: TiledMap, change: Callable[[TiledProperties], TiledProperties]
) -> TiledMap:
    """Change the properties of a map, its layers and their objects."""

    def of_layer(layer: MapLayer) -> MapLayer:
        layer = replace(layer, properties=change(layer.properties))
        if isinstance(layer, GroupLayer):
            return replace(layer, layers=list(map(of_layer, layer.layers)))
        if isinstance(layer, ObjectLayer):
            objects = [replace(it, properties=change(it.properties)) for it in layer.objects]
            return replace(layer, objects=objects)
        return layer

    layers = list(map(of_layer, tiled.layers))
    return replace(tiled, layers=layers, properties=change(tiled.properties))


def all_properties(tiled: TiledMap) -> Iterator[TiledProperties]:
    """The properties of a map, its layers and their objects."""
    waiting = list(tiled.layers)
    yield tiled.properties
    while waiting:
        layer = waiting.pop()
        yield layer.properties
        if isinstance(layer, GroupLayer):
            waiting += layer.layers
        elif isinstance(layer, ObjectLayer):
            yield from (each.properties for each in layer.objects)


def with_picture_files(tiled: TiledMap, name: str) -> TiledMap:
    """Give each picture that is held in the map a file, whose name begins with `name`."""
    return with_images(
        tiled, lambda it: it if it.path else replace(it, path=f"{name}.{digest(it.data)[:8]}.png")
    )


def embedded(tiled: TiledMap) -> TiledMap:
    """Put the tilesets into the map, each under a name of its own. A missing one stays a link."""
    taken: set[str] = set()
    tilesets = [
        replace(each, name=_free_name(each.name, taken), path="") if each.count else each
        for each in tiled.tilesets
    ]
    return replace(tiled, tilesets=tilesets)


def with_distinct_layers(tiled: TiledMap, keeps_its_name: Callable[[MapLayer], bool]) -> TiledMap:
    """Number the layers that share a name, since engines find them by it."""
    taken = {each.name for each in tiled.flat_layers if keeps_its_name(each)}
    return tiled.with_layers(
        lambda it: it if keeps_its_name(it) else replace(it, name=_free_name(it.name, taken))
    )


def _free_name(name: str, taken: set[str]) -> str:
    numbered = chain([name], (f"{name} {number}" for number in count(2)))
    taken.add(free := next(each for each in numbered if each not in taken))
    return free


def with_used_tilesets(tiled: TiledMap, spared: Iterable[TiledTileset] = ()) -> TiledMap:
    used = {*_highest_numbers(tiled), *(each.first_gid for each in spared)}
    return replace(tiled, tilesets=[each for each in tiled.tilesets if each.first_gid in used])


def after_tilesets(tiled: TiledMap, others: Sequence[TiledTileset]) -> TiledMap:
    """Make `others` the map's first tilesets.

    They stand in for those of its own that are the same file or, having none, have the same name
    and either the same picture or the same properties.
    """
    tilesets, highest, shifts = list(others), _highest_numbers(tiled), [0]
    next_gid = max((each.first_gid + max(each.count, 1) for each in others), default=1)
    for own in tiled.tilesets:
        same = next((each for each in others if _stands_in(each, own)), None)
        if same is None:
            tilesets.append(same := replace(own, first_gid=next_gid))
            next_gid += max(own.count, highest.get(own.first_gid, 0) + 1)
        shifts.append(same.first_gid - own.first_gid)
    firsts, by_tileset = [each.first_gid for each in tiled.tilesets], np.array(shifts)

    def shifted(gids: object) -> np.typing.NDArray[np.uint32]:
        whole = np.asarray(gids, np.int64)
        moved = whole + by_tileset[np.searchsorted(firsts, whole & GID_BITS, side="right")]
        return np.asarray(moved, np.uint32)

    def renumbered(layer: MapLayer) -> MapLayer:
        if isinstance(layer, TileLayer):
            return replace(layer, gids=shifted(layer.gids))
        if isinstance(layer, ObjectLayer):
            objects = [replace(each, gid=int(shifted(each.gid))) for each in layer.objects]
            return replace(layer, objects=objects)
        return layer

    return replace(tiled.with_layers(renumbered), tilesets=tilesets)


def _stands_in(new: TiledTileset, old: TiledTileset) -> bool:
    if new.path and old.path:
        return new.path == old.path
    if not (new.sheet and old.sheet and new.name == old.name):
        return False
    return new.sheet.path == old.sheet.path or (
        bool(new.properties) and new.properties == old.properties
    )


def _highest_numbers(tiled: TiledMap) -> dict[int, int]:
    """The highest tile number in use, by the first gid of its tileset."""
    highest: dict[int, int] = {}
    for tileset, number in filter(None, map(tiled.tileset_of, used_gids(tiled))):
        highest[tileset.first_gid] = max(number, highest.get(tileset.first_gid, 0))
    return highest
