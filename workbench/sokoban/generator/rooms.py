"""Rooms with goals in them: made at random, and changed at random."""

from collections.abc import Set
from dataclasses import dataclass, replace
from random import Random

from workbench.grid.cells import Cell, beside
from workbench.grid.graphs import spread
from workbench.sokoban.board import Board
from workbench.sokoban.generator.options import GeneratorOptions


@dataclass(frozen=True)
class GoalRoom:
    floor: frozenset[Cell]
    goals: tuple[Cell, ...]


class RoomMaker:
    """Makes and changes rooms at random. They may break the options, which `allows` tells."""

    def __init__(self, options: GeneratorOptions, site: Board, carves: bool) -> None:
        """Work where `site` has goals. Unless it `carves`, all those squares are floor."""
        self.site, self.carves, self._options = site, carves, options
        self._random = Random(options.seed)
        self.ground = frozenset(site.cells("."))
        xs, ys = zip(*self.ground, strict=True)
        self._twice_the_middle = min(xs) + max(xs), min(ys) + max(ys)
        if carves and options.symmetry != "none":
            # The axis must run through squares, or an odd goal would have no place.
            x, y = self._twice_the_middle
            self._twice_the_middle = x - x % 2, y - y % 2
            self.ground = frozenset(
                cell for cell in self.ground if self._twins(cell) <= self.ground
            )

    def first(self, squares: int) -> GoalRoom:
        floor = set(self.ground)
        if self.carves:
            x, y = self._twice_the_middle
            is_symmetric = self._options.symmetry != "none"
            floor = {(x // 2, y // 2) if is_symmetric else self.pick(self.ground)}
            while len(floor) < min(squares, len(self.ground)):
                floor |= self._twins(self.pick(rim_of(floor) & self.ground))
        goals: set[Cell] = set()
        while len(goals) < self._options.boxes:
            goals |= self._twins(self._place_for_a_goal(floor - goals, goals))
        return GoalRoom(frozenset(floor), tuple(sorted(goals)))

    def mutated(self, room: GoalRoom) -> GoalRoom:
        room = self._changed_once(room)
        return self.mutated(room) if self._random.random() < 0.4 else room

    def allows(self, room: GoalRoom) -> bool:
        goals = set(room.goals)
        if len(goals) != self._options.boxes or not goals < room.floor:
            return False
        if self._options.goals == "together":
            return set(spread(room.goals[:1], lambda cell: rim_of({cell}) & goals)) == goals
        return self._options.goals != "apart" or not any(rim_of({goal}) & goals for goal in goals)

    def rows(self, room: GoalRoom, boxes: tuple[Cell, ...], player: Cell | None) -> list[str]:
        rows = [["#"] * self.site.width for _ in range(self.site.height)]
        for cells, marks in ((room.floor, " ."), (boxes, "$*"), ([player] if player else [], "@+")):
            for x, y in cells:
                rows[y][x] = marks[(x, y) in room.goals]
        return ["".join(row) for row in rows]

    def pick(self, cells: Set[Cell]) -> Cell:
        return sorted(cells)[int(self._random.random() * len(cells))]

    def _changed_once(self, room: GoalRoom) -> GoalRoom:
        free, rock = room.floor.difference(room.goals), rim_of(room.floor) & self.ground
        choice = self._random.random() if self.carves else 1
        if choice < 0.4 and rock:
            return replace(room, floor=room.floor | self._twins(self.pick(rock)))
        if choice < 0.75 and len(free) > 2:
            return replace(room, floor=room.floor - self._twins(self.pick(free)))
        if not free:
            return room
        goals = set(room.goals) - self._twins(self.pick(set(room.goals)))
        goals |= self._twins(self._place_for_a_goal(free, goals))
        return replace(room, goals=tuple(sorted(goals)))

    def _place_for_a_goal(self, free: Set[Cell], goals: Set[Cell]) -> Cell:
        near = rim_of(goals)
        fitting = {"together": free & near, "apart": free - near}.get(self._options.goals)
        return self.pick(fitting or free)

    def _twins(self, cell: Cell) -> set[Cell]:
        """The cell, and its image under the symmetry."""
        (x, y), (across, down) = cell, self._twice_the_middle
        images = {"mirror": (across - x, y), "flip": (x, down - y), "turn": (across - x, down - y)}
        return {cell, images.get(self._options.symmetry, cell)}


def rim_of(cells: Set[Cell]) -> set[Cell]:
    """The cells that are beside these, and not among them."""
    return {near for cell in cells for near in beside(cell)}.difference(cells)
