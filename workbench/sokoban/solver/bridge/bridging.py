"""Grows a line of pushes from the start and a line of pulls from the goals until they meet.

The halves take turns. Each is lengthened by a short search that aims at the other's end, which
needs no packing order. That soon leaves only a few strays, which some earlier move has shut out.
So the moves made near them are taken out, the rest are kept, and the searches try again.
"""

from collections.abc import Generator, Sequence

import numpy as np

from workbench.core.jit.records import Bytes
from workbench.core.text import Text
from workbench.sokoban.solver.board.maze import Maze
from workbench.sokoban.solver.board.memory import Memory
from workbench.sokoban.solver.board.store import Store
from workbench.sokoban.solver.bridge.half import Half, Solving
from workbench.sokoban.solver.bridge.replaying import Replayer
from workbench.sokoban.solver.deadlocks.detection import deadlocked_boxes
from workbench.sokoban.solver.deadlocks.patterns import Patterns, file_pattern
from workbench.sokoban.solver.fess.aim import Aim, Ranking, distance_in
from workbench.sokoban.solver.fess.direction import Direction
from workbench.sokoban.solver.fess.exits import ON_A_FREE_START, ONCE_IN_THE_OPEN
from workbench.sokoban.solver.fess.features import Features
from workbench.sokoban.solver.fess.tactics import Tactics, planned_features
from workbench.sokoban.solver.strategy import Dice, Report, Steps, luby
from workbench.sokoban.solver.warehouse import read_warehouse

NAME = Text("Joining the start to the goals")

_RANKINGS = (
    *[Ranking()] * 3,
    Ranking(minds_tight_spots=True),
    Ranking(per_stray=0),
    Ranking(regions_first=False, per_region=2),
)
_OPENING = Ranking(minds_tight_spots=True, opens=True)
_EXIT_RULES = (*[ONCE_IN_THE_OPEN] * 7, ON_A_FREE_START)
_AIMING_PATIENCE, _OPENING_PATIENCE, _PACKING_PATIENCE = 150, 600, 500
"""The nodes that a search may spend without progress, in the shortest attempts."""
_AIMING_REPAIRS, _PACKING_REPAIRS = 20, 3
"""An attempt ends after this many repairs in a row that leave no fewer strays than ever."""
_SLACK = 2
"""A repair is taken back if it leaves over this many strays more than the fewest."""
_RIVALS = 16


def packing_share(maze: Maze) -> float:
    """The share of the work to give to attempts that pack, from 0.27 to 0.69.

    Packing pays less the more the boxes start among the goals. docs/solver.md describes the fit.
    """
    among_goals = _around(maze, maze.goals.tolist(), 2)[maze.starts].mean()
    return 0.69 - 0.42 * float(among_goals)


def bridged_solution(
    directions: Sequence[Direction], packs: bool, seed: int, report: Report, memory: Memory
) -> Steps:
    """Make attempts until one finds a solution. This never proves that there is none.

    With `packs`, some of the searches follow a packing plan.
    """
    for direction in directions:
        for _ in direction.pushes_measured:
            report.work += 10 * direction.maze.size
            yield
    dice = Dice(seed)
    for length in luby():
        nodes = report.nodes
        try:
            if line := (yield from _Attempt(directions, dice, length, report, memory).run(packs)):
                return (yield from Replayer(directions[0].maze).shortened(line))
        except MemoryError:
            if report.nodes == nodes:
                raise
    raise AssertionError("the lengths never end")


class _Attempt:
    def __init__(
        self,
        directions: Sequence[Direction],
        dice: Dice,
        length: int,
        report: Report,
        memory: Memory,
    ) -> None:
        self._dice, self._length, self._report, self._memory = dice, length, report, memory
        self._maze = directions[0].maze
        self._halves = [Half(direction, dice, report) for direction in directions]
        self._next, self._other = dice.one_of(self._halves, self._halves[::-1])
        self._plans: dict[Half, Features] = {}
        self._distance = 0
        """The pushes between the two ends, as the last search counted them."""

    def run(self, packs: bool) -> Solving:
        line = []
        if packs:
            line = yield from self._pack()
        elif self._dice.chance(1 / 4):
            line = yield from self._open()
        line = line or (yield from self._close_in())
        kept, fewest, failures = [half.line for half in self._halves], self._strays, 0
        while not line and failures < (_PACKING_REPAIRS if packs else _AIMING_REPAIRS):
            self._undo_some()
            if packs and self._dice.chance(1 / 2):
                line = yield from self._pack()
            line = line or (yield from self._close_in())
            failures = 0 if self._strays < fewest else failures + 1
            fewest = min(fewest, self._strays)
            if self._strays <= fewest + _SLACK:
                kept = [half.line for half in self._halves]
            for half, earlier in zip(self._halves, kept, strict=True):
                half.line = earlier
        return line

    @property
    def _differences(self) -> list[int]:
        """The squares that have a box at the end of one half only."""
        return sorted(set(self._next.end) ^ set(self._other.end))

    @property
    def _strays(self) -> int:
        return len(self._differences) // 2

    def _close_in(self) -> Solving:
        """Aim each half at the other in turn, until neither gets any nearer."""
        ranking, nearest, stalls = self._dice.one_of(*_RANKINGS), None, 0
        while stalls < len(self._halves):
            if line := (yield from self._aim(ranking)):
                return line
            apart = self._strays, self._distance
            if nearest is None or apart < nearest:
                nearest, stalls = apart, 0
            else:
                stalls += 1
        return []

    def _aim(self, ranking: Ranking) -> Solving:
        direction = self._next.direction
        aim = Aim(direction.maze, self._other.end, direction.pushes, ranking)
        if self._dice.chance(1 / 2):
            # Far boxes that are in place have many moves, and few of them matter.
            near = _around(self._maze, self._differences, self._dice.one_of(1, 2, 3, 5))
            aim.is_fixed[:] = aim.is_target > near
        return self._take_turn(_AIMING_PATIENCE, _RIVALS, aim=aim)

    def _open(self) -> Solving:
        half = self._next
        aim = Aim(half.direction.maze, half.end, self._other.direction.pushes, _OPENING)
        return self._take_turn(_OPENING_PATIENCE, _RIVALS, aim=aim)

    def _pack(self) -> Solving:
        if self._next not in self._plans:
            self._plans[self._next] = yield from self._new_plan()
        rivals = self._dice.one_of(3, 3, 8)
        return (yield from self._take_turn(_PACKING_PATIENCE, rivals, self._plans[self._next]))

    def _new_plan(self) -> Generator[None, None, Features]:
        tactics = Tactics(
            exit_rule=self._dice.one_of(*_EXIT_RULES),
            in_layers=self._dice.chance(2 / 3),
            clears_supply=self._dice.chance(1 / 3),
            rivals=self._dice.one_of(0, 3, 8),
            shuffle=self._dice.one_of(*range(6, 1000)),
        )
        ways = self._next.direction, self._other.direction
        return planned_features(*ways, tactics, self._report, self._memory)

    def _take_turn(
        self, patience: int, rivals: int, features: Features | None = None, aim: Aim | None = None
    ) -> Solving:
        half, other = self._next, self._other
        self._next, self._other = other, half
        with self._memory.part() as own:
            search = half.direction.new_search(own, rivals, features, aim=aim)
            line = yield from half.lengthen(search, patience * self._length, other, own)
        self._distance = distance_in(search.best_score)
        return line

    def _undo_some(self) -> None:
        """Take out the moves made near one stray or gap, or near them all, in one half or both."""
        dice = self._dice
        # The ends may differ only in where the player is.
        squares = self._differences or [half.line[-1][1] for half in self._halves]
        squares = dice.one_of(squares, [dice.one_of(*squares)])
        area = _around(self._maze, squares, dice.one_of(2, 3, 5, 8))
        self._next, self._other = dice.one_of(self._halves, self._halves[::-1])
        self._next.undo(area)
        if dice.chance(1 / 2):
            self._other.undo(area)


def _around(maze: Maze, squares: list[int], steps: int) -> Bytes:
    """The floor within so many steps of `squares`."""
    area = np.zeros(maze.size, np.uint8)
    area[squares] = 1
    for _ in range(steps):
        area[maze.step[area > 0]] = 1
    area[0] = 0
    return area


def load_bridge_kernels() -> None:
    """Load the kernels of the searches by features, by solving a small level in each way."""
    warehouse = read_warehouse(["#######", "#@$  .#", "# $  .#", "#######"])
    memory, cancel = Memory(1 << 30), np.zeros(1, np.uint8)
    ways = [Direction(warehouse, cancel, memory, pulls) for pulls in (False, True)]
    ways[0].stores[0] = ways[1].stores[0] = Store(len(warehouse.boxes))
    for packs in (False, True):
        for _ in bridged_solution(ways, packs, 0, Report(NAME), memory):
            pass
    maze = ways[0].maze
    standing = [(warehouse.boxes, warehouse.player)] * 2
    Replayer(maze).without(standing, np.zeros(maze.size, np.uint8), 0)
    file_pattern(Patterns(maze))
    deadlocked_boxes(maze)
