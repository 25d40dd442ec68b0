"""Choosing a tool, and a material to paint with."""

from workbench.core import Text
from workbench.scene.materials import BUILT_IN_MATERIALS, NO_GROUND
from workbench_ui.editor.actions import Action, Menu
from workbench_ui.editor.tools import ERASE, PLACE, POINTER
from workbench_ui.scene.panels.palette import ObjectPalette
from workbench_ui.scene.tools.ground import GROUND_TOOLS
from workbench_ui.scene.tools.pathing import DRAW_PATH
from workbench_ui.scene.tools.placing import EraseTool, ObjectPlaceTool
from workbench_ui.scene.tools.selecting import ObjectSelectTool

TOOLS = (
    POINTER.of(Text("Select, move and resize objects"), ObjectSelectTool),
    PLACE.of(Text("Put down the palette's object"), ObjectPlaceTool),
    ERASE.of(Text("Remove objects"), EraseTool),
    *GROUND_TOOLS,
    DRAW_PATH,
)


def _material(number: int, name: str, text: Text) -> Action[ObjectPalette]:
    hint = Text("Paint the ground with this")
    return Action(
        f"scene.ground.{name}",
        text,
        hint,
        lambda palette: palette.pick_material(number),
        group=Text("Ground"),
        menu=Menu.NONE,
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
