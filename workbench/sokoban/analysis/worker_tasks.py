"""The smaller tasks that worker processes are given. Each takes its `Link` last."""

from workbench.core.workers import Link
from workbench.sokoban import solver
from workbench.sokoban.analysis import optimizer
from workbench.sokoban.analysis.clock import Clock
from workbench.sokoban.analysis.measures import Metric, shortest
from workbench.sokoban.analysis.verdict import Activity, Stage, Verdict
from workbench.sokoban.analysis.verdict_search import Effort, examine, load_kernels
from workbench.sokoban.board import Board
from workbench.sokoban.generator import levels


def prepare(mode: solver.Mode, link: Link) -> None:
    load_kernels(lambda: solver.warm_up(mode), link)
    load_kernels(optimizer.warm_up, link)


def survey_level(board: Board, stored: tuple[str, ...], seconds: float, link: Link) -> Verdict:
    """Reports nothing."""
    known = Verdict().with_solution(shortest(stored), Stage.FOUND)
    return examine(board, known, Effort(seconds), Link(link.cancel, link.memory_limit))


def optimize(board: Board, moves: str, metric: Metric, seconds: float, link: Link) -> str:
    """Reports each shorter solution."""
    load_kernels(optimizer.warm_up, link)
    link.report(Activity.SHORTENING)
    clock = Clock(seconds, link.cancel)
    return optimizer.shorten(board, moves, metric, clock, link.memory_limit, link.report)


def generate(options: levels.GeneratorOptions, walls: Board | None, link: Link) -> None:
    """Reports each level."""

    def make() -> None:
        for level in levels.candidates(options, walls, link.cancel):
            link.report(level)

    load_kernels(make, link)
