"""The editor's commands for playing, and for stored solutions."""

from functools import partial
from typing import TYPE_CHECKING

from workbench.core import Text
from workbench.sokoban.play.game import Play
from workbench_ui.editor.actions import Action
from workbench_ui.sokoban.actions import clipboard

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor


def _has_moved(editor: "SokobanEditor") -> bool:
    return bool(editor.playing.play and editor.playing.play.index)


def _has_line(editor: "SokobanEditor") -> bool:
    return bool(editor.playing.play and editor.playing.play.line)


def _is_deadlocked(editor: "SokobanEditor") -> bool:
    return _has_moved(editor) and bool(editor.playing.play and editor.playing.play.dead_boxes)


_Action = Action["SokobanEditor"]
_mode = partial(_Action, group=Text("Play"), toolbar=True)
_game = partial(_Action, group=Text("Game"), submenu=True, enabled=_has_moved)
_stored = partial(
    _Action,
    group=Text("Solutions"),
    submenu=True,
    enabled=lambda editor: editor.solutions.selected is not None,
)

PLAY_ACTIONS = (
    _mode(
        "sokoban.play",
        Text("Play"),
        Text("Switch between editing and playing"),
        lambda editor: editor.playing.toggle(),
        shortcut="F5",
        icon="play",
        labelled=True,
        checked=lambda editor: editor.playing.play is not None,
    ),
    _mode(
        "sokoban.reverse",
        Text("Play in Reverse"),
        Text("Start from the end and pull the boxes back, to find a solution"),
        lambda editor: editor.playing.toggle(reverse=True),
        shortcut="Shift+F5",
        icon="rewind",
        checked=lambda editor: bool(editor.playing.play and editor.playing.play.is_reverse),
    ),
    _game(
        "sokoban.restart",
        Text("Restart"),
        Text("Go back to the start; Undo returns here"),
        lambda editor: editor.playing.travel(Play.restart),
        shortcut="Home",
        icon="restart",
    ),
    _game(
        "sokoban.undo_push",
        Text("Undo Push"),
        Text("Go back to just before the last push"),
        lambda editor: editor.playing.travel(Play.undo_push),
        shortcut="Z",
        icon="skip-previous",
        enabled=lambda editor: editor.playing.can_undo,
    ),
    _game(
        "sokoban.redo_push",
        Text("Redo Push"),
        Text("Go forward to just after the next push"),
        lambda editor: editor.playing.travel(Play.redo_push),
        shortcut="Y",
        icon="skip-next",
        enabled=lambda editor: editor.playing.can_redo,
    ),
    _game(
        "sokoban.undo_deadlock",
        Text("Undo the Deadlock"),
        Text("Go back to the last position that is not known to be dead"),
        lambda editor: editor.playing.travel(Play.undo_deadlock),
        shortcut="U",
        icon="backup-restore",
        enabled=_is_deadlocked,
    ),
    _game(
        "sokoban.replay",
        Text("Replay"),
        Text("Play the moves back, or pause"),
        lambda editor: editor.playing.toggle_replay(),
        shortcut="P",
        icon="play",
        enabled=_has_line,
    ),
    _game(
        "sokoban.copy_moves",
        Text("Copy Moves"),
        Text("Copy the moves so far as LURD text; Paste plays such text"),
        clipboard.copy_moves,
        shortcut="Ctrl+Shift+C",
        icon="content-copy",
    ),
    _game(
        "sokoban.save_position",
        Text("Save Position"),
        Text("Store the game so far with the level"),
        lambda editor: editor.playing.store_position(),
        shortcut="Ctrl+B",
        icon="bookmark-plus-outline",
        enabled=_has_line,
    ),
    _game(
        "sokoban.store_solution",
        Text("Store Solution"),
        Text("Store the winning moves with the level"),
        lambda editor: editor.playing.store_solution(),
        shortcut="Ctrl+Return",
        icon="content-save-check-outline",
        enabled=lambda editor: editor.playing.unstored_win is not None,
    ),
    _game(
        "sokoban.position_as_level",
        Text("New Level from Position"),
        Text("Add a level that starts where this game stands"),
        lambda editor: editor.playing.position_as_level(),
        icon="source-branch-plus",
    ),
    _stored(
        "sokoban.watch_solution",
        Text("Play Stored Moves"),
        Text("Watch the selected solution, or take up the saved position"),
        lambda editor: editor.solutions.watch(),
        icon="play-circle-outline",
    ),
    _stored(
        "sokoban.name_solution",
        Text("Name Solution…"),
        Text("Give the selected moves another name"),
        lambda editor: editor.solutions.rename(),
        icon="rename-box",
    ),
    _stored(
        "sokoban.copy_solution",
        Text("Copy Solution"),
        Text("Copy the selected moves as LURD text"),
        lambda editor: editor.solutions.copy(),
        icon="content-copy",
    ),
    _stored(
        "sokoban.delete_solution",
        Text("Delete Solution"),
        Text("Remove the selected moves from the level"),
        lambda editor: editor.solutions.delete(),
        icon="delete-outline",
    ),
)
