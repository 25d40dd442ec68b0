"""The commands for playing, for the user's own games, and for stored solutions."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication

from workbench.core import Text
from workbench.sokoban.play.game import Play
from workbench_ui.editor.actions import PLAY, Action, Menu, play_action, switch
from workbench_ui.sokoban.panels.games import GamesPanel
from workbench_ui.sokoban.panels.solutions import SolutionsPanel
from workbench_ui.sokoban.render.sound import SOUND
from workbench_ui.sokoban.services.lookahead import DEEP_WARNINGS
from workbench_ui.sokoban.services.playing import SPEEDS, GameSession


def _has_moved(playing: GameSession) -> bool:
    return bool(playing.play and playing.play.index)


def _has_line(playing: GameSession) -> bool:
    return bool(playing.play and playing.play.line)


def _copy_moves(playing: GameSession) -> None:
    if play := playing.play:
        moves = play.solution or (play.saved if play.is_reverse else play.done)
        QApplication.clipboard().setText(moves)


def _is_own_game(panel: GamesPanel) -> bool:
    return bool(panel.selected and panel.selected.id)


_GAME = Text("Game")
_mode = partial(Action[GameSession], group=PLAY, toolbar=True)
_game = partial(Action[GameSession], group=_GAME, menu=Menu.NONE, enabled=_has_moved)
_switch = partial(switch, group=_GAME, menu=Menu.NONE)
_mine = partial(Action[GamesPanel], group=Text("My Games"), menu=Menu.NONE)
_chosen = partial(_mine, enabled=lambda panel: panel.selected is not None)
_stored = partial(
    Action[SolutionsPanel],
    group=Text("Solutions"),
    menu=Menu.NONE,
    enabled=lambda panel: panel.selected is not None,
)

PLAY_ACTION: Action[GameSession] = play_action(
    Text("Switch between editing and playing"),
    GameSession.toggle,
    lambda playing: playing.play is not None,
)
PLAY_ACTIONS = (
    _mode(
        "sokoban.reverse",
        Text("Play in Reverse"),
        Text("Start from the end and pull the boxes back, to find a solution"),
        lambda playing: playing.toggle(reverse=True),
        shortcut="Shift+F5",
        icon="rewind",
        checked=lambda playing: bool(playing.play and playing.play.is_reverse),
    ),
    _game(
        "sokoban.restart",
        Text("Restart"),
        Text("Go back to the start; Undo returns here"),
        lambda playing: playing.travel(Play.restart),
        shortcut="Home",
        icon="restart",
    ),
    _game(
        "sokoban.step_back",
        Text("One Move Back"),
        Text("Go back by a single move, also within a drag"),
        lambda playing: playing.travel(lambda play: play.go_to(play.index - 1)),
        shortcut=",",
    ),
    _game(
        "sokoban.step_on",
        Text("One Move On"),
        Text("Go forward by a single move, also within a drag"),
        lambda playing: playing.travel(lambda play: play.go_to(play.index + 1)),
        shortcut=".",
        enabled=lambda playing: playing.can_redo,
    ),
    _game(
        "sokoban.undo_push",
        Text("Undo Push"),
        Text("Go back to just before the last push"),
        lambda playing: playing.travel(Play.undo_push),
        shortcut="Z",
        icon="skip-previous",
        enabled=lambda playing: playing.can_undo,
    ),
    _game(
        "sokoban.redo_push",
        Text("Redo Push"),
        Text("Go forward to just after the next push"),
        lambda playing: playing.travel(Play.redo_push),
        shortcut="Y",
        icon="skip-next",
        enabled=lambda playing: playing.can_redo,
    ),
    _game(
        "sokoban.undo_deadlock",
        Text("Undo the Deadlock"),
        Text("Go back to the last position that is not known to be dead"),
        GameSession.undo_deadlock,
        shortcut="U",
        icon="backup-restore",
        enabled=lambda playing: _has_moved(playing) and playing.is_lost,
    ),
    _game(
        "sokoban.switch_branch",
        Text("Switch Branch"),
        Text("Go back to where your lines last part, and let Redo follow the next of them"),
        GameSession.switch_branch,
        shortcut="/",
        icon="source-branch",
        enabled=lambda playing: playing.fork is not None,
    ),
    _game(
        "sokoban.replay",
        Text("Replay"),
        Text("Play the moves back, or pause"),
        GameSession.toggle_replay,
        shortcut="P",
        icon="play",
        enabled=_has_line,
    ),
    _game(
        "sokoban.slower",
        Text("Replay Slower"),
        Text("Halve the speed of the replay"),
        lambda playing: playing.set_speed(playing.speed / 2),
        shortcut="[",
        enabled=lambda playing: playing.play is not None and playing.speed > SPEEDS[0],
    ),
    _game(
        "sokoban.faster",
        Text("Replay Faster"),
        Text("Double the speed of the replay"),
        lambda playing: playing.set_speed(playing.speed * 2),
        shortcut="]",
        enabled=lambda playing: playing.play is not None and playing.speed < SPEEDS[-1],
    ),
    _game(
        "sokoban.my_game",
        Text("Back to My Game"),
        Text("Stop watching, and go on with your own game"),
        lambda playing: playing.start(),
        enabled=lambda playing: playing.play is not None and playing.is_watching,
    ),
    _game(
        "sokoban.copy_moves",
        Text("Copy Moves"),
        Text("Copy the moves so far as LURD text; Paste plays such text"),
        _copy_moves,
        shortcut="Ctrl+Shift+C",
        icon="content-copy",
    ),
    _game(
        "sokoban.store_solution",
        Text("Store Solution"),
        Text("Store the winning moves with the level"),
        GameSession.store_solution,
        shortcut="Ctrl+Return",
        icon="content-save-check-outline",
        enabled=lambda playing: playing.unstored_win is not None,
    ),
    _game(
        "sokoban.position_as_level",
        Text("New Level from Position"),
        Text("Add a level that starts where this game stands"),
        GameSession.position_as_level,
        icon="source-branch-plus",
    ),
)

SWITCHES = (
    _switch(
        DEEP_WARNINGS,
        Text("Deeper Warnings"),
        Text("After each push, let the solver look for proof that the game is lost"),
        default=True,
    ),
    _switch(
        SOUND, Text("Sound"), Text("Hear steps, pushes, deadlocks and wins"), icon="volume-off"
    ),
)

GAME_LIST_ACTIONS = (
    _mine(
        "sokoban.save_position",
        Text("Save Position"),
        Text("Keep this position among your games, outside the collection"),
        GamesPanel.save_position,
        shortcut="Ctrl+B",
        icon="bookmark-plus-outline",
        enabled=lambda panel: panel.can_save_position,
    ),
    _chosen(
        "sokoban.open_game",
        Text("Play from Here"),
        Text("Take up the selected position, or watch the selected solution"),
        GamesPanel.open,
        icon="play-circle-outline",
    ),
    _mine(
        "sokoban.name_game",
        Text("Name Position…"),
        Text("Give the selected position a name"),
        GamesPanel.rename,
        icon="rename-box",
        enabled=_is_own_game,
    ),
    _chosen(
        "sokoban.copy_game",
        Text("Copy Game"),
        Text("Copy the selected moves as LURD text"),
        GamesPanel.copy,
        icon="content-copy",
    ),
    _chosen(
        "sokoban.store_game",
        Text("Store with the Level"),
        Text("Store the selected position or solution in the collection"),
        GamesPanel.store,
        icon="content-save-outline",
    ),
    _mine(
        "sokoban.delete_game",
        Text("Delete Position…"),
        Text("Remove the selected position from your games"),
        GamesPanel.delete,
        icon="delete-outline",
        enabled=_is_own_game,
    ),
    _mine(
        "sokoban.store_my_solutions",
        Text("Store All My Solutions"),
        Text("Store your best solutions of all these levels in the collection"),
        GamesPanel.store_all,
        icon="content-save-all-outline",
    ),
    _mine(
        "sokoban.export_my_solutions",
        Text("Export My Solutions…"),
        Text("Write the levels that you have solved, with your best solutions, to a file"),
        GamesPanel.export_all,
        icon="export",
    ),
    _mine(
        "sokoban.import_my_solutions",
        Text("Import My Solutions…"),
        Text(
            "Take over your solutions and positions from the files of YASC, JSoko or this program"
        ),
        GamesPanel.import_mine,
        icon="import",
    ),
    _mine(
        "sokoban.own_all_solutions",
        Text("Count All Solutions as My Own"),
        Text("Count every solution that this collection holds as a win of yours"),
        GamesPanel.own_all,
        icon="account-check-outline",
    ),
)

SOLUTION_ACTIONS = (
    _stored(
        "sokoban.watch_solution",
        Text("Play Stored Moves"),
        Text("Watch the selected solution, or take up the saved position"),
        SolutionsPanel.watch,
        icon="play-circle-outline",
    ),
    _stored(
        "sokoban.name_solution",
        Text("Name Solution…"),
        Text("Give the selected moves another name"),
        SolutionsPanel.rename,
        icon="rename-box",
    ),
    _stored(
        "sokoban.copy_solution",
        Text("Copy Solution"),
        Text("Copy the selected moves as LURD text"),
        SolutionsPanel.copy,
        icon="content-copy",
    ),
    _stored(
        "sokoban.delete_solution",
        Text("Delete Solution"),
        Text("Remove the selected moves from the level"),
        SolutionsPanel.delete,
        icon="delete-outline",
    ),
)
OWN_ACTION = Action[Any](
    "sokoban.own_solution",
    Text("Count as My Own"),
    Text("Count the selected solutions as wins of yours"),
    lambda editor: editor.games.own(editor.solutions.chosen),
    group=Text("Solutions"),
    icon="account-check-outline",
    enabled=lambda editor: editor.solutions.selected is not None,
    menu=Menu.NONE,
)
