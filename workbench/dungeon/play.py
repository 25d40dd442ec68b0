"""Play-testing: a walk from the stairs, and what the walker can see."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from workbench.core import DocumentError, Text
from workbench.dungeon import model
from workbench.dungeon.model import Dungeon
from workbench.dungeon.tiles import STEPS
from workbench.grid.cells import Cell

SIGHT = 9


@dataclass(frozen=True)
class Walk:
    cell: Cell
    steps: int = 0
    keys: frozenset[int] = frozenset()
    used: frozenset[int] = frozenset()
    """Ids of the doors that are open and the keys that are picked up."""
    won: bool = False
    news: Text | None = None
    """What the last step brought about."""


def start(dungeon: Dungeon) -> Walk:
    stairs = dungeon.first(model.STAIRS)
    if stairs is None or not dungeon.is_floor(stairs.cell):
        raise DocumentError(Text("Put the stairs on floor first: the walk starts there"))
    return Walk(stairs.cell)


def step(dungeon: Dungeon, walk: Walk, direction: Cell) -> Walk:
    """Doors open as the walker enters them. Against rock, the same walk comes back."""
    cell = (walk.cell[0] + direction[0], walk.cell[1] + direction[1])
    if walk.won or not dungeon.is_floor(cell):
        return walk
    moved = replace(walk, cell=cell, steps=walk.steps + 1, news=None)
    thing = dungeon.thing_at(cell)
    if thing is None or thing.id in walk.used:
        return moved
    using = replace(moved, used=walk.used | {thing.id})
    match thing.type:
        case model.LOCKED_DOOR if thing.lock not in walk.keys:
            return replace(walk, news=Text("Locked. It needs key {number}.", number=thing.lock))
        case model.LOCKED_DOOR:
            return replace(using, news=Text("Unlocked with key {number}.", number=thing.lock))
        case model.SECRET_DOOR:
            return replace(using, news=Text("You found a secret door."))
        case model.DOOR:
            return using
        case model.KEY:
            news = Text("You picked up key {number}.", number=thing.lock)
            return replace(using, keys=walk.keys | {thing.lock}, news=news)
        case model.CHEST:
            news = Text("You reached the chest. Steps taken: {count}", count=moved.steps)
            return replace(moved, won=True, news=news)
        case model.TORCH | model.STAIRS:
            return moved
    told = Text("{where}: {what}", where=thing.title, what=thing.text)
    return replace(moved, news=told if thing.text else thing.title)


def in_sight(dungeon: Dungeon, walk: Walk) -> set[Cell]:
    """Rock and closed doors are seen, but not seen through."""

    def blocks(cell: Cell) -> bool:
        thing = dungeon.thing_at(cell)
        closed = thing is not None and thing.type in model.DOORS and thing.id not in walk.used
        return closed or not dungeon.is_floor(cell)

    seen = {cell for heading in STEPS for cell in _quadrant(walk.cell, heading, blocks)}
    x, y = walk.cell
    near = {cell for cell in seen if (cell[0] - x) ** 2 + (cell[1] - y) ** 2 <= SIGHT * (SIGHT + 1)}
    return {cell for cell in (walk.cell, *near) if dungeon.bounds.holds(cell)}


def _quadrant(eye: Cell, heading: Cell, blocks: Callable[[Cell], bool]) -> Iterator[Cell]:
    """Shadow casting: row by row outwards, keeping the ranges of slope that are still open.

    Floor is seen if its middle is, which makes sight mutual; an obstacle, if any of it is.
    """
    dx, dy = heading
    beams = [(-1.0, 1.0)]
    for depth in range(1, SIGHT + 1):
        onward = []
        for low, high in beams:
            for side in range(-depth, depth + 1):
                left, right = (side - 0.5) / depth, (side + 0.5) / depth
                if right <= low or left >= high:
                    continue
                cell = (eye[0] + dx * depth - dy * side, eye[1] + dy * depth + dx * side)
                if blocks(cell):
                    yield cell
                    if left > low:
                        onward.append((low, left))
                    low = right
                elif low <= side / depth <= high:
                    yield cell
            if low < high:
                onward.append((low, high))
        beams = onward
