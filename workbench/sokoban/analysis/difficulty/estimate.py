"""Rating a board: by players simulated on all of it, or on samples if it is too big."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

from workbench.sokoban.analysis.clock import MEMORY_LIMIT, Flag, SearchClock
from workbench.sokoban.analysis.difficulty.floor_plan import NEVER, FloorPlan
from workbench.sokoban.analysis.difficulty.mistakes import find_mistakes
from workbench.sokoban.analysis.difficulty.model import failure_percentage
from workbench.sokoban.analysis.difficulty.players import signs_of, simulate
from workbench.sokoban.analysis.difficulty.push_graph import PushGraph, explore
from workbench.sokoban.analysis.difficulty.rating import Rating
from workbench.sokoban.analysis.difficulty.samples import sampled_signs
from workbench.sokoban.analysis.difficulty.uniqueness import other_solution
from workbench.sokoban.board import Board
from workbench.sokoban.rules import replay
from workbench.sokoban.solver import Status
from workbench.sokoban.solver.warehouse import TooBigError, read_warehouse

MOST_POSITIONS = 200_000


def rate_board(
    board: Board,
    clock: SearchClock,
    known: str = "",
    *,
    explains: bool = False,
    in_full: bool = True,
    memory_limit: int = MEMORY_LIMIT,
) -> Rating:
    """Estimate a level's difficulty.

    A level too big to simulate needs a solution: `known`, or one found before `clock` runs out.
    Unless `in_full`, every level is treated as one of those.

    The simulation is never cut short by time, so the figure does not depend on the machine.
    """
    rating = simulated(board, clock.cancel, MOST_POSITIONS if in_full else 0, explains=explains)
    if rating.status is not Status.GAVE_UP or clock.cancel[0]:
        return rating
    if not known:
        result = clock.solve(board, memory_limit)
        if not (known := result.moves):
            return Rating(result.status)
    return sampled(board, known, clock.cancel)


def simulated(
    board: Board, cancel: Flag, most_positions: int = MOST_POSITIONS, *, explains: bool = False
) -> Rating:
    """Rate a level by simulated players, giving up if it has more than `most_positions`.

    The rating has all its fields only if it `explains`.
    """
    graph = graph_of(board, cancel, most_positions)
    if isinstance(graph, Rating):
        return graph
    moves, attempts = graph.solution(), simulate(graph)
    if not replay(board, moves).is_solved:
        raise AssertionError(f"the push graph's solution does not replay: {moves}")
    signs = signs_of(graph, attempts, moves)
    rating = Rating(Status.SOLVED, failure_percentage(signs), moves, len(graph.boxes), signs)
    if not explains:
        return rating
    mistakes = find_mistakes(board, graph, attempts)
    return replace(
        rating, mistakes=mistakes, other_moves=other_solution(board, graph, moves, cancel)
    )


def graph_of(
    board: Board, cancel: Flag, most_positions: int = MOST_POSITIONS
) -> PushGraph | Rating:
    """List the positions of a solvable level, or else give the rating that says why not."""
    if not board.is_playable:
        return Rating(Status.INVALID)
    graph = None
    with suppress(TooBigError):
        warehouse = read_warehouse(board.rows)
        if warehouse.boxes_out_of_reach or warehouse.goals_out_of_reach or not warehouse.boxes:
            return Rating(Status.UNSOLVABLE)
        plan = FloorPlan.of(warehouse)
        if plan.pushes_to(plan.goals)[plan.boxes].max() == NEVER:
            return Rating(Status.UNSOLVABLE)
        graph = explore(plan, most_positions, cancel)
    if graph is None:
        return Rating(Status.GAVE_UP)
    return graph if graph.is_solvable else Rating(Status.UNSOLVABLE, positions=len(graph.boxes))


def sampled(board: Board, moves: str, cancel: Flag) -> Rating:
    """Rate a level that `moves` solve by players who are simulated on samples of it."""
    signs = sampled_signs(board, cancel)
    if cancel[0]:
        return Rating(Status.GAVE_UP)
    return Rating(Status.SOLVED, failure_percentage(signs), moves)


@cache
def warm_up() -> None:
    """Compile or load the kernels, so that no clock is charged for it."""
    simulated(Board.parse("#####|#@$.#|#####"), SearchClock().cancel)
