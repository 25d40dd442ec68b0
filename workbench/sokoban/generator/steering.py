"""Breeding towards a difficulty: simulated players try the best starts of each room."""

from dataclasses import replace

from workbench.grid.cells import Cell
from workbench.sokoban import edits
from workbench.sokoban.analysis.difficulty import estimate
from workbench.sokoban.analysis.difficulty.model import failure_percentage
from workbench.sokoban.board import Board
from workbench.sokoban.generator.evolution import Breeder, Start
from workbench.sokoban.generator.rooms import Room, beside

# What a start is worth, in the units of its interest.
_FOR_A_POINT_OFF_TARGET = -10
_FOR_A_POINT_WITHOUT_A_TARGET = 2
_FOR_A_DEAD_END = -10
_FOR_BEING_TOO_BIG = -300
_FOR_A_CRAMPED_START = -100

_NEAR_ENOUGH = 1.0
_FEWEST_SQUARES_TO_START_IN = 4
_RANKS_TRIED = (0, 0.1, 0.4)
"""Which of a room's starts are rated, from 0 for the most interesting to 1 for the least."""


class SteeredBreeder(Breeder):
    POSITIONS_FOR_A_ROOM = 8_000

    def _floor_to_begin_with(self) -> int:
        return 2 * self._options.boxes + 13

    def _positions_for_a_level(self) -> int:
        return 400_000 * max(3, self._options.boxes)

    def _best_start(self, room: Room, target: float | None) -> Start | None:
        if (warehouse := self._pull(room)) is None or len(warehouse.cells) <= len(room.floor):
            return None
        nodes = self._puller.ranked()
        chosen = dict.fromkeys(nodes[int(rank * len(nodes))] for rank in _RANKS_TRIED if nodes)
        starts = (self._judged(self._start_at(room, warehouse, node), target) for node in chosen)
        return max(starts, key=lambda start: start.merit, default=None)

    def _judged(self, start: Start, target: float | None) -> Start:
        """With the player anywhere in the region, and the difficulty counted in its merit."""
        (boxes, player), room = start.positions[0], start.room
        region = _region(player, room.floor.difference(boxes))
        player = self._maker.pick(region - _dead_ends(room) or region)
        board = Board(tuple(self._maker.rows(room, boxes, player)))
        rating = estimate.simulated(board, self._clock.cancel, self.POSITIONS_FOR_A_ROOM)
        self._count_work(rating.positions or self.POSITIONS_FOR_A_ROOM)
        merit = start.merit + _FOR_A_DEAD_END * len(_dead_ends(room)) * self._maker.carves
        merit += _FOR_A_CRAMPED_START * (len(region) < _FEWEST_SQUARES_TO_START_IN)
        if (difficulty := rating.difficulty) is None:
            difficulty = failure_percentage(estimate.rough_signs(board))
            merit += _FOR_BEING_TOO_BIG
        if target is None:
            merit += _FOR_A_POINT_WITHOUT_A_TARGET * difficulty
        else:
            merit += _FOR_A_POINT_OFF_TARGET * max(0, abs(difficulty - target) - _NEAR_ENOUGH)
        return replace(start, merit=merit, positions=[(boxes, player), *start.positions[1:]])

    def _tidied(self, board: Board, moves: str) -> Board:
        """Walling up floor now would change the difficulty, and perhaps the symmetry."""
        return edits.trimmed(board)


def _region(player: Cell, free: frozenset[Cell]) -> set[Cell]:
    region = ring = {player}
    while ring := beside(ring).intersection(free) - region:
        region = region | ring
    return region


def _dead_ends(room: Room) -> set[Cell]:
    spare = room.floor.difference(room.goals)
    return {cell for cell in spare if len(beside({cell}) & room.floor) < 2}
