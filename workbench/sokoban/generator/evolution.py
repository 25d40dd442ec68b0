"""Making one level: change a room and its goals at random, and keep what makes it more interesting.

Work is counted in positions and never in seconds, so a seed gives the same level on any machine.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from workbench.core import CancelledError
from workbench.grid.cells import Cell
from workbench.sokoban import edits, lurd
from workbench.sokoban.analysis.clock import Clock, OutOfTimeError
from workbench.sokoban.analysis.measures import slack
from workbench.sokoban.analysis.vicinity import improvements
from workbench.sokoban.board import GOAL, WALL, Board
from workbench.sokoban.generator.pulling import Puller
from workbench.sokoban.model import Level, Solution
from workbench.sokoban.solver.parts import Maze, to_lurd
from workbench.sokoban.solver.warehouse import read_warehouse
from workbench.sokoban.symmetry import canonical_key

_POSITIONS_FOR_A_ROOM = 30_000
_POSITIONS_FOR_A_LEVEL = 900_000
_POSITIONS_TO_SET_UP = 1_500
"""What trying a room costs before its search begins, counted as so many positions."""
_POLISHING_MEMORY = 1 << 23


@dataclass(frozen=True)
class Room:
    floor: frozenset[Cell]
    goals: tuple[Cell, ...]


@dataclass(frozen=True)
class Start:
    """The best start in a room."""

    room: Room
    interest: int
    positions: list[tuple[tuple[Cell, ...], Cell]]
    """The boxes and the player before the first push and after each."""


class Breeder:
    def __init__(self, seed: int, boxes: int, site: Board, carves: bool, clock: Clock) -> None:
        """`site` marks with goals where floor may be. Unless it `carves`, all of that is floor."""
        self._random = Random(seed)
        self._boxes, self._site, self._carves, self._clock = boxes, site, carves, clock
        self._ground = frozenset(site.cells("."))
        self._used: set[str] = set()
        self._puller = Puller(boxes, _POSITIONS_FOR_A_ROOM)

    def breed(self) -> Level | None:
        """A level whose room and goals no earlier one has, if any is found."""
        best: Start | None = None
        work, tried = 0, set()
        while work < _POSITIONS_FOR_A_LEVEL:
            if not self._clock.left:
                raise CancelledError
            room = self._mutated(best.room) if best else self._first_room()
            work += _POSITIONS_TO_SET_UP
            if room in tried:
                continue
            tried.add(room)
            start = self._best_start(room)
            work += self._puller.store.count * (1 + len(self._ground) // 200)
            is_as_good = start and (best is None or start.interest >= best.interest)
            if start and is_as_good and self._key(start.room) not in self._used:
                best = start
        if best is None:
            return None
        self._used.add(self._key(best.room))
        return self._finished(best)

    def _key(self, room: Room) -> str:
        return canonical_key(Board(tuple(self._rows(room, (), None))))

    def _pick(self, cells: frozenset[Cell] | set[Cell]) -> Cell:
        return sorted(cells)[int(self._random.random() * len(cells))]

    def _first_room(self) -> Room:
        floor = set(self._ground)
        if self._carves:
            floor = {self._pick(self._ground)}
            while len(floor) < min(4 * self._boxes + 10, len(self._ground)):
                floor.add(self._pick(_beside(floor) & self._ground))
        goals: set[Cell] = set()
        while len(goals) < self._boxes:
            goals.add(self._pick(floor - goals))
        return Room(frozenset(floor), tuple(sorted(goals)))

    def _mutated(self, room: Room) -> Room:
        room = self._changed_once(room)
        return self._mutated(room) if self._random.random() < 0.4 else room

    def _changed_once(self, room: Room) -> Room:
        free, rock = room.floor.difference(room.goals), _beside(room.floor) & self._ground
        choice = self._random.random() if self._carves else 1
        if choice < 0.4 and rock:
            return replace(room, floor=room.floor | {self._pick(rock)})
        if choice < 0.75 and len(free) > 2:
            return replace(room, floor=room.floor - {self._pick(free)})
        goals = set(room.goals) - {self._pick(set(room.goals))} | {self._pick(free)}
        return replace(room, goals=tuple(sorted(goals)))

    def _best_start(self, room: Room) -> Start | None:
        player = min(room.floor.difference(room.goals))
        layout = read_warehouse(self._rows(room, room.goals, player))
        if len(layout.goals) < self._boxes:
            return None
        line = self._puller.best_start(Maze(layout))
        positions = [(layout.cells_of(boxes), layout.cells[square]) for boxes, square in line]
        joined = replace(room, floor=frozenset(layout.cells[1:]))
        # Floor has a price, or rooms would fill with squares that add nothing.
        interest = self._puller.best_interest - len(joined.floor) * self._carves
        return Start(joined, interest, positions) if line else None

    def _rows(self, room: Room, boxes: tuple[Cell, ...], player: Cell | None) -> list[str]:
        rows = [["#"] * self._site.width for _ in range(self._site.height)]
        for cells, marks in ((room.floor, " ."), (boxes, "$*"), ([player] if player else [], "@+")):
            for x, y in cells:
                rows[y][x] = marks[(x, y) in room.goals]
        return ["".join(row) for row in rows]

    def _finished(self, start: Start) -> Level:
        rows = self._rows(start.room, *start.positions[0])
        moves = self._solution(rows, start)
        board = Board(tuple(rows), self._site.origin)
        if self._carves:
            board = edits.trimmed(_without_dead_ends(board, moves))
        else:
            walls = np.where(self._site.grid & GOAL, board.grid, self._site.grid)
            board = Board.from_grid(walls, board.origin)
        return Level(board, solutions=(Solution(moves, "Solution"),))

    def _solution(self, rows: list[str], start: Start) -> str:
        """With the fewest pushes, and few moves."""
        layout = read_warehouse(rows)
        number = {cell: square for square, cell in enumerate(layout.cells)}
        line = [([number[box] for box in boxes], number[at]) for boxes, at in start.positions]
        solutions = ["".join(to_lurd(Maze(layout), line))]
        try:
            with suppress(MemoryError):
                solutions += improvements(
                    rows, solutions[0], "pushes", self._clock, _POLISHING_MEMORY, [(200,), ()]
                )
        except OutOfTimeError:
            raise CancelledError from None
        return solutions[-1]


def _beside(cells: frozenset[Cell] | set[Cell]) -> set[Cell]:
    return {lurd.neighbor(cell, direction) for cell in cells for direction in lurd.STEPS} - cells


def _without_dead_ends(board: Board, moves: str) -> Board:
    """Blind alleys that the solution never enters are walled up. Other spare floor misleads."""
    grid = board.grid.copy()
    spare = set(slack(board, moves).floor)

    def is_blind(cell: Cell) -> bool:
        return sum(grid[y, x] != WALL for x, y in _beside({cell})) < 2

    while blind := set(filter(is_blind, spare)):
        spare -= blind
        for x, y in blind:
            grid[y, x] = WALL
    return Board.from_grid(grid)
