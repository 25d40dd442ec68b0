"""The smaller tasks that worker processes are given. Each is called with its `Link`."""

from collections.abc import Sequence

from workbench.core.workers import Link
from workbench.sokoban import solver
from workbench.sokoban.analysis import optimizer
from workbench.sokoban.analysis.bypasses import IntentVerdict, judge_intents
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.measures import Measure
from workbench.sokoban.analysis.structure import Structure, structure_of
from workbench.sokoban.analysis.suggestions.suggestion import Constraints, Request
from workbench.sokoban.analysis.verdict import Activity, Verdict
from workbench.sokoban.analysis.verdict_search import Effort, Inquiry, examine, load_kernels
from workbench.sokoban.board import Board
from workbench.sokoban.generator import levels
from workbench.sokoban.generator.options import GeneratorOptions
from workbench.sokoban.intents import Intent


def load_all_kernels() -> None:
    """Load the kernels of the analysis and the generator, for a build that ships them compiled."""
    from workbench.sokoban.analysis.difficulty import estimate

    optimizer.warm_up()
    estimate.warm_up()
    levels.generate_collection(GeneratorOptions(count=1, boxes=1, width=6, height=6))


def prepare(mode: solver.Mode, link: Link) -> None:
    load_kernels(lambda: solver.warm_up(mode), link)
    load_kernels(optimizer.warm_up, link)
    prepare_rating(link)


def prepare_rating(link: Link) -> None:
    from workbench.sokoban.analysis.difficulty import estimate

    load_kernels(estimate.warm_up, link)


def rate(board: Board, known: Verdict, link: Link, seconds: float, in_full: bool = True) -> Verdict:
    from workbench.sokoban.analysis.difficulty.estimate import rate_board

    prepare_rating(link)
    clock, memory = SearchClock(seconds, link.cancel), link.memory_limit
    rating = rate_board(
        board, clock, known.moves, explains=True, in_full=in_full, memory_limit=memory
    )
    return known.with_rating(rating)


def solve(board: Board, known: Verdict, link: Link, seconds: float) -> Verdict:
    return known.with_result(Inquiry(Effort(seconds), link).solve(board, "fast", seconds))


def perfect(board: Board, known: Verdict, link: Link, seconds: float) -> Verdict:
    return examine(board, known, Effort(seconds), link)


def optimize(
    board: Board,
    solutions: Sequence[str],
    metric: Measure,
    pushes: optimizer.PushRange | None,
    seconds: float,
    link: Link,
) -> str:
    """Shorten the first solution with the help of the others, and report each shorter one."""
    load_kernels(optimizer.warm_up, link)
    link.report(Activity.SHORTENING)
    clock = SearchClock(seconds, link.cancel)
    (moves, *others), memory = solutions, link.memory_limit
    return optimizer.shorten(
        board, moves, metric, clock, memory, link.report, others=others, pushes=pushes
    )


def verify(
    board: Board, intents: Sequence[Intent], known: str, seconds: float, link: Link
) -> tuple[IntentVerdict, ...]:
    prepare_rating(link)
    return judge_intents(board, intents, SearchClock(seconds, link.cancel), known)


def study(board: Board, moves: str, seconds: float, link: Link) -> Structure:
    return structure_of(board, moves, SearchClock(seconds, link.cancel))


def suggest(
    board: Board, known: str, request: Request, constraints: Constraints, seconds: float, link: Link
) -> None:
    """Search for suggestions, and report all of them each time that they change."""
    from workbench.sokoban.analysis.suggestions import search, tightening
    from workbench.sokoban.generator.starts import hardest_starts

    prepare_rating(link)
    clock = SearchClock(seconds, link.cancel)
    if request == "start":
        offers = hardest_starts(board, clock, constraints)
    elif request == "tighter":
        offers = tightening.tighten(board, clock, constraints, known)
    else:
        offers = search.suggest(board, request, clock, constraints, known)
    for each in offers:
        link.report(each)


def try_walls(board: Board, known: str, seconds: float, link: Link) -> None:
    """Report each square with the effect of a wall on it."""
    from workbench.sokoban.analysis.suggestions.wall_effects import wall_effects

    prepare_rating(link)
    for each in wall_effects(board, SearchClock(seconds, link.cancel), known):
        link.report(each)


def generate(options: GeneratorOptions, walls: Board | None, link: Link) -> None:
    """Make levels, and report each with its rating."""

    def make() -> None:
        for level in levels.candidates(options, walls, link.cancel):
            link.report((level, levels.rating_of(level)))

    load_kernels(make, link)
