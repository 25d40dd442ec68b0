"""The dungeon's public calls. Each refuses a bad argument with a ValueError that quotes it."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from workbench.art import theme_file
from workbench.art.theme_file import ThemeWithArt
from workbench.core import DocumentError, Problem, Progress, Text
from workbench.core.arguments import checked, require_cells, require_fields
from workbench.core.model.ids import unknown_id
from workbench.core.model.tables import AnyRow, TableChanges, row_named
from workbench.core.model.types import EntityType
from workbench.core.parameters import checked_seed
from workbench.dungeon import edits
from workbench.dungeon.analysis import figures as counting
from workbench.dungeon.analysis import room_graph as graphs
from workbench.dungeon.analysis import routes
from workbench.dungeon.checks import ways
from workbench.dungeon.edits import corridors, floors, locks, plans, rooms, templates, things, types
from workbench.dungeon.edits import terrain as terrains
from workbench.dungeon.generators import pipeline, plain_map
from workbench.dungeon.model import built_in_templates, by_hand, validation
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Corridor, Part, Room, Thing
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.furnishings import with_furnishings
from workbench.dungeon.model.parameters import Options, Wishes
from workbench.dungeon.model.plan import Plan
from workbench.dungeon.model.room_templates import RoomTemplate
from workbench.dungeon.model.terrain import Terrain
from workbench.dungeon.model.validation import check_template
from workbench.dungeon.plan import patterns, taking
from workbench.dungeon.plan.faults import faults
from workbench.dungeon.plan.file import load_plan
from workbench.dungeon.stocking import stock as stocking
from workbench.dungeon.stocking.tables import load_tables, with_tables
from workbench.dungeon.themes import edits as themes
from workbench.dungeon.themes import suiting
from workbench.dungeon.themes.dressing import dressed
from workbench.grid.cells import Cell, Rect
from workbench.grid.turning import UNTURNED, Turn
from workbench.io.codec import decode, encode
from workbench.walk.model import Place

_Array = Any
"""Whatever NumPy reads as an array."""
_Sides = tuple[int, int, int, int]
"""A `Rect`, or its x, y, width and height."""


@checked
def figures(dungeon: Dungeon, floor: int | None = None) -> counting.Figures:
    """Count the rooms, loops and dead ends of one floor or of all, and the steps of the route."""
    return counting.figures(dungeon, None if floor is None else _floor(dungeon, floor))


@checked
def route(dungeon: Dungeon) -> tuple[Place, ...]:
    """Find the way from the start to the goal, fetching keys. It is empty if there is none."""
    return routes.route(dungeon)


@checked
def room_graph(dungeon: Dungeon) -> graphs.RoomGraph:
    """Make the graph of the rooms and the ways between them."""
    return graphs.room_graph(dungeon)


@checked
def walk_to_dead_end(dungeon: Dungeon, problem: Problem) -> list[Place]:
    """Find a walk from the start to just past the move that a `dead-end` problem points at."""
    return ways.walk_to_dead_end(dungeon, problem)


@checked
def add_floor(dungeon: Dungeon, index: int, name: str = "", **parameters: Any) -> Dungeon:
    """Add a generated floor at this index, joined by stairs to those above and below.

    The parameters that are not given are those of the floor above, with another seed.
    """
    if index != len(dungeon.floors):
        _floor(dungeon, index)
    return floors.add_floor(dungeon, index, name, **parameters)


@checked
def duplicate_floor(dungeon: Dungeon, index: int) -> Dungeon:
    """Add a copy below a floor, with ids and lock numbers of its own."""
    return floors.duplicate_floor(dungeon, _floor(dungeon, index))


@checked
def delete_floor(dungeon: Dungeon, index: int) -> Dungeon:
    """Delete a floor and the links to it, and join the floors above and below it."""
    return floors.delete_floor(dungeon, _floor(dungeon, index))


@checked
def move_floor(dungeon: Dungeon, index: int, to: int) -> Dungeon:
    """Reorder a floor. Links made by hand stay, and generated stairs are made again."""
    return floors.move_floor(dungeon, _floor(dungeon, index), _floor(dungeon, to))


@checked
def describe_floor(
    dungeon: Dungeon,
    index: int,
    name: str,
    theme: str | None = None,
    side_view: bool | None = None,
) -> Dungeon:
    """Name a floor, and perhaps set its theme or whether it is a side view."""
    theme = None if theme is None else themes.theme_named(dungeon, theme)
    return floors.describe_floor(dungeon, _floor(dungeon, index), name, theme, side_view)


@checked
def load_theme(path: str | PathLike[str]) -> ThemeWithArt:
    """Read a `.theme` file, or the assignments of a `.tilerules` file as a theme."""
    return theme_file.load_theme(path)


@checked
def add_theme(dungeon: Dungeon, theme: ThemeWithArt) -> Dungeon:
    """Add a theme that was learned or loaded, in place of one of the same name."""
    return themes.add_theme(dungeon, theme)


@checked
def remove_theme(dungeon: Dungeon, name: str) -> Dungeon:
    """Remove a theme and its props. What it dressed goes back to the built-in art."""
    return themes.remove_theme(dungeon, name)


@checked
def set_theme(dungeon: Dungeon, floor: int, name: str, rect: _Sides | None = None) -> Dungeon:
    """Dress a floor, or a rectangle of it, in the theme of this name."""
    area = None if rect is None else Rect(*rect)
    return dressed(themes.set_theme(dungeon, _floor(dungeon, floor), name, area))


@checked
def suit_theme(dungeon: Dungeon, floor: int) -> Dungeon:
    """Generate a floor again with passages as wide and walls as thick as its theme needs."""
    return suiting.suited(dungeon, _floor(dungeon, floor))


@checked
def place_prop(dungeon: Dungeon, floor: int, name: str, cell: Cell) -> Dungeon:
    """Stand a prop of any of the dungeon's themes with its top left on a cell."""
    return themes.place_prop(dungeon, floor, name, _cell(dungeon, floor, cell))


@checked
def scatter_props(dungeon: Dungeon, floor: int, seed: int = 0) -> Dungeon:
    """Strew a floor with its themes' props, in place of those strewn before. No way is cut."""
    return themes.scatter_props(dungeon, _floor(dungeon, floor), checked_seed(seed))


@checked
def tune(dungeon: Dungeon, floor: int, **parameters: Any) -> Dungeon:
    """Generate a floor again with some fields of `Options` changed. What is pinned stays."""
    return floors.tune(dungeon, _floor(dungeon, floor), **parameters)


@checked
def roll(dungeon: Dungeon, seed: int, progress: Progress | None = None) -> Dungeon:
    """Generate all floors again, from this seed down. What is pinned stays."""
    with progress.active() if progress else nullcontext():
        return floors.roll(dungeon, checked_seed(seed))


@checked
def tune_wishes(dungeon: Dungeon, **wishes: Any) -> Dungeon:
    """Generate all floors again, aiming for a `route` and a `key_distance`. 0 drops a wish."""
    return plans.tune_wishes(dungeon, Wishes.from_options(vars(dungeon.wishes) | wishes))


@checked
def mark_room(dungeon: Dungeon, room_id: int, role: Literal["start", "goal"]) -> Dungeon:
    """Make a room the start or the goal. It is pinned, and the generators add no other."""
    return plans.mark_room(dungeon, room_id, role)


@checked
def set_plan(dungeon: Dungeon, plan: Plan | str | PathLike[str]) -> Dungeon:
    """Lay out a plan, or a plan's file, adding the floors that it needs. What is pinned stays.

    A plan that has an error, or for which there is no space, is refused.
    """
    if isinstance(plan, Plan):
        new, wishes = decode(encode(plan), Plan), None
    else:
        new, wishes = load_plan(Path(plan))
    return plans.set_plan(plans.with_names_of(dungeon, new), new, wishes)


@checked
def plan_of(dungeon: Dungeon) -> Plan:
    """Read the plan that a dungeon's tiles show."""
    return taking.plan_of(dungeon).plan


def plan_pattern(pattern: str = "hub", rooms: int = 12, seed: int = 1) -> Plan:
    """Make a plan of the pattern `hub`, `loop` or `two-keys`."""
    return patterns.pattern(patterns.PatternOptions(pattern, rooms, seed))


@checked
def check_plan(plan: Plan) -> list[Problem]:
    """List the problems of a plan. It needs no layout."""
    validation.check_plan(plan := decode(encode(plan), Plan))
    return [Problem(each.code, each.text, each.severity) for each in faults(plan)]


@checked
def stock(dungeon: Dungeon, seed: int = 1, rooms: Iterable[int] | None = None) -> Dungeon:
    """Stock all rooms from the tables, or those of these ids. What was written by hand stays."""
    ids = None if rooms is None else {dungeon.room(each).id for each in rooms}
    return stocking.stock(dungeon, checked_seed(seed), ids)


@checked
def set_tables(dungeon: Dungeon, path: str | PathLike[str] | None) -> Dungeon:
    """Copy a file of tables into the dungeon. With None, it goes back to the built-in ones."""
    return with_tables(dungeon, "" if path is None else load_tables(dungeon, Path(path)))


@checked
def regenerate_area(dungeon: Dungeon, floor: int, rect: _Sides, parameters: Options) -> Dungeon:
    """Dig one rectangle afresh, and leave the rest. The floor remembers it at later rolls."""
    return pipeline.regenerate_area(dungeon, _floor(dungeon, floor), Rect(*rect), parameters)


def generate(
    seed: int, depth: int = 4, width: int = 64, height: int = 40, **more: Any
) -> plain_map.Map:
    """Make the map that a seed names, as plain arrays. `more` are further fields of `Options`.

    >>> level = generate(1)
    >>> level.tiles.shape, len(level.rooms), level.stairs, level.chest
    ((40, 64), 16, (3, 5), (59, 34))
    """
    return plain_map.generate(seed, depth, width, height, **more)


@checked
def add(dungeon: Dungeon, floor: int, *parts: Room | Corridor | Thing) -> Dungeon:
    """Add rooms, corridors and things, pinned. They get the ids from `dungeon.fresh_id` on."""
    return edits.add(dungeon, _floor(dungeon, floor), *parts)


@checked
def remove(dungeon: Dungeon, ids: Iterable[int]) -> Dungeon:
    """Delete parts on any floors. The other end of a way there and back goes too."""
    return edits.remove(dungeon, [_part(dungeon, each).id for each in ids])


@checked
def revise(dungeon: Dungeon, part_id: int, /, **values: Any) -> Dungeon:
    """Change fields of a part, such as its name. That makes it hand work, and so pins it."""
    return edits.revise(dungeon, part_id, **require_fields(_part(dungeon, part_id), values))


@checked
def add_room(
    dungeon: Dungeon,
    floor: int,
    rect: _Sides,
    shape: rooms.Shape = "rectangle",
    turn: Turn = UNTURNED,
) -> Dungeon:
    """Add a pinned room. It is enlarged to the least size and moved onto the map."""
    return rooms.add_room(dungeon, _floor(dungeon, floor), Rect(*rect), shape, turn)


@checked
def make_room(dungeon: Dungeon, floor: int, cells: _Array) -> Dungeon:
    """Make a pinned room of these cells. They keep their terrain, but rock becomes floor."""
    return rooms.make_room(dungeon, _floor(dungeon, floor), require_cells(cells))


@checked
def reshape_room(dungeon: Dungeon, room_id: int, rect: _Sides) -> Dungeon:
    """Move or resize a room. Its things, its doors and its corridors follow."""
    return rooms.reshape_room(dungeon, dungeon.room(room_id).id, Rect(*rect))


@checked
def turn_room(dungeon: Dungeon, room_id: int, turn: Turn) -> Dungeon:
    """Turn or mirror a room about its middle, with all that `reshape_room` moves."""
    return rooms.turn_room(dungeon, room_id, turn)


@checked
def lock_room(dungeon: Dungeon, room: Room) -> Dungeon:
    """Pin a room, put a lock in each of its entrances, and hide the key outside."""
    return locks.lock_room(dungeon, dungeon.room(room.id))


@checked
def add_corridor(
    dungeon: Dungeon, floor: int, start: Cell, end: Cell, across_first: bool = True
) -> Dungeon:
    """Add an L-shaped corridor. It crosses deep water, lava and chasms on a bridge."""
    ends = (_cell(dungeon, floor, start), _cell(dungeon, floor, end))
    return corridors.add_corridor(dungeon, floor, *ends, across_first)


@checked
def place(dungeon: Dungeon, floor: int, thing_type: str, cell: Cell) -> Dungeon:
    """Put a thing in place of what stood there, with the lock or item that is likely meant."""
    dungeon = with_furnishings(dungeon, [thing_type])
    row = row_named(list(dungeon.all_types.values()), thing_type)
    return things.place(dungeon, floor, row.name, _cell(dungeon, floor, cell))


@checked
def link(dungeon: Dungeon, source_id: int, target_id: int, both_ways: bool = True) -> Dungeon:
    """Have a link lead to another thing, on any floor. The way leads back too, if it can."""
    source, target = (dungeon.thing(each).id for each in (source_id, target_id))
    return things.link(dungeon, source, target, both_ways)


@checked
def move_to_floor(dungeon: Dungeon, thing_id: int, floor: int, cell: Cell | None = None) -> Dungeon:
    """Move a thing to the free floor there that is nearest to `cell`, or to where it is now."""
    near = None if cell is None else _cell(dungeon, floor, cell)
    return things.move_to_floor(dungeon, dungeon.thing(thing_id).id, _floor(dungeon, floor), near)


@checked
def paint(dungeon: Dungeon, floor: int, cells: _Array, terrain: int | str) -> Dungeon:
    """Paint cells, which are pairs `(x, y)`, with the terrain of this index or name."""
    return terrains.paint(dungeon, _floor(dungeon, floor), require_cells(cells), terrain)


@checked
def add_terrain(dungeon: Dungeon, terrain: Terrain) -> Dungeon:
    """Add a row to the table of terrains."""
    return terrains.add_terrain(dungeon, terrain)


@checked
def revise_terrain(dungeon: Dungeon, name: str, /, **values: Any) -> Dungeon:
    """Change fields of the terrain of this name. Its tiles follow a new name."""
    return terrains.define_terrains(dungeon, _revising(dungeon.terrains, name, values))


@checked
def remove_terrain(dungeon: Dungeon, name: str) -> Dungeon:
    """Remove one of your own terrains. Its tiles become floor if it was walkable, or else rock."""
    return terrains.define_terrains(dungeon, TableChanges.removing(dungeon.terrains, name))


@checked
def add_type(dungeon: Dungeon, thing_type: EntityType) -> Dungeon:
    """Add a type of your own. Its role says what its things do in play."""
    return types.define_table(dungeon, TableChanges.adding(dungeon.types, thing_type))


@checked
def revise_type(dungeon: Dungeon, name: str, /, **values: Any) -> Dungeon:
    """Change fields of one of your own types. Its things follow its name, role and footprint."""
    return types.define_table(dungeon, _revising(dungeon.types, name, values))


@checked
def remove_type(dungeon: Dungeon, name: str) -> Dungeon:
    """Remove one of your own types, and its things."""
    return types.define_table(dungeon, TableChanges.removing(dungeon.types, name))


@checked
def templates_of(dungeon: Dungeon) -> list[RoomTemplate]:
    """List the dungeon's own templates, and the built-in ones whose names those have not taken."""
    return built_in_templates.templates_of(dungeon)


@checked
def template_of(dungeon: Dungeon, room: Room, name: str) -> RoomTemplate:
    """Make a template of a room as it looks now, with its contents and its entrances."""
    return templates.template_of(dungeon, dungeon.room(room.id), name)


@checked
def save_template(dungeon: Dungeon, template: RoomTemplate) -> Dungeon:
    """Add a template, in place of one of the same name."""
    return templates.save_template(dungeon, template)


@checked
def stamp(
    dungeon: Dungeon, floor: int, template: RoomTemplate, corner: Cell, turn: Turn = UNTURNED
) -> Dungeon:
    """Add a template as a pinned room. `corner` is the top left of its wall."""
    check_template(template, dungeon.terrains, dungeon.types)
    return templates.stamp(dungeon, _floor(dungeon, floor), template, corner, turn)


@checked
def build_floor(
    terrain: _Array, rooms: Iterable[Room] = (), things: Iterable[Thing] = (), name: str = ""
) -> Floor:
    """Make a floor whose tiles are exactly `terrain`: rows of indices into the table of terrains.

    A room gives its region, as its `rect` or as the cells of its `rows`, and takes the terrain
    that lies there. One that is wholly off the map is left out.

    >>> floor = build_floor([[0, 1, 1], [0, 3, 0]], [Room(1, Rect(1, 0, 2, 1), name="Hall")])
    >>> floor.tiles.tolist(), floor.room_at((2, 0)).name
    ([[0, 1, 1], [0, 3, 0]], 'Hall')
    """
    return by_hand.build_floor(terrain, rooms, things, name)


@checked
def build_dungeon(floors: Sequence[Floor], **fields: Any) -> Dungeon:
    """Make a dungeon of floors. `fields` are those of `Dungeon`, such as `title` and `types`.

    The ids of rooms and things must be unique across the floors. What a file could not hold is
    refused.
    """
    return by_hand.build_dungeon(floors, **require_fields(Dungeon, fields))


def _floor(dungeon: Dungeon, index: int) -> int:
    if not 0 <= index < len(dungeon.floors):
        last = len(dungeon.floors) - 1
        cause = Text(
            "there is no floor {index}; the floors are 0 to {last}", index=index, last=last
        )
        raise DocumentError(cause)
    return index


def _cell(dungeon: Dungeon, floor: int, cell: Cell) -> Cell:
    x, y = map(int, cell)
    if not dungeon.floors[_floor(dungeon, floor)].bounds.holds((x, y)):
        raise DocumentError(Text("the cell {cell} is off the map", cell=str((x, y))))
    return x, y


def _part(dungeon: Dungeon, part_id: int) -> Part:
    if part_id not in dungeon.parts:
        raise unknown_id(part_id)
    return dungeon.parts[part_id]


def _revising(rows: Sequence[AnyRow], name: str, values: dict[str, Any]) -> TableChanges[AnyRow]:
    return TableChanges.revising(rows, name, **require_fields(row_named(rows, name), values))
