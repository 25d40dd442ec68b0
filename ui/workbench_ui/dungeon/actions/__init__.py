"""Everything that can be done in the dungeon editor, as data."""

from typing import Any

from workbench_ui.dungeon.actions import (
    engines,
    floors,
    own_sheet,
    rooms,
    selecting,
    tools,
    viewing,
)
from workbench_ui.editor.actions import Action, actions_on
from workbench_ui.editor.canvas_editor import CANVAS_ACTIONS

ACTIONS: tuple[Action[Any], ...] = (
    *CANVAS_ACTIONS,
    *actions_on(lambda editor: editor.current, floors.ACTIONS),
    *actions_on(lambda editor: editor.toolkit, selecting.ACTIONS),
    *rooms.ACTIONS,
    *tools.ACTIONS,
    *engines.ACTIONS,
    *own_sheet.ACTIONS,
    *viewing.ACTIONS,
)
