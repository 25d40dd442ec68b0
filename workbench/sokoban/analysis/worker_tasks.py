"""The smaller tasks that worker processes are given. Each is called with its `Link`."""

from workbench.core.workers import Link
from workbench.sokoban import solver
from workbench.sokoban.analysis import optimizer
from workbench.sokoban.analysis.clock import Clock
from workbench.sokoban.analysis.measures import Metric
from workbench.sokoban.analysis.verdict import Activity, Verdict
from workbench.sokoban.analysis.verdict_search import Effort, Inquiry, examine, load_kernels
from workbench.sokoban.board import Board
from workbench.sokoban.generator import levels


def load_all_kernels() -> None:
    """Those of the analysis and the generator, for a build that ships them compiled."""
    from workbench.sokoban.analysis.difficulty import estimate

    optimizer.warm_up()
    estimate.warm_up()
    levels.generate_collection(levels.GeneratorOptions(count=1, boxes=1, width=6, height=6))


def prepare(mode: solver.Mode, link: Link) -> None:
    load_kernels(lambda: solver.warm_up(mode), link)
    load_kernels(optimizer.warm_up, link)
    prepare_rating(link)


def prepare_rating(link: Link) -> None:
    from workbench.sokoban.analysis.difficulty import estimate

    load_kernels(estimate.warm_up, link)


def rate(board: Board, known: Verdict, link: Link, seconds: float) -> Verdict:
    from workbench.sokoban.analysis.difficulty.estimate import rate_board

    prepare_rating(link)
    clock, memory = Clock(seconds, link.cancel), link.memory_limit
    rating = rate_board(board, clock, known.moves, explains=True, memory_limit=memory)
    return known.with_rating(rating)


def solve(board: Board, known: Verdict, link: Link, seconds: float) -> Verdict:
    return known.with_result(Inquiry(Effort(seconds), link).solve(board, "fast", seconds))


def perfect(board: Board, known: Verdict, link: Link, seconds: float) -> Verdict:
    return examine(board, known, Effort(seconds), link)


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
