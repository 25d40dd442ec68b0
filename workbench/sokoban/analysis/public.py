"""The calls that scripts use. Their signatures are public."""

from typing import get_args

from workbench.sokoban import solver
from workbench.sokoban.analysis import optimizer
from workbench.sokoban.analysis.clock import Clock
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.analysis.measures import Metric
from workbench.sokoban.board import Board
from workbench.sokoban.generator.levels import GeneratorOptions, generate_collection
from workbench.sokoban.model import Collection

_MEMORY_LIMIT = 2 << 30


def solve(
    board: Board,
    mode: solver.Mode = "fast",
    *,
    time_limit: float = 10.0,
    memory_limit: int = _MEMORY_LIMIT,
) -> solver.Result:
    """Mode `fast` finds any solution; `pushes` and `moves` prove theirs to have the fewest.

    The result has `status` (`solved`, `unsolvable`, `gave_up` or `invalid`), `moves`, `pushes`,
    `optimal`, `reason` and `seconds`. The limits are in seconds and bytes.

    >>> result = solve(Board.parse("######|#@$ .#|######"), "pushes")
    >>> result.moves, result.optimal
    ('RR', 'pushes')
    """
    return solver.solve(board.rows, mode, time_limit=time_limit, memory_limit=memory_limit)


def optimize(
    board: Board,
    moves: str,
    metric: Metric = "pushes",
    *,
    time_limit: float = 10.0,
    memory_limit: int = _MEMORY_LIMIT,
) -> str:
    """A solution no worse than `moves` by `metric`, and at a tie no worse by the other count.

    >>> optimize(Board.parse("#######|#@    #|# $ . #|#     #|#######"), "rrrrddlllluRR")
    'dRR'
    """
    if metric not in get_args(Metric):
        raise ValueError(f"metric must be pushes or moves, not {metric!r}")
    optimizer.warm_up()
    return optimizer.shorten(board, moves, metric, Clock(time_limit), memory_limit)


def rate(board: Board, *, time_limit: float = 10.0, memory_limit: int = _MEMORY_LIMIT) -> Rating:
    """The result has `status` as from `solve`, `difficulty`, `is_rough` and `moves`.

    The limits are for the solver, which is asked only if the level is too big to simulate.

    >>> rate(Board.parse("######|#@$ .#|######")).difficulty < 10
    True
    """
    from workbench.sokoban.analysis.difficulty.estimate import rate_board

    return rate_board(board, Clock(time_limit), explains=True, memory_limit=memory_limit)


def generate(
    seed: int = GeneratorOptions.seed,
    *,
    count: int = GeneratorOptions.count,
    boxes: int = GeneratorOptions.boxes,
    width: int = GeneratorOptions.width,
    height: int = GeneratorOptions.height,
    walls: Board | None = None,
) -> Collection:
    """Different, solvable levels, the easiest first, each with a solution of the fewest pushes.

    They fit in `width` by `height` squares, or else fill the largest room of `walls`.
    """
    return generate_collection(GeneratorOptions(seed, count, boxes, width, height), walls)
