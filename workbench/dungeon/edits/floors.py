"""Adding, removing, reordering and generating floors."""

from dataclasses import replace
from typing import Any

from workbench.core.model import roles
from workbench.core.model.entities import renumbered
from workbench.dungeon.edits import change_anywhere, remove
from workbench.dungeon.edits.plans import with_a_plan_for
from workbench.dungeon.generators.pipeline import link_floors, regenerate, seed_below
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import LAST_LOCK, Part, Thing
from workbench.dungeon.model.floor import Floor, Parts
from workbench.dungeon.model.parameters import BSP, NO_GENERATOR, PLAN, Options
from workbench.dungeon.model.validation import check_floors


def retune(dungeon: Dungeon, floor: int, parameters: Options) -> Dungeon:
    if parameters == dungeon.floors[floor].parameters:
        return dungeon
    if parameters.generator == PLAN and not dungeon.plan.on_floors([floor + 1]).rooms:
        dungeon = with_a_plan_for(dungeon, floor)
    return regenerate(dungeon, {floor: parameters})


def tune(dungeon: Dungeon, floor: int, **parameters: Any) -> Dungeon:
    """Generate a floor again with some parameters changed. What is pinned stays."""
    old = vars(dungeon.floors[floor].parameters)
    return retune(dungeon, floor, Options.from_options(old | parameters))


def roll(dungeon: Dungeon, seed: int) -> Dungeon:
    """Generate all floors again, from this seed down. What is pinned stays."""
    parameters = {
        index: replace(floor.parameters, seed=seed_below(seed, index))
        for index, floor in enumerate(dungeon.floors)
        if floor.is_generated
    }
    return regenerate(dungeon, parameters) if parameters else dungeon


def add_floor(dungeon: Dungeon, index: int, name: str = "", **parameters: Any) -> Dungeon:
    """Add a generated floor at this index, joined by stairs to those above and below.

    The parameters that are not given are those of the floor above, with another seed.
    """
    above = dungeon.floors[max(min(index, len(dungeon.floors)) - 1, 0)]
    theme = above.theme if above.theme in above.own_themes else "auto"
    like = above.parameters
    if like.generator == NO_GENERATOR and "generator" not in parameters:
        like = Options()
    elif like.generator == PLAN:
        like = replace(like, generator=BSP)
    options = Options.from_options(vars(like) | {"seed": seed_below(like.seed)} | parameters)
    floors = list(dungeon.floors)
    floors.insert(index, floor := Floor(dungeon.fresh_id, name, options, theme))
    return _rearranged(dungeon, floors, floor)


def duplicate_floor(dungeon: Dungeon, index: int) -> Dungeon:
    """Add a copy below a floor, with its own ids and lock numbers, and no links to others."""
    floor = dungeon.floors[index]
    shown = floor.parts.values()
    own = [part for part in shown if not _leaves(part, floor) and part is not dungeon.start]
    first = max([0, *(thing.lock for thing in dungeon.with_role(*roles.NUMBERED))]) + 1
    locks = sorted({thing.lock for thing in dungeon.with_role(roles.LOCK, floor=index)})
    opened = {thing.lock for thing in dungeon.with_role(roles.KEY, floor=index)}
    numbers = {
        old: new for new, old in enumerate(locks, first) if old in opened and new <= LAST_LOCK
    }
    copies: list[Part] = [
        replace(part, lock=numbers.get(part.lock, part.lock), start=False, goal=False)
        if isinstance(part, Thing)
        else part
        for part in renumbered(own, dungeon.fresh_id + 1, dungeon.types, at_home=True)
    ]
    by_hand = {part.id for part in floor.edits}
    pairs = list(zip(own, copies, strict=True))
    copy = replace(
        floor,
        id=dungeon.fresh_id,
        # The plan's rooms lie on the original.
        parameters=replace(floor.parameters, generator=NO_GENERATOR)
        if floor.is_planned
        else floor.parameters,
        base=Parts.of(new for old, new in pairs if old.id not in by_hand),
        edits=Parts.of(new for old, new in pairs if old.id in by_hand),
        claims={},
        origin=None,  # It would lie on the original, and share its neighbours.
        layers=floor.layers and floor.layers.renumbered({old.id: new.id for old, new in pairs}),
    )
    floors = [*dungeon.floors[: index + 1], copy, *dungeon.floors[index + 1 :]]
    return _rearranged(dungeon, floors)


def delete_floor(dungeon: Dungeon, index: int) -> Dungeon:
    """Delete a floor and the links to it, and join the floors above and below it."""
    check_floors([*dungeon.floors[:index], *dungeon.floors[index + 1 :]])
    gone = dungeon.floors[index].parts
    links = [
        link
        for link in dungeon.with_role(roles.LINK)
        if link.leads_to in gone and link.id not in gone
    ]
    by_hand = [link.id for link in links if link.pinned]
    floors = list(remove(dungeon, by_hand).floors)
    del floors[index]
    return _rearranged(dungeon, floors)


def move_floor(dungeon: Dungeon, index: int, to: int) -> Dungeon:
    """Reorder a floor. Links made by hand stay, and generated stairs are made again."""
    floors = list(dungeon.floors)
    floors.insert(to, floors.pop(index))
    return dungeon if index == to else _rearranged(dungeon, floors)


def describe_floor(
    dungeon: Dungeon,
    index: int,
    name: str,
    theme: str | None = None,
    side_view: bool | None = None,
) -> Dungeon:
    """Name a floor, and perhaps set its theme or whether it is a side view."""
    floor = dungeon.floors[index]
    side_view = floor.side_view if side_view is None else side_view
    new = replace(floor, name=name, theme=theme or floor.theme, side_view=side_view)
    return dungeon if new == floor else dungeon.with_floor(index, new)


def discard_hand_work(dungeon: Dungeon, index: int) -> Dungeon:
    """Go back to what the floor's parameters alone generate."""
    floor = dungeon.floors[index]
    made = [part.id for part in floor.edits if part.id not in floor.claims]
    dungeon = remove(dungeon, made)
    elsewhere = [dungeon.parts[key] for key in floor.claims if key in dungeon.parts]
    dungeon = change_anywhere(dungeon, remove=elsewhere)
    bare = replace(floor, edits=Parts(), claims={}, paint=(), areas=())
    dungeon = replace(dungeon.with_floor(index, bare), next_id=dungeon.fresh_id)
    return regenerate(dungeon, {index: floor.parameters}, dungeon.plan.index)


def _leaves(part: Part, floor: Floor) -> bool:
    return isinstance(part, Thing) and bool(part.leads_to) and part.leads_to not in floor.parts


def _rearranged(dungeon: Dungeon, floors: list[Floor], new: Floor | None = None) -> Dungeon:
    check_floors(floors)
    fresh = {index: floor.parameters for index, floor in enumerate(floors) if floor is new}
    numbers = {floor.id: number for number, floor in enumerate(floors, 1)}
    moves = {old: numbers[f.id] for old, f in enumerate(dungeon.floors, 1) if f.id in numbers}
    plan = dungeon.plan.keeping(
        {
            room.name
            for room in dungeon.plan.rooms
            if room.floor in moves or room.floor > len(dungeon.floors)
        }
    )
    rooms = tuple(replace(room, floor=moves.get(room.floor, room.floor)) for room in plan.rooms)
    arranged = replace(dungeon, floors=tuple(floors), plan=replace(plan, rooms=rooms))
    return link_floors(replace(arranged, next_id=dungeon.fresh_id), fresh)
