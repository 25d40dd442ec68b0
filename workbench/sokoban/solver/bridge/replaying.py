"""Edits a line by playing its macro moves again, with some of them left out."""

from collections.abc import Generator, Iterable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes
from workbench.sokoban.solver.board.maze import Maze, move_box, set_boxes
from workbench.sokoban.solver.board.regions import flood
from workbench.sokoban.solver.board.routes import Router, find_route
from workbench.sokoban.solver.board.store import Line, Place

_FARTHEST_MERGE = 40
"""The most moves that may lie between two moves of a box that are made into one."""


class _MacroMove(NamedTuple):
    source: int
    target: int
    player: int


class Replayer:
    def __init__(self, maze: Maze) -> None:
        self._router = Router(maze)

    def without(self, line: Line, area: Bytes, first: int) -> Line:
        """The line without its moves in `area` from `first` on, and those that depended on them."""
        moves = [
            move for move in _moves_of(line[first:]) if not (area[move.source] or area[move.target])
        ]
        return line[: first + 1] + list(filter(None, self._play(line[first], moves)))

    def shortened(self, line: Line) -> Generator[None, None, Line]:
        """Make two moves of a box into one, wherever the moves between them allow it."""
        index = 0
        while index < len(line) - 2:
            merged = self._merged(line[index : index + _FARTHEST_MERGE])
            if merged:
                line = line[:index] + merged + line[index + _FARTHEST_MERGE :]
            else:
                index += 1
            yield
        return line

    def _merged(self, line: Line) -> Line:
        """The line with its first move and that box's next made as one; empty if they cannot be."""
        first, *later = moves = _moves_of(line)
        count = next((n for n, move in enumerate(later) if move.source == first.target), None)
        if count is None or not all(move.source for move in moves[: count + 2]):
            return []
        between, second = later[:count], later[count]
        orders = [between]
        if first.source != second.target:
            whole = _MacroMove(first.source, second.target, second.player)
            orders = [[*between, whole], [whole, *between]]
        for order in orders:
            played = list(takewhile(bool, self._play(line[0], order)))
            merged = [line[0], *filter(None, played)]
            if len(played) == len(order) and merged[-1][1] == second.player:
                return merged + line[count + 3 :]
        return []

    def _play(self, start: Place, moves: Iterable[_MacroMove]) -> Iterator[Place | None]:
        """Yield the position after each move, or None for a move that cannot be made."""
        router, position = self._router, self._router.position
        position.boxes[:], position.player = start
        for move in moves:
            yield (position.boxes.tolist(), position.player) if _make(router, *move) else None


def _moves_of(line: Line) -> list[_MacroMove]:
    """The moves of a line. One that brings its box back to where it was is from 0 to 0."""
    moves = []
    for (before, _), (after, player) in pairwise(line):
        source, target = set(before).difference(after), set(after).difference(before)
        moves.append(_MacroMove(max(source, default=0), max(target, default=0), player))
    return moves


@kernel
def _make(router: Router, source: int, target: int, player: int) -> bool:
    """Take the box on `source` to `target` if it can get there, to the side of `player` if so."""
    maze, position, box = router.maze, router.position, 0
    set_boxes(position, maze, position.boxes)
    if not (source and position.blocked[source]) or position.blocked[target]:
        return False
    while position.boxes[box] != source:
        box += 1
    end = find_route(router, box, target, player)
    if not end:
        for stance in router.paths.found[1 : router.paths.count]:
            if stance >> 2 == target:
                end = stance
    if end:
        move_box(position, maze, box, target)
        side = maze.step[target, end & 3]
        position.player = flood(router.reach, maze.step, position.blocked, side)
    return end > 0
