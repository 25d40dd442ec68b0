"""The exports that need no art: plain JSON and text."""

import numpy as np

from workbench.core import Export, ExportRequest, Output, Text
from workbench.dungeon import entities
from workbench.dungeon.entities import Room, Thing
from workbench.dungeon.export_options import FloorOptions, chosen_floor
from workbench.dungeon.floor import Floor
from workbench.dungeon.model import Dungeon, Place
from workbench.dungeon.terrain import CORRIDOR, ROOM, SYMBOLS, TITLES, Terrain, rows_of
from workbench.io.codec import Json
from workbench.io.jsontext import format_json

_LETTERS = {
    entities.STAIRS: "<",
    entities.LADDER: "H",
    entities.PIT: "v",
    entities.PORTAL: "@",
    entities.CHEST: "$",
    entities.DOOR: "+",
    entities.LOCKED_DOOR: "L",
    entities.SECRET_DOOR: "S",
    entities.GATE: "G",
    entities.KEY: "k",
    entities.LEVER: "/",
    entities.ITEM: "!",
    entities.TORCH: "t",
    entities.MONSTER: "M",
    entities.NOTE: "?",
}
_OWN_TYPE, _STAIRS_DOWN = "*", ">"


def as_text(dungeon: Dungeon, floor: int = 0) -> str:
    """The designer's own terrains show as the built-in ones that they are drawn like."""
    level = dungeon.floors[floor]
    looks = np.array([list(TITLES).index(each.look) for each in dungeon.terrains], np.uint8)
    looks[: len(TITLES)] = range(len(TITLES))
    rows = [list(row) for row in rows_of(looks[level.tiles])]
    for thing in level.things_in(level.bounds):
        end = dungeon.destination(thing)
        leads_down = thing.type == entities.STAIRS and end and end.floor > floor
        letter = _STAIRS_DOWN if leads_down else _LETTERS.get(thing.type, _OWN_TYPE)
        rows[thing.cell[1]][thing.cell[0]] = letter
    return "".join("".join(row) + "\n" for row in rows)


def as_json(dungeon: Dungeon) -> Json:
    """Every record has every field, so a reader needs no defaults."""
    first, floors = dungeon.floors[0], [_floor(dungeon, floor) for floor in dungeon.floors]
    start, goal = dungeon.start, dungeon.goal
    stairs = [
        *([start] if start and start.id in first.parts else []),
        *first.of_type(entities.STAIRS),
    ]
    chests = [*([goal] if goal and goal.id in first.parts else []), *first.of_type(entities.CHEST)]
    # Readers of release 1.0 know three tiles, and walk on all but rock.
    plain = np.where(first.tiles == CORRIDOR, CORRIDOR, ROOM) * dungeon.walkable(0)
    return {
        "format": "level-workbench-dungeon-map",
        "version": 1,
        "title": dungeon.title,
        **{name: floors[0][name] for name in ("seed", "width", "height")},
        "stairs": stairs[0].cell if stairs else None,
        "chest": chests[0].cell if chests else None,
        "tiles": plain.tolist(),
        **{name: floors[0][name] for name in ("rooms", "corridors", "things")},
        "types": [
            {"name": t.name, "color": t.color, "fields": {f.name: f.fitted(None) for f in t.fields}}
            for t in dungeon.types
        ],
        "terrains": [_terrain(terrain) for terrain in dungeon.terrains],
        "start": _place(dungeon.place_of(start) if start else None),
        "goal": _place(dungeon.place_of(goal) if goal else None),
        "floors": floors,
    }


def rooms_on_the_map(floor: Floor) -> list[Room]:
    return [room for room in floor.rooms if floor.bounds.holds(room.rect[:2])]


def _place(place: Place | None) -> Json | None:
    return place._asdict() if place else None


def _terrain(terrain: Terrain) -> Json:
    plain = ("name", "walkable", "blocks_sight", "cost", "color")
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
        "corridors": [{"id": c.id, "path": c.path, "width": c.width} for c in floor.corridors],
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


def _thing(dungeon: Dungeon, thing: Thing) -> Json:
    return {
        "id": thing.id,
        "type": thing.type,
        "x": thing.cell[0],
        "y": thing.cell[1],
        "name": thing.name,
        "text": thing.text,
        "lock": thing.lock,
        "secret": thing.secret or thing.type == entities.SECRET_DOOR,
        "properties": dict(dungeon.properties_of(thing)),
        "leads_to": _place(dungeon.destination(thing)),
        "single_use": thing.single_use,
        "item": thing.item,
    }


def _write_json(dungeon: Dungeon, request: ExportRequest) -> Output:
    return Output(format_json(as_json(dungeon)))


def _write_text(dungeon: Dungeon, request: ExportRequest) -> Output:
    floor = chosen_floor(dungeon, request.options)
    warnings = []
    for index in np.unique(dungeon.floors[floor].tiles).tolist():
        if index >= len(TITLES):
            terrain = dungeon.terrains[index]
            symbol = SYMBOLS[list(TITLES).index(terrain.look)]
            warnings.append(
                Text(
                    "{name} has no character of its own, and is written as {symbol}",
                    name=terrain.name,
                    symbol=symbol,
                )
            )
    return Output(as_text(dungeon, floor).encode("ascii"), tuple(warnings))


EXPORTS = (
    Export(".json", Text("Plain JSON"), _write_json),
    Export(".txt", Text("ASCII map"), _write_text, FloorOptions),
)
