"""A dungeon's play-test: the shared walker, with what they are told and what they can see."""

from dataclasses import dataclass, replace

from workbench.core import DocumentError, Text, verbatim
from workbench.core.derived import derived
from workbench.core.model import roles
from workbench.dungeon.analysis.walk_model import keys_needed, need_of, world_of, zones_of
from workbench.dungeon.model.built_in_types import is_pulled, look_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing
from workbench.grid.cells import Cell, Mask
from workbench.grid.sight import visible
from workbench.walk import play
from workbench.walk.model import Lock, MapLink, Need
from workbench.walk.play import Walker

SIGHT = 9


@dataclass(frozen=True)
class Walk(Walker):
    """A walker in a dungeon, whose `used` also holds the plain doors that are open."""

    inventory: tuple[Thing, ...] = ()
    """The keys and items that are carried."""
    news: Text | None = None
    """What the last step brought about."""


def start(dungeon: Dungeon, floor: int = 0) -> Walk:
    """Begin a walk at the start. Of several, one on `floor` is preferred."""
    places = [spawn.place for spawn in zones_of(dungeon).starts]
    if not places:
        raise DocumentError(Text("Put the stairs on floor first: the walk starts there"))
    place = min(places, key=lambda each: each.floor != floor)
    return _told(dungeon, Walk(place), play.begin(world_of(dungeon), place))


def step(dungeon: Dungeon, walk: Walk, direction: Cell) -> Walk:
    """Take a step. Doors open as they are entered, and a wall gives the same walk back."""
    return _told(dungeon, walk, play.step(world_of(dungeon), walk, direction))


def take_link(dungeon: Dungeon, walk: Walk) -> Walk:
    """Take the stairs, the ladder or the portal that the walker stands on."""
    return _told(dungeon, walk, play.take_link(world_of(dungeon), walk))


def in_sight(dungeon: Dungeon, walk: Walk) -> set[Cell]:
    """Return the cells that the walker sees. Closed doors block sight, but a gate does not."""
    index = walk.place.floor
    bounds, things = dungeon.floors[index].bounds, _things_by_cell(dungeon, index)

    def blocks(cell: Cell) -> bool:
        for thing in things.get(cell, ()):
            if (row := dungeon.type_of(thing)).role in roles.DOORS:
                return thing.id not in walk.used and look_of(row) != "gate"
        return dungeon.terrain_at(index, cell).blocks_sight or not bounds.holds(cell)

    return set(filter(bounds.holds, visible(walk.place.cell, SIGHT, blocks)))


@dataclass(frozen=True, eq=False)
class Sight:
    """What a play-test shows: the walker, and only the cells that they have seen."""

    walk: Walk
    seen: Mask


@derived
def _things_by_cell(dungeon: Dungeon, floor: int) -> dict[Cell, list[Thing]]:
    found: dict[Cell, list[Thing]] = {}
    for thing in dungeon.floors[floor].things:
        for cell in dungeon.cells_of(thing):
            found.setdefault(cell, []).append(thing)
    return found


def _told(dungeon: Dungeon, before: Walk, after: Walker) -> Walk:
    """Return the walk after a move, with its news."""
    if after is before:
        return before
    if after.stopped_by:
        return replace(before, news=_refusal(dungeon, after.stopped_by))
    here = _things_by_cell(dungeon, after.place.floor).get(after.place.cell, [])
    doors = {each.id for each in here if _is_a_plain_door(dungeon, each)}
    used, inventory = after.used | doors, []
    for key in after.carried:
        if not is_pulled(dungeon.type_of(thing := dungeon.thing(key.id))):
            inventory.append(thing)
        elif key.id not in before.used and after.key_to(key.need):
            used = used.union(*(lock.ids for lock in zones_of(dungeon).locks.get(key.need, ())))
    news = _news(dungeon, before, after, [each for each in here if each.id not in before.used])
    return Walk(**vars(replace(after, used=used)), inventory=tuple(inventory), news=news)


def _is_a_plain_door(dungeon: Dungeon, thing: Thing) -> bool:
    """Whether a thing is a door that anyone opens, as is a lock that has no number."""
    return dungeon.role_of(thing) in roles.DOORS and not thing.lock


def _refusal(dungeon: Dungeon, cause: Need | Lock | MapLink) -> Text:
    if isinstance(cause, Need):
        terrain = next(each for each in dungeon.terrains if each.item == cause.which)
        item = verbatim(terrain.item)
        return Text("{terrain}: you need {item}.", terrain=terrain.title, item=item)
    if isinstance(cause, MapLink):
        return Text("{thing}: this leads nowhere.", thing=dungeon.thing(cause.id).title)
    series, number = cause.need
    pieces = keys_needed(dungeon).get(cause.need, 1)
    if pieces > 1:
        return Text("Locked. It needs {count} of number {number}.", count=pieces, number=number)
    rows = (row for row in dungeon.all_types.values() if row.role == roles.KEY)
    opener = next((row for row in rows if row.series == series), None)
    if opener and is_pulled(opener):
        return Text("The gate is shut. Lever {number} opens it.", number=number)
    if opener and series:
        return Text("Locked. It needs {key} {number}.", key=opener.title, number=number)
    return Text("Locked. It needs key {number}.", number=number)


def _news(dungeon: Dungeon, before: Walk, after: Walker, here: list[Thing]) -> Text | None:
    if after.won:
        return Text("You reached the goal. Steps taken: {count}", count=after.steps)
    taken = [dungeon.thing(key.id) for key in after.carried if key.id not in before.used]
    for thing in (*taken, *here):
        role = dungeon.role_of(thing)
        if not (after.link and role == roles.LINK) and (news := _met(dungeon, before, thing)):
            return news
    if after.link is None:
        return None
    where = dungeon.floor_title(after.place.floor)
    return Text("You fall, and land in {where}.", where=where) if after.link.forced else where


def _met(dungeon: Dungeon, walk: Walk, thing: Thing) -> Text | None:
    row = dungeon.type_of(thing)
    if _is_a_plain_door(dungeon, thing):
        return None if row.visible else Text("You found a secret door.")
    match row.role:
        case roles.LOCK if (key := walk.key_to(need_of(dungeon, thing))) and key.used_up:
            return Text("Unlocked with key {number}, which is now used up.", number=thing.lock)
        case roles.LOCK:
            return Text("Unlocked with key {number}.", number=thing.lock)
        case roles.KEY if is_pulled(row) and thing.pieces > 1:
            return Text("You pull one of {count} levers.", count=thing.pieces)
        case roles.KEY if is_pulled(row):
            return Text("You pull lever {number}. Its gates open.", number=thing.lock)
        case roles.KEY | roles.ITEM:
            return Text("You picked up: {thing}", thing=thing.title)
        case roles.LIGHT:
            return None
    if end := dungeon.destination(thing):
        return Text("{thing} to {where}", thing=thing.title, where=dungeon.floor_title(end.floor))
    return (
        Text("{where}: {what}", where=thing.title, what=thing.text) if thing.text else thing.title
    )
