"""Play-testing: a walk from the start, what the walker carries, and what they can see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from workbench.core import DocumentError, Text, verbatim
from workbench.dungeon import entities
from workbench.dungeon.analysis.zones import (
    Need,
    landing,
    leaves_of,
    need_met_by,
    need_of,
    zones_of,
)
from workbench.dungeon.entities import Thing
from workbench.dungeon.model import Dungeon, Place
from workbench.grid.cells import Cell, apart
from workbench.grid.sight import visible

SIGHT = 9


@dataclass(frozen=True)
class Walk:
    place: Place
    steps: int = 0
    inventory: tuple[Thing, ...] = ()
    """Keys and items, and the levers that are pulled."""
    used: frozenset[int] = frozenset()
    """Ids of the doors that are open, and of what is picked up or pulled."""
    won: bool = False
    news: Text | None = None
    """What the last step brought about."""

    def meeting(self, need: Need) -> Thing | None:
        """A key that lasts comes before one that gets used up."""
        fitting = (thing for thing in self.inventory if need_met_by(thing) == need)
        return min(fitting, key=lambda thing: thing.single_use, default=None)


def start(dungeon: Dungeon) -> Walk:
    if dungeon.start is None or not zones_of(dungeon).start:
        raise DocumentError(Text("Put the stairs on floor first: the walk starts there"))
    place = dungeon.place_of(dungeon.start)
    return replace(_enter(dungeon, Walk(place), place), steps=0)


def step(dungeon: Dungeon, walk: Walk, direction: Cell) -> Walk:
    """Doors open as the walker enters them. Against a wall, the same walk comes back."""
    floor, x, y = walk.place
    place = Place(floor, x + direction[0], y + direction[1])
    if walk.won or not dungeon.is_passable(floor, place.cell):
        return walk
    thing = dungeon.floors[floor].thing_at(place.cell)
    if thing and thing.type == entities.PIT:
        return _take(dungeon, walk, thing, dungeon.terrain_at(floor, place.cell).cost)
    return _enter(dungeon, walk, place)


def take_link(dungeon: Dungeon, walk: Walk) -> Walk:
    """Take the stairs, the ladder or the portal that the walker stands on."""
    thing = dungeon.floors[walk.place.floor].thing_at(walk.place.cell)
    if walk.won or thing is None or thing.type not in entities.LINKS:
        return walk
    return _take(dungeon, walk, thing)


def follow(dungeon: Dungeon, way: Sequence[Place]) -> Iterator[Walk]:
    """The walk at the start and after each move along a way, such as the route."""
    walk = start(dungeon)
    yield walk
    for place in way[1:]:
        floor, x, y = walk.place
        if place != walk.place:
            is_a_step = place.floor == floor and apart(place.cell, (x, y)) == 1
            direction = (place.x - x, place.y - y)
            walk = step(dungeon, walk, direction) if is_a_step else take_link(dungeon, walk)
            yield walk


def in_sight(dungeon: Dungeon, walk: Walk) -> set[Cell]:
    """On the walker's floor. Closed doors block sight, but a gate does not."""
    index = walk.place.floor
    floor = dungeon.floors[index]

    def blocks(cell: Cell) -> bool:
        thing = floor.thing_at(cell)
        if thing and thing.type in entities.DOORS and thing.type != entities.GATE:
            return thing.id not in walk.used
        return dungeon.terrain_at(index, cell).blocks_sight or not floor.bounds.holds(cell)

    return set(filter(floor.bounds.holds, visible(walk.place.cell, SIGHT, blocks)))


def _take(dungeon: Dungeon, walk: Walk, link: Thing, cost: int = 0) -> Walk:
    end = landing(dungeon, link)
    if end is None:
        return replace(walk, news=Text("{thing}: this leads nowhere.", thing=link.title))
    arrived = _enter(dungeon, walk, end)
    if arrived.steps == walk.steps:
        return arrived
    where = dungeon.floor_title(end.floor)
    news = Text("You fall, and land in {where}.", where=where) if cost else where
    met = dungeon.floors[end.floor].thing_at(end.cell)
    is_news = arrived.won or (met and met.type not in entities.LINKS and arrived.news)
    return replace(arrived, steps=arrived.steps + cost, news=arrived.news if is_news else news)


def _enter(dungeon: Dungeon, walk: Walk, place: Place) -> Walk:
    terrain = dungeon.terrain_at(place.floor, place.cell)
    if terrain.item and not walk.meeting(Need(entities.ITEM, terrain.item)):
        item = verbatim(terrain.item)
        return replace(
            walk, news=Text("{terrain}: you need {item}.", terrain=terrain.title, item=item)
        )
    moved = replace(walk, place=place, steps=walk.steps + terrain.cost, news=None)
    thing = dungeon.floors[place.floor].thing_at(place.cell)
    if thing is None:
        return moved
    if thing.type in entities.OPENER_OF and thing.id not in walk.used:
        opener = walk.meeting(need_of(thing))
        if opener is None:
            return replace(walk, news=_refusal(thing))
        moved = _unlock(dungeon, moved, thing, opener)
    elif thing.id not in walk.used:
        moved = _meet(dungeon, moved, thing)
    if dungeon.goal and dungeon.place_of(dungeon.goal) == place:
        news = Text("You reached the goal. Steps taken: {count}", count=moved.steps)
        return replace(moved, won=True, news=news)
    return moved


def _refusal(door: Thing) -> Text:
    if door.type == entities.GATE:
        return Text("The gate is shut. Lever {number} opens it.", number=door.lock)
    return Text("Locked. It needs key {number}.", number=door.lock)


def _unlock(dungeon: Dungeon, walk: Walk, door: Thing, key: Thing) -> Walk:
    leaves = leaves_of(dungeon.floors[walk.place.floor], door)
    walk = replace(walk, used=walk.used.union(leaf.id for leaf in leaves))
    if not (key.single_use and key.type == entities.KEY):
        return replace(walk, news=Text("Unlocked with key {number}.", number=door.lock))
    left = tuple(thing for thing in walk.inventory if thing is not key)
    news = Text("Unlocked with key {number}, which is now used up.", number=door.lock)
    return replace(walk, inventory=left, news=news)


def _meet(dungeon: Dungeon, walk: Walk, thing: Thing) -> Walk:
    using = replace(walk, used=walk.used | {thing.id})
    match thing.type:
        case entities.DOOR:
            return using
        case entities.SECRET_DOOR:
            return replace(using, news=Text("You found a secret door."))
        case entities.LEVER:
            gates = (gate for gate in dungeon.of_type(entities.GATE) if gate.lock == thing.lock)
            used = using.used.union(gate.id for gate in gates)
            news = Text("You pull lever {number}. Its gates open.", number=thing.lock)
            return replace(using, inventory=(*walk.inventory, thing), used=used, news=news)
        case entities.KEY | entities.ITEM:
            news = Text("You picked up: {thing}", thing=thing.title)
            return replace(using, inventory=(*walk.inventory, thing), news=news)
        case entities.TORCH:
            return walk
    if end := dungeon.destination(thing):
        where = dungeon.floor_title(end.floor)
        return replace(walk, news=Text("{thing} to {where}", thing=thing.title, where=where))
    told = Text("{where}: {what}", where=thing.title, what=thing.text)
    return replace(walk, news=told if thing.text else thing.title)
