"""The editor's commands for solving, optimising and generating."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from workbench.core import Text
from workbench.sokoban import lurd
from workbench.sokoban.analysis.measures import Metric
from workbench_ui.editor.actions import Action, Menu, actions_on, switch
from workbench_ui.editor.docks import ANALYSIS
from workbench_ui.sokoban.panels.analysis.generating import GeneratorDialog
from workbench_ui.sokoban.services.analysis.advisor import Advisor
from workbench_ui.sokoban.services.analysis.live import LIVE
from workbench_ui.sokoban.services.analysis.marks import SHOW_BEST, SHOW_MISTAKES, SHOW_SLACK
from workbench_ui.sokoban.services.analysis.optimizing import OptimizerOptions
from workbench_ui.widgets.dialogs import run_dialog
from workbench_ui.widgets.form import ask_parameters

_FRESH_SEEDS = 1_000_000
"""Few enough digits to note down."""
_solver = partial(Action[Advisor], group=Text("Solver"))
_analysis = partial(Action[Advisor], group=Text("Analysis"), menu=Menu.NONE)
_switch = partial(switch, group=Text("Analysis"), menu=Menu.NONE)


def _hint(advisor: Advisor) -> None:
    advisor.hinting.ask()
    advisor.tab.setFocus()


def _solve_deeper(advisor: Advisor) -> None:
    options = advisor.deeper.options
    if chosen := ask_parameters(
        advisor.tab, Text("Solve Deeper"), Text("Solve"), options, "sokoban-analysis.md#the-verdict"
    ):
        advisor.deeper.start(chosen)
        advisor.host.bring_forward(ANALYSIS)


def _generate_levels(advisor: Advisor) -> None:
    options = replace(advisor.generator_options, seed=secrets.randbelow(_FRESH_SEEDS))
    dialog = GeneratorDialog(advisor.tab, options, advisor.current.level.board)
    is_accepted = run_dialog(dialog)
    advisor.generator_options = dialog.form.values
    if is_accepted and dialog.chosen:
        advisor.playing.stop()
        advisor.current.add(Text("Generate levels"), dialog.chosen)


def _switch_build(advisor: Advisor) -> None:
    advisor.build.switch(not advisor.build.is_on)
    advisor.host.bring_forward(ANALYSIS)


def _watch_mistake(advisor: Advisor) -> None:
    if mistakes := advisor.findings.mistakes:
        advisor.playing.watch(mistakes.moves)


def _optimize_as_asked(editor: Any) -> None:
    optimizing, rows = editor.advisor.optimizing, editor.solutions.chosen
    count = lurd.count_pushes(optimizing.solutions_at(rows)[0])
    if chosen := ask_parameters(
        editor,
        Text("Optimise"),
        Text("Optimise"),
        OptimizerOptions(last=count),
        "sokoban-analysis.md#the-solution-bench",
    ):
        pushes = chosen.first, min(chosen.last, count)
        optimizing.start(rows, chosen.metric, None if pushes == (1, count) else pushes)


def _optimize(metric: Metric) -> Callable[[Any], None]:
    return lambda editor: editor.advisor.optimizing.start(editor.solutions.chosen, metric)


_optimizer = partial(
    Action[Any],
    group=Text("Solutions"),
    menu=Menu.NONE,
    enabled=lambda editor: bool(editor.advisor.optimizing.solutions_at(editor.solutions.chosen)),
)
_OPTIMIZERS = (
    _optimizer(
        "sokoban.optimize_pushes",
        Text("Optimise Pushes"),
        Text("Look for a solution like the selected one with fewer pushes"),
        _optimize("pushes"),
        icon="package-down",
    ),
    _optimizer(
        "sokoban.optimize_moves",
        Text("Optimise Moves"),
        Text("Look for a solution like the selected one with fewer moves"),
        _optimize("moves"),
        icon="shoe-print",
    ),
    _optimizer(
        "sokoban.optimize",
        Text("Optimise…"),
        Text("Optimise the selected solutions together, by any count and over a range of pushes"),
        _optimize_as_asked,
        icon="tune",
    ),
)
_ACTIONS = (
    Action[Advisor](
        "sokoban.stop_optimizing",
        Text("Stop Optimising"),
        Text("Keep the shortest solution found so far"),
        lambda advisor: advisor.optimizing.stop(),
        group=Text("Solutions"),
        icon="stop-circle-outline",
        enabled=lambda advisor: advisor.optimizing.status is not None,
        menu=Menu.NONE,
    ),
    _solver(
        "sokoban.hint",
        Text("Hint"),
        Text("Show the next push from here; asked again, make it"),
        _hint,
        shortcut="H",
        icon="lightbulb-on-outline",
        toolbar=True,
        enabled=lambda advisor: advisor.hinting.can_ask,
    ),
    _solver(
        "sokoban.play_solution",
        Text("Play Solution"),
        Text("Watch the best solution known"),
        lambda advisor: advisor.playing.watch(advisor.findings.verdict.moves),
        shortcut="F8",
        icon="play-circle-outline",
        enabled=lambda advisor: bool(advisor.findings.verdict.moves),
    ),
    _solver(
        "sokoban.solve_deeper",
        Text("Solve Deeper…"),
        Text("Search this level for longer, while you go on editing"),
        _solve_deeper,
        shortcut="F7",
        icon="magnify-scan",
        enabled=lambda advisor: advisor.current.level.board.is_playable,
    ),
    _solver(
        "sokoban.generate",
        Text("Generate Levels…"),
        Text("Make new levels from a seed, or fill the walls that you have drawn"),
        _generate_levels,
        shortcut="Ctrl+Shift+G",
        icon="auto-fix",
        toolbar=True,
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
        SHOW_MISTAKES,
        Text("Mark Where Players Go Wrong"),
        Text("Tint the squares onto which simulated players push a box and lose"),
        True,
        icon="eye-outline",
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
        "sokoban.show_build",
        Text("How It Is Built"),
        Text("Show the rooms, the order of packing and the forced pushes"),
        _switch_build,
        icon="floor-plan",
        checked=lambda advisor: advisor.build.is_on,
    ),
    _analysis(
        "sokoban.watch_mistake",
        Text("Play the Commonest Mistake"),
        Text("Watch how simulated players most often lose the level"),
        _watch_mistake,
        icon="play-circle-outline",
        enabled=lambda advisor: advisor.findings.mistakes is not None,
    ),
    _analysis(
        "sokoban.play_other",
        Text("Play a Different Solution"),
        Text("Watch another solution that has as few pushes"),
        lambda advisor: advisor.playing.watch(advisor.findings.other_solution),
        icon="play-circle-outline",
        enabled=lambda advisor: bool(advisor.findings.other_solution),
    ),
    _analysis(
        "sokoban.keep_solution",
        Text("Store the Solver’s Solution"),
        Text("Store the best solution known with the level"),
        lambda advisor: advisor.findings.keep_solution(),
        icon="content-save-plus-outline",
        enabled=lambda advisor: advisor.findings.can_keep,
    ),
    _analysis(
        "sokoban.undo_culprit",
        Text("Undo What Broke It"),
        Text("Take back the one edit that made the level unsolvable, and keep the others"),
        lambda advisor: advisor.blame.take_back(),
        icon="undo",
        enabled=lambda advisor: advisor.blame.can_take_back,
    ),
    _analysis(
        "sokoban.show_snapshot",
        Text("Show the Searched Level"),
        Text("Go to the level of the deeper search, or add it as it then was"),
        lambda advisor: advisor.deeper.show_snapshot(),
        icon="arrow-right-circle-outline",
        enabled=lambda advisor: advisor.deeper.has_snapshot,
    ),
    _analysis(
        "sokoban.end_deeper",
        Text("End the Deeper Search"),
        Text("Stop it; if it has stopped, put its result away"),
        lambda advisor: advisor.deeper.dismiss(),
        icon="close-circle-outline",
        enabled=lambda advisor: advisor.deeper.has_snapshot,
    ),
)
ANALYSIS_ACTIONS: tuple[Action[Any], ...] = (
    *_OPTIMIZERS,
    *actions_on(lambda editor: editor.advisor, _ACTIONS),
)
