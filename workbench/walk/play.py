"""The play-test: a walker who takes one step at a time, picks up keys and opens locks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from workbench.grid.cells import Cell
from workbench.walk.model import Key, Lock, MapLink, Need, Occupants, Place, World, suffice


@dataclass(frozen=True)
class Walker:
    place: Place
    steps: int = 0
    carried: tuple[Key, ...] = ()
    used: frozenset[int] = frozenset()
    """Ids of the locks that are open, and of the keys that were picked up."""
    won: bool = False
    link: MapLink | None = None
    """The link that the last move took."""
    stopped_by: Need | Lock | MapLink | None = None
    """What refused the last move: the ground's need, a lock, or a link that leads nowhere."""

    def key_to(self, need: Need) -> Key | None:
        """Return a carried key that meets a need: one that lasts, before one that gets used up."""
        fitting = [key for key in self.carried if key.need == need]
        lasting = [key for key in fitting if not key.used_up]
        return lasting[0] if suffice(lasting) else next((k for k in fitting if k.used_up), None)


def begin(world: World, place: Place) -> Walker:
    """Return a walker who stands at a place, and holds what lay there."""
    return replace(_enter(world, Walker(place), place), steps=0)


def step(world: World, walker: Walker, direction: Cell) -> Walker:
    """Take one step. Locks open as they are entered. A wall gives the same walker back."""
    return _first_through(walker, list(_steps(world, walker, direction)))


def take_link(world: World, walker: Walker) -> Walker:
    """Take the link that the walker stands on, if there is one."""
    return _first_through(walker, list(_links(world, walker, None)))


def follow(world: World, way: Sequence[Place]) -> Iterator[Walker]:
    """Yield the walker at the start of a way, such as the route, and after each move along it."""
    yield (walker := begin(world, way[0]))
    for place in way[1:]:
        if not any(link.forced for link in world.links_at(place)):
            stepped = [after for each in world.steps for after in _steps(world, walker, each)]
            moves = (*stepped, *_links(world, walker, None))
            yield (walker := next(after for after in moves if after.place == place))


def _first_through(walker: Walker, tries: list[Walker]) -> Walker:
    return min(tries, key=lambda after: after.stopped_by is not None, default=walker)


def _steps(world: World, walker: Walker, direction: Cell) -> Iterator[Walker]:
    floor, x, y = walker.place
    ground, place = world.maps[floor], Place(floor, x + direction[0], y + direction[1])
    yield from _links(world, walker, direction)
    cost = ground.cost_at(place.cell)
    if walker.won or not (cost and ground.lets_leave((x, y), direction)):
        return
    forced = [link for link in world.links_at(place) if link.forced]
    for link in forced:
        yield from _landings(world, walker, link, cost)
    if not forced:
        yield _enter(world, walker, place)


def _links(world: World, walker: Walker, direction: Cell | None) -> Iterator[Walker]:
    for link in () if walker.won else world.links_at(walker.place):
        if link.step == direction:
            yield from _landings(world, walker, link)


def _landings(world: World, walker: Walker, link: MapLink, cost: int = 0) -> Iterator[Walker]:
    for end in link.landings:
        after = _enter(world, walker, end)
        yield after if after.stopped_by else replace(after, steps=after.steps + cost, link=link)
    if not link.landings:
        yield replace(walker, link=None, stopped_by=link)


def _enter(world: World, walker: Walker, place: Place) -> Walker:
    ground, carried, used = world.maps[place.floor], walker.carried, walker.used
    lock, keys, goals = ground.occupants.get(place.cell, Occupants())
    if (need := ground.need_at(place.cell)) and not walker.key_to(need):
        return replace(walker, link=None, stopped_by=need)
    if lock and lock.id not in used:
        if (opener := walker.key_to(lock.need)) is None:
            return replace(walker, link=None, stopped_by=lock)
        carried = tuple(key for key in carried if not (key is opener and key.used_up))
        used = used.union(lock.ids)
    found = [key for key in keys if key.id not in used]
    steps, used = walker.steps + ground.cost_at(place.cell), used.union(key.id for key in found)
    return Walker(place, steps, (*carried, *found), used, won=bool(goals))
