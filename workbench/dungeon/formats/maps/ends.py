"""The start and the goal that the options name, for a map whose own names do not tell."""

import re
from dataclasses import dataclass, replace

from workbench.core import DocumentError, Parameters, Text, parameter
from workbench.core.model import roles
from workbench.core.model.types import EntityType
from workbench.dungeon.edits import add, change_anywhere
from workbench.dungeon.formats.maps.foreign_maps import with_doubt
from workbench.dungeon.formats.maps.objects import variant_name
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Thing

_CELL = re.compile(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*")
_MOST_NAMES = 40
_WHERE = Text("The name or class of objects, or a cell of the first level as X,Y")


@dataclass(frozen=True)
class EndOptions(Parameters):
    start: str = parameter("", Text("Start"), _WHERE)
    goal: str = parameter("", Text("Goal"), _WHERE)


def with_ends(dungeon: Dungeon, start: str, goal: str) -> Dungeon:
    """Mark the things of a name or class, or a new one at a cell. The start replaces a guess."""
    if start:
        dungeon, starts = _found(dungeon, start, roles.START)
        things = (thing for floor in dungeon.floors for thing in floor.marked if thing.start)
        marks = {each.id: replace(each, start=False) for each in things}
        marks |= {each.id: replace(each, start=True, pinned=True) for each in starts}
        dungeon = change_anywhere(dungeon, marks.values())
        for index in {dungeon.floor_of(each.id) for each in starts}:
            # The mark settles this doubt, and so takes the place of the starts by role.
            dungeon = dungeon.with_floor(index, with_doubt(dungeon.floors[index], "start", [start]))
    if goal:
        dungeon, goals = _found(dungeon, goal, roles.GOAL)
        dungeon = change_anywhere(dungeon, [replace(e, goal=True, pinned=True) for e in goals])
    return dungeon


def cell_warnings(dungeon: Dungeon, start: str, goal: str) -> list[Text]:
    """Say which level an option's cell is on, where there are several."""
    return [
        Text(
            "The cell in {option} is taken to be on the first level, {level}. For another "
            "level, give an object's name or class",
            option=f"{option}={where}",
            level=dungeon.floors[0].name or "1",
        )
        for option, where in (("start", start), ("goal", goal))
        if len(dungeon.floors) > 1 and _CELL.fullmatch(where)
    ]


def _found(dungeon: Dungeon, where: str, role: str) -> tuple[Dungeon, list[Thing]]:
    if numbers := _CELL.fullmatch(where):
        cell, name = (int(numbers[1]), int(numbers[2])), variant_name(role, "option")
        if not dungeon.floors[0].bounds.holds(cell):
            raise DocumentError(Text("Off the map: {thing}", thing=f"{role}={where}"))
        if name not in dungeon.all_types:
            dungeon = replace(dungeon, types=(*dungeon.types, EntityType(name, role=role)))
        dungeon = add(dungeon, 0, Thing(0, cell, type=name))
        return dungeon, [max(dungeon.floors[0].things, key=lambda each: each.id)]
    called: dict[str, list[Thing]] = {}
    for thing in (thing for floor in dungeon.floors for thing in floor.things):
        class_name = thing.type.removesuffix(variant_name("", dungeon.role_of(thing)))
        for name in filter(None, dict.fromkeys((class_name, thing.name))):
            called.setdefault(name, []).append(thing)
    if where not in called:
        cause = Text(
            "no object is called {name}; give a cell as X,Y, or one of: {choices}",
            name=repr(where),
            choices=", ".join(map(repr, list(called)[:_MOST_NAMES])),
        )
        raise DocumentError(cause)
    return dungeon, called[where]
