"""The problems of a dungeon's plan, and where its floors depart from it."""

from collections.abc import Iterable, Iterator
from functools import partial

from workbench.core import Fix, Problem, Severity, Text
from workbench.dungeon.edits.plans import revise_planned_room, set_plan, take_plan
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.parameters import MOST_FLOORS
from workbench.dungeon.model.plan import Plan
from workbench.dungeon.plan.faults import TANGLED, PlanFault, faults
from workbench.dungeon.plan.taking import differences, plan_of


def plan_problems(dungeon: Dungeon) -> Iterator[Problem]:
    """Yield the errors that keep the plan from being laid out, or else how the floors differ.

    The plan's warnings hold for its layout too, and the checks of that report them.
    """
    numbers = [number for number, floor in enumerate(dungeon.floors, 1) if floor.is_planned]
    if not dungeon.plan.rooms:
        return
    errors = [each for each in faults(dungeon.plan) if each.severity == Severity.ERROR]
    for fault in errors:
        text = Text("{where}: {what}", where=Text("Plan"), what=fault.text)
        names = [dungeon.plan.rooms[at].name for at in fault.rooms]
        yield _about(
            dungeon, names, "plan-fault", text, Severity.ERROR, fix_for(dungeon.plan, fault)
        )
    again = Fix(Text("Lay It Out Again"), lambda state: set_plan(state, state.plan))
    take = Fix(Text("Take the Plan from the Map"), take_plan)
    pinned = {plan_of(dungeon).names.get(key) for key, part in dungeon.parts.items() if part.pinned}
    for text, names in () if errors else differences(dungeon, dungeon.plan.on_floors(numbers)):
        # No layout undoes what was pinned.
        fix = take if pinned.intersection(names) else again
        yield _about(dungeon, names, "plan-differs", text, Severity.WARNING, fix)


def fix_for(plan: Plan, fault: PlanFault) -> Fix | None:
    """Offer to put a room of a tangle on the floor below."""
    if fault.code != TANGLED or (room := plan.rooms[fault.rooms[0]]).floor == MOST_FLOORS:
        return None
    label = Text("Put {name} on Floor {number}", name=room.name, number=room.floor + 1)
    return Fix(label, partial(_moved, name=room.name, floor=room.floor + 1))


def _moved(dungeon: Dungeon, name: str, floor: int) -> Dungeon:
    return revise_planned_room(dungeon, name, floor=floor)


def _about(
    dungeon: Dungeon,
    names: Iterable[str],
    code: str,
    text: Text,
    severity: Severity,
    fix: Fix | None,
) -> Problem:
    planned = (room for floor in dungeon.floors if floor.is_planned for room in floor.rooms)
    rooms = [room for room in planned if room.name in names]
    level = dungeon.floor_of(rooms[0].id) if rooms else None
    cells = tuple(room.middle for room in rooms if dungeon.floor_of(room.id) == level)
    return Problem(code, text, severity, cells, tuple(room.id for room in rooms), level, fix)
