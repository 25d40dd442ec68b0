"""The complete strategies of mode `fast`: make a plan, and search by features along it.

Each can play forwards or backwards. A position that both ways have reached joins two halves of a
solution.
"""

from collections.abc import Generator
from dataclasses import dataclass

from workbench.core.text import Text
from workbench.sokoban.solver.board.memory import Memory
from workbench.sokoban.solver.board.store import Line
from workbench.sokoban.solver.fess.direction import Direction
from workbench.sokoban.solver.fess.exits import ONCE_IN_THE_OPEN, Exits
from workbench.sokoban.solver.fess.features import Features
from workbench.sokoban.solver.fess.packing_plan import PackingPlan
from workbench.sokoban.solver.fess.search import FeatureSearch
from workbench.sokoban.solver.fess.unpacking import stages_of
from workbench.sokoban.solver.strategy import Report, Steps

_QUICK_PLAN_WORK, _LONG_PLAN_WORK = 3_000_000, 40_000_000


@dataclass(frozen=True)
class Tactics:
    pulls: bool = False
    exit_rule: int = ONCE_IN_THE_OPEN
    in_layers: bool = True
    clears_supply: bool = False
    rivals: int = 0
    """The number of rivals. More favours the cells with the best features."""
    shuffle: int = 0
    """Another number breaks ties in another way, in the plan and in the search."""

    @property
    def name(self) -> Text:
        return Text("Working back from the goals") if self.pulls else Text("Packing the goals")


TACTICS = (
    Tactics(),
    Tactics(pulls=True),
    Tactics(in_layers=False, clears_supply=True, shuffle=1),
)
"""The searches that run to the end, and so can give a proof."""


def fess_solution(
    direction: Direction, opposite: Direction, tactics: Tactics, report: Report, memory: Memory
) -> Steps:
    features = yield from planned_features(direction, opposite, tactics, report, memory)
    with memory.part() as own:
        search = direction.new_search(own, tactics.rivals, features)
        direction.stores[id(search)] = search.store
        try:
            line = yield from _search(search, opposite, report, own)
        finally:
            del direction.stores[id(search)]
    return (line[::-1] if tactics.pulls else line) or None


def _search(
    search: FeatureSearch, opposite: Direction, report: Report, memory: Memory
) -> Generator[None, None, Line]:
    store, compared = search.store, 1
    for _ in search.run(memory, report):
        if search.best and not search.maze.pulls:
            report.best = store.position_of(search.best)
        for other in opposite.stores.values():
            if line := search.line_through(other, compared):
                return line
        compared = store.count
        yield
    return store.line_to(search.solution)


def planned_features(
    direction: Direction, opposite: Direction, tactics: Tactics, report: Report, memory: Memory
) -> Generator[None, None, Features]:
    """Make a packing plan, and the features that follow it."""
    yield
    plan = yield from _make_plan(opposite, tactics, report, memory)
    yield from direction.hotspots_found
    chokepoints = direction.chokepoints
    return Features(direction.maze, plan, chokepoints, tactics.clears_supply, tactics.shuffle)


def _make_plan(
    opposite: Direction, tactics: Tactics, report: Report, memory: Memory
) -> Generator[None, None, PackingPlan]:
    """Make the packing plan. It tries first without favouring parking, which lengthens plans."""
    maze = opposite.maze
    yield
    for favors_parking, work in ((False, _QUICK_PLAN_WORK), (True, _LONG_PLAN_WORK)):
        exits = Exits(maze, tactics.exit_rule, favors_parking, tactics.shuffle)
        with memory.part() as own:
            unpacking = opposite.new_search(own, tactics.rivals, exits=exits)
            for _ in unpacking.run(own, report):
                yield
                if unpacking.work > work:
                    break
        if unpacking.solution:
            break
    return PackingPlan((yield from stages_of(unpacking, tactics.in_layers)))
