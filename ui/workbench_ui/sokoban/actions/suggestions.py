"""The commands that ask for better versions of a level, or design it backwards."""

from collections.abc import Callable
from functools import partial

from workbench.core import Text
from workbench.sokoban.analysis.suggestions.suggestion import Request
from workbench_ui.editor.actions import Action, Menu, switch
from workbench_ui.editor.docks import ANALYSIS
from workbench_ui.editor.tools import BRUSH, ToolEntry
from workbench_ui.sokoban.services.analysis.advisor import Advisor
from workbench_ui.sokoban.services.analysis.suggesting import KEEP_SYMMETRY
from workbench_ui.sokoban.tools.drawing import INTENT, LOCK, BoardDrawing

_GROUP = Text("Suggest")
_action = partial(Action[Advisor], group=_GROUP, submenu=True)


def _may_be_solvable(advisor: Advisor) -> bool:
    return advisor.current.level.board.is_playable and not advisor.findings.verdict.is_unsolvable


def _may_be_unsolvable(advisor: Advisor) -> bool:
    return advisor.current.level.board.is_playable and not advisor.findings.verdict.moves


def _has_goals(advisor: Advisor) -> bool:
    return advisor.current.level.board.count(".*+") > 0


def _request(
    request: Request,
    text: Text,
    hint: Text,
    icon: str,
    enabled: Callable[[Advisor], bool] = _may_be_solvable,
) -> Action[Advisor]:
    def run(advisor: Advisor) -> None:
        advisor.playing.stop()
        advisor.suggesting.ask(request)

    return _action(f"sokoban.suggest_{request}", text, hint, run, icon=icon, enabled=enabled)


def _switch_wall_map(advisor: Advisor) -> None:
    advisor.wall_map.switch(not advisor.wall_map.is_on)
    advisor.host.bring_forward(ANALYSIS)


def _pull(advisor: Advisor) -> None:
    advisor.pulling.begin()
    advisor.host.bring_forward(ANALYSIS)


SUGGESTION_ACTIONS = (
    _request(
        "harder",
        Text("Harder"),
        Text("Offer small changes that make this level harder"),
        "trending-up",
    ),
    _request(
        "easier",
        Text("Easier"),
        Text("Offer small changes that make this level easier"),
        "trending-down",
    ),
    _request(
        "solvable",
        Text("Make Solvable"),
        Text("Offer small changes that give this level a solution"),
        "auto-fix",
        _may_be_unsolvable,
    ),
    _request(
        "intended",
        Text("Fix the Bypass"),
        Text("Offer small changes after which every solution needs what the level is about"),
        "auto-fix",
        lambda advisor: bool(advisor.ideas.bypasses),
    ),
    _request(
        "tighter",
        Text("Tighten"),
        Text("Offer this level without the floor and the boxes that do not matter"),
        "arrow-collapse-all",
    ),
    _request(
        "start",
        Text("Hardest Start"),
        Text("Keep the walls and the goals, and offer the hardest places for boxes and player"),
        "flag-outline",
        _has_goals,
    ),
    _action(
        "sokoban.pull_by_hand",
        Text("Pull Boxes by Hand"),
        Text("Begin with the boxes on the goals, and pull them to where they should start"),
        _pull,
        icon="hand-back-left-outline",
        enabled=_has_goals,
    ),
    _action(
        "sokoban.start_here",
        Text("Start Here"),
        Text("Make the position to which you have pulled the boxes the level’s start"),
        lambda advisor: advisor.pulling.finish(),
        icon="flag-checkered",
        enabled=lambda advisor: advisor.pulling.can_finish,
        menu=Menu.NONE,
    ),
    _action(
        "sokoban.wall_map",
        Text("What a Wall Would Do"),
        Text("Tint each square by what a wall there would do to the level"),
        _switch_wall_map,
        icon="wall",
        checked=lambda advisor: advisor.wall_map.is_on,
    ),
    _action(
        "sokoban.keep_going",
        Text("Keep Going"),
        Text("Search again, from the level as it is now"),
        lambda advisor: advisor.suggesting.keep_going(),
        icon="chevron-double-right",
        enabled=lambda advisor: advisor.suggesting.request is not None,
        menu=Menu.NONE,
    ),
    _action(
        "sokoban.close_suggestions",
        Text("Close Suggestions"),
        Text("Put the gallery away"),
        lambda advisor: advisor.suggesting.close(),
        icon="close",
        enabled=lambda advisor: advisor.suggesting.request is not None,
        menu=Menu.NONE,
    ),
    switch(
        KEEP_SYMMETRY,
        Text("Keep Symmetry"),
        Text("Suggest only changes that leave the level as symmetric as it is"),
        menu=Menu.NONE,
        group=_GROUP,
        icon="flip-horizontal",
    ),
)


def _tool(entry: ToolEntry) -> Action[BoardDrawing]:
    return Action(
        entry.id,
        entry.name,
        entry.hint,
        lambda drawing: drawing.tools.choose(BRUSH if drawing.tools.current == entry else entry),
        group=_GROUP,
        submenu=True,
        shortcut=entry.key,
        icon=entry.icon,
        checked=lambda drawing: drawing.tools.current == entry,
        edits=True,
    )


MARKING_ACTIONS = (_tool(INTENT), _tool(LOCK))
