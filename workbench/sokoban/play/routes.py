"""Finding the way for the player, and for one box while the others stay put."""

from collections import deque
from collections.abc import Iterator, Set

import numpy as np

from workbench.grid.cells import Cell, Mask, Rect, beside, window
from workbench.grid.flood import joined_to
from workbench.sokoban.board import cells_in
from workbench.sokoban.lurd import STEPS, neighbor
from workbench.sokoban.rules import Position, SquareSet

_MOST_SQUARES = 5000
_NEAR = 30
"""How far a box is taken at a time, on a floor with more squares."""

_Stance = tuple[Cell, Cell]
"""Where the box is, and where the player is."""


def walk(position: Position, target: Cell) -> str | None:
    """A shortest walk that pushes nothing, or None if there is none."""
    free = _free_squares(position)
    if target not in SquareSet(free):
        return None
    # On a very large board, this spares a search of every square for a walk that there is not.
    if free.size > _MOST_SQUARES and not joined_to(free, position.player)[target[::-1]]:
        return None
    return _walk(SquareSet(free), position.player, target)


def _free_squares(position: Position) -> Mask:
    free = position.floor.area.mask.copy()
    xs, ys = zip(*position.boxes, strict=True)
    free[ys, xs] = False
    return free


def _walk(free: Set[Cell], start: Cell, target: Cell, obstacle: Cell | None = None) -> str | None:
    """A*, in which a step towards the target costs nothing and one away from it costs two."""
    came_by: dict[Cell, str] = {}
    waiting = deque([(start, "")])
    while waiting and target not in came_by:
        (x, y), letter = waiting.popleft()
        if (x, y) in came_by:
            continue
        came_by[x, y] = letter
        for letter, (dx, dy) in STEPS.items():
            cell = (x + dx, y + dy)
            if cell not in came_by and cell != obstacle and cell in free:
                is_closer = dx * (target[0] - x) + dy * (target[1] - y) > 0
                if is_closer:
                    waiting.appendleft((cell, letter))
                else:
                    waiting.append((cell, letter))
    if target not in came_by:
        return None
    letters = []
    while target != start:
        letters.append(came_by[target])
        target = neighbor(target, came_by[target], -1)
    return "".join(reversed(letters))


class BoxRoutes:
    """Every square that one box can be pushed (or pulled) to, each with the fewest pushes.

    The `targets` leave out those where a pushed box would be dead.
    """

    def __init__(self, position: Position, box: Cell, *, pulling: bool = False) -> None:
        self.box = box
        self._pulling = pulling
        self._free = _room_for(position, box)
        self._came_from: dict[_Stance, tuple[_Stance, Cell, str]] = {}
        self._arrivals: dict[Cell, _Stance] = {}
        self._approach, player = _approach(position, box, self._free)
        sides = _Sides(self._free, player)
        waiting = deque([(box, player)] if box in sides.entered else [])
        while waiting:
            stance = waiting.popleft()
            for after, stand, letter in self._shifts(stance, sides):
                if after not in self._came_from and after != (box, player):
                    self._came_from[after] = (stance, stand, letter)
                    self._arrivals.setdefault(after[0], after)
                    waiting.append(after)
        reached = frozenset(self._arrivals) - {box}
        self.targets = reached if pulling else reached - _fatal(position, box, reached)

    def moves_to(self, target: Cell) -> str:
        """LURD that takes the box to one of `targets`."""
        parts = []
        stance = self._arrivals[target]
        while stance in self._came_from:
            stance, stand, letter = self._came_from[stance]
            box, player = stance
            parts.append(f"{_walk(self._free, player, stand, box)}{letter.upper()}")
        return self._approach + "".join(reversed(parts))

    def _shifts(self, stance: _Stance, sides: "_Sides") -> Iterator[tuple[_Stance, Cell, str]]:
        box, player = stance
        for letter in STEPS:
            ahead = neighbor(box, letter)
            stand = ahead if self._pulling else neighbor(box, letter, -1)
            end = neighbor(stand, letter)
            has_room = self._free.issuperset((ahead, stand, end))
            if has_room and sides.of(box, stand) == sides.of(box, player):
                yield (ahead, end), stand, letter


def _fatal(position: Position, box: Cell, squares: Set[Cell]) -> set[Cell]:
    """The `squares` on which the box could reach no goal, or would freeze one off the goals."""
    bits, others = position.floor.bits, set(position.boxes) - {box}
    fatal = {each for each in squares if each in position.floor.dead_area}
    rest = bits.bits_of(others)
    for x, y in squares - fatal:
        if not others.isdisjoint(beside((x, y))):
            moved = 1 << x + y * bits.width
            # Boxes that were frozen before are not this push's fault.
            if bits.frozen(rest | moved, moved) & ~bits.frozen(rest) & ~bits.goals:
                fatal.add((x, y))
    return fatal


def _room_for(position: Position, box: Cell) -> frozenset[Cell]:
    free = _free_squares(position)
    x, y = box
    free[y, x] = box in position.floor.area
    if free.sum() > _MOST_SQUARES:
        near = np.zeros_like(free)
        near[window(near, Rect(x, y, 1, 1).grown(_NEAR))] = True
        free &= near
    return frozenset(cells_in(free))


def _approach(position: Position, box: Cell, room: Set[Cell]) -> tuple[str, Cell]:
    """The walk that brings a player who is outside `room` to the box, and where it ends."""
    for letter in STEPS if position.player not in room else ():
        if (moves := walk(position, neighbor(box, letter))) is not None:
            return moves, neighbor(box, letter)
    return "", position.player


class _Sides:
    """Which squares stay joined when a box stands on another, from one depth-first search.

    This is Tarjan's test for cut vertices. It spares a flood for each place of the box.
    """

    def __init__(self, free: Set[Cell], root: Cell) -> None:
        self.entered = {root: 0}
        self._cut_off: dict[Cell, list[range]] = {}
        lowest = {root: 0}
        trail = [(root, iter(STEPS))]
        while trail:
            cell, letters = trail[-1]
            letter = next(letters, None)
            if letter is None:
                trail.pop()
                if trail:
                    parent = trail[-1][0]
                    lowest[parent] = min(lowest[parent], lowest[cell])
                    if lowest[cell] >= self.entered[parent]:
                        subtree = range(self.entered[cell], len(self.entered))
                        self._cut_off.setdefault(parent, []).append(subtree)
            elif (other := neighbor(cell, letter)) in self.entered:
                lowest[cell] = min(lowest[cell], self.entered[other])
            elif other in free:
                self.entered[other] = lowest[other] = len(self.entered)
                trail.append((other, iter(STEPS)))

    def of(self, box: Cell, cell: Cell) -> range | None:
        """A key that is equal for two squares if the player can walk between them around `box`."""
        parts = self._cut_off.get(box, ())
        return next((part for part in parts if self.entered[cell] in part), None)
