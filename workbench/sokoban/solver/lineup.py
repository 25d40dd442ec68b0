"""Which strategies a mode runs, and on which core."""

from dataclasses import dataclass

from workbench.core.text import Text
from workbench.sokoban.solver import two_way
from workbench.sokoban.solver.board.maze import Maze
from workbench.sokoban.solver.board.memory import Memory
from workbench.sokoban.solver.optimal.astar import shortest_solution
from workbench.sokoban.solver.result import Limits, Mode
from workbench.sokoban.solver.strategy import Report, Steps
from workbench.sokoban.solver.warehouse import Warehouse

_HEAD_START = 1_500_000
"""The work that each strategy gets before the next one sets up, so easy levels need just one."""
_FEW_BOXES = 10


@dataclass
class Entrant:
    report: Report
    steps: Steps
    delay: float = 0
    share: float = 1

    @property
    def clock(self) -> float:
        """The entrant with the least goes next."""
        return self.delay + self.report.work / self.share


def line_up(
    warehouse: Warehouse, maze: Maze, mode: Mode, limits: Limits, memory: Memory
) -> list[list[Entrant]]:
    """A team for each core that is used. Every strategy is complete, so any may give a proof."""
    report = Report(Text("Trying the shortest first"))
    a_star = Entrant(report, shortest_solution(maze, mode == "moves", memory, report))
    if mode != "fast":
        return [[a_star]]
    teams = _fess_teams(warehouse, limits, memory)
    if two_way.suits_two_way(warehouse, maze):
        report = Report(two_way.NAME)
        steps = two_way.two_way_solution(warehouse, memory, report)
        teams[-1].append(Entrant(report, steps, _HEAD_START, share=20))
    if len(warehouse.boxes) <= _FEW_BOXES:
        a_star.share = 0.5
        teams[-1].insert(0, a_star)
    return teams


def _fess_teams(warehouse: Warehouse, limits: Limits, memory: Memory) -> list[list[Entrant]]:
    # Imported late: the optimal modes start sooner without it.
    from workbench.sokoban.solver.fess.tactics import TACTICS, Direction, fess_solution

    # From a solved start, the backward search would meet the forward one before any push.
    usable = [each for each in TACTICS if not each.pulls or warehouse.boxes != warehouse.goals]
    cores = max(1, min(limits.cores, len(usable) // 2))
    teams: list[list[Entrant]] = [[] for _ in range(cores)]
    directions = [
        [Direction(warehouse, limits.cancel, memory, pulls) for pulls in (False, True)]
        for _ in teams
    ]
    for index, tactics in enumerate(usable):
        core = index // 2 % cores  # In pairs, so that a team can search both ways.
        direction, opposite = directions[core][tactics.pulls], directions[core][not tactics.pulls]
        report = Report(tactics.name)
        steps = fess_solution(direction, opposite, tactics, report)
        teams[core].append(Entrant(report, steps, (len(teams[core]) + 0.25) * _HEAD_START))
    return teams
