"""Isometric scenes: what reads and edits one. Every edit returns a new scene.

>>> from workbench import scene
>>> hill = scene.raise_ground(scene.Scene.empty(), [(2, 2)], 1)
>>> hill = scene.settle(scene.add(hill, [scene.built_in("tree", 2, 2)]), [1])
>>> hill.find(1).box.z
1.0
"""

from workbench.scene.edits import (
    add,
    change,
    delete,
    lay_ramp,
    move,
    paint,
    raise_ground,
    settle,
)
from workbench.scene.model import Box, Route, Scene, SceneObject, SceneSettings
from workbench.scene.routes import posed
from workbench.scene.shapes import built_in, of_sprite

__all__ = [
    "Box",
    "Route",
    "Scene",
    "SceneObject",
    "SceneSettings",
    "add",
    "built_in",
    "change",
    "delete",
    "lay_ramp",
    "move",
    "of_sprite",
    "paint",
    "posed",
    "raise_ground",
    "settle",
]
