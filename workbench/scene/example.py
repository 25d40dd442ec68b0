"""The example: a toy town with a hill and a bridge, in which sorting by x + y visibly fails."""

from dataclasses import replace
from typing import Any

from workbench.grid.cells import Rect
from workbench.grid.shapes import rectangle
from workbench.scene import edits
from workbench.scene.formats.letters import tiles_from_rows
from workbench.scene.ground import Ground
from workbench.scene.materials import BUILT_IN_MATERIALS, LETTERS, Material
from workbench.scene.model import Box, Route, Scene, SceneLayer, SceneObject, SceneSettings
from workbench.scene.shapes import built_in

_GROUND = (
    "gggggsgggggg",
    "gggggsgggggg",
    "####gsg#####",
    "g#gggsgggg#g",
    "g#gggsaaag#g",
    "g#gggsaaag#g",
    "g#gggsaaag#g",
    "rrrrrrrrrrrr",
    "rrrrrrrrrrrr",
    "ggggggggssss",
    "gggggggsswww",
    "gggggggswwww",
)
_PAVING = Material("paving", "#e9c9a3", "stone")
_HILLS = (Rect(0, 0, 4, 3), Rect(7, 0, 5, 3))
_HEIGHT = 1.5
_LAYERS = (SceneLayer(1, "Town"), SceneLayer(2, "Plants"), SceneLayer(3, "Traffic"))
# Up one street, over the bridge, down the other, and along the lane under the bridge.
_WALK = ((0, -4), (9, -4), (9, 0.75), (4, 0.75), (4, -5.75), (4, 0.75), (0, 0.75))


def toy_town() -> Scene:
    layout = SceneSettings(len(_GROUND[0]), len(_GROUND), compare_orders=True)
    ground = Ground.flat(tiles_from_rows(_GROUND, LETTERS, "ground"))
    town = Scene(layout, ground, materials=(*BUILT_IN_MATERIALS, _PAVING), layers=_LAYERS)
    for hill in _HILLS:
        town = edits.raise_ground(town, rectangle(hill, filled=True), _HEIGHT)
    for street in (1, 10):
        town = edits.lay_ramp(town, (street, 6), (street, 2))
    walk = Route(tuple((x, y, 0) for x, y in _WALK), loop=True)
    drive = Route(((10, 0, 0),), speed=1.25)
    for thing in (
        _thing("House", "house", 0, 0, facing=1),
        _thing("Tower", "tower", 7.5, 0.5, facing=1),
        _thing("Hedge", "hedge", 2, 9, layer=2),
        _thing("Tree", "tree", 3, 0, layer=2),
        _thing("Crate", "crate", 6, 5, group="Market"),
        _thing("Bus", "bus", 0, 8, layer=3, properties={"line": "7"}, path=drive),
        _thing("Bridge", "bridge", 0, 0, box=Box(4, 2, 0, 3, 1, 0.25)),
        _thing("Walker", "figure", 1.3, 6.3, layer=3, facing=3, path=walk),
        _thing("Inn", "house", 10, 0, facing=1, color="#f2a13c"),
        _thing("Barrel", "barrel", 7, 5, group="Market"),
        _thing("Trader", "figure", 8.3, 5.3, group="Market", facing=1, color="#8a5cd6"),
        _thing("Lamp", "lamp", 4.25, 6.25),
        _thing("Pine", "pine", 0, 11, layer=2),
        _thing("Pine", "pine", 0, 3, layer=2),
        _thing("Fence", "fence", 2, 11.5),
        _thing("Fence", "fence", 4, 11.5),
    ):
        town = edits.add(town, [edits.rested(town, thing)])
    return town


def _thing(name: str, shape: str, x: float, y: float, **fields: Any) -> SceneObject:
    return replace(built_in(shape, x, y), name=name, **fields)
