"""Choosing a tool, and a material to paint with."""

from typing import Any

from workbench.core import Text
from workbench.scene.materials import BUILT_IN_MATERIALS, NO_GROUND
from workbench_ui.editor.actions import Action
from workbench_ui.editor.tools import tool_action
from workbench_ui.scene.panels.palette import ObjectPalette

TOOL_ACTIONS: tuple[Action[Any], ...] = (
    tool_action(
        "scene.select",
        Text("Select"),
        Text("Select, move and resize objects"),
        "S",
        "cursor-default-outline",
    ),
    tool_action(
        "scene.place", Text("Place"), Text("Put down the palette's object"), "P", "cube-outline"
    ),
    tool_action(
        "scene.path",
        Text("Draw Path"),
        Text("Give an object a path to move along"),
        "W",
        "vector-polyline",
    ),
    tool_action("scene.erase", Text("Erase"), Text("Remove objects"), "E", "eraser"),
    tool_action("scene.brush", Text("Brush"), Text("Paint the ground freehand"), "B", "brush"),
    tool_action("scene.line", Text("Line"), Text("Paint a line of ground"), "L", "vector-line"),
    tool_action(
        "scene.rectangle",
        Text("Rectangle"),
        Text("Paint a rectangle of ground"),
        "R",
        "rectangle-outline",
    ),
    tool_action(
        "scene.fill", Text("Fill"), Text("Paint a joined area of ground"), "G", "format-color-fill"
    ),
    tool_action(
        "scene.hill", Text("Raise and Lower Ground"), Text("Make hills and cliffs"), "H", "terrain"
    ),
    tool_action(
        "scene.level",
        Text("Level Ground"),
        Text("Give tiles the height of another"),
        "V",
        "arrow-collapse-vertical",
    ),
    tool_action(
        "scene.ramp",
        Text("Ramp"),
        Text("Slope the ground from a low tile up to a high one"),
        "M",
        "slope-uphill",
    ),
)


def _material(number: int, name: str, text: Text) -> Action[ObjectPalette]:
    def choose(palette: ObjectPalette) -> None:
        palette.choose_material(number)
        palette.material_picked.emit()

    hint = Text("Paint the ground with this")
    return Action(
        f"scene.ground.{name}",
        text,
        hint,
        choose,
        group=Text("Ground"),
        submenu=True,
        shortcut=str(number),
        checked=lambda palette: palette.material == number,
    )


# The ids name the materials that a new scene has in these places.
MATERIAL_ACTIONS = (
    *(
        _material(number, each.name, Text("Material {number}", number=number))
        for number, each in enumerate(BUILT_IN_MATERIALS, 1)
    ),
    _material(NO_GROUND, "none", Text("No ground")),
)
