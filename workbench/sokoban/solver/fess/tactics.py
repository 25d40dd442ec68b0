"""The strategies of mode `fast`: make a plan, search by features along it, and watch for a meeting.

Each can play forwards or backwards. A position that both ways have reached joins two halves of a
solution.
"""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from functools import cached_property

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes
from workbench.core.text import Text
from workbench.sokoban.solver.board.maze import Maze, MazePosition
from workbench.sokoban.solver.board.memory import Memory, Pauses
from workbench.sokoban.solver.board.store import Line, Store, find_node, load_node
from workbench.sokoban.solver.deadlocks.detection import Deadlocks
from workbench.sokoban.solver.fess.candidates import Candidates
from workbench.sokoban.solver.fess.chokepoints import Chokepoints
from workbench.sokoban.solver.fess.exits import NEVER, ON_A_FREE_START, ONCE_IN_THE_OPEN, Exits
from workbench.sokoban.solver.fess.features import Features
from workbench.sokoban.solver.fess.packing_plan import PackingPlan, in_any_order
from workbench.sokoban.solver.fess.search import FeatureSearch
from workbench.sokoban.solver.fess.unpacking import stages_of
from workbench.sokoban.solver.strategy import Report, Steps
from workbench.sokoban.solver.warehouse import Warehouse

_QUICK_PLAN_WORK, _LONG_PLAN_WORK = 3_000_000, 40_000_000
_TABLES_OF_A_DIRECTION, _TABLES_OF_A_SEARCH = 20 << 20, 3 << 20
"""Bytes, at most, in tables that do not grow."""


@dataclass(frozen=True)
class Tactics:
    pulls: bool = False
    exit_rule: int = ONCE_IN_THE_OPEN
    """NEVER does without a plan."""
    in_layers: bool = True
    clears_supply: bool = False
    plain_plan_work: int = _QUICK_PLAN_WORK
    """How long to look for a plan before favouring parking."""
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
    Tactics(pulls=True, exit_rule=ON_A_FREE_START, shuffle=2),
    Tactics(exit_rule=ON_A_FREE_START, in_layers=False),
    Tactics(pulls=True, exit_rule=NEVER),
    Tactics(clears_supply=True, shuffle=3),
    Tactics(pulls=True, in_layers=False, clears_supply=True, shuffle=4),
    Tactics(in_layers=False, plain_plan_work=_LONG_PLAN_WORK),
    Tactics(plain_plan_work=_LONG_PLAN_WORK, shuffle=5),
)
"""No tactics suit every level, and a search that suits one seldom needs long."""


class Direction:
    """What the searches in one direction share. They must run on one thread."""

    def __init__(self, warehouse: Warehouse, cancel: Bytes, memory: Memory, pulls: bool) -> None:
        self._warehouse, self._cancel, self._pulls = warehouse, cancel, pulls
        self._memory = memory
        self.stores: dict[int, Store] = {}
        """The stores of the searches that are running."""

    @cached_property
    def maze(self) -> Maze:
        return Maze(self._warehouse, self._cancel, pulls=self._pulls)

    @cached_property
    def chokepoints(self) -> Chokepoints:
        return Chokepoints(self.maze)

    @cached_property
    def hotspots_found(self) -> Pauses:
        """Find the hotspots. All searches share one generator, so the work is done once."""
        return self.chokepoints.find_hotspots(self.maze)

    @cached_property
    def deadlocks(self) -> Deadlocks:
        self._memory.claim(_TABLES_OF_A_DIRECTION)
        return Deadlocks(self.maze)

    def new_search(
        self, plan: PackingPlan, exits: Exits, tactics: Tactics, memory: Memory
    ) -> FeatureSearch:
        memory.claim(_TABLES_OF_A_SEARCH)
        features = Features(
            self.maze, plan, self.chokepoints, tactics.clears_supply, tactics.shuffle
        )
        search = FeatureSearch(Candidates(features, self.deadlocks, exits))
        search.cells.rivals = tactics.rivals
        return search


def fess_solution(
    direction: Direction, opposite: Direction, tactics: Tactics, report: Report, memory: Memory
) -> Steps:
    yield
    plan = yield from _make_plan(opposite, tactics, report, memory)
    yield from direction.hotspots_found
    with memory.part() as own:
        search = direction.new_search(plan, Exits(direction.maze), tactics, own)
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
        if line := _line_through_meeting(search, compared, opposite.stores.values()):
            return line
        compared = store.count
        yield
    return store.line_to(search.solution)


def _make_plan(
    opposite: Direction, tactics: Tactics, report: Report, memory: Memory
) -> Generator[None, None, PackingPlan]:
    """Make the packing plan. It tries first without favouring parking, which lengthens plans."""
    maze = opposite.maze
    yield
    if tactics.exit_rule == NEVER:
        return PackingPlan([in_any_order(MazePosition(maze).blocked)])
    no_plan = PackingPlan([in_any_order(maze.is_goal)])
    for favors_parking, work in ((False, tactics.plain_plan_work), (True, _LONG_PLAN_WORK)):
        exits = Exits(maze, tactics.exit_rule, favors_parking, tactics.shuffle)
        with memory.part() as own:
            unpacking = opposite.new_search(no_plan, exits, Tactics(rivals=tactics.rivals), own)
            for _ in unpacking.run(own, report):
                yield
                if unpacking.work > work:
                    break
        if unpacking.solution:
            break
    return PackingPlan((yield from stages_of(unpacking, tactics.in_layers)))


def _line_through_meeting(search: FeatureSearch, first: int, others: Iterable[Store]) -> Line:
    for other in others:
        ours, theirs = _find_meeting(search, first, other)
        if ours:
            return search.store.line_to(ours) + other.line_to(theirs)[-2::-1]
    return []


@kernel
def _find_meeting(search: FeatureSearch, first: int, other: Store) -> tuple[int, int]:
    for node in range(first, search.store.count):
        load_node(search.store, search.maze, node, search.position)
        twin = find_node(other, search.maze, search.position)
        if twin:
            return node, twin
    return 0, 0


def load_fess_kernels(warehouse: Warehouse, cancel: Bytes) -> None:
    memory = Memory(1 << 30)
    forwards, backwards = (Direction(warehouse, cancel, memory, pulls) for pulls in (False, True))
    backwards.stores[0] = Store(len(warehouse.boxes))
    for _ in fess_solution(forwards, backwards, TACTICS[0], Report(TACTICS[0].name), memory):
        pass
