"""The example: a toy town in which sorting by x + y visibly fails."""

from dataclasses import replace

from workbench.scene import edits
from workbench.scene.formats.native import ground_from_rows
from workbench.scene.model import Layout, Route, Scene
from workbench.scene.shapes import built_in

_GROUND = (
    "ggggggg",
    "ggggggg",
    "ggsgggg",
    "rrrrrrr",
    "rrrrrrr",
    "ggggggs",
    "ggggsww",
)


def toy_town() -> Scene:
    line = Route(((5, 0, 0),), speed=1.25)
    things = (
        replace(built_in("house", 1, 0), name="House", facing=1),
        replace(built_in("tower", 5, 0), name="Tower", facing=1),
        replace(built_in("hedge", 1, 5), name="Hedge"),
        replace(built_in("tree", 0, 2), name="Tree"),
        replace(built_in("crate", 6, 2), name="Crate"),
        replace(built_in("bus", 0, 4), name="Bus", properties=(("line", "7"),), route=line),
    )
    return edits.add(Scene(Layout(7, 7, compare_orders=True), ground_from_rows(_GROUND)), things)
