"""The exports that need no art: plain JSON and text."""

import numpy as np

from workbench.core import Export, ExportRequest, Output, Text
from workbench.core.model import roles
from workbench.core.model.types import EntityType
from workbench.dungeon.edits.plans import plan_on_show
from workbench.dungeon.formats.export_options import FloorOptions, chosen_floor
from workbench.dungeon.formats.file_properties import seen_beside
from workbench.dungeon.model.built_in_types import look_of
from workbench.dungeon.model.dungeon import Dungeon
from workbench.dungeon.model.entities import Corridor, Room, Thing
from workbench.dungeon.model.floor import Floor
from workbench.dungeon.model.terrain import CORRIDOR, ROOM, SYMBOLS, TITLES, Terrain, rows_of
from workbench.dungeon.plan.file import plan_bytes
from workbench.io.codec import Json
from workbench.io.jsontext import format_json
from workbench.walk.model import Place

_LETTERS = {
    "stairs": "<",
    "ladder": "H",
    "pit": "v",
    "portal": "@",
    "chest": "$",
    "door": "+",
    "locked_door": "L",
    "secret_door": "S",
    "gate": "G",
    "key": "k",
    "lever": "/",
    "item": "!",
    "torch": "t",
    "monster": "M",
    "note": "?",
}
"""The character that stands for each look of a type."""
_OWN_TYPE, _STAIRS_DOWN = "*", ">"


def as_text(dungeon: Dungeon, floor: int = 0) -> str:
    """Write a floor with a character for each tile: that of what it is drawn like."""
    level = dungeon.floors[floor]
    looks = np.array([list(TITLES).index(each.look) for each in dungeon.terrains], np.uint8)
    looks[: len(TITLES)] = range(len(TITLES))
    rows = [list(row) for row in rows_of(looks[level.tiles])]
    for thing in level.things_in(level.bounds):
        look = look_of(dungeon.type_of(thing))
        leads_down = look == "stairs" and dungeon.leads_down(thing)
        for x, y in filter(level.bounds.holds, dungeon.cells_of(thing)):
            rows[y][x] = _STAIRS_DOWN if leads_down else _LETTERS.get(look, _OWN_TYPE)
    return "".join("".join(row) + "\n" for row in rows)


def as_json(dungeon: Dungeon) -> Json:
    """Describe the dungeon with every field in every record, so that readers need no defaults."""
    first, floors = dungeon.floors[0], [_floor(dungeon, floor) for floor in dungeon.floors]
    start, goal = dungeon.start, dungeon.goal
    stairs = [
        *([start] if start and start.id in first.parts else []),
        *(t for t in dungeon.with_role(roles.LINK, floor=0) if dungeon.type_of(t).entrance),
    ]
    chests = [
        *([goal] if goal and goal.id in first.parts else []),
        *dungeon.with_role(roles.TREASURE, floor=0),
    ]
    # Readers of release 1.0 know three tiles, and walk on all but rock.
    plain = np.where(first.tiles == CORRIDOR, CORRIDOR, ROOM) * dungeon.walkable(0)
    return {
        "format": "level-workbench-dungeon-map",
        "version": 1,
        "title": dungeon.title,
        "story": dungeon.story,
        **{name: floors[0][name] for name in ("seed", "width", "height")},
        "stairs": stairs[0].cell if stairs else None,
        "chest": chests[0].cell if chests else None,
        "tiles": plain.tolist(),
        **{name: floors[0][name] for name in ("rooms", "corridors", "things")},
        "types": [_type(row) for row in dungeon.types],
        "terrains": [_terrain(terrain) for terrain in dungeon.terrains],
        "start": _place(dungeon.place_of(start) if start else None),
        "goal": _place(dungeon.place_of(goal) if goal else None),
        "floors": floors,
    }


def rooms_on_the_map(floor: Floor) -> list[Room]:
    return [room for room in floor.rooms if floor.bounds.holds(room.rect[:2])]


def _place(place: Place | None) -> Json | None:
    return place._asdict() if place else None


def _type(row: EntityType) -> Json:
    plain = ("name", "color", "role", "series", "width", "height", "visible")
    return {
        **{name: getattr(row, name) for name in plain},
        "look": look_of(row),
        "fields": {each.name: each.fitted(None) for each in row.fields},
    }


def _terrain(terrain: Terrain) -> Json:
    plain = ("name", "walkable", "blocks_sight", "cost", "color", "look")
    return {
        **{name: getattr(terrain, name) for name in plain},
        "crossed_with": terrain.item or None,
    }


def _floor(dungeon: Dungeon, floor: Floor) -> Json:
    return {
        "name": floor.name,
        "generator": floor.parameters.generator,
        "seed": floor.parameters.seed,
        "width": floor.bounds.w,
        "height": floor.bounds.h,
        "terrain": floor.tiles.tolist(),
        "rooms": [_room(dungeon, room) for room in rooms_on_the_map(floor)],
        "corridors": [_corridor(dungeon, corridor) for corridor in floor.corridors],
        "things": [_thing(dungeon, thing) for thing in floor.things_in(floor.bounds)],
    }


def _room(dungeon: Dungeon, room: Room) -> Json:
    return {
        "id": room.id,
        **room.rect._asdict(),
        "name": room.name,
        "text": room.text,
        "properties": dict(dungeon.properties_of(room)),
        "type": room.type,
        "number": room.number,
        "shape": None if room.mask.all() else room.mask.astype(int).tolist(),
    }


def _corridor(dungeon: Dungeon, corridor: Corridor) -> Json:
    plain = {name: getattr(corridor, name) for name in ("id", "path", "width", "name", "type")}
    return plain | {"properties": dict(dungeon.properties_of(corridor))}


def _thing(dungeon: Dungeon, thing: Thing) -> Json:
    row, (x, y, w, h) = dungeon.type_of(thing), dungeon.rect_of(thing)
    return {
        "id": thing.id,
        "type": thing.type,
        "role": row.role,
        "x": x,
        "y": y,
        "w": w,
        "h": h,
        "name": thing.name,
        "text": thing.text,
        "lock": thing.lock,
        "secret": thing.secret or (row.role in roles.DOORS and not row.visible),
        "series": row.series,
        "start": thing.start or thing is dungeon.start or row.role == roles.START,
        "goal": thing.goal or thing is dungeon.goal or row.role == roles.GOAL,
        "properties": dict(dungeon.properties_of(thing)),
        "leads_to": _place(dungeon.destination(thing)),
        "single_use": thing.single_use,
        "pieces": thing.pieces,
        "item": thing.item,
        "one_way": thing.one_way,
    }


def _write_json(dungeon: Dungeon, request: ExportRequest) -> Output:
    return Output(format_json(as_json(seen_beside(dungeon, request.target))))


def _write_text(dungeon: Dungeon, request: ExportRequest) -> Output:
    floor = chosen_floor(dungeon, request.options)
    level, symbols = dungeon.floors[floor], dict(zip(TITLES, SYMBOLS, strict=False))
    terrains = (dungeon.terrains[index] for index in np.unique(level.tiles).tolist())
    borrowed = [(each.name, symbols[each.look]) for each in terrains if each.name not in TITLES]
    used = (row for row in dungeon.types if level.of_type(row.name))
    borrowed += [(row.name, _LETTERS.get(look_of(row), _OWN_TYPE)) for row in used]
    warnings = [
        Text("{name} has no character of its own, and is written as {symbol}", name=name, symbol=to)
        for name, to in borrowed
    ]
    parts: list[Room | Thing] = [*level.rooms, *level.things]
    has_words = any(part.name or part.text or part.properties for part in parts)
    if has_words or any(thing.lock or thing.secret or thing.leads_to for thing in level.things):
        warnings.append(
            Text("Text holds no names, texts, lock numbers, links or marks of secrets. JSON does.")
        )
    return Output(as_text(dungeon, floor).encode("ascii"), tuple(warnings))


def _write_plan(dungeon: Dungeon, request: ExportRequest) -> Output:
    return Output(plan_bytes(plan_on_show(dungeon), dungeon.wishes))


EXPORTS = (
    Export(".toml", Text("Plan"), _write_plan),
    Export(".json", Text("Plain JSON"), _write_json),
    Export(".txt", Text("ASCII map"), _write_text, FloorOptions),
)
