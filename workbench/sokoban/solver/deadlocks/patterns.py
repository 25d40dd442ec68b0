"""Deadlock patterns: small sets of boxes that lose, wherever the other boxes are.

A pattern may also need some goals to be empty, and it holds only with the player in one region.
`corral_search.py` learns them.
"""

import numpy as np

from workbench.core.jit.kernels import kernel
from workbench.core.jit.records import ByteTable, Record, Shorts, ShortTable
from workbench.sokoban.solver.board.maze import Maze, MazePosition

WIDEST_PATTERN = 12
"""The most boxes and empty goals in a pattern. A larger one would seldom be met again."""
_MOST_PATTERNS, _MOST_BYTES = 2048, 1 << 21


class Patterns(Record):
    """A table of patterns, which count from 1. When it is full, no more are learned."""

    squares: ShortTable
    """Each pattern's boxes, then its empty goals as negative numbers, then a 0."""
    players: ByteTable
    """Whether each pattern holds with the player on each square."""
    latest: Shorts
    earlier: Shorts
    """Lists of the patterns by their first box: the head for each square, and each one's next."""
    count: int

    def __init__(self, maze: Maze) -> None:
        rows = min(_MOST_PATTERNS, _MOST_BYTES // maze.size)
        self.squares = np.zeros((rows, WIDEST_PATTERN + 1), np.int16)
        self.players = np.zeros((rows, maze.size), np.uint8)
        self.latest = np.zeros(maze.size, np.int16)
        self.earlier = np.zeros(rows, np.int16)
        self.count = 1


class PatternExchange:
    """Passes patterns between the tables of several cores. Each core calls it between kernels."""

    def __init__(self) -> None:
        self._learned: list[tuple[Patterns, int]] = []
        self._sent: dict[Patterns, int] = {}
        self._received: dict[Patterns, int] = {}

    def trade(self, patterns: Patterns) -> None:
        """Hand in a table's new patterns, and add to it those of the other tables."""
        rows = range(self._sent.get(patterns, 1), patterns.count)
        self._learned.extend([(patterns, row) for row in rows])
        first = self._received.get(patterns, 0)
        news = self._learned[first:]
        for other, row in news:
            if other is not patterns and patterns.count < len(patterns.earlier):
                patterns.squares[patterns.count] = other.squares[row]
                patterns.players[patterns.count] = other.players[row]
                file_pattern(patterns)
        self._sent[patterns], self._received[patterns] = patterns.count, first + len(news)


@kernel
def file_pattern(patterns: Patterns) -> None:
    """Add the pattern that has been written in the first free row."""
    first = patterns.squares[patterns.count, 0]
    patterns.earlier[patterns.count] = patterns.latest[first]
    patterns.latest[first] = patterns.count
    patterns.count += 1


@kernel
def find_pattern(patterns: Patterns, position: MazePosition) -> int:
    """A pattern that the position holds, or 0."""
    for box in position.boxes:
        pattern: int = patterns.latest[box]
        while pattern:
            squares, index = patterns.squares[pattern], 1
            while squares[index] and position.blocked[abs(squares[index])] == (squares[index] > 0):
                index += 1
            if not squares[index] and patterns.players[pattern, position.player]:
                return pattern
            pattern = patterns.earlier[pattern]
    return 0
