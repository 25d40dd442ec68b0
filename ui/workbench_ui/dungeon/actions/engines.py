"""The way back from Tiled and LDtk."""

from collections.abc import Callable
from functools import partial

from workbench.core import Text
from workbench.dungeon.formats.maps.imports import reloaded
from workbench.dungeon.model.dungeon import Dungeon
from workbench_ui.dungeon.actions.tab import DungeonTab
from workbench_ui.dungeon.panels.blocking import BlockingDialog
from workbench_ui.dungeon.render.linked_style import linked_art
from workbench_ui.editor.actions import Action
from workbench_ui.editor.merging import MERGE_ACTIONS
from workbench_ui.widgets.dialogs import list_warnings, run_dialog


def _choose_blocking(editor: DungeonTab) -> None:
    link = editor.current.floor.layers
    if link and run_dialog(dialog := BlockingDialog(editor, linked_art(link))):
        change = partial(reloaded, link=link.path, blocking=dialog.choice)
        _edit(editor, Text("Change what blocks the way"), change)


def _edit(editor: DungeonTab, label: Text, change: Callable[..., Dungeon]) -> None:
    """`change` takes the dungeon, and a list for its warnings."""
    warnings: list[Text] = []
    before = editor.document.committed

    def report() -> None:
        editor.notice.show_text(list_warnings(list(dict.fromkeys(warnings))))
        if editor.document.committed is before:
            editor.host.show_message(Text("Nothing has changed."))

    editor.document.edit(label, lambda old: change(old, warnings=warnings), then=report)


def _is_imported(editor: DungeonTab) -> bool:
    link = editor.current.floor.layers
    return bool(link and link.blocking)


_map = partial(Action[DungeonTab], group=Text("Tiled and LDtk"), submenu=True, edits=True)

ACTIONS: tuple[Action[DungeonTab], ...] = (
    *MERGE_ACTIONS,
    _map(
        "dungeon.blocking",
        Text("What Blocks the Way…"),
        Text("Say which layer, shapes or tiles of an imported map cannot be walked on"),
        _choose_blocking,
        icon="wall",
        enabled=_is_imported,
        rare=True,
    ),
)
