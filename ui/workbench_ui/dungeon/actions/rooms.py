"""The commands that ask something first: names, templates, and a generator for an area."""

from functools import partial

from workbench.core import Text
from workbench.dungeon.handouts.room_key import number_rooms
from workbench_ui.dungeon.actions.tab import DungeonTab
from workbench_ui.dungeon.panels.area import regenerate_selection
from workbench_ui.dungeon.panels.floors import describe_floor
from workbench_ui.dungeon.panels.templates import browse_library, edit_templates, save_as_template
from workbench_ui.editor.actions import Action, Menu


def _regenerate(editor: DungeonTab) -> None:
    if area := editor.toolkit.area:
        regenerate_selection(editor, editor.current, area)


def _save_as_template(editor: DungeonTab) -> None:
    kit = editor.toolkit
    if kit.room and (name := save_as_template(editor, editor.document, kit.room, editor.tileset())):
        kit.choose(template=name)


_templates = partial(Action[DungeonTab], group=Text("Room Templates"), submenu=True, edits=True)

ACTIONS: tuple[Action[DungeonTab], ...] = (
    Action(
        "dungeon.regenerate_area",
        Text("Regenerate the Selection…"),
        Text("Dig the selected tiles afresh with any generator, and leave the rest"),
        _regenerate,
        group=Text("Generate"),
        shortcut="Ctrl+Shift+G",
        icon="selection-ellipse",
        enabled=lambda editor: bool(editor.toolkit.area),
        edits=True,
    ),
    Action(
        "dungeon.floor.describe",
        Text("Floor's Name and Look…"),
        Text("Name this floor, and choose its walls"),
        lambda editor: describe_floor(editor, editor.current),
        group=Text("Floors"),
        icon="rename-outline",
        edits=True,
        menu=Menu.NONE,
    ),
    Action(
        "dungeon.number_rooms",
        Text("Number the Rooms"),
        Text("Give each room the number of the printed key, to keep whatever else changes"),
        lambda editor: editor.document.edit(Text("Number the rooms"), number_rooms),
        group=Text("Stock"),
        submenu=True,
        icon="numeric",
        edits=True,
    ),
    _templates(
        "dungeon.save_template",
        Text("Save as Template…"),
        Text("Keep the picked room with its contents and doorways, to stamp or generate with"),
        _save_as_template,
        icon="content-save-plus-outline",
        enabled=lambda editor: bool(editor.toolkit.room),
    ),
    _templates(
        "dungeon.templates",
        Text("Templates and Rules…"),
        Text("Say how often and where the template generator uses each room"),
        lambda editor: edit_templates(editor, editor.document, editor.tileset()),
        icon="table-edit",
    ),
    _templates(
        "dungeon.library",
        Text("Your Library…"),
        Text("Bring in the templates that you have kept from other dungeons"),
        lambda editor: browse_library(editor, editor.document),
        icon="bookshelf",
    ),
)
