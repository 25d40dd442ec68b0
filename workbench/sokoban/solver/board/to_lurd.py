"""Turns a line of positions into the moves that play it."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Shorts
from workbench.sokoban.solver.board.maze import Maze, move_box
from workbench.sokoban.solver.board.regions import measure_walks
from workbench.sokoban.solver.board.routes import Router, find_route
from workbench.sokoban.solver.board.store import Line
from workbench.sokoban.solver.warehouse import LETTERS

_ALPHABET = bytes.maketrans(bytes(range(8)), (LETTERS + LETTERS.upper()).encode())


def to_lurd(maze: Maze, line: Line) -> Iterator[str]:
    """Yield the moves of each push in `line`, which begins at the level's start, with its walk."""
    router = Router(maze)
    walk, letters = np.zeros(maze.size, np.int16), np.zeros(maze.size + 1, np.uint8)
    for (before, _), (after, player) in pairwise(line):
        box, stances = _route_between(router, set(before), set(after), player)
        for stance in stances:
            length = _walk_and_push(router, box, stance & 3, walk, letters)
            yield letters[:length].tobytes().translate(_ALPHABET).decode()


def _route_between(
    router: Router, before: set[int], after: set[int], player: int
) -> tuple[int, list[int]]:
    """Find the box that is moved, and its stance after each push."""
    # A box may also come back to its square, having let the player through.
    moves = zip(before - after, after - before, strict=True)
    for source, target in list(moves) or [(square, square) for square in before]:
        box = router.position.boxes.tolist().index(source)
        if stance := find_route(router, box, target, player):
            stances = []
            while router.paths.distance[stance]:
                stances.append(stance)
                stance = int(router.paths.previous[stance])
            return box, stances[::-1]
    raise AssertionError("two positions of a solution are not one macro move apart")


@kernel
def _walk_and_push(router: Router, box: int, side: int, walk: Shorts, letters: Bytes) -> int:
    maze, position = router.maze, router.position
    square, player = position.boxes[box], position.player
    measure_walks(router.reach, maze.step, position.blocked, maze.step[square, side], walk)
    steps: int = walk[player]
    for index in range(steps):
        direction = 0
        while walk[maze.step[player, direction]] >= walk[player]:
            direction += 1
        letters[index] = direction
        player = maze.step[player, direction]
    letters[steps] = 4 + (side ^ 2)
    move_box(position, maze, box, maze.step[square, side ^ 2])
    position.player = square
    return steps + 1
