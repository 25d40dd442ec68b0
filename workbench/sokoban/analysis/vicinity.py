"""Shortening a solution by searching all that lies near it, further out each time nothing is found.

A vicinity holds each arrangement of boxes that the solution passes through, with a few of the
boxes displaced. The idea is Sébastien Gouëzel's.
"""

import math
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from workbench.core.jit.records import Longs
from workbench.sokoban.analysis.cheapest import EVERYWHERE, HIGHEST_COST, MARK_SHIFTS, Cheapest
from workbench.sokoban.analysis.clock import SearchClock
from workbench.sokoban.analysis.measures import Measure, length
from workbench.sokoban.solver.parts import Maze, Memory, to_lurd
from workbench.sokoban.solver.warehouse import LETTERS, Warehouse, read_warehouse

Spread = tuple[int, ...]
"""The number of nearest squares among which each box may be displaced. Empty for no limit."""

SPREADS: tuple[Spread, ...] = (
    (1,),
    (12,),
    (200,),
    (8, 4),
    (20, 10),
    (200, 10),
    (10, 5, 5),
    (60, 60),
    (20, 10, 10),
    (),
)
_MARKS_FOR_A_WORD = 4
"""Few enough marks that a search which leaks out of the vicinity by a false match soon dies out."""
_MOST_MARKS_AT_ONCE = 1 << 19


def improvements(
    rows: Sequence[str],
    moves: str,
    metric: Measure,
    clock: SearchClock,
    memory_limit: int,
    spreads: Sequence[Spread] = SPREADS,
    *,
    others: Sequence[str] = (),
    stretch: tuple[int, int] | None = None,
) -> Iterator[str]:
    """Yield ever shorter solutions, which may borrow from `others`.

    With a `stretch`, only that slice of the moves changes; it must end with a push.
    It may raise `OutOfTimeError`, `MemoryError` or `TooBigError`.
    """
    whole = read_warehouse(rows)
    start, end = stretch or (0, len(moves))
    head, middle, tail = moves[:start], moves[start:end], moves[end:]
    boxes, player = list(_positions(whole, head))[-1]
    goals, finish = list(_positions(whole, head + middle))[-1]
    part = replace(whole, boxes=boxes, goals=goals if tail else whole.goals, player=player)
    board, borrowed = Maze(part), [boxes for each in others for boxes, _ in _positions(whole, each)]
    for spread in spreads:
        while True:
            near = [*(boxes for boxes, _ in _positions(part, middle)), *borrowed]
            search = _search_for(board, middle, metric, finish if tail else 0)
            found = clock.run(_search(search, near, spread, Memory(memory_limit)))
            # On a very long solution the second count can outweigh the first.
            if not found or length(head + found + tail, metric) >= length(moves, metric):
                break
            middle, moves = found, head + found + tail
            yield moves
            if not spread:
                return


def _search_for(board: Maze, moves: str, metric: Measure, finish: int) -> Cheapest:
    """Set up a search for what beats `moves`."""
    search = Cheapest(board)
    first, second = length(moves, metric)
    weight = HIGHEST_COST // (first + 2)
    search.push_cost = 1 + weight if metric in ("pushes", "moves") else 1
    search.step_cost = weight if metric == "moves" else 1
    search.line_cost = weight if metric == "box_lines" else 0
    search.change_cost = weight if metric == "box_changes" else 0
    search.ceiling, search.finish = min(first * weight + second, HIGHEST_COST), finish
    return search


def _search(
    search: Cheapest, near: list[list[int]], spread: Spread, memory: Memory
) -> Generator[None, None, str]:
    vicinity = yield from _vicinity(search.board, near, spread, memory)
    if vicinity is None:
        return ""
    search.vicinity = vicinity
    line = yield from search.steps(memory)
    found = ""
    for piece in to_lurd(search.board, line) if line else ():
        found += piece
        yield
    return found


def _vicinity(
    board: Maze, arrangements: list[list[int]], spread: Spread, memory: Memory
) -> Generator[None, None, Longs | None]:
    """Collect the arrangements near these. None if there would be too many."""
    if not spread:
        return EVERYWHERE
    spread = tuple(min(count, board.size) for count in spread)
    marks = math.prod(len(board.starts) * count for count in spread)
    size = 1 << (marks * len(arrangements) // _MARKS_FOR_A_WORD).bit_length()
    if marks > _MOST_MARKS_AT_ONCE or size * EVERYWHERE.itemsize > memory.limit // 2:
        return None
    memory.claim(size * EVERYWHERE.itemsize)
    words = np.zeros(size, np.int64)

    @cache
    def displacements(square: int) -> NDArray[np.int64]:
        """What moving a box to each near square does to a hash. The first moves it nowhere."""
        near = board.box_key[_live_squares_near(board, square, max(spread))]
        return np.asarray(near ^ near[0])

    for boxes in arrangements:
        keys = np.bitwise_xor.reduce(board.box_key[boxes], keepdims=True)
        for count in spread:
            changes = np.concatenate([displacements(square)[:count] for square in boxes])
            keys = (keys[:, None] ^ np.unique(changes)).ravel()
        bits = np.bitwise_or.reduce([1 << (keys >> shift & 63) for shift in MARK_SHIFTS])
        np.bitwise_or.at(words, keys & (size - 1), bits)
        yield
    return words


def _positions(level: Warehouse, moves: str) -> Iterator[tuple[list[int], int]]:
    """Yield the boxes and the player at the start, and after each push."""
    boxes, player = list(level.boxes), level.player
    yield list(boxes), player
    for letter in moves:
        direction = LETTERS.index(letter.lower())
        player = int(level.step[player, direction])
        if letter.isupper():
            boxes[boxes.index(player)] = int(level.step[player, direction])
            yield list(boxes), player


def _live_squares_near(board: Maze, start: int, count: int) -> list[int]:
    """`start` and the squares nearest to it that are not dead, `count` at most."""
    live, seen, waiting = [start], {0, start}, [start]
    for square in waiting:
        for neighbor in board.step[square].tolist():
            if neighbor not in seen and len(live) < count:
                seen.add(neighbor)
                waiting.append(neighbor)
                if not board.dead[neighbor]:
                    live.append(neighbor)
    return live
