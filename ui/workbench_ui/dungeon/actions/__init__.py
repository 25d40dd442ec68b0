"""Everything that can be done in the dungeon editor, as data."""

from workbench.core import Text
from workbench_ui.dungeon.actions import (
    engines,
    floors,
    planning,
    rooms,
    selecting,
    themes,
    tileset,
    tools,
    viewing,
)
from workbench_ui.editor.actions import actions_on, play_action, with_former_ids
from workbench_ui.editor.canvas_editor import CANVAS_ACTIONS
from workbench_ui.editor.commands import edit_actions

_FORMER_IDS = {
    "play": "dungeon.play",
    "take_changes": "dungeon.take_changes",
    "tool.pointer": "dungeon.arrange",
    "tool.select_area": "dungeon.select",
    "tool.brush": "dungeon.brush",
    "tool.rectangle": "dungeon.rectangle",
    "tool.fill": "dungeon.fill",
    "tool.erase": "dungeon.erase",
    "edit.rename": "dungeon.rename",
    "edit.turn_right": "dungeon.turn_right",
    "edit.turn_left": "dungeon.turn_left",
    "edit.mirror": "dungeon.mirror",
    "edit.flip": "dungeon.flip",
}

ACTIONS = with_former_ids(
    (
        play_action(
            Text("Walk from the start to the goal, seeing only what a player would"),
            lambda editor: editor.playing.toggle(),
            lambda editor: editor.play_mode.active,
        ),
        *CANVAS_ACTIONS,
        *edit_actions(),
        *actions_on(lambda editor: editor.current, floors.ACTIONS),
        *actions_on(lambda editor: editor.toolkit, selecting.ACTIONS),
        *planning.ACTIONS,
        *rooms.ACTIONS,
        *tools.ACTIONS,
        *engines.ACTIONS,
        *themes.ACTIONS,
        *tileset.ACTIONS,
        *viewing.ACTIONS,
    ),
    _FORMER_IDS,
)
