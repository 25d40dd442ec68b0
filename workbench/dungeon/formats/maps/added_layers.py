"""What our export holds that is neither terrain, room nor thing. It is kept as art."""

from collections.abc import Container, Iterator
from dataclasses import replace

import numpy as np

from workbench.core import Text, counted
from workbench.dungeon.formats.maps.legend import (
    OWN_SHEET,
    ROOMS,
    SHADOWS,
    STACK,
    TERRAIN,
    THINGS,
    Legend,
    users_properties,
)
from workbench.dungeon.formats.maps.objects import untold_properties
from workbench.dungeon.formats.maps.terrain_reading import TileMeanings, art_layers, layer_edits
from workbench.dungeon.themes.maps import ABOVE
from workbench.grid.cells import Mask
from workbench.io.maps.marks import OUR_TILESET, Z_INDEX, layer_role
from workbench.io.maps.merge.painting import picture_name
from workbench.io.maps.tiled.arranging import styled_like, with_used_tilesets
from workbench.io.maps.tiled.records import (
    ENTITIES,
    GID_BITS,
    Gids,
    MapLayer,
    MapObject,
    ObjectLayer,
    TiledMap,
    TiledTileset,
    TileLayer,
)

_DETAILS, _DETAILS_ABOVE = "Details", "Details above"


class AddedLayers:
    """Sorts out a map. `repainted` are the cells whose tiles are not those that were written."""

    def __init__(
        self, tiled: TiledMap, legend: Legend, meanings: TileMeanings, repainted: Mask
    ) -> None:
        self._map, self._legend, self._meanings = tiled, legend, meanings
        self._repainted = repainted
        self._newly_dressed = repainted
        """The cells with a new tile on a theme's layer. What an eraser has left is not new."""
        if meanings.in_ldtk and repainted.any():
            self._newly_dressed = repainted & layer_edits(tiled, legend, meanings.names).painted
        self._other_objects = {
            each.id for it in tiled.object_layers if not layer_role(it) for each in it.objects
        }
        self._strays = [
            (layer, gids)
            for layer in (art_layers(tiled) if repainted.any() else ())
            if layer_role(layer) not in legend.dressed or meanings.in_ldtk
            if (gids := self._not_understood(layer)).any()
        ]

    def warnings(self) -> Iterator[Text]:
        """Name the newly painted tiles that stand for no terrain."""
        for layer, gids in self._strays:
            if layer_role(layer) or (self._legend.tiles and not self._legend.has_own_layers):
                found = filter(None, map(self._map.tileset_of, np.unique(gids).tolist()))
                yield counted(
                    int(np.count_nonzero(gids)),
                    "{count} tile of {tilesets} on {layer} is no terrain, and is kept as art",
                    "{count} tiles of {tilesets} on {layer} are no terrain, and are kept as art",
                    tilesets=", ".join(dict.fromkeys(tileset.name for tileset, _ in found)),
                    layer=layer.name,
                )

    @property
    def kept_cells(self) -> Mask:
        """The repainted cells that have a tile which is kept as art."""
        found = np.zeros_like(self._repainted)
        for _, gids in self._strays:
            found |= gids != 0
        return found

    def as_map(self) -> TiledMap:
        """The added layers. Ours stay in their places, and hold only what their parts cannot.

        Tiles that have become terrain are left out, or they would hide later edits to it.
        """
        shown = iter(self._map.flat_layers)
        layers = list(self._map.with_layers(lambda it: self._kept(it, next(shown).visible)).layers)
        roles = list(map(layer_role, self._map.flat_layers))
        over_things = roles[roles.index(TERRAIN) :] if self._meanings.in_ldtk else []
        for stray, gids in self._strays:
            role = layer_role(stray)
            if role in self._legend.dressed and role in over_things:
                above = TileLayer(_DETAILS_ABOVE, gids, properties={ABOVE: True})
                _add_details(layers, above, ())
            elif role:
                # In LDtk, the IntGrid lies between all the ground and the things.
                ground = (TERRAIN,) if self._meanings.in_ldtk else STACK
                _add_details(layers, TileLayer(_DETAILS, gids), ground)
        art = replace(self._map, layers=layers, properties=users_properties(self._map.properties))
        return with_used_tilesets(art, filter(self._is_added, art.tilesets))

    def _is_added(self, tileset: TiledTileset) -> bool:
        """Whether the user has put a tileset into the map, perhaps to paint with later."""
        legend, name = self._legend, picture_name(tileset)
        if not legend.tiles or legend.level is not None or OUR_TILESET in tileset.properties:
            return False
        return name in legend.art_tilesets or name not in legend.columns

    def _kept(self, layer: MapLayer, is_shown: bool) -> MapLayer | None:
        if self._meanings.in_ldtk and layer.type == ENTITIES and not layer_role(layer):
            return None  # They have all become things.
        if role := layer_role(layer):
            if role == THINGS:
                others = {name: it for name, it in layer.properties.items() if name != Z_INDEX}
                layer = replace(layer, properties=others)
            if self._meanings.in_ldtk:  # These are LDtk's own, and would be wrong in Tiled.
                layer = replace(layer, type="", visible=role not in (ROOMS, TERRAIN))
            has_parts = role in (ROOMS, THINGS) and not self._meanings.in_ldtk
            objects = layer.objects if isinstance(layer, ObjectLayer) and has_parts else ()
            art = list(filter(None, (self._rest_of(each, role) for each in objects)))
            return styled_like(ObjectLayer("", art, offset=layer.offset if art else (0, 0)), layer)
        if isinstance(layer, TileLayer) and is_shown and not self._legend.has_own_layers:
            gids = np.where(self._repainted, self._not_understood(layer), layer.gids)
            # LDtk gives each level every layer, so an empty one means nothing there.
            return replace(layer, gids=gids) if gids.any() or not self._meanings.in_ldtk else None
        return layer

    def _not_understood(self, layer: TileLayer) -> Gids:
        def is_stray(gid: int) -> bool:
            # In LDtk, release 2.0 did not record what the user's own tiles stand for.
            is_as_written = layer_role(layer) == SHADOWS or not self._legend.tiles
            is_drawn_anew = is_as_written and layer_role(layer) and self._is_our_picture(gid)
            return not (is_drawn_anew or self._meanings.terrains(gid))

        is_dressed = layer_role(layer) in self._legend.dressed
        gids = layer.gids * (self._newly_dressed if is_dressed else self._repainted)
        strays: Gids = gids * np.isin(gids, list(filter(is_stray, np.unique(gids).tolist())))
        return strays

    def _is_our_picture(self, gid: int) -> bool:
        found = self._map.tileset_of(gid)
        mark = found and found[0].properties.get(OUR_TILESET, OWN_SHEET)
        return mark not in (None, OWN_SHEET) or self._meanings.is_of_atlas(gid)

    def _rest_of(self, each: MapObject, role: str) -> MapObject | None:
        """A thing's object if we would draw it otherwise, or else only its untold properties."""
        if role == THINGS and (self._is_art(each) or not each.is_plain):
            return each
        untold = untold_properties(each, self._legend.types, self._other_objects)
        return MapObject(0, 0, id=each.id, properties=untold) if untold else None

    def _is_art(self, each: MapObject) -> bool:
        """Whether its picture is one that we would not draw."""
        if self._is_our_picture(each.gid):
            return each.gid > GID_BITS  # It has been flipped.
        return bool(self._map.tileset_of(each.gid)) and not self._meanings.subjects(each.gid)


def _add_details(layers: list[MapLayer], new: TileLayer, over: Container[str]) -> None:
    """Put tiles on a layer of details that has room for them, or add them as one.

    It goes `over` the layers with these roles, or on top if there are none.
    """

    def is_alike(layer: MapLayer) -> bool:
        is_above = layer.name.startswith(_DETAILS_ABOVE)
        return layer.name.startswith(_DETAILS) and is_above == (new.name == _DETAILS_ABOVE)

    for place, layer in enumerate(layers):
        if is_alike(layer) and isinstance(layer, TileLayer) and not layer.gids[new.gids != 0].any():
            layers[place] = replace(layer, gids=layer.gids + new.gids)
            return
    above = (k + 1 for k, e in enumerate(layers) if layer_role(e) in over or e.name == new.name)
    layers.insert(max(above, default=len(layers)), new)
