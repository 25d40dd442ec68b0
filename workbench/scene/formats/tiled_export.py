"""A scene as an isometric map of Tiled. The interface draws its pictures."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from workbench.core import DocumentError, Output, Text, counted
from workbench.io.maps.marks import LEGEND, marked
from workbench.io.maps.properties import PropertyWriter
from workbench.io.maps.tiled.records import (
    ColorValue,
    Gids,
    MapLayer,
    MapObject,
    ObjectLayer,
    PropertyValue,
    TiledMap,
    TiledProperties,
    TiledTileset,
    TileLayer,
    in_sequence,
)
from workbench.io.maps.tiled.writer import export_map
from workbench.scene.formats.tiled_legend import GROUND, OBJECTS, PATH_OF, PATHS, ZONES, legend_for
from workbench.scene.ground import LEVEL
from workbench.scene.materials import Material
from workbench.scene.model import ZONE, Box
from workbench.scene.stage import SceneStage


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
    """All of a scene's map but its pictures. `facing_of` tells which way a row is drawn."""

    def __init__(self, stage: SceneStage, scale: int, facing_of: Callable[[int], int]) -> None:
        self._stage, self._scene, self._scale = stage, stage.scene, scale
        self._facing_of = facing_of
        layout = self._scene.layout
        width, height = self.tile_size = layout.tile_width * scale, layout.tile_height * scale
        if width % 2 or height % 2:
            cause = Text(
                "Tiled misplaces tiles of {width} × {height} pixels; choose an even scale",
                width=width,
                height=height,
            )
            raise DocumentError(cause)
        self._properties = PropertyWriter(self._scene.types)
        self._layer_names = {each.id: each.name for each in self._scene.layers}

    def assembled(
        self,
        tilesets: Sequence[TiledTileset],
        ground: Gids,
        backdrop: Sequence[MapLayer],
        solids: Sequence[MapObject],
        margins: Sequence[MapLayer],
    ) -> TiledMap:
        """The map with what was drawn, and with the scene's paths and zones."""
        layers = [
            marked(TileLayer(GROUND, ground), GROUND),
            *backdrop,
            marked(ObjectLayer(OBJECTS, solids), OBJECTS),
            marked(ObjectLayer(PATHS, list(self._paths()), visible=False), PATHS),
            *margins,
        ]
        if zones := list(self._zones()):
            layers.append(marked(ObjectLayer(ZONES, zones, visible=False), ZONES))
        layout = self._scene.layout
        return TiledMap(
            self._stage.camera.view_size,
            self.tile_size,
            in_sequence(tilesets),
            layers,
            isometric=True,
            properties={
                "height_step": layout.height_step * self._scale,
                "shadows": layout.shadows,
                LEGEND: legend_for(self._scene),
            },
        )

    def written(self, tiled: TiledMap, target: Path) -> Output:
        """The map's file, with its pictures beside it and what to warn of."""
        pictures: dict[str, bytes] = {}
        output = export_map(tiled, target, pictures)
        warnings = (*output.warnings, *self._properties.warnings, *self._losses())
        return Output(output.data, warnings, pictures)

    def column_properties(self, tile: int) -> TiledProperties:
        """The properties of a raised tile of the ground, which is drawn as an object."""
        ground = self._stage.ground
        y, x = divmod(tile, ground.size[0])
        return {
            "ground": self._scene.materials[ground.materials[y, x] - 1].name,
            "tile_x": x,
            "tile_y": y,
            "tile_z": int(ground.feet[y, x]) * LEVEL,
            "ramp": int(ground.ramps[y, x]),
        }

    def object_properties(self, row: int) -> TiledProperties:
        """The properties of the object in this row of the stage."""
        thing, box = self._stage.things[row], self._stage.boxes[row].tolist()
        ours: dict[str, PropertyValue] = {}
        if self._scene.solid[row] or thing.shape == ZONE:
            ours = {f"box_{name}": value for name, value in zip(Box._fields, box, strict=True)}
            ours |= {"facing": self._facing_of(row), "shape": thing.shape}
            ours |= {
                "color": ColorValue.opaque(thing.color),
                "layer": self._layer_names[thing.layer],
            }
        sprite = self._scene.sprite(thing.sprite)
        optional: TiledProperties = {
            "sprite": sprite.name if sprite else "",
            "group": thing.group,
            "platform": thing.platform,
        }
        ours |= {name: value for name, value in optional.items() if value}
        return self._properties.properties(thing, ours)

    def _zones(self) -> Iterator[MapObject]:
        for row, thing in enumerate(self._stage.things):
            if thing.shape == ZONE and self._scene.shown[row]:
                x, y, _, w, d, _ = (self._stage.boxes[row] * self.tile_size[1]).tolist()
                yield MapObject(
                    x,
                    y,
                    w,
                    d,
                    thing.name,
                    thing.type,
                    id=thing.id,
                    properties=self.object_properties(row),
                )

    def _paths(self) -> Iterator[MapObject]:
        camera, unit = self._stage.camera, self.tile_size[1]
        for row in self._scene.moving_rows:
            thing = self._stage.things[row]
            if (path := thing.path) and self._scene.shown[row]:
                x, y, _ = thing.box.middle
                start_x, start_y = camera.to_view(x, y)
                stops = [camera.to_view(x + dx, y + dy) for dx, dy, _ in ((0, 0, 0), *path.points)]
                yield MapObject(
                    start_x * unit,
                    start_y * unit,
                    name=thing.name,
                    type="path",
                    shape="polyline",
                    points=tuple(((x - start_x) * unit, (y - start_y) * unit) for x, y in stops),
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
        if hidden := int(np.count_nonzero(~self._scene.shown)):
            yield counted(
                hidden, "{count} hidden object was left out", "{count} hidden objects were left out"
            )
        if any(each.frames > 1 or each.facings for each in self._scene.sprites):
            yield Text("The map holds one picture of each object, without its other frames")
