"""Isometric scenes: what reads and edits one. Every edit returns a new scene.

>>> from workbench import scene
>>> hill = scene.raise_ground(scene.Scene.empty(), [(2, 2)], 1)
>>> hill = scene.settle(scene.add(hill, [scene.built_in("tree", 2, 2)]), [1])
>>> hill.find(1).box.z
1.0
"""

from workbench.scene.api import (
    add,
    add_kit,
    built_in,
    lay_ramp,
    make_storeys,
    move,
    of_sprite,
    paint,
    paint_tiles,
    posed,
    raise_ground,
    remove,
    revise,
    save_kit,
    settle,
    tune,
)
from workbench.scene.model import Box, Route, Scene, SceneObject, SceneSettings

__all__ = [
    "Box",
    "Route",
    "Scene",
    "SceneObject",
    "SceneSettings",
    "add",
    "add_kit",
    "built_in",
    "lay_ramp",
    "make_storeys",
    "move",
    "of_sprite",
    "paint",
    "paint_tiles",
    "posed",
    "raise_ground",
    "remove",
    "revise",
    "save_kit",
    "settle",
    "tune",
]
