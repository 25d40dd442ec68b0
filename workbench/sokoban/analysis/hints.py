"""Hints for a player in the middle of a level: the next push, or the move that lost it."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.core import Text, counted
from workbench.core.workers import Link
from workbench.grid.cells import Cell
from workbench.sokoban import lurd
from workbench.sokoban.analysis import optimizer
from workbench.sokoban.analysis.measures import Push, pushes_in
from workbench.sokoban.analysis.verdict_search import Effort, Inquiry, Kernels
from workbench.sokoban.board import Board
from workbench.sokoban.play import routes
from workbench.sokoban.play.game import Play
from workbench.sokoban.rules import Position
from workbench.sokoban.solver import Status
from workbench.sokoban.solver.warehouse import read_warehouse

_GLANCE_SECONDS = 0.5


@dataclass(frozen=True)
class Hint:
    text: Text
    push: Push | None = None
    solution: str = ""
    """A solution from the start of the level, by way of the moves played."""
    lost_at: int | None = None
    """The first move, counted from 1, after which no solution is proved to be left."""


def find_hint(board: Board, played: str, known: Sequence[str], effort: Effort, link: Link) -> Hint:
    """The next push after the moves `played`, or the move that lost the game.

    `known` are solutions of the level. While the player keeps to one, no search is needed.
    """
    inquiry = Inquiry(effort, link)
    now = _after(board, played)
    result = inquiry.solve(now.on(board), "pushes", _GLANCE_SECONDS)
    rest = result.moves
    if result.status is Status.GAVE_UP:
        rest = next(filter(None, (_rest_of(board, each, now) for each in known)), "")
    if result.status is Status.GAVE_UP and not rest:
        result = inquiry.solve(now.on(board), "fast", inquiry.clock.left)
        rest = result.moves
    if rest:
        return _advice(now.on(board), played, rest)
    if result.status is Status.UNSOLVABLE:
        return _loss(inquiry, board, played, known)
    return Hint(Text("No hint: the search gave up from this position."))


def stuck_boxes(position: Board, effort: Effort, link: Link) -> tuple[Cell, ...] | None:
    """The few boxes to blame for a lost position, if any. None unless it is proved lost."""
    inquiry = Inquiry(effort, link)
    result = inquiry.solve(position, "fast", inquiry.clock.left)
    if result.status is not Status.UNSOLVABLE:
        return None
    if effort.kernels is Kernels.NONE:
        return result.stuck
    from workbench.sokoban.analysis.obstacles import smallest_stuck_group

    inquiry.load(optimizer.warm_up)
    clock = inquiry.clock.part(_GLANCE_SECONDS)
    return smallest_stuck_group(read_warehouse(position.rows), result.stuck, clock)


def _advice(now: Board, played: str, rest: str) -> Hint:
    push = next(pushes_in(now, rest))
    what = {
        "L": Text("Push the marked box left."),
        "U": Text("Push the marked box up."),
        "R": Text("Push the marked box right."),
        "D": Text("Push the marked box down."),
    }[push.letter]
    left = counted(lurd.count_pushes(rest), "{count} push to go.", "{count} pushes to go.")
    return Hint(Text("{first} {second}", first=what, second=left), push, played + rest)


def _loss(inquiry: Inquiry, board: Board, played: str, known: Sequence[str]) -> Hint:
    """Find the push that lost the game by bisection, since every later position is lost too."""
    numbers = [0, *(push.number for push in pushes_in(board, played))]
    before, lost, is_sure = -1, len(numbers) - 1, True
    while lost - before > 1:
        middle = (before + lost) // 2
        then = _after(board, played[: numbers[middle]])
        status = Status.SOLVED
        if not (then.is_solved or any(_rest_of(board, each, then) for each in known)):
            status = inquiry.solve(then.on(board), "fast", inquiry.clock.left / 3).status
        if status is Status.UNSOLVABLE:
            lost = middle
        else:
            before, is_sure = middle, status is Status.SOLVED
    if not (move := numbers[lost]):
        return Hint(Text("This level has no solution, even from the start."))
    if is_sure:
        return Hint(Text("No longer solvable since move {move}.", move=move), lost_at=move)
    return Hint(Text("No longer solvable since move {move} or earlier.", move=move), lost_at=move)


def _after(board: Board, moves: str) -> Position:
    play = Play(board)
    play.perform(moves)
    return play.position


def _rest_of(board: Board, solution: str, now: Position) -> str:
    """The end of `solution`, if it passes through the position `now`; otherwise `""`."""
    boxes, wanted, rest = set(board.boxes), set(now.boxes), ""
    for push in pushes_in(board, solution):
        if boxes == wanted:
            walk = routes.walk(now, lurd.neighbor(push.source, push.letter, -1))
            rest = rest if walk is None else walk + solution[push.number - 1 :]
        boxes ^= {push.source, push.target}
    return rest
