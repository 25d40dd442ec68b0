"""Turning a line of positions into the moves that play it."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Ints, Record, Shorts
from workbench.sokoban.solver.board.macro_moves import BoxPaths, trace_box
from workbench.sokoban.solver.board.maze import Maze, MazePosition, move_box
from workbench.sokoban.solver.board.regions import REACHED, PlayerReach, flood, measure_walks
from workbench.sokoban.solver.board.store import Line
from workbench.sokoban.solver.warehouse import LETTERS

_ALPHABET = bytes.maketrans(bytes(range(8)), (LETTERS + LETTERS.upper()).encode())


class MoveWriter(Record):
    maze: Maze
    position: MazePosition
    reach: PlayerReach
    paths: BoxPaths
    walk: Shorts
    route: Ints
    """The stances that a box passes through, the last first."""
    letters: Bytes

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.position = MazePosition(maze)
        self.reach = PlayerReach(maze.size)
        self.paths = BoxPaths(maze.size)
        self.walk = np.zeros(maze.size, np.int16)
        self.route = np.zeros(4 * maze.size, np.int32)
        self.letters = np.zeros(maze.size + 1, np.uint8)


def to_lurd(maze: Maze, line: Line) -> Iterator[str]:
    """Yield the moves of each push in `line`, which begins at the level's start, with its walk."""
    writer = MoveWriter(maze)
    for (before, _), (after, player) in pairwise(line):
        box, pushes = _route_between(writer, set(before), set(after), player)
        for stance in writer.route[:pushes][::-1].tolist():
            length = _walk_and_push(writer, box, stance & 3)
            yield writer.letters[:length].tobytes().translate(_ALPHABET).decode()


def _route_between(
    writer: MoveWriter, before: set[int], after: set[int], player: int
) -> tuple[int, int]:
    # A box may also come back to its square, having let the player through.
    moves = zip(before - after, after - before, strict=True)
    for source, target in list(moves) or [(square, square) for square in before]:
        box = writer.position.boxes.tolist().index(source)
        if pushes := _find_route(writer, box, target, player):
            return box, pushes
    raise AssertionError("two positions of a solution are not one macro move apart")


@kernel
def _find_route(writer: MoveWriter, box: int, target: int, player: int) -> int:
    """The fewest pushes that take `box` to `target` and end in the region of `player`, or 0."""
    maze, position, paths = writer.maze, writer.position, writer.paths
    source, start = position.boxes[box], 0
    flood(writer.reach, maze.step, position.blocked, position.player)
    for side in range(4):
        if writer.reach.state[maze.step[source, side]] == REACHED:
            start = 4 * source + side
    if not start:
        return 0
    move_box(position, maze, box, 0)
    trace_box(paths, maze.step, position.blocked, start, 0)
    move_box(position, maze, box, target)
    flood(writer.reach, maze.step, position.blocked, player)
    move_box(position, maze, box, source)
    pushes = 0
    for stance in paths.found[1 : paths.count]:
        if stance >> 2 == target and writer.reach.state[maze.step[target, stance & 3]] == REACHED:
            while stance != start:
                writer.route[pushes] = stance
                pushes += 1
                stance = paths.previous[stance]
            break
    return pushes


@kernel
def _walk_and_push(writer: MoveWriter, box: int, side: int) -> int:
    maze, position, walk = writer.maze, writer.position, writer.walk
    square, player = position.boxes[box], position.player
    measure_walks(writer.reach, maze.step, position.blocked, maze.step[square, side], walk)
    steps: int = walk[player]
    for index in range(steps):
        direction = 0
        while walk[maze.step[player, direction]] >= walk[player]:
            direction += 1
        writer.letters[index] = direction
        player = maze.step[player, direction]
    writer.letters[steps] = 4 + (side ^ 2)
    move_box(position, maze, box, maze.step[square, side ^ 2])
    position.player = square
    return steps + 1
