"""What is wrong with a plan, before it has any layout."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from workbench.core import DocumentError, Severity, Text
from workbench.core.derived import derived
from workbench.core.problems import NOT_CHECKED
from workbench.dungeon.model.plan import Plan
from workbench.dungeon.plan.embedding import knot
from workbench.dungeon.plan.walking import door_of, place_of, zones_of_plan
from workbench.walk.review import Review
from workbench.walk.zones import Move

TANGLED = "plan-not-flat"
_MOST_NAMED = 12


@dataclass(frozen=True)
class PlanFault:
    """One finding, with the places in the plan of the rooms and the ways that it is about."""

    code: str
    text: Text
    rooms: tuple[int, ...] = ()
    ways: tuple[int, ...] = ()
    severity: Severity = Severity.ERROR


@derived
def faults(plan: Plan) -> tuple[PlanFault, ...]:
    """Check a plan. One that has an error is not laid out."""
    found = [*_tangles(plan), *_of_reach(plan)] if plan.rooms else []
    return tuple(sorted(found, key=lambda each: each.severity != Severity.ERROR))


def require_sound(plan: Plan) -> None:
    """Refuse a plan that has an error."""
    for fault in faults(plan):
        if fault.severity == Severity.ERROR:
            raise DocumentError(fault.text)


def named(plan: Plan, rooms: Iterable[int]) -> str:
    names = [plan.rooms[at].name for at in sorted(set(rooms))]
    return ", ".join(names[:_MOST_NAMED]) + (", …" if len(names) > _MOST_NAMED else "")


def _tangles(plan: Plan) -> Iterator[PlanFault]:
    """Yield a fault for each floor whose ways must cross. Its first room is the one to move."""
    by_floor: dict[int, list[int]] = {}
    for at, way in enumerate(plan.ways):
        if len(floors := {plan.rooms[end].floor for end in plan.ends(way)}) == 1:
            by_floor.setdefault(floors.pop(), []).append(at)
    for ways in by_floor.values():
        ends = [plan.ends(plan.ways[at]) for at in ways]
        if crossing := knot(ends):
            met = [room for at in crossing for room in ends[at]]
            forks = sorted({room for room in met if met.count(room) > 2})
            # The room that has the fewest ways needs the fewest stairs.
            everywhere = [room for pair in ends for room in pair]
            rooms = sorted(set(met), key=lambda room: (everywhere.count(room), -room))
            text = Text(
                "The ways between these rooms cannot all lie on one floor without crossing: "
                "{names}. Remove a way, or put {name} on another floor",
                names=named(plan, forks),
                name=plan.rooms[rooms[0]].name,
            )
            yield PlanFault(TANGLED, text, tuple(rooms), tuple(ways[at] for at in crossing))


def _of_reach(plan: Plan) -> Iterator[PlanFault]:
    zones = zones_of_plan(plan)
    review = Review(zones)
    rooms = range(len(plan.rooms))
    if apart := tuple(at for at in rooms if zones.at(place_of(at)) not in review.joined):
        text = Text("No way leads from the start to: {names}", names=named(plan, apart))
        yield PlanFault("unreachable", text, apart)
    for need in sorted(zones.locks.keys() - zones.keys.keys()):
        ways = tuple(lock.id for lock in zones.locks[need])
        text = Text("Lock {number} has no key", number=need.which)
        yield PlanFault("no-key", _at_way(plan, ways[0], text), ways=ways)
    for need, keys, behind_their_own in review.lost_keys():
        if need in zones.locks:
            held = tuple(key.id for key in keys)
            key = Text("Key {number} in {names}", number=need.which, names=named(plan, held))
            code, text = "key-behind-lock", Text("{key} is behind its own lock", key=key)
            if not behind_their_own:
                code = "key-unreachable"
                text = Text("{key} is behind a lock that cannot be opened", key=key)
            yield PlanFault(code, text, held, tuple(lock.id for lock in zones.locks[need]))
    shut = review.joined - review.reached
    if barred := tuple(at for at in rooms if zones.at(place_of(at)) in shut):
        text = Text("The player never has the keys to enter: {names}", names=named(plan, barred))
        yield PlanFault("never-passed", text, barred)
    for need in sorted(zones.keys.keys() - zones.locks.keys()):
        held = tuple(key.id for key in zones.keys[need])
        key = Text("Key {number} in {names}", number=need.which, names=named(plan, held))
        yield PlanFault(
            "no-lock", Text("{key} opens nothing", key=key), held, severity=Severity.WARNING
        )
    # The way round may lead through a barred door, which is only taken to be open.
    has_bars = any(way.barred and not way.lock for way in plan.ways)
    for need, locks in () if has_bars else sorted(review.walked_around().items()):
        ways = tuple(lock.id for lock in locks)
        text = Text("Lock {number} can be walked around", number=need.which)
        yield PlanFault("lock-bypassed", _at_way(plan, ways[0], text), (), ways, Severity.WARNING)
    doors = {
        zones.at(door_of(at)._replace(x=x)): at for at in range(len(plan.ways)) for x in (1, 2)
    }
    for culprit in (each.culprit for each in review.dead_ends()):
        way = doors[culprit.target] if isinstance(culprit, Move) else culprit.id
        title = plan.ways[way].title
        text = Text("Dead end: after this, the goal can be out of reach: {thing}", thing=title)
        yield PlanFault("dead-end", text, (), (way,), Severity.WARNING)
    if not review.complete:
        text = Text("There are too many ways through the plan for all of them to be checked")
        yield PlanFault(NOT_CHECKED, text, severity=Severity.NOTE)


def _at_way(plan: Plan, way: int, text: Text) -> Text:
    return Text("{where}: {what}", where=plan.ways[way].title, what=text)
