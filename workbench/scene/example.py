"""The examples: a toy town of the built-in objects, and a street built from a kit of pictures."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from workbench.grid.cells import Rect
from workbench.grid.shapes import rectangle
from workbench.scene import edits
from workbench.scene.formats.letters import tiles_from_rows
from workbench.scene.ground import Ground
from workbench.scene.kits.sharing import with_kit
from workbench.scene.materials import BUILT_IN_MATERIALS, LETTERS, Material
from workbench.scene.model import Box, Route, Scene, SceneLayer, SceneObject, SceneSettings
from workbench.scene.shapes import built_in, of_sprite

KIT_FOLDER = Path(str(files("workbench_resources").joinpath("examples", "street-kit")))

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

_STREET = (
    "ggggggggggg",
    "gggggaaaggg",
    "gggggaaaggg",
    "gggggaaaggg",
    "aaaaaaaaaaa",
    "rrrrrrrrrrr",
    "rrrrrrrrrrr",
    "aaaaaaaaaaa",
    "ggggggggggg",
)
_STACKS = {
    (0, 3): ("shop grocer", "storey brick", "roof slate"),
    (1, 3): ("shop baker", "storey cream", "storey cream", "roof red"),
    (2, 3): ("shop cafe", "storey mint", "roof slate"),
    (3, 3): ("shop grocer", "roof red"),
    (5, 0): ("shop cafe", "storey mint", "storey mint", "roof red"),
    (6, 0): ("shop baker", "storey cream", "roof slate"),
    (7, 0): ("shop grocer", "storey brick", "roof red"),
    (9, 1): ("cherry tree",),
    (10, 3): ("shop baker", "roof red"),
    (6, 2): ("fountain",),
    (8, 3): ("stall",),
    (1, 8): ("cherry tree",),
}
"""The sprites on each tile of the street, from the ground up."""


def kit_street() -> Scene:
    """Build a street from a folder of pictures, which is read as Add a Folder reads one."""
    from workbench.scene.kits.pictures import kit_of  # Pillow and Tiled's reader load slowly.

    ground = Ground.flat(tiles_from_rows(_STREET, LETTERS, "ground"))
    layout = SceneSettings(len(_STREET[0]), len(_STREET))
    street = Scene(layout, ground, materials=(*BUILT_IN_MATERIALS, _PAVING))
    kit = kit_of([KIT_FOLDER], layout.projection, [])
    # Embedded, so that a saved copy does not depend on where the program is installed.
    art = tuple(replace(each, path="", data=Path(each.path).read_bytes()) for each in kit.art)
    street = with_kit(street, replace(kit, art=art))
    sprites = {each.name: each for each in street.sprites}
    for (x, y), names in _STACKS.items():
        pieces = [of_sprite(sprites[name], x, y, z) for z, name in enumerate(names)]
        street = edits.add(street, pieces)
    return edits.add(
        street,
        [
            _thing("Bus", "bus", 0, 6, path=Route(((9, 0, 0),), speed=1.25)),
            _thing("Player", "figure", 5.3, 4.3, facing=1),
            _thing("Lamp", "lamp", 4.25, 7.25),
            _thing("Lamp", "lamp", 9.25, 7.25),
        ],
    )


def toy_town() -> Scene:
    """Build a town with a hill and a bridge, in which sorting by x + y visibly fails."""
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
