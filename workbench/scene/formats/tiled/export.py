"""A scene as a map of Tiled. The interface draws its pictures.

A scene that was made of a map is written as that map again, and what Tiled's tiles and shapes
cannot show is added to it in layers of ours.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from workbench.core import DocumentError, Output, Text, counted
from workbench.core.model.entities import properties_of
from workbench.io.maps.marks import LEGEND, marked
from workbench.io.maps.merge.details import recorded
from workbench.io.maps.merge.round_trip import ExportBase
from workbench.io.maps.properties import PropertyWriter
from workbench.io.maps.tiled.pictures import used_gids
from workbench.io.maps.tiled.records import (
    GID_BITS,
    ColorValue,
    Gids,
    MapLayer,
    MapObject,
    ObjectLayer,
    PropertyValue,
    TiledMap,
    TiledProperties,
    TiledTile,
    TiledTileset,
    TileLayer,
    in_sequence,
)
from workbench.io.maps.tiled.writer import export_map
from workbench.scene.edits.tiles import tiles_to_objects
from workbench.scene.footing import hidden_ground
from workbench.scene.formats.tiled.frame import MapFrame
from workbench.scene.formats.tiled.legend import (
    GROUND,
    HUNG_AT,
    LOOSE,
    MARGINS,
    OBJECTS,
    PATH_OF,
    PATHS,
    ZONES,
    layer_id,
    legend_for,
)
from workbench.scene.formats.tiled.snapshots import details_of, snapshot_of
from workbench.scene.formats.tiled.source import SourceLayers
from workbench.scene.formats.tiled.sprites import gid_of
from workbench.scene.ground import LEVEL
from workbench.scene.materials import Material
from workbench.scene.model import ZONE, Box, Scene
from workbench.scene.projection import Point, Projection


def material_properties(material: Material, *, own_art: bool) -> TiledProperties:
    """The properties of a tile of the ground."""
    properties: TiledProperties = {
        "ground": material.name,
        "walkable": material.walkable,
        "pattern": material.pattern,
        "color": ColorValue.opaque(material.color),
        "cliff_color": ColorValue.opaque(material.cliff_color),
    }
    return {**properties, "own_art": True} if own_art else properties


class SceneMap:
    """All of a scene's map but its pictures."""

    def __init__(self, scene: Scene, turn: int, scale: int) -> None:
        layout, self.turn = scene.layout, turn
        frame = MapFrame.of_source(scene.source) if scene.source and not turn else None
        if frame and frame.tiled.tile_size != (layout.tile_width, layout.tile_height):
            frame = None
        self.scale = 1 if frame else scale
        self.tile_size = layout.tile_width * self.scale, layout.tile_height * self.scale
        self.has_source = frame is not None
        self.frame = frame or MapFrame(
            TiledMap(layout.camera(turn).view_size, self.tile_size, (), (), True)
        )
        tiled = self.frame.tiled
        tileless = {layer_id(each) for each in tiled.flat_layers if not isinstance(each, TileLayer)}
        strangers = {each.id for each in scene.sprites if not gid_of(tiled, each.tile)}
        scene = tiles_to_objects(tiles_to_objects(scene, tileless), sprite_ids=strangers)
        self.scene = scene
        """The scene with objects in place of the tiles that the map cannot hold."""
        self._properties = PropertyWriter(scene.types)
        self._layer_names = {each.id: each.name for each in scene.layers}
        self._camera = layout.camera(turn)
        self._ground = scene.ground.view(layout.width, layout.depth, turn)
        self._boxes = scene.seen(turn)[0]
        self.source = SourceLayers(scene, self.frame, self._properties)
        self._own_layers = self.source.layers({})
        self.first_gid = max(
            [
                1,
                *(each.first_gid + max(each.count, 1) for each in tiled.tilesets),
                *((gid & GID_BITS) + 1 for gid in used_gids(tiled)),
            ]
        )
        """The first that is free for our tilesets."""

    def require_even_tiles(self) -> None:
        width, height = self.tile_size
        if (width % 2 or height % 2) and not self.has_source:
            cause = Text(
                "Tiled misplaces tiles of {width} × {height} pixels; choose an even scale",
                width=width,
                height=height,
            )
            raise DocumentError(cause)

    def assembled(
        self,
        tilesets: Sequence[TiledTileset],
        ground: Gids,
        backdrop: Mapping[int, Sequence[MapObject]],
        solids: Sequence[MapObject],
        margins: Sequence[ObjectLayer] = (),
    ) -> MapFrame:
        """The map with what was drawn, and with the scene's paths and zones."""
        frame, layout = self.frame, self.scene.layout
        floor = TileLayer(GROUND, ground[:0, :0], offset=frame.shift)
        loose: dict[int, MapLayer] = {
            each.id: marked(
                ObjectLayer(each.name, backdrop[each.id], opacity=each.opacity, locked=each.locked),
                f"{LOOSE}{each.id}",
            )
            for each in self.scene.layers
            if backdrop.get(each.id)
        }
        ours = [
            ObjectLayer(OBJECTS, solids),
            ObjectLayer(PATHS, list(self._paths()), visible=False),
            *margins,
            ObjectLayer(ZONES, list(self._zones()), visible=False),
        ]
        always = () if self.has_source else (OBJECTS, PATHS, *MARGINS)
        has_ground = ground.any() or not self.has_source
        layers = [
            *([marked(frame.with_cells(floor, ground), GROUND)] if has_ground else []),
            *(self.source.layers(loose) if loose else self._own_layers),
            *(marked(each, each.name) for each in ours if each.name in always or each.objects),
        ]
        own = {"height_step": layout.height_step * self.scale, "shadows": layout.shadows}
        tiled = replace(
            frame.tiled,
            tilesets=[*frame.tiled.tilesets, *in_sequence(tilesets, self.first_gid)],
            layers=layers,
            properties={**frame.tiled.properties, **own},
            first_free_id=max(frame.tiled.first_free_id, self.scene.next_id),
        )
        return (
            replace(frame, tiled=tiled) if tiled.infinite else replace(frame, tiled=tiled).finite()
        )

    def without_pictures(self) -> MapFrame:
        """The map as the merge would read it, which needs nothing drawn."""
        scene, materials = self.scene, self._ground.materials.astype(np.uint32)
        tiles = {
            at: TiledTile(properties={"ground": each.name})
            for at, each in enumerate(scene.materials)
        }
        is_drawn = (materials > 0) & ~np.rot90(hidden_ground(scene), -self.turn)
        columns = [
            MapObject(0, 0, properties=self.column_properties(each))
            for each in np.flatnonzero(self._ground.tops).tolist()
        ]
        things = [
            self.described(MapObject(*self._place(0, 0), gid=1), row)
            for row, each in enumerate(scene.objects)
            if scene.shown[row] and each.shape != ZONE and each.id not in self.source.held
        ]
        ground = np.where(is_drawn, materials + (self.first_gid - 1), 0).astype(np.uint32)
        return self.assembled(
            [TiledTileset(GROUND, self.tile_size, tiles=tiles)], ground, {}, [*columns, *things]
        )

    def written(self, frame: MapFrame, target: Path) -> Output:
        """The map's file, with its pictures beside it and what to warn of."""
        frame = frame.finite() if target.suffix.lower() == ".tmj" else frame
        base = ExportBase.of(
            self.scene.lineage,
            snapshot_of(frame, self._camera.view_size, self.scene.materials, target),
        )
        base = replace(base, details=recorded(details_of(frame)))
        properties = {
            **frame.tiled.properties,
            LEGEND: legend_for(self.scene, frame, self.turn, base, target.parent),
        }
        pictures: dict[str, bytes] = {}
        output = export_map(replace(frame.tiled, properties=properties), target, pictures)
        warnings = (*output.warnings, *self._properties.warnings, *self._losses())
        return Output(output.data, warnings, pictures)

    def column_properties(self, tile: int) -> TiledProperties:
        """The properties of a raised tile of the ground, which is drawn as an object."""
        ground = self._ground
        y, x = divmod(tile, ground.size[0])
        return {
            "ground": self.scene.materials[ground.materials[y, x] - 1].name,
            "tile_x": x,
            "tile_y": y,
            "tile_z": int(ground.feet[y, x]) * LEVEL,
            "ramp": int(ground.ramps[y, x]),
        }

    def described(self, placed: MapObject, row: int, hung: Point = (0, 0)) -> MapObject:
        """Give a map's object all that the scene knows of the one in this row."""
        scene, thing, box = self.scene, self.scene.objects[row], self._boxes[row].tolist()
        ours: dict[str, PropertyValue] = {
            f"box_{name}": value for name, value in zip(Box._fields, box, strict=True)
        }
        ours |= {"facing": (thing.facing + self.turn) % 4, "shape": thing.shape}
        ours[HUNG_AT] = f"{hung[0]},{hung[1]}"
        ours |= {"color": ColorValue.opaque(thing.color), "layer": self._layer_names[thing.layer]}
        sprite = scene.sprite(thing.sprite)
        optional: TiledProperties = {
            "sprite": sprite.name if sprite else "",
            "group": thing.group,
            "platform": thing.platform,
            "floats": thing.floats,
            "form": sprite.form if sprite and sprite.form != "box" else "",
            "walkable": sprite is not None and sprite.walkable,
            "flat": sprite is not None and not sprite.solid,
        }
        # A name that the user has too is always written, so that theirs is not taken for ours.
        taken = properties_of(thing, scene.types)
        ours |= {name: value for name, value in optional.items() if value or name in taken}
        kind = thing.type or ("" if thing.shape == ZONE else thing.shape)
        return replace(
            placed,
            id=thing.id,
            name=thing.name,
            type=kind,
            properties=self._properties.properties(thing, ours),
        )

    def _place(self, x: float, y: float) -> Point:
        """The coordinates of an object at a point of the view's ground."""
        return self.frame.place_of(*Projection(*self.tile_size).to_screen(x, y, 0))

    def _zones(self) -> Iterator[MapObject]:
        for row, thing in enumerate(self.scene.objects):
            if thing.shape == ZONE and self.scene.shown[row] and thing.id not in self.source.held:
                x, y, _, w, d, _ = self._boxes[row].tolist()
                corners = [
                    self._place(*at) for at in ((x, y), (x + w, y), (x + w, y + d), (x, y + d))
                ]
                points = tuple((u - corners[0][0], v - corners[0][1]) for u, v in corners)
                if self.frame.tiled.isometric:
                    yield self.described(MapObject(*corners[0], *points[2]), row)
                else:
                    yield self.described(
                        MapObject(*corners[0], shape="polygon", points=points), row
                    )

    def _paths(self) -> Iterator[MapObject]:
        for row in self.scene.moving_rows:
            thing = self.scene.objects[row]
            if (path := thing.path) and self.scene.shown[row]:
                x, y, _ = thing.box.middle
                stops = [
                    self._place(*self._camera.to_view(x + dx, y + dy))
                    for dx, dy, _ in ((0, 0, 0), *path.points)
                ]
                yield MapObject(
                    *stops[0],
                    name=thing.name,
                    type="path",
                    shape="polyline",
                    points=tuple((u - stops[0][0], v - stops[0][1]) for u, v in stops),
                    properties={
                        PATH_OF: thing.id,
                        "speed": float(path.speed),
                        "loop": path.loop,
                        "steer": path.steer,
                        "grounded": path.grounded,
                        "climb": ",".join(f"{z:g}" for z in (0, *(p[2] for p in path.points))),
                    },
                )

    def _losses(self) -> Iterator[Text]:
        scene = self.scene
        drawn = [row for row, each in enumerate(scene.objects) if each.id not in self.source.held]
        if hidden := int(np.count_nonzero(~scene.shown[drawn])):
            yield counted(
                hidden, "{count} hidden object was left out", "{count} hidden objects were left out"
            )
        sprites = filter(None, map(scene.sprite, {*scene.sprite_ids[drawn].tolist()}))
        if any(each.frames > 1 or each.facings for each in sprites):
            yield Text("The map holds one picture of each object, without its other frames")
