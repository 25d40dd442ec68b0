"""A map's objects as those of a scene.

One that we wrote says in its properties what it was. Of any other, a tile becomes an object with
no footprint yet, and a shape becomes a zone.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from workbench.core.model.types import TypedField
from workbench.core.records import COLOR_PATTERN
from workbench.io.maps.marks import layer_role
from workbench.io.maps.properties import entity_properties, fields_of, files_in, take_ours
from workbench.io.maps.tiled import geometry
from workbench.io.maps.tiled.records import (
    ImageLayer,
    MapLayer,
    MapObject,
    ObjectLayer,
    PropertyValue,
)
from workbench.scene.edits.objects import tidy_boxes
from workbench.scene.formats.tiled.frame import MapFrame
from workbench.scene.formats.tiled.legend import HUNG_AT, OBJECTS, PATH_OF, PIECE_OF
from workbench.scene.formats.tiled.sprites import Hung, MapSprites
from workbench.scene.forms import FORMS
from workbench.scene.model import MOST_POINTS, SPRITE, ZONE, Box, Route, SceneObject
from workbench.scene.projection import Point
from workbench.scene.shapes import SHAPES

COLUMN = ("tile_x", "tile_y", "tile_z", "ramp")
_FIELDS = ("shape", "color", "facing", "sprite", "layer", "group", "platform", HUNG_AT)
_LATER_FIELDS = ("flat", "floats", "form", "walkable")
_UNMOVED = 0.002
"""The tiles by which a place may change when Tiled rounds it."""


class MapObjects:
    """Makes a scene's objects. `layer_of` gives the layer's id for a map's layer, or a name."""

    def __init__(self, frame: MapFrame, layer_of: Callable[[MapLayer, str], int]) -> None:
        self._frame, self._map, self._layer_of = frame, frame.tiled, layer_of
        self.sprites = MapSprites(frame.tiled)
        self.fields: dict[str, dict[str, TypedField]] = defaultdict(dict)
        """The fields that each type needs."""
        self.paths: dict[str, Route] = {}
        self._later_pieces: dict[str, list[int]] = defaultdict(list)
        for placed in (each for layer in self._map.object_layers for each in layer.objects):
            if path := self._path(placed):
                self.paths[str(placed.properties[PATH_OF])] = path
            elif PIECE_OF in placed.properties:
                self._later_pieces[str(placed.properties[PIECE_OF])].append(placed.gid)

    def things_of(self, placed: MapObject, layer: MapLayer) -> list[SceneObject]:
        """Make one object, or one for each stroke of a line, or none if its picture is missing."""
        properties = self._map.properties_of(placed)
        fields, type_name = take_fields(properties), self._map.class_of(placed)
        if fields:
            things = [self._ours(placed, layer, fields)]
            type_name = "" if type_name in SHAPES else type_name
        else:
            things = [self._foreign(each, layer) for each in _strokes(placed)]
        if type_name:
            self.fields[type_name].update(fields_of(properties, self._map.enums))
        shared: dict[str, Any] = {
            "id": placed.id,
            "name": placed.name or placed.text,
            "hidden": not placed.visible,
            "path": self.paths.get(str(placed.id)),
            "type": type_name,
            "properties": entity_properties(properties),
            "files": files_in(properties),
        }
        return [replace(each, **shared) for each in things if each]

    def picture_of(self, layer: ImageLayer) -> list[SceneObject]:
        if layer.image is None:
            return []
        at = self._frame.on_screen(self._frame.picture_corner, layer)
        return [self._hung(Hung(self.sprites.picture(layer.image, layer.name), at), layer)]

    def box_of(self, placed: MapObject, layer: MapLayer, fields: dict[str, Any]) -> Box:
        """The box of an object of ours, which may have been moved in Tiled."""
        box = now = fields["box"]
        if fields.get("shape") == ZONE and not placed.gid:
            now = self._zone_box(placed, layer)._replace(z=box.z, h=box.h)
        elif len(hung := _numbers(fields.get(HUNG_AT))) == 2:
            moved = np.subtract(self._on_screen(placed, layer), hung).tolist()
            now = box.moved(*self._frame.projection.to_ground(*moved))
        changed = np.where(np.abs(np.subtract(now, box)) < _UNMOVED, box, np.round(now, 3))
        return tidy_boxes(np.nan_to_num(changed[None]))[0]

    def _on_screen(self, placed: MapObject, layer: MapLayer) -> Point:
        return self._frame.on_screen(self._frame.pixel_of(placed.x, placed.y), layer)

    def _foreign(self, placed: MapObject, layer: MapLayer) -> SceneObject | None:
        if placed.gid:
            hung = self.sprites.of_object(placed, self._on_screen(placed, layer))
            return hung and self._hung(hung, layer)
        box = self._zone_box(placed, layer)
        return SceneObject(0, ZONE, box, SHAPES[ZONE].color, layer=self._layer_of(layer, ""))

    def _zone_box(self, placed: MapObject, layer: MapLayer) -> Box:
        frame = self._frame
        pixels = (frame.pixel_of(x, y) for x, y in geometry.outline(self._map, placed).tolist())
        outline = np.array(
            [frame.projection.to_ground(*frame.on_screen(at, layer)) for at in pixels]
        )
        w, d = np.maximum(np.ptp(outline, axis=0), 0.25).tolist()
        x, y = ((outline.min(axis=0) + outline.max(axis=0)) / 2).tolist()
        return Box(x - w / 2, y - d / 2, 0, w, d, 0)

    def _ours(
        self, placed: MapObject, layer: MapLayer, fields: dict[str, Any]
    ) -> SceneObject | None:
        box, shape = self.box_of(placed, layer, fields), str(fields.get("shape"))
        thing = SceneObject(
            0,
            SPRITE,
            box,
            layer=self._layer_of(layer, str(fields.get("layer") or "")),
            group=str(fields.get("group") or ""),
            platform=bool(fields.get("platform")),
            floats=bool(fields.get("floats")),
        )
        facing = facing_in(fields)
        if shape in SHAPES and shape != SPRITE and (color := color_in(fields.get("color"))):
            return replace(thing, shape=shape, color=color, facing=facing)
        if (hung := self.sprites.of_object(placed, self._on_screen(placed, layer))) is None:
            return None
        sprite = hung.sprite
        if pieces := self._later_pieces.get(str(placed.id)):
            sprite = self.sprites.joined(sprite, [placed.gid, *pieces])
        shift = np.subtract(self._frame.projection.to_screen(*box.middle), hung.at)
        x, y = np.add(sprite.anchor, shift).tolist()
        name, size = str(fields.get("sprite") or sprite.name), (box.w, box.d, box.h)
        own = replace(
            sprite,
            name=name,
            size=size,
            anchor=(x, y),
            solid=not fields.get("flat"),
            tile="",
            type="",
            group="",
        )
        if str(fields.get("form")) in FORMS:  # Its one picture looks the way that it was placed.
            own = replace(
                own, form=fields["form"], facings=(2 * facing,), size=box.turned(facing)[3:]
            )
            thing = replace(thing, facing=facing)
        own = replace(own, walkable=bool(fields.get("walkable")))
        return replace(thing, sprite=self.sprites.changed(own).id)

    def _hung(self, hung: Hung, layer: MapLayer) -> SceneObject:
        (x, y), side = self._frame.projection.to_ground(*hung.at), hung.scale
        box = Box(x - side / 2, y - side / 2, 0, side, side, 0)
        return SceneObject(
            0, SPRITE, box, tint_of(layer), sprite=hung.sprite.id, layer=self._layer_of(layer, "")
        )

    def _path(self, placed: MapObject) -> Route | None:
        points, frame = placed.points[1 : MOST_POINTS + 1], self._frame
        if PATH_OF not in placed.properties or not points:
            return None
        heights = _numbers(placed.properties.get("climb"))[1:] + [0] * len(points)
        offsets = np.round(
            [frame.projection.to_ground(*frame.pixel_of(*each)) for each in points], 4
        ).tolist()
        return Route(
            tuple((x, y, z) for (x, y), z in zip(offsets, heights, strict=False)),
            min(max(number_in(placed, "speed"), 0.1), 20),
            *(bool(placed.properties.get(name)) for name in ("loop", "steer", "grounded")),
        )


def entities_in(layer: MapLayer, *, with_ground: bool = False) -> Iterator[MapObject]:
    """Yield a layer's objects as they are drawn, without those of ours that are only pictures."""
    if isinstance(layer, ObjectLayer):
        drawn = sorted(layer.objects, key=lambda each: each.y) if layer.top_down else layer.objects
        for each in drawn:
            is_ground = is_column(each) or (each.type == "shadows" and layer_role(layer) == OBJECTS)
            if not (
                {PIECE_OF, PATH_OF} & each.properties.keys() or (is_ground and not with_ground)
            ):
                yield each


def is_column(placed: MapObject) -> bool:
    return all(name in placed.properties for name in COLUMN)


def take_fields(properties: dict[str, PropertyValue]) -> dict[str, Any] | None:
    """Remove our properties from an object's. None, and nothing removed, if it is not ours."""
    rest = dict(properties)
    box = [take_ours(rest, f"box_{name}") for name in Box._fields]
    if not all(isinstance(each, int | float) for each in box):
        return None
    names = _FIELDS if "shape" in rest and "color" in rest else ("facing",)
    fields: dict[str, Any] = {name: take_ours(rest, name) for name in names}
    if fields.get(HUNG_AT):  # In an export that has none, these names are the user's.
        fields |= {name: take_ours(rest, name) for name in _LATER_FIELDS}
    properties.clear()
    properties.update(rest)
    return fields | {"box": Box._make(box)}


def facing_in(fields: Mapping[str, Any]) -> int:
    facing = fields.get("facing")
    return facing % 4 if type(facing) is int else 0


def tint_of(layer: MapLayer) -> str:
    return "#" + bytes(round(255 * each) for each in layer.tint[:3]).hex()


def color_in(value: object) -> str | None:
    color = "#" + str(value)[-6:]
    return color if re.fullmatch(COLOR_PATTERN, color) else None


def number_in(placed: MapObject, name: str) -> float:
    value = placed.properties.get(name)
    return value if isinstance(value, int | float) and math.isfinite(value) else 0


def _numbers(text: object) -> list[float]:
    try:
        numbers: list[float] = np.nan_to_num(
            [float(each) for each in str(text).split(",")]
        ).tolist()
    except ValueError:
        return []
    return numbers


def _strokes(placed: MapObject) -> list[MapObject]:
    """Part an open line into its strokes, each of which becomes a zone."""
    if placed.shape != "polyline" or len(placed.points) < 3:
        return [placed]
    return [replace(placed, points=ends) for ends in pairwise(placed.points)]
