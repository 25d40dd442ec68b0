"""The scene editor's actions."""

from functools import partial
from typing import TYPE_CHECKING, Any

from workbench.core import Text
from workbench.scene import edits
from workbench.scene.model import GROUND_NAMES, Ground
from workbench_ui.editor.actions import Action, Menu, edit_action, switch
from workbench_ui.editor.canvas_editor import CANVAS_ACTIONS
from workbench_ui.scene import commands

if TYPE_CHECKING:
    from workbench_ui.scene.editor import SceneEditor

NUMBERS_SETTING = "scene.numbers"
MATERIALS = (*list(Ground)[1:], Ground.NONE)


def _has_selection(editor: "SceneEditor") -> bool:
    return bool(editor.selection)


def _has_objects(editor: "SceneEditor") -> bool:
    return bool(editor.document.state.objects)


def _has_paths(editor: "SceneEditor") -> bool:
    return bool(editor.document.state.moving_rows)


def _tool(name: str, text: Text, hint: Text, key: str, icon: str) -> Action["SceneEditor"]:
    return Action(
        f"scene.{name}",
        text,
        hint,
        lambda editor: editor.use_tool(name),
        Menu.TOOLS,
        shortcut=key,
        icon=icon,
        checked=lambda editor: editor.tool_name == name,
    )


def material_action_id(material: Ground) -> str:
    return f"scene.ground.{material.name.lower()}"


def _material(material: Ground) -> Action["SceneEditor"]:
    return Action(
        material_action_id(material),
        GROUND_NAMES[material],
        Text("Paint the ground with this"),
        lambda editor: editor.use_material(material),
        group=Text("Ground"),
        submenu=True,
        shortcut=str(int(material)),
        checked=lambda editor: editor.paints_ground and editor.material is material,
    )


_on_selection = partial(Action[Any], group=Text("Arrange"), enabled=_has_selection)
_selecting = partial(Action[Any], menu=Menu.EDIT, group=Text("Selection"), enabled=_has_objects)
_playing = partial(Action[Any], group=Text("Movement"), toolbar=True, enabled=_has_paths)
_viewing = partial(Action[Any], menu=Menu.VIEW, group=Text("Turn"), toolbar=True)
_ordering = partial(Action[Any], menu=Menu.VIEW, group=Text("Order"), toolbar=True)
_on_sprite = partial(
    Action[Any],
    group=Text("Sprites"),
    enabled=lambda editor: commands.chosen_sprite(editor) is not None,
)

ACTIONS: tuple[Action[Any], ...] = (
    *CANVAS_ACTIONS,
    _tool(
        "select",
        Text("Select"),
        Text("Select, move and resize objects"),
        "S",
        "cursor-default-outline",
    ),
    _tool("place", Text("Place"), Text("Put down the palette's object"), "P", "cube-outline"),
    _tool(
        "path",
        Text("Draw Path"),
        Text("Give an object a path to move along"),
        "W",
        "vector-polyline",
    ),
    _tool("erase", Text("Erase"), Text("Remove objects"), "E", "eraser"),
    _tool("brush", Text("Brush"), Text("Paint the ground freehand"), "B", "brush"),
    _tool("line", Text("Line"), Text("Paint a line of ground"), "L", "vector-line"),
    _tool(
        "rectangle",
        Text("Rectangle"),
        Text("Paint a rectangle of ground"),
        "R",
        "rectangle-outline",
    ),
    _tool("fill", Text("Fill"), Text("Paint a joined area of ground"), "G", "format-color-fill"),
    *map(_material, MATERIALS),
    edit_action("cut", commands.cut, _has_selection),
    edit_action("copy", commands.copy, _has_selection),
    edit_action("paste", commands.paste),
    edit_action("duplicate", commands.duplicate, _has_selection),
    edit_action("delete", commands.delete, _has_selection),
    edit_action(
        "select_all", lambda editor: editor.select(editor.document.state.rows), _has_objects
    ),
    _selecting(
        "scene.next",
        Text("Select Next Object"),
        Text("Step through the objects, hidden ones too"),
        partial(commands.select_next, direction=1),
        shortcut=".",
        icon="chevron-right",
    ),
    _selecting(
        "scene.previous",
        Text("Select Previous Object"),
        Text("Step through the objects, hidden ones too"),
        partial(commands.select_next, direction=-1),
        shortcut=",",
        icon="chevron-left",
    ),
    _on_selection(
        "scene.turn",
        Text("Turn"),
        Text("Turn the selection, or the object being placed, by a quarter"),
        partial(commands.turn, quarters=1),
        shortcut="T",
        icon="format-rotate-90",
        enabled=lambda editor: bool(editor.selection) or editor.tool_name == "place",
    ),
    _on_selection(
        "scene.raise",
        Text("Raise"),
        Text("Move the selection up"),
        partial(commands.lift, direction=1),
        shortcut="PgUp",
        icon="arrow-up",
    ),
    _on_selection(
        "scene.lower",
        Text("Lower"),
        Text("Move the selection down"),
        partial(commands.lift, direction=-1),
        shortcut="PgDown",
        icon="arrow-down",
    ),
    _on_selection(
        "scene.stack",
        Text("Bring to Rest"),
        Text("Stand the selection on whatever is under it"),
        partial(commands.edit_selection, label=Text("Stack objects"), edit=edits.settle),
        shortcut="End",
        icon="arrow-collapse-down",
    ),
    _on_selection(
        "scene.remove_path",
        Text("Remove Path"),
        Text("Have the selection stand still"),
        commands.remove_path,
        icon="vector-polyline-remove",
        enabled=lambda editor: any(
            editor.document.state.find(each).route for each in editor.selection
        ),
    ),
    _viewing(
        "scene.view_left",
        Text("Turn View Left"),
        Text("Turn the view a quarter anticlockwise"),
        lambda editor: editor.turn_view(-1),
        shortcut="[",
        icon="rotate-left",
    ),
    _viewing(
        "scene.view_right",
        Text("Turn View Right"),
        Text("Turn the view a quarter clockwise"),
        lambda editor: editor.turn_view(1),
        shortcut="]",
        icon="rotate-right",
    ),
    _playing(
        "scene.play",
        Text("Play Paths"),
        Text("Start or pause the objects that have paths"),
        lambda editor: editor.playback.play(not editor.playback.playing),
        shortcut="F5",
        icon="play-pause",
        labelled=True,
        checked=lambda editor: editor.playback.playing,
    ),
    _playing(
        "scene.rewind",
        Text("Rewind"),
        Text("Stop, with every object where it was placed"),
        lambda editor: editor.playback.rewind(),
        shortcut="Shift+F5",
        icon="skip-previous",
    ),
    _ordering(
        "scene.sum_order",
        Text("x + y Order"),
        Text("Draw in the usual inexact order, and outline its mistakes"),
        lambda editor: editor.playback.choose_order(exact=not editor.view.stage.exact),
        shortcut="O",
        icon="sort-variant-remove",
        labelled=True,
        checked=lambda editor: not editor.view.stage.exact,
    ),
    _ordering(
        "scene.alternate",
        Text("Alternate"),
        Text("Swap the topological and x + y orders every 3 seconds"),
        lambda editor: editor.playback.alternate(not editor.playback.alternating),
        shortcut="A",
        icon="swap-horizontal",
        labelled=True,
        checked=lambda editor: editor.playback.alternating,
    ),
    switch(
        NUMBERS_SETTING,
        Text("Draw-Order Numbers"),
        Text("Number the objects in the order that they are drawn"),
        group=Text("Order"),
        shortcut="N",
        icon="numeric",
        toolbar=True,
    ),
    Action(
        "scene.import_sprite",
        Text("Import Sprite…"),
        Text("Embed a PNG picture, and add it to the palette"),
        commands.import_sprites,
        group=Text("Sprites"),
        shortcut="Ctrl+I",
        icon="image-plus",
    ),
    _on_sprite(
        "scene.edit_sprite",
        Text("Edit Sprite…"),
        Text("Change the footprint, height or anchor of the palette's sprite"),
        commands.edit_sprite,
        icon="image-edit-outline",
    ),
    _on_sprite(
        "scene.remove_sprite",
        Text("Remove Sprite"),
        Text("Remove the palette's sprite and every object that shows it"),
        commands.remove_sprite,
        icon="image-remove",
    ),
)
