"""Changing a dungeon's plan and its wishes. The planned floors follow."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from workbench.core import DocumentError, Severity, Text
from workbench.core.model import roles
from workbench.core.model.tables import row_named
from workbench.dungeon.edits import change, change_anywhere, revise
from workbench.dungeon.generators.furnishing import hiding_place, vacant_floor
from workbench.dungeon.generators.furniture import STAIRS, corners_for, types_for
from workbench.dungeon.generators.pipeline import regenerate, seed_below
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.parameters import PLAN, SMALLEST_GENERATED, Options, Wishes
from workbench.dungeon.model.plan import Plan, PlannedRoom
from workbench.dungeon.model.validation import check_floors, check_plan
from workbench.dungeon.plan.faults import faults
from workbench.dungeon.plan.patterns import PatternOptions, pattern
from workbench.dungeon.plan.taking import lacking, misshapen, plan_of
from workbench.grid.cells import Cell


def set_plan(dungeon: Dungeon, plan: Plan, wishes: Wishes | None = None) -> Dungeon:
    """Lay out a plan on the floors that it names, adding any that are missing.

    Rooms that are the same as in the former plan stay where they are, if that makes a good layout.
    """
    check_plan(plan)
    former = {room.name: _shape_of(room) for room in dungeon.plan.rooms}
    unsettled = {room.name for room in plan.rooms if former.get(room.name) != _shape_of(room)}
    if wishes not in (None, dungeon.wishes):
        unsettled = set(plan.index)
    floors, wanted = list(dungeon.floors), {room.floor - 1 for room in plan.rooms}
    first_id = dungeon.fresh_id
    for floor_id in range(first_id, first_id + max(wanted, default=0) + 1 - len(floors)):
        like = floors[-1].parameters if floors[-1].is_generated else Options()
        floors.append(Floor(floor_id, parameters=replace(like, seed=seed_below(like.seed))))
        wanted.add(len(floors) - 1)
    check_floors(floors)
    wanted.update(at for at, floor in enumerate(floors) if floor.is_planned)
    dungeon = replace(dungeon, floors=tuple(floors), plan=plan, wishes=wishes or dungeon.wishes)
    return regenerate(dungeon, {at: _planned(floors[at]) for at in sorted(wanted)}, unsettled)


def draw_plan(dungeon: Dungeon, plan: Plan, wishes: Wishes | None = None) -> Dungeon:
    """Take a plan that is being drawn. While it cannot be laid out, the floors stay as they are."""
    check_plan(plan)
    wishes = wishes or dungeon.wishes
    if (plan, wishes) == (dungeon.plan, dungeon.wishes):
        return dungeon
    is_only_moved = (_unplaced(plan), wishes) == (_unplaced(dungeon.plan), dungeon.wishes)
    if not plan.rooms:
        return _without_a_plan(replace(dungeon, plan=plan))
    if is_only_moved or any(f.severity == Severity.ERROR for f in faults(plan)):
        return replace(dungeon, plan=plan, wishes=wishes)
    return set_plan(dungeon, plan, wishes)


def with_names_of(dungeon: Dungeon, plan: Plan) -> Dungeon:
    """Count a new plan's names as written by hand, also where stocking gave a room the same one."""
    markers = {
        room.id: (room.stocked[0], tuple(word for word in room.stocked[1] if word != room.name))
        for floor in dungeon.floors
        for room in floor.rooms
        if room.stocked and room.name in plan.index
    }
    return _with_room_field(dungeon, "stocked", markers) if markers else dungeon


def plan_on_show(dungeon: Dungeon) -> Plan:
    """Return the dungeon's plan or, if it has none, the one that its tiles show."""
    check_plan(plan := dungeon.plan if dungeon.plan.rooms else plan_of(dungeon).plan)
    return plan


def with_own_plan(dungeon: Dungeon, positions: Mapping[str, Cell]) -> Dungeon:
    """Make the plan on show the dungeon's own, with these positions for rooms that have none."""
    if not dungeon.plan.rooms and plan_on_show(dungeon).rooms:
        dungeon = take_plan(dungeon)
    rooms = tuple(replace(r, at=r.at or positions.get(r.name)) for r in dungeon.plan.rooms)
    plan = replace(dungeon.plan, rooms=rooms)
    return dungeon if plan == dungeon.plan else replace(dungeon, plan=plan)


def revise_planned_room(dungeon: Dungeon, old_name: str, /, **values: Any) -> Dungeon:
    """Change fields of a room of the plan. The dungeon's room follows a new name or text."""
    plan = dungeon.plan
    old = row_named(plan.rooms, old_name)
    name, text = values.pop("name", old.name), values.get("text", old.text)
    ids = [r.id for f in dungeon.floors if f.is_planned for r in f.rooms if r.name == old.name]
    if name != old.name:
        check_plan(plan := plan.renamed(old.name, name))
        dungeon = replace(_with_room_field(dungeon, "name", dict.fromkeys(ids, name)), plan=plan)
    if text != old.text:
        dungeon = _with_room_field(dungeon, "text", dict.fromkeys(ids, text))
    return draw_plan(dungeon, plan.revised(name, **values))


def take_plan(dungeon: Dungeon) -> Dungeon:
    """Make the plan that the tiles show the dungeon's own. The tiles stay until the next roll."""
    plan, names = plan_of(dungeon).plan, plan_of(dungeon).names
    if not plan.rooms:
        raise DocumentError(Text("the dungeon has no rooms to take a plan from"))
    check_plan(plan)
    former = {room.name: room for room in dungeon.plan.rooms}
    reshaped = misshapen(dungeon, dungeon.plan)
    gone = lacking(dungeon, dungeon.plan)
    rooms = []
    for room in plan.rooms:
        taken = replace(former.get(room.name, room), keys=room.keys, floor=room.floor)
        if room.name in gone:
            left = Counter(taken.holds) - Counter(gone[room.name])
            taken = replace(taken, holds=tuple(left.elements()))
        if room.name in reshaped:
            taken = replace(taken, width=room.width, height=room.height, templates=room.templates)
        rooms.append(taken)
    used = {room.floor - 1 for room in plan.rooms}
    floors = (
        _given_to_the_plan(floor) if at in used else floor
        for at, floor in enumerate(_with_room_field(dungeon, "name", names).floors)
    )
    return replace(dungeon, floors=tuple(floors), plan=replace(plan, rooms=tuple(rooms)))


def with_a_plan_for(dungeon: Dungeon, floor: int) -> Dungeon:
    """Give a dungeon that has no plan that of its floors' tiles, or else a pattern for one."""
    if dungeon.plan.rooms:
        return dungeon
    if dungeon.floors[floor].rooms:
        return take_plan(dungeon)
    plan = pattern(PatternOptions(seed=dungeon.floors[floor].parameters.seed))
    rooms = tuple(replace(room, floor=floor + 1) for room in plan.rooms)
    return replace(dungeon, plan=replace(plan, rooms=rooms))


def tune_wishes(dungeon: Dungeon, wishes: Wishes) -> Dungeon:
    """Generate all floors again from their seeds, with other wishes. What is pinned stays."""
    if wishes == dungeon.wishes:
        return dungeon
    parameters = {
        at: each.parameters for at, each in enumerate(dungeon.floors) if each.is_generated
    }
    return regenerate(replace(dungeon, wishes=wishes), parameters, dungeon.plan.index)


def mark_room(dungeon: Dungeon, room_id: int, role: str) -> Dungeon:
    """Make a room the start or the goal. It is pinned, and the generators add no other.

    In a planned room, that is its role in the plan.
    """
    room, floor = dungeon.room(room_id), dungeon.floor_of(room_id)
    if dungeon.floors[floor].is_planned and room.name in dungeon.plan.index:
        rooms = (replace(it, role="") if it.role == role else it for it in dungeon.plan.rooms)
        marked = [each for each in dungeon.parts.values() if getattr(each, role, False)]
        dungeon = change_anywhere(dungeon, [replace(each, pinned=False) for each in marked])
        plan = replace(dungeon.plan, rooms=tuple(rooms)).revised(room.name, role=role)
        return set_plan(replace(dungeon, plan=plan), plan)
    former = dungeon.start if role == roles.START else dungeon.goal
    dungeon = revise(dungeon, room_id, pinned=True)
    inside = [each for each in dungeon.contents(floor, room) if room.holds(each.cell)]
    fitting = [
        each for each in inside if role == roles.GOAL and dungeon.role_of(each) == roles.TREASURE
    ]
    thing = former if former in inside else next(iter(fitting), None)
    if (
        former
        and former != thing
        and not former.pinned
        and dungeon.floors[dungeon.floor_of(former.id)].is_generated
    ):
        dungeon = change_anywhere(dungeon, remove=[former])
    if thing is None:
        row = STAIRS if role == roles.START else types_for(dungeon, roles.TREASURE)[0]
        cell = hiding_place(
            [room], corners_for(row.footprint, vacant_floor(dungeon, floor)), room.middle
        )
        if not (cell and room.holds(cell)):
            raise DocumentError(Text("{name} is too small for all that it holds", name=room.title))
        dungeon = change(dungeon, floor, [thing := Thing(dungeon.fresh_id, cell, type=row.name)])
    return revise(dungeon, thing.id, pinned=True, **{role: True})


def _without_a_plan(dungeon: Dungeon) -> Dungeon:
    """Empty the planned floors, but for the work on them that was done by hand."""
    planned = {at: each.parameters for at, each in enumerate(dungeon.floors) if each.is_planned}
    return regenerate(dungeon, planned)


def _shape_of(room: PlannedRoom) -> object:
    return room.role, room.floor, room.width, room.height, room.templates


def _unplaced(plan: Plan) -> Plan:
    return replace(plan, rooms=tuple(replace(room, at=None) for room in plan.rooms))


def _planned(floor: Floor) -> Options:
    if floor.layers:
        raise DocumentError(Text("a floor that has art from Tiled or LDtk cannot be laid out anew"))
    old = vars(floor.parameters)
    size = {side: max(old[side], least) for side, least in SMALLEST_GENERATED.items()}
    return Options.from_mapping(old | size | {"generator": PLAN})


def _given_to_the_plan(floor: Floor) -> Floor:
    """Make the plan a floor's generator, and leave its tiles and its look as they are."""
    return replace(
        floor,
        parameters=_planned(floor),
        theme="cave" if floor.theme == "auto" and floor.caves.all() else floor.theme,
        areas=(),
        splits=(),
        awaits_layout=not floor.is_rolled,
    )


def _with_room_field(dungeon: Dungeon, field: str, values: Mapping[int, Any]) -> Dungeon:
    """Set a field of rooms, such as the name, in whichever layer holds them, which pins none."""

    def changed(rooms: Collection[Room]) -> tuple[Room, ...]:
        return tuple(replace(r, **{field: values[r.id]}) if r.id in values else r for r in rooms)

    floors = (
        replace(
            floor,
            base=replace(floor.base, rooms=changed(floor.base.rooms)),
            edits=replace(floor.edits, rooms=changed(floor.edits.rooms)),
        )
        for floor in dungeon.floors
    )
    return replace(dungeon, floors=tuple(floors))
