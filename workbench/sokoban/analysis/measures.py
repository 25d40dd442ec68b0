"""What can be read off a solution: its length, its lines, and what it leaves alone."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from workbench.core.derived import derived
from workbench.grid.cells import Cell
from workbench.sokoban import lurd
from workbench.sokoban.board import FLOOR, Board, cells_in
from workbench.sokoban.intents import Intent
from workbench.sokoban.play.counts import counts_of

Metric = Literal["pushes", "moves"]
Measure = Literal["pushes", "moves", "box_lines", "box_changes"]
"""What the optimiser can lessen. Only a `Metric` can be proved to be the least."""


class Push(NamedTuple):
    box: int
    """An index into the board's `boxes`."""
    source: Cell
    target: Cell
    letter: str
    number: int
    """The number of the move, counted from 1."""


class Slack(NamedTuple):
    floor: tuple[Cell, ...]
    """Where neither the player nor a box ever is."""
    boxes: tuple[Cell, ...]
    """The boxes that are never pushed."""


def length(moves: str, metric: Measure = "pushes") -> tuple[int, int]:
    """A key for comparing solutions: the count that `metric` names, and then moves or else pushes.

    >>> length("dRR"), length("dRR", "moves")
    ((2, 3), (3, 2))
    """
    if metric in ("box_lines", "box_changes"):
        return getattr(counts_of(moves), metric), len(moves)
    counts = lurd.count_pushes(moves), len(moves)
    return counts if metric == "pushes" else counts[::-1]


def shortest(solutions: Iterable[str], metric: Measure = "pushes") -> str:
    """The first of the best, or `""` if there are none. Empty ones do not count."""
    return min(filter(None, solutions), key=lambda moves: length(moves, metric), default="")


def pushes_in(board: Board, moves: str) -> Iterator[Push]:
    """The pushes in `moves`, which must be legal and have capitals for pushes."""
    box_at = {cell: box for box, cell in enumerate(board.boxes)}
    player = board.players[0]
    for number, letter in enumerate(moves, 1):
        player = lurd.neighbor(player, letter)
        if letter.isupper():
            target = lurd.neighbor(player, letter)
            box = box_at[target] = box_at.pop(player)
            yield Push(box, player, target, letter, number)


def follows(board: Board, moves: str, intent: Intent) -> bool:
    """Whether a solution does what an intent says."""
    trace = intent.at_start(board)
    for push in pushes_in(board, moves):
        trace = intent.after(trace, push.source, push.target)
    return intent.is_met(trace)


def tally(board: Board, moves: str) -> Counter[tuple[Cell, str]]:
    """How often a box is pushed from each square in each direction."""
    return Counter((push.source, push.letter) for push in pushes_in(board, moves))


def have_same_pushes(board: Board, first: str, second: str) -> bool:
    """Whether two solutions differ only in the order of their pushes, and in their walks."""
    return tally(board, first) == tally(board, second)


@derived
def slack(board: Board, moves: str) -> Slack:
    player = board.players[0]
    walked = {player}
    for letter in moves:
        player = lurd.neighbor(player, letter)
        walked.add(player)
    # The player follows every box, so only where boxes end is not walked on.
    floor = set(cells_in(board.reach & (board.grid & FLOOR > 0)))
    unused = floor - walked - set(board.goals)
    return Slack(tuple(sorted(unused)), tuple(sorted(floor.intersection(board.boxes) - walked)))


def box_lines(board: Board, moves: str) -> list[Push]:
    """Runs of pushes of one box in one direction, each as one long push."""
    lines: list[Push] = []
    for push in pushes_in(board, moves):
        if lines and (lines[-1].box, lines[-1].letter) == (push.box, push.letter):
            lines[-1] = lines[-1]._replace(target=push.target)
        else:
            lines.append(push)
    return lines
