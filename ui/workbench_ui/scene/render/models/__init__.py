"""The art of the built-in objects."""

from collections.abc import Callable

from workbench_ui.scene.render.models import buildings, figures, plants, vehicles
from workbench_ui.scene.render.models.modelling import Model

BUILDERS: dict[str, Callable[[Model, str], None]] = {
    "house": buildings.house,
    "tower": buildings.tower,
    "tree": plants.tree,
    "pine": plants.pine,
    "hedge": plants.hedge,
    "fence": buildings.fence,
    "bus": vehicles.bus,
    "car": vehicles.car,
    "lamp": buildings.lamp,
    "crate": buildings.crate,
    "barrel": buildings.barrel,
    "block": buildings.block,
    "bridge": buildings.bridge,
    "slope": buildings.slope,
    "stairs": buildings.stairs,
    "arch": buildings.arch,
    "figure": figures.figure,
    "zone": buildings.zone,
}
