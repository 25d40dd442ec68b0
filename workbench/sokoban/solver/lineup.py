"""Which strategies a mode runs, and on which core."""

from dataclasses import dataclass

from workbench.core.text import Text
from workbench.sokoban.solver import two_way
from workbench.sokoban.solver.astar import shortest_solution
from workbench.sokoban.solver.board import Board
from workbench.sokoban.solver.budget import Memory
from workbench.sokoban.solver.layout import Layout
from workbench.sokoban.solver.result import Limits, Mode
from workbench.sokoban.solver.strategy import Report, Steps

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
    layout: Layout, board: Board, mode: Mode, limits: Limits, memory: Memory
) -> list[list[Entrant]]:
    """A team for each core that is used. Every strategy is complete, so any may give a proof."""
    report = Report(Text("Trying the shortest first"))
    a_star = Entrant(report, shortest_solution(board, mode == "moves", memory, report))
    if mode != "fast":
        return [[a_star]]
    teams = _guided_teams(layout, limits, memory)
    if two_way.suits_two_way(layout, board):
        report = Report(two_way.NAME)
        steps = two_way.two_way_solution(layout, memory, report)
        teams[-1].append(Entrant(report, steps, _HEAD_START, share=20))
    if len(layout.boxes) <= _FEW_BOXES:
        a_star.share = 0.5
        teams[-1].insert(0, a_star)
    return teams


def _guided_teams(layout: Layout, limits: Limits, memory: Memory) -> list[list[Entrant]]:
    # Imported late: the optimal modes start sooner without it.
    from workbench.sokoban.solver.guided import TACTICS, Way, guided_solution

    # From a solved start, the backward search would meet the forward one before any push.
    usable = [each for each in TACTICS if not each.pulls or layout.boxes != layout.goals]
    cores = max(1, min(limits.cores, len(usable) // 2))
    teams: list[list[Entrant]] = [[] for _ in range(cores)]
    ways = [[Way(layout, limits.cancel, memory, pulls) for pulls in (False, True)] for _ in teams]
    for index, tactics in enumerate(usable):
        core = index // 2 % cores  # In pairs, so that a team can search both ways.
        way, opposite = ways[core][tactics.pulls], ways[core][not tactics.pulls]
        report = Report(tactics.name)
        steps = guided_solution(way, opposite, tactics, report)
        teams[core].append(Entrant(report, steps, (len(teams[core]) + 0.25) * _HEAD_START))
    return teams
