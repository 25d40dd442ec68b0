"""Hand edits. Each gives a new dungeon, or the same one if nothing changes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from workbench.core import DocumentError, Text, limits
from workbench.core.model import roles
from workbench.core.model.ids import next_id_after
from workbench.core.parameters import declared_in
from workbench.dungeon.edits.fitting import Fitter
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Part, Room, Thing
from workbench.dungeon.model.floor import MOST, Parts
from workbench.dungeon.model.validation import check_parts, check_plan


def change(
    dungeon: Dungeon, floor: int, put: Iterable[Part] = (), remove: Iterable[Part] = ()
) -> Dungeon:
    """Store parts among a floor's edits, in place of any with their ids, and delete others."""
    level = dungeon.floors[floor]
    stored = {part.id: part for part in put if part != level.parts.get(part.id)}
    gone = {part.id for part in remove if part.id in level.parts}
    if not stored and not gone:
        return dungeon
    check_parts(Parts.of(stored.values()), dungeon.terrains, dungeon.types)
    claims = dict(level.claims)
    edits = {part.id: part for part in level.edits} | stored
    for part in level.base:
        if part.id in stored and part == stored[part.id]:
            del edits[part.id]
            claims.pop(part.id, None)
        elif part.id in stored or part.id in gone:
            claims[part.id] = part.fingerprint
    layer = Parts.of(edits[part_id] for part_id in sorted(edits.keys() - gone))
    for group, most in MOST.items():
        limits.require_within(
            len(getattr(layer, group)), most, Text("the number of hand-made items")
        )
    changed = dungeon.with_floor(floor, replace(level, edits=layer, claims=claims))
    return replace(changed, next_id=next_id_after(stored, dungeon.fresh_id))


def add(dungeon: Dungeon, floor: int, *parts: Part) -> Dungeon:
    """Add rooms, corridors and things, pinned. They get the ids from `fresh_id` on."""
    numbered = enumerate(parts, dungeon.fresh_id)
    return change(dungeon, floor, [replace(part, id=key, pinned=True) for key, part in numbered])


def remove(dungeon: Dungeon, ids: Iterable[int]) -> Dungeon:
    """Delete parts on any floors. The other end of a way there and back goes too."""
    gone = {part_id: dungeon.parts[part_id] for part_id in ids if part_id in dungeon.parts}
    unlinked = []
    for link in dungeon.with_role(roles.LINK):
        if link.id not in gone and isinstance(end := gone.get(link.leads_to), Thing):
            if end.leads_to == link.id:
                gone[link.id] = link
            else:
                unlinked.append(replace(link, leads_to=0))
    return change_anywhere(dungeon, unlinked, gone.values())


def change_anywhere(
    dungeon: Dungeon, put: Iterable[Part] = (), remove: Iterable[Part] = ()
) -> Dungeon:
    """Change parts that the dungeon already has, each on its own floor."""
    by_floor: dict[int, tuple[list[Part], list[Part]]] = defaultdict(lambda: ([], []))
    for side, parts in enumerate((put, remove)):
        for part in parts:
            by_floor[dungeon.floor_of(part.id)][side].append(part)
    for floor, changes in by_floor.items():
        dungeon = change(dungeon, floor, *changes)
    return dungeon


def revise(dungeon: Dungeon, part_id: int, /, **values: Any) -> Dungeon:
    """Change fields of a part, such as its name. That makes it hand work, and so pins it."""
    part = dungeon.parts[part_id]
    declared = declared_in(type(part))
    values |= {
        name: declared[name].checked(name, values[name]) for name in declared.keys() & values
    }
    revised = replace(part, **values)
    if "pinned" in values:
        (revised,) = _recast(dungeon, [revised])
        dungeon = written_in_the_plan(dungeon, [revised])
        return change_anywhere(dungeon, [revised, *_unmarked(dungeon, [revised])])
    return revise_parts(dungeon, [revised])


def revise_parts(dungeon: Dungeon, parts: Sequence[Part]) -> Dungeon:
    """Put these in place of those that have their ids, pinned as `revise` says."""
    for part in parts:
        leads_to = part.leads_to if isinstance(part, Thing) else 0
        is_new = leads_to and leads_to != getattr(dungeon.parts[part.id], "leads_to", 0)
        if is_new and (leads_to == part.id or not isinstance(dungeon.parts.get(leads_to), Thing)):
            raise DocumentError(Text("a link must lead to another thing"))
    parts = _recast(dungeon, parts)
    pinned = [_pinned_if_changed(part, dungeon.parts[part.id]) for part in parts]
    return change_anywhere(
        written_in_the_plan(dungeon, parts), [*pinned, *_unmarked(dungeon, pinned)]
    )


def written_in_the_plan(dungeon: Dungeon, parts: Sequence[Part]) -> Dungeon:
    """Give the plan the new names and texts of its rooms, since a roll makes them from it."""
    plan = dungeon.plan
    for room in parts if plan.rooms else ():
        old, floor = dungeon.parts[room.id], dungeon.floors[dungeon.floor_of(room.id)]
        if isinstance(room, Room) and floor.is_planned and old.name in plan.index:
            # A pinned room may have brought its text from an earlier plan.
            is_own = not (room.has_stocked_text or plan.rooms[plan.index[old.name]].templates)
            is_let_go = is_own and room.text and old.pinned and not room.pinned
            if is_let_go or room.text != dungeon.room(room.id).text:
                plan = plan.revised(old.name, text=room.text)
            if room.name != old.name:
                check_plan(plan := plan.renamed(old.name, room.name))
    return dungeon if plan is dungeon.plan else replace(dungeon, plan=plan)


def _recast(dungeon: Dungeon, parts: Sequence[Part]) -> Sequence[Part]:
    """Fit the things that get another type to its role."""
    retyped = {
        part.id
        for part in parts
        if isinstance(part, Thing) and part.type != dungeon.parts[part.id].type
        if part.type in dungeon.all_types
    }
    if not retyped:
        return parts
    fitter = Fitter(dungeon)
    return [
        fitter.fitted(dungeon.floor_of(part.id), part)
        if isinstance(part, Thing) and part.id in retyped
        else part
        for part in parts
    ]


def _pinned_if_changed(new: Part, old: Part) -> Part:
    """Pin a part that has changed in more than its pin or its number in the printed key."""
    aside = {name: getattr(new, name) for name in ("pinned", "number") if hasattr(new, name)}
    return new if replace(old, **aside) == new else replace(new, pinned=True)


def _unmarked(dungeon: Dungeon, parts: Sequence[Part]) -> list[Thing]:
    """The things that stop being the start or the goal, because one of these now is."""
    things, ids = [part for part in parts if isinstance(part, Thing)], {part.id for part in parts}
    start, goal = any(thing.start for thing in things), any(thing.goal for thing in things)
    others = (thing for floor in dungeon.floors for thing in floor.marked if thing.id not in ids)
    return [replace(t, start=t.start and not start, goal=t.goal and not goal) for t in others]
