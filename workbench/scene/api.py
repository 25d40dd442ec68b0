"""The scene's public calls. Each refuses a bad argument with a ValueError that quotes it."""

import warnings
from collections.abc import Container, Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from sys import float_info
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from workbench.core import Text
from workbench.core.arguments import checked, require, require_cells, require_fields
from workbench.core.model.ids import unknown_id
from workbench.core.model.tables import index_named
from workbench.core.parameters import declared_in
from workbench.grid.cells import Cell
from workbench.scene import edits, routes, shapes
from workbench.scene.kits import sharing
from workbench.scene.model import (
    FIRST_LAYERS,
    MOST_POINTS,
    SPRITE,
    Scene,
    SceneObject,
    Sprite,
    box_array,
    lacking,
)

_Finite = Annotated[float, Meta(ge=-float_info.max, le=float_info.max)]


@checked
def built_in(shape: str, x: _Finite = 0, y: _Finite = 0, z: _Finite = 0) -> SceneObject:
    """Make an object as the palette offers it. It gets its id when it is added to a scene."""
    _require_known("shape", shape, shapes.SHAPES)
    return shapes.built_in(shape, x, y, z)


@checked
def of_sprite(sprite: Sprite, x: _Finite = 0, y: _Finite = 0, z: _Finite = 0) -> SceneObject:
    """Make an object that shows one of a scene's `sprites`."""
    return shapes.of_sprite(sprite, x, y, z)


@checked
def add(scene: Scene, things: Iterable[SceneObject]) -> Scene:
    """Append objects, which get the ids from `scene.next_id` on."""
    return edits.add(scene, _fitting(scene, list(things)))


@checked
def remove(scene: Scene, ids: Iterable[int]) -> Scene:
    """Delete objects."""
    return edits.remove(scene, _known(scene, ids))


@checked
def revise(scene: Scene, object_id: int, /, **values: Any) -> Scene:
    """Change fields of an object, such as its `name`, `box` or `path`."""
    thing = scene.find(*_known(scene, [object_id]))
    values, declared = require_fields(thing, values), declared_in(SceneObject)
    for name in declared.keys() & values:
        values[name] = declared[name].checked(name, values[name])
    _require_known("layer", values.get("layer", thing.layer), {each.id for each in scene.layers})
    return edits.revise(scene, _fitting(scene, [replace(thing, **values)]))


@checked
def tune(scene: Scene, **parameters: Any) -> Scene:
    """Change fields of the scene's `SceneSettings`. Ground that a smaller size hides is kept."""
    layout = replace(scene.layout, **require_fields(scene.layout, parameters))
    return edits.with_layout(scene, layout)


@checked
def move(
    scene: Scene,
    ids: Iterable[int],
    dx: _Finite,
    dy: _Finite,
    dz: _Finite = 0,
    *,
    rest: bool = False,
) -> Scene:
    """Shift objects. With `rest`, they then settle as a group."""
    return edits.move(scene, _known(scene, ids), dx, dy, dz, rest=rest)


@checked
def settle(scene: Scene, ids: Iterable[int], *, on_top: bool = False) -> Scene:
    """Move objects up or down as a group, to the nearest place of rest or else the highest."""
    return edits.settle(scene, _known(scene, ids), on_top=on_top)


@checked
def paint(scene: Scene, cells: Any, material: int | str) -> Scene:
    """Paint cells `(x, y)` with the material of this name, or number from 1. 0 is no ground."""
    if isinstance(material, str):
        material = index_named(scene.materials, material) + 1
    _require_known("material", material, range(len(scene.materials) + 1))
    return edits.paint(scene, require_cells(cells), material)


@checked
def paint_tiles(scene: Scene, layer: int, cells: Any, sprite: int) -> Scene:
    """Put the tile with this id in cells `(x, y)` of the layer with this id. 0 erases."""
    _require_known("layer", layer, {each.id for each in scene.layers})
    _require_known("tile", sprite, {0, *(each.id for each in scene.sprites if not each.solid)})
    return edits.paint_tiles(scene, layer, require_cells(cells), sprite)


@checked
def make_storeys(scene: Scene) -> Scene:
    """Make ground of the lowest tile layer of blocks, and solid objects of the layers above."""
    from workbench.scene.kits.blocks import in_storeys  # Pillow loads slowly.

    return in_storeys(scene)


@checked
def raise_ground(scene: Scene, cells: Any, height: _Finite) -> Scene:
    """Raise cells `(x, y)`, with what stands on them. A negative height lowers them, down to 0."""
    return edits.raise_ground(scene, require_cells(cells), height)


@checked
def lay_ramp(scene: Scene, start: Cell, end: Cell) -> Scene:
    """Slope the rectangle between two tiles evenly, from the lower one up to the higher one."""
    return edits.lay_ramp(scene, (start[0], start[1]), (end[0], end[1]))


@checked
def add_kit(scene: Scene, path: str | PathLike[str]) -> Scene:
    """Add the sprites and materials of a `.kit`, a folder of pictures or a Tiled tileset."""
    from workbench.scene.kits.pictures import read_kit  # Pillow and Tiled's reader load slowly.

    left_out: list[Text] = []
    kit, link = read_kit([Path(path)], scene.layout.projection, left_out)
    changed = sharing.with_kit(scene, kit, link)
    for each in (*left_out, *sharing.room_warnings(scene, kit)):
        warnings.warn(str(each), stacklevel=3)
    return changed


@checked
def save_kit(scene: Scene, path: str | PathLike[str]) -> Scene:
    """Write the scene's sprites and tiled materials as a `.kit`, which the new scene follows."""
    return sharing.save_kit(scene, Path(path))


@checked
def posed(scene: Scene, seconds: _Finite) -> list[SceneObject]:
    """List the objects that have a path, as they stand after travelling for so long."""
    return routes.posed(scene, seconds)


def _known(scene: Scene, ids: Iterable[int]) -> list[int]:
    if strangers := [each for each in ids if each not in scene.rows]:
        raise unknown_id(strangers[0])
    return list(ids)


def _fitting(scene: Scene, things: list[SceneObject]) -> list[SceneObject]:
    """Refuse objects that the scene's file could not hold."""
    # A new object has the first layer's id, and joins another layer if that one is gone.
    layers = {each.id for each in (*FIRST_LAYERS, *scene.layers)}
    sprites, colors = {each.id for each in scene.sprites}, declared_in(SceneObject)["color"]
    sorts = {(each.shape, each.layer, each.sprite, each.color) for each in things}
    for shape, layer, sprite, color in sorts:
        _require_known("shape", shape, shapes.SHAPES)
        _require_known("layer", layer, layers)
        _require_known("sprite", sprite, sprites if shape == SPRITE else {None, *sprites})
        colors.checked("color", color)
    for path in filter(None, (each.path for each in things)):
        require("points", path.points, Iterable[tuple[_Finite, _Finite, _Finite]])
        require(
            "the number of points", len(path.points), Annotated[int, Meta(ge=1, le=MOST_POINTS)]
        )
    for row in np.flatnonzero(np.isnan(box_array(each.box for each in things)).any(axis=1)):
        require("box", things[row].box, tuple[_Finite, ...])
    return things


def _require_known(what: str, value: object, known: Container[object]) -> None:
    if value not in known:
        raise lacking(what, value)
