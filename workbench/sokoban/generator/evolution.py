"""Making one level: change a room and its goals at random, and keep what makes it more interesting.

Simulated players try the best starts of each room.
Work is counted in positions and never in seconds, so a seed gives the same level on any machine.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from workbench.core import CancelledError
from workbench.grid.cells import Cell
from workbench.grid.graphs import spread
from workbench.sokoban import edits
from workbench.sokoban.analysis.clock import OutOfTimeError, SearchClock
from workbench.sokoban.analysis.difficulty import estimate
from workbench.sokoban.analysis.difficulty.model import SampledSigns, failure_percentage
from workbench.sokoban.analysis.vicinity import improvements
from workbench.sokoban.board import GOAL, Board
from workbench.sokoban.generator.options import GeneratorOptions
from workbench.sokoban.generator.pulling import Puller
from workbench.sokoban.generator.rooms import GoalRoom, RoomMaker, rim_of
from workbench.sokoban.model import Level, Solution
from workbench.sokoban.solver.parts import Maze, to_lurd
from workbench.sokoban.solver.warehouse import Warehouse, read_warehouse
from workbench.sokoban.symmetry import canonical_key

_POSITIONS_FOR_A_BOX = 400_000
"""The work for one level is this for each box, and at least that of three boxes."""
_POSITIONS_IF_FREE = 100_000
"""The same, for a level that has no difficulty or shape to meet."""
_POSITIONS_FOR_A_ROOM = 8_000
_POSITIONS_TO_SET_UP = 1_500
"""What trying a room costs before its search begins, counted as so many positions."""
_POLISHING_MEMORY = 1 << 23

# What a start is worth, in the units of its interest.
_FOR_A_POINT_OFF_TARGET = -10
_FOR_A_POINT_WITHOUT_A_TARGET = 2
_FOR_A_PUSH_IF_FREE = 16
_FOR_A_DEAD_END = -10
_FOR_BEING_TOO_BIG = -300
_FOR_A_CRAMPED_START = -100

_NEAR_ENOUGH = 1.0
_FEWEST_SQUARES_TO_START_IN = 4
_RANKS_TRIED = (0, 0.1, 0.4)
"""Which of a room's starts are rated, from 0 for the most interesting to 1 for the least."""


@dataclass(frozen=True)
class RatedStart:
    room: GoalRoom
    merit: float
    positions: list[tuple[tuple[Cell, ...], Cell]]
    """The boxes and the player before the first push and after each."""


class Breeder:
    def __init__(self, options: GeneratorOptions, maker: RoomMaker, clock: SearchClock) -> None:
        self._options, self._maker, self._clock = options, maker, clock
        self._used: set[str] = set()
        self._puller = Puller(options.boxes, _POSITIONS_FOR_A_ROOM)
        self._work = 0

    def breed(self, target: float | None = None) -> Level | None:
        """Make a level near the difficulty `target`, or else a hard one. None if none is found.

        No earlier level of this breeder has the same room and goals.
        """
        best: RatedStart | None = None
        self._work, maker, tried = 0, self._maker, set()
        boxes = self._options.boxes
        for_a_box = _POSITIONS_IF_FREE if self._options.is_free else _POSITIONS_FOR_A_BOX
        while self._work < for_a_box * max(3, boxes):
            if not self._clock.left:
                raise CancelledError
            room = maker.mutated(best.room) if best else maker.first(2 * boxes + 13)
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

    def _count_work(self, positions: int) -> None:
        self._work += positions * (1 + len(self._maker.ground) // 200)

    def _key(self, room: GoalRoom) -> str:
        return canonical_key(Board(tuple(self._maker.rows(room, (), None))))

    def _best_start(self, room: GoalRoom, target: float | None) -> RatedStart | None:
        if (warehouse := self._pull(room)) is None or len(warehouse.cells) <= len(room.floor):
            return None
        nodes = self._puller.ranked()
        ranks = _RANKS_TRIED[:1] if self._options.is_free else _RANKS_TRIED
        chosen = dict.fromkeys(nodes[int(rank * len(nodes))] for rank in ranks if nodes)
        starts = (self._judged(self._start_at(room, warehouse, node), target) for node in chosen)
        return max(starts, key=lambda start: start.merit, default=None)

    def _judged(self, start: RatedStart, target: float | None) -> RatedStart:
        """Place the player anywhere in the region, and count the difficulty in the merit."""
        (boxes, player), room = start.positions[0], start.room
        free = room.floor.difference(boxes)
        region = set(spread([player], lambda cell: rim_of({cell}) & free))
        player = self._maker.pick(region - _dead_ends(room) or region)
        board = Board(tuple(self._maker.rows(room, boxes, player)))
        rating = estimate.simulated(board, self._clock.cancel, _POSITIONS_FOR_A_ROOM)
        self._count_work(rating.positions or _POSITIONS_FOR_A_ROOM)
        merit = start.merit
        if self._maker.carves:
            merit += _FOR_A_DEAD_END * len(_dead_ends(room))
        if len(region) < _FEWEST_SQUARES_TO_START_IN:
            merit += _FOR_A_CRAMPED_START
        if (difficulty := rating.difficulty) is None:
            difficulty = failure_percentage(SampledSigns(len(boxes), ()))
            merit += _FOR_BEING_TOO_BIG
        if self._options.is_free:
            merit += _FOR_A_PUSH_IF_FREE * (len(start.positions) - 1)
        if target is None:
            merit += _FOR_A_POINT_WITHOUT_A_TARGET * difficulty
        else:
            merit += _FOR_A_POINT_OFF_TARGET * max(0, abs(difficulty - target) - _NEAR_ENOUGH)
        return replace(start, merit=merit, positions=[(boxes, player), *start.positions[1:]])

    def _pull(self, room: GoalRoom) -> Warehouse | None:
        """Pull the boxes off the goals in every way. None if the goals are not in one room."""
        player = min(room.floor.difference(room.goals))
        warehouse = read_warehouse(self._maker.rows(room, room.goals, player))
        if len(warehouse.goals) < self._options.boxes:
            return None
        self._puller.explore(Maze(warehouse))
        return warehouse

    def _start_at(self, room: GoalRoom, warehouse: Warehouse, node: int) -> RatedStart:
        line, cells = self._puller.line_from(node), warehouse.cells
        positions = [(tuple(cells[box] for box in boxes), cells[player]) for boxes, player in line]
        joined = replace(room, floor=frozenset(cells[1:]))
        merit = self._puller.interest_of(node)
        if self._maker.carves:  # Floor has a price, or rooms would fill with idle squares.
            merit -= len(joined.floor)
        return RatedStart(joined, merit, positions)

    def _finished(self, start: RatedStart) -> Level:
        rows, site = self._maker.rows(start.room, *start.positions[0]), self._maker.site
        moves = self._solution(rows, start)
        board = Board(tuple(rows), site.origin)
        if self._maker.carves:
            board = edits.trimmed(board)
        else:
            board = Board.from_grid(np.where(site.grid & GOAL, board.grid, site.grid), site.origin)
        return Level(board, solutions=(Solution(moves, "Solution"),))

    def _solution(self, rows: list[str], start: RatedStart) -> str:
        """A solution with the fewest pushes, and few moves."""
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


def _dead_ends(room: GoalRoom) -> set[Cell]:
    spare = room.floor.difference(room.goals)
    return {cell for cell in spare if len(rim_of({cell}) & room.floor) < 2}
