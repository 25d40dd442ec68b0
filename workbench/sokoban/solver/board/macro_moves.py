"""Everywhere that one box can be taken while the others stay put, by pushes or by pulls.

A *stance* is a box's square and the side of it that the player is on: `4 * square + side`. Pushing
and pulling both keep the side, and each undoes the other.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import Bytes, Ints, Record, Shorts, ShortTable
from workbench.sokoban.solver.board.regions import Cuts, cut_region, piece_beside

FAR = 32000
"""The distance to where a box cannot go."""


class BoxPaths(Record):
    cuts: Cuts
    """The cuts of the floor without the box."""
    distance: Shorts
    """Pushes or pulls to each stance."""
    previous: Ints
    """The stance in which the last push or pull to each stance ended."""
    found: Ints
    """One stance for each square and piece of floor beside it, the nearest first."""
    count: int

    def __init__(self, size: int) -> None:
        self.cuts = Cuts(size)
        self.distance = np.full(4 * size, FAR, np.int16)
        self.previous, self.found = np.zeros((2, 4 * size), np.int32)


@kernel
def shifted(step: ShortTable, blocked: Bytes, square: int, side: int, pulls: int) -> int:
    """The square to which a player on `side` moves the box, or 0 if there is no room."""
    target = step[square, side if pulls else side ^ 2]
    if blocked[target] or (pulls and blocked[step[target, side]]):
        return 0
    return int(target)


@kernel
def forget_paths(paths: BoxPaths) -> None:
    paths.distance[:] = FAR
    paths.count = 0


@kernel
def arrive(paths: BoxPaths, step: ShortTable, stance: int, distance: int) -> None:
    """Note a stance, and the others that the player can walk round to."""
    square = stance >> 2
    piece = piece_beside(paths.cuts, square, step[square, stance & 3])
    if not piece or paths.distance[stance] != FAR:
        return
    paths.found[paths.count] = stance
    paths.count += 1
    for side in range(4):
        if piece_beside(paths.cuts, square, step[square, side]) == piece:
            paths.distance[4 * square + side] = distance


@kernel
def extend_paths(paths: BoxPaths, step: ShortTable, blocked: Bytes, pulls: int) -> None:
    """Search breadth first from the stances that have arrived. `paths.cuts` must be ready."""
    done = 0
    while done < paths.count:
        stance = paths.found[done]
        done += 1
        square = stance >> 2
        piece = piece_beside(paths.cuts, square, step[square, stance & 3])
        for side in range(4):
            if piece_beside(paths.cuts, square, step[square, side]) != piece:
                continue
            target = shifted(step, blocked, square, side, pulls)
            if target and paths.distance[4 * target + side] == FAR:
                paths.previous[4 * target + side] = stance
                arrive(paths, step, 4 * target + side, min(paths.distance[stance] + 1, FAR - 1))


@kernel
def trace_box(paths: BoxPaths, step: ShortTable, blocked: Bytes, stance: int, pulls: int) -> None:
    """Find the macro moves of one box, which the caller has lifted off `blocked`."""
    cut_region(paths.cuts, step, blocked, stance >> 2)
    forget_paths(paths)
    arrive(paths, step, stance, 0)
    extend_paths(paths, step, blocked, pulls)
