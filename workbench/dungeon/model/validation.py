"""What a dungeon must keep to, beyond the types and limits of its fields."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from workbench.art.themes import check_theme
from workbench.core import DocumentError, Text, limits
from workbench.core.errors import naming
from workbench.core.model import roles
from workbench.core.model.ids import require_unique_ids
from workbench.core.model.tables import check_names, check_table
from workbench.core.model.types import EntityTypes, check_types
from workbench.dungeon.model.built_in_types import BUILT_IN_TYPES, DEFAULT_TYPES
from workbench.dungeon.model.dungeon import MOST_TILES, Dungeon
from workbench.dungeon.model.entities import Room, Thing
from workbench.dungeon.model.floor import BUILT_IN_THEMES, MOST, Floor, Parts
from workbench.dungeon.model.parameters import LARGEST_SIDE, MOST_FLOORS
from workbench.dungeon.model.plan import MOST_HELD, MOST_ROOMS, MOST_WAYS, Plan
from workbench.dungeon.model.room_templates import RoomTemplate
from workbench.dungeon.model.terrain import MOST_TERRAINS, SYMBOLS, TITLES, Terrain, Terrains
from workbench.grid.cells import Rect
from workbench.io.codec import at

_BOARD = Rect(0, 0, LARGEST_SIDE, LARGEST_SIDE)


def require_valid(dungeon: Dungeon) -> None:
    """Refuse a dungeon that a file could not hold, and name the field as the file does."""
    with naming(place=at("types")):
        check_types(dungeon.types, BUILT_IN_TYPES)
    with naming(place=at("terrains")):
        check_terrains(dungeon.terrains)
    with naming(place=at("floors")):
        check_floors(dungeon.floors)
        require_unique_ids(floor.id for floor in dungeon.floors)
    with naming(place=at("themes")):
        check_names([*BUILT_IN_THEMES, *(theme.name for theme in dungeon.themes)])
        for theme in dungeon.themes:
            check_theme(theme)
    require_unique_ids((sheet.id for sheet in dungeon.art), at("art"))
    with naming(place=at("plan")):
        check_plan(dungeon.plan)
    for index, floor in enumerate(dungeon.floors):
        _check_floor(floor, dungeon, f"floors[{index}].")
    for index, template in enumerate(dungeon.templates):
        check_template(template, dungeon.terrains, dungeon.types, f"templates[{index}].")
    shown = (Parts(floor.rooms, floor.corridors, floor.things) for floor in dungeon.floors)
    require_unique_ids((part.id for each in shown for part in each), at("floors"))


def check_floors(floors: Sequence[Floor]) -> None:
    if not floors:
        raise DocumentError(Text("a dungeon needs at least one floor"))
    limits.require_within(len(floors), MOST_FLOORS, Text("the number of floors"))
    tiles = sum(floor.bounds.w * floor.bounds.h for floor in floors)
    limits.require_within(tiles, MOST_TILES, Text("the number of tiles on all floors"))


def check_plan(plan: Plan) -> None:
    """Refuse a name that is empty or used twice, and a way that does not join two of the rooms."""
    check_table(plan.rooms, MOST_ROOMS)
    limits.require_within(len(plan.ways), MOST_WAYS, Text("the number of ways"))
    for room in plan.rooms:
        longest = max(map(len, (room.templates, room.keys, room.holds)))
        limits.require_within(longest, MOST_HELD, Text("the length"), room.title)
    for way in plan.ways:
        for name in way.between:
            if name not in plan.index:
                raise DocumentError(Text("there is no room called {name}", name=name), way.title)
        if way.between[0] == way.between[1]:
            raise DocumentError(Text("a way must join two different rooms"), way.title)


def check_terrains(terrains: Sequence[Terrain]) -> None:
    check_table(terrains, MOST_TERRAINS)
    if [terrain.name for terrain in terrains[: len(TITLES)]] != list(TITLES):
        raise DocumentError(Text("the built-in terrains must come first, under their own names"))


def check_parts(parts: Parts, terrains: Terrains, types: EntityTypes, path: str = "") -> None:
    for group, most in MOST.items():
        limits.require_within(
            len(getattr(parts, group)), most, Text("the length"), at(path + group)
        )
    area = sum(room.rect.w * room.rect.h for room in parts.rooms)
    limits.require_within(area, MOST_TILES, Text("the area of the rooms"), at(f"{path}rooms"))
    for index, room in enumerate(parts.rooms):
        _check_room(room, terrains, f"{path}rooms[{index}].")
    for index, corridor in enumerate(parts.corridors):
        if any(one[0] != other[0] and one[1] != other[1] for one, other in pairwise(corridor.path)):
            cause = Text("each leg of a corridor must run along a row or a column")
            raise DocumentError(cause, at(f"{path}corridors[{index}].path"))
    _check_things(parts.things, types, path)


def check_template(
    template: RoomTemplate, terrains: Terrains, types: EntityTypes, path: str = ""
) -> None:
    check_rows(template.rows, terrains, f"{path}rows")
    _check_things(template.things, types, path)
    if not any(row.strip() for row in template.rows):
        raise DocumentError(Text("a room needs at least one tile"), at(f"{path}rows"))


def check_rows(rows: Iterable[str], terrains: Terrains, path: str) -> None:
    known = dict.fromkeys(map(ord, f" {SYMBOLS[: len(terrains)]}"))
    if strangers := "".join(rows).translate(known):
        cause = Text("no terrain has the symbol {symbol}", symbol=repr(strangers[0]))
        raise DocumentError(cause, at(path))


def _check_floor(floor: Floor, dungeon: Dungeon, path: str) -> None:
    check_rows(floor.ground, dungeon.terrains, f"{path}ground")
    check_rows(floor.paint, dungeon.terrains, f"{path}paint")
    for name, parts in (("base", floor.base), ("edits", floor.edits)):
        check_parts(parts, dungeon.terrains, dungeon.types, f"{path}{name}.")
        require_unique_ids((part.id for part in parts), at(path + name))
    for index, area in enumerate(floor.areas):
        _check_rect(area.rect, f"{path}areas[{index}].rect")
    for index, themed in enumerate(floor.theme_areas):
        _check_rect(themed.rect, f"{path}theme_areas[{index}].rect")
    if floor.dressing:
        with naming(place=at(f"{path}dressing")):
            floor.dressing.art.check()
            _ = floor.dressing.keys
    if not all(0 <= number <= LARGEST_SIDE for split in floor.splits for number in split):
        raise DocumentError(Text("this lies off the largest map"), at(f"{path}splits"))


def _check_rect(rect: Rect, path: str) -> None:
    if not (_BOARD.holds(rect[:2]) and all(0 < side <= LARGEST_SIDE for side in rect[2:])):
        raise DocumentError(Text("this lies off the largest map"), at(path))


def _check_room(room: Room, terrains: Terrains, path: str) -> None:
    _check_rect(room.rect, f"{path}rect")
    if room.rows:
        check_rows(room.rows, terrains, f"{path}rows")
        fits = len(room.rows) <= room.rect.h and max(map(len, room.rows)) <= room.rect.w
        if not (fits and any(row.strip() for row in room.rows)):
            cause = Text("the rows must hold a tile, and fit in the room's rectangle")
            raise DocumentError(cause, at(f"{path}rows"))


def _check_things(things: Sequence[Thing], types: EntityTypes, path: str) -> None:
    known = {row.name: row for row in (*DEFAULT_TYPES, *types)}
    for index, thing in enumerate(things):
        if (row := known.get(thing.type)) is None:
            field, cause = "type", Text("there is no type called {name}", name=thing.type)
        elif row.role != roles.LOCK and (row.role == roles.KEY) != bool(thing.lock):
            field = "lock"
            cause = Text("keys and levers need a lock number, and only they and locks have one")
        elif not _BOARD.holds(thing.cell):
            field, cause = "cell", Text("this lies off the largest map")
        else:
            continue
        raise DocumentError(cause, at(f"{path}things[{index}].{field}"))
