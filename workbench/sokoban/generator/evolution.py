"""Making one level: change a room and its goals at random, and keep what makes it more interesting.

Work is counted in positions and never in seconds, so a seed gives the same level on any machine.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from workbench.core import CancelledError
from workbench.grid.cells import Cell
from workbench.sokoban import edits
from workbench.sokoban.analysis.clock import Clock, OutOfTimeError
from workbench.sokoban.analysis.measures import slack
from workbench.sokoban.analysis.vicinity import improvements
from workbench.sokoban.board import GOAL, WALL, Board
from workbench.sokoban.generator.options import GeneratorOptions
from workbench.sokoban.generator.pulling import Puller
from workbench.sokoban.generator.rooms import Room, RoomMaker, beside
from workbench.sokoban.model import Level, Solution
from workbench.sokoban.solver.parts import Maze, to_lurd
from workbench.sokoban.solver.warehouse import Warehouse, read_warehouse
from workbench.sokoban.symmetry import canonical_key

_POSITIONS_FOR_A_LEVEL = 900_000
_POSITIONS_TO_SET_UP = 1_500
"""What trying a room costs before its search begins, counted as so many positions."""
_POLISHING_MEMORY = 1 << 23


@dataclass(frozen=True)
class Start:
    room: Room
    merit: float
    positions: list[tuple[tuple[Cell, ...], Cell]]
    """The boxes and the player before the first push and after each."""


class Breeder:
    POSITIONS_FOR_A_ROOM = 30_000

    def __init__(self, options: GeneratorOptions, maker: RoomMaker, clock: Clock) -> None:
        self._options, self._maker, self._clock = options, maker, clock
        self._used: set[str] = set()
        self._puller = Puller(options.boxes, self.POSITIONS_FOR_A_ROOM)
        self._work = 0

    def breed(self, target: float | None = None) -> Level | None:
        """A level whose room and goals no earlier one has, if any is found.

        Only a steered breeder aims at the difficulty `target`.
        """
        best: Start | None = None
        self._work, maker, tried = 0, self._maker, set()
        while self._work < self._positions_for_a_level():
            if not self._clock.left:
                raise CancelledError
            room = maker.mutated(best.room) if best else maker.first(self._floor_to_begin_with())
            self._work += _POSITIONS_TO_SET_UP
            if room in tried or not maker.allows(room):
                continue
            tried.add(room)
            start = self._best_start(room, target)
            self._count_work(self._puller.store.count)
            is_as_good = start and (best is None or start.merit >= best.merit)
            if start and is_as_good and self._key(start.room) not in self._used:
                best = start
        if best is None:
            return None
        self._used.add(self._key(best.room))
        return self._finished(best)

    def _floor_to_begin_with(self) -> int:
        return 4 * self._options.boxes + 10

    def _positions_for_a_level(self) -> int:
        return _POSITIONS_FOR_A_LEVEL

    def _count_work(self, positions: int) -> None:
        self._work += positions * (1 + len(self._maker.ground) // 200)

    def _key(self, room: Room) -> str:
        return canonical_key(Board(tuple(self._maker.rows(room, (), None))))

    def _best_start(self, room: Room, target: float | None) -> Start | None:
        if (warehouse := self._pull(room)) is None or not (nodes := self._puller.ranked()):
            return None
        return self._start_at(room, warehouse, nodes[0])

    def _pull(self, room: Room) -> Warehouse | None:
        """None if the goals are not all in one part of the room."""
        player = min(room.floor.difference(room.goals))
        warehouse = read_warehouse(self._maker.rows(room, room.goals, player))
        if len(warehouse.goals) < self._options.boxes:
            return None
        self._puller.explore(Maze(warehouse))
        return warehouse

    def _start_at(self, room: Room, warehouse: Warehouse, node: int) -> Start:
        line, cells = self._puller.line_from(node), warehouse.cells
        positions = [(tuple(cells[box] for box in boxes), cells[player]) for boxes, player in line]
        joined = replace(room, floor=frozenset(cells[1:]))
        # Floor has a price, or rooms would fill with squares that add nothing.
        merit = self._puller.interest_of(node) - len(joined.floor) * self._maker.carves
        return Start(joined, merit, positions)

    def _finished(self, start: Start) -> Level:
        rows, site = self._maker.rows(start.room, *start.positions[0]), self._maker.site
        moves = self._solution(rows, start)
        board = Board(tuple(rows), site.origin)
        if self._maker.carves:
            board = self._tidied(board, moves)
        else:
            board = Board.from_grid(np.where(site.grid & GOAL, board.grid, site.grid), site.origin)
        return Level(board, solutions=(Solution(moves, "Solution"),))

    def _tidied(self, board: Board, moves: str) -> Board:
        return edits.trimmed(_without_dead_ends(board, moves))

    def _solution(self, rows: list[str], start: Start) -> str:
        """With the fewest pushes, and few moves."""
        warehouse = read_warehouse(rows)
        number = {cell: square for square, cell in enumerate(warehouse.cells)}
        line = [([number[box] for box in boxes], number[at]) for boxes, at in start.positions]
        solutions = ["".join(to_lurd(Maze(warehouse), line))]
        try:
            with suppress(MemoryError):
                solutions += improvements(
                    rows, solutions[0], "pushes", self._clock, _POLISHING_MEMORY, [(200,), ()]
                )
        except OutOfTimeError:
            raise CancelledError from None
        return solutions[-1]


def _without_dead_ends(board: Board, moves: str) -> Board:
    """Blind alleys that the solution never enters are walled up. Other spare floor misleads."""
    grid = board.grid.copy()
    spare = set(slack(board, moves).floor)

    def is_blind(cell: Cell) -> bool:
        return sum(grid[y, x] != WALL for x, y in beside({cell})) < 2

    while blind := set(filter(is_blind, spare)):
        spare -= blind
        for x, y in blind:
            grid[y, x] = WALL
    return Board.from_grid(grid)
