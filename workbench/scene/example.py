"""The example: a toy town with a hill and a bridge, in which sorting by x + y visibly fails."""

from dataclasses import replace
from typing import Any

from workbench.grid.cells import Rect
from workbench.grid.shapes import rectangle
from workbench.scene import edits
from workbench.scene.formats.letters import tiles_from_rows
from workbench.scene.ground import Ground
from workbench.scene.materials import LETTERS
from workbench.scene.model import Box, Route, Scene, SceneObject, SceneSettings
from workbench.scene.shapes import built_in

_GROUND = (
    "gggggsggggg",
    "gggggsggggg",
    "####gsg###g",
    "g#gggsggg#g",
    "g#gggsggg#g",
    "g#gggsggg#g",
    "g#gggsggg#g",
    "rrrrrrrrrrr",
    "rrrrrrrrrrr",
    "gggggggggss",
    "ggggggggsww",
)
_HILLS = (Rect(0, 0, 4, 3), Rect(7, 0, 4, 3))
_HEIGHT = 1.5


def toy_town() -> Scene:
    layout = SceneSettings(len(_GROUND[0]), len(_GROUND), compare_orders=True)
    town = Scene(layout, Ground.flat(tiles_from_rows(_GROUND, LETTERS, "ground")))
    for hill in _HILLS:
        town = edits.raise_ground(town, rectangle(hill, filled=True), _HEIGHT)
    for street in (1, 9):
        town = edits.lay_ramp(town, (street, 6), (street, 2))
    # Up one street, over the bridge, down the other, and along the lane under the bridge.
    walk = (
        (0, -4, 0),
        (8, -4, 0),
        (8, 0.75, 0),
        (4, 0.75, 0),
        (4, -5.75, 0),
        (4, 0.75, 0),
        (0, 0.75, 0),
    )
    things = (
        _named("House", built_in("house", 0, 0), facing=1),
        _named("Tower", built_in("tower", 8, 0), facing=1),
        _named("Hedge", built_in("hedge", 2, 9)),
        _named("Tree", built_in("tree", 3, 0)),
        _named("Crate", built_in("crate", 10, 1, _HEIGHT)),
        _named(
            "Bus",
            built_in("bus", 0, 8),
            properties={"line": "7"},
            path=Route(((9, 0, 0),), speed=1.25),
        ),
        _named("Bridge", built_in("bridge"), box=Box(4, 2, 0, 3, 1, 0.25)),
        _named("Walker", built_in("figure", 1.3, 6.3), facing=3, path=Route(walk, loop=True)),
        _named("Pine", built_in("pine", 0, 10)),
        _named("Lamp", built_in("lamp", 2.25, 6.25)),
    )
    return edits.add(town, (edits.rested(town, each) for each in things))


def _named(name: str, thing: SceneObject, **fields: Any) -> SceneObject:
    return replace(thing, name=name, **fields)
