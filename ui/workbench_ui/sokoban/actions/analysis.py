"""The editor's commands for solving, optimising and generating."""

from functools import partial
from typing import TYPE_CHECKING, Any

from workbench.core import Text
from workbench.sokoban.analysis.measures import Metric
from workbench_ui.editor.actions import Action, Menu, switch
from workbench_ui.sokoban.panels.analysis.advisor import SHOW_BEST, SHOW_SLACK
from workbench_ui.sokoban.panels.analysis.live import LIVE

if TYPE_CHECKING:
    from workbench_ui.sokoban.editor import SokobanEditor

_Action = Action["SokobanEditor"]
_solver = partial(_Action, group=Text("Solver"))
_analysis = partial(_Action, group=Text("Analysis"), submenu=True)
_switch = partial(switch, menu=Menu.KIND, group=Text("Analysis"), submenu=True)


def _is_playable(editor: "SokobanEditor") -> bool:
    return editor.level.board.is_playable


def _optimize(metric: Metric, text: Text, hint: Text, icon: str) -> _Action:
    return _Action(
        f"sokoban.optimize_{metric}",
        text,
        hint,
        lambda editor: editor.advisor.optimizing.start(metric),
        group=Text("Solutions"),
        submenu=True,
        icon=icon,
        enabled=lambda editor: editor.advisor.optimizing.can_start,
    )


ANALYSIS_ACTIONS: tuple[Action[Any], ...] = (
    _optimize(
        "pushes",
        Text("Optimise Pushes"),
        Text("Look for a solution like the selected one with fewer pushes"),
        "package-down",
    ),
    _optimize(
        "moves",
        Text("Optimise Moves"),
        Text("Look for a solution like the selected one with fewer moves"),
        "shoe-print",
    ),
    _Action(
        "sokoban.stop_optimizing",
        Text("Stop Optimising"),
        Text("Keep the shortest solution found so far"),
        lambda editor: editor.advisor.optimizing.stop(),
        group=Text("Solutions"),
        submenu=True,
        icon="stop-circle-outline",
        enabled=lambda editor: editor.advisor.optimizing.status is not None,
    ),
    _solver(
        "sokoban.hint",
        Text("Hint"),
        Text("Show the next push from here; asked again, make it"),
        lambda editor: editor.advisor.hinting.ask(),
        shortcut="H",
        icon="lightbulb-on-outline",
        toolbar=True,
        enabled=lambda editor: editor.advisor.hinting.can_ask,
    ),
    _solver(
        "sokoban.play_solution",
        Text("Play Solution"),
        Text("Watch the best solution known"),
        lambda editor: editor.advisor.play_solution(),
        shortcut="F8",
        icon="play-circle-outline",
        enabled=lambda editor: bool(editor.advisor.verdict.moves),
    ),
    _solver(
        "sokoban.solve_deeper",
        Text("Solve Deeper…"),
        Text("Search this level for longer, while you go on editing"),
        lambda editor: editor.advisor.deeper.ask(),
        shortcut="F7",
        icon="magnify-scan",
        enabled=_is_playable,
    ),
    _solver(
        "sokoban.generate",
        Text("Generate Levels…"),
        Text("Make new levels from a seed, or fill the walls that you have drawn"),
        lambda editor: editor.advisor.generate(),
        shortcut="Ctrl+Shift+G",
        icon="auto-fix",
        toolbar=True,
    ),
    _solver(
        "sokoban.sort",
        Text("Sort by Difficulty"),
        Text("Put the easiest level first, by an estimate; unsolved levels go last"),
        lambda editor: editor.advisor.survey.sort(),
        icon="sort-ascending",
        enabled=lambda editor: len(editor.collection.levels) > 1,
    ),
    _switch(
        LIVE,
        Text("Live Analysis"),
        Text("Solve the level after every edit"),
        True,
        shortcut="Shift+F7",
        icon="flash",
    ),
    _switch(
        SHOW_SLACK,
        Text("Mark What Is Unused"),
        Text("Mark the floor and the boxes that the solution leaves alone"),
        True,
        icon="eye-outline",
    ),
    _switch(
        SHOW_BEST,
        Text("Show the Best Position"),
        Text("While a search runs, draw the furthest that it has got"),
        icon="eye-outline",
    ),
    _analysis(
        "sokoban.keep_solution",
        Text("Store the Solver’s Solution"),
        Text("Store the best solution known with the level"),
        lambda editor: editor.advisor.keep_solution(),
        icon="content-save-plus-outline",
        enabled=lambda editor: editor.advisor.can_keep,
    ),
    _analysis(
        "sokoban.undo_culprit",
        Text("Undo What Broke It"),
        Text("Go back to before the edit that made the level unsolvable"),
        lambda editor: editor.advisor.undo_culprit(),
        icon="undo",
        enabled=lambda editor: editor.advisor.live.blame.culprit is not None,
    ),
    _analysis(
        "sokoban.show_snapshot",
        Text("Show the Searched Level"),
        Text("Go to the level of the deeper search, or add it as it then was"),
        lambda editor: editor.advisor.deeper.show_snapshot(),
        icon="arrow-right-circle-outline",
        enabled=lambda editor: editor.advisor.deeper.snapshot is not None,
    ),
    _analysis(
        "sokoban.end_deeper",
        Text("End the Deeper Search"),
        Text("Stop it; if it has stopped, put its result away"),
        lambda editor: editor.advisor.deeper.dismiss(),
        icon="close-circle-outline",
        enabled=lambda editor: editor.advisor.deeper.snapshot is not None,
    ),
)
