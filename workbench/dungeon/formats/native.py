"""The `.dungeon` file. It holds the parameters, the generated base and the edits, each in full."""

import base64
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise

import numpy as np

from workbench.core import DocumentError, Text, limits
from workbench.core.errors import naming
from workbench.dungeon import model
from workbench.dungeon.edits import check_types
from workbench.dungeon.generators.bsp import Split
from workbench.dungeon.model import Corridor, Dungeon, Layout, Paint, Room, Thing, ThingType
from workbench.dungeon.parameters import MOST_LOOPS, WIDEST_CORRIDOR, Options
from workbench.dungeon.tiles import SYMBOLS, Tiles, rows_of
from workbench.grid.cells import Rect, read_only
from workbench.io.ownformat import Json, OwnFormat, at
from workbench.io.schema import COLOR, record_of, typed, whole
from workbench.scene.sprites import png_size

LARGEST_SPRITE = 256
_SIDE = limits.BOARD_SIDE
_PAINT_SYMBOLS = " " + SYMBOLS
_OPTIONAL = ("lock", "name", "text", "secret", "properties", "pinned")


def _records(most: int, description: str, required: list[str], properties: Json) -> Json:
    # Items and types carry their own unknown fields, as they change layer, number and order.
    # Within `allOf`, the envelope leaves those alone.
    return typed(
        "array", description, maxItems=most, items={"allOf": [record_of(required, properties)]}
    )


def _unknown_in(record: Json, records: Json) -> Json:
    known = records["items"]["allOf"][0]["properties"]
    return {name: value for name, value in record.items() if name not in known}


def _numbers(count: int, high: int) -> Json:
    number = {"type": "integer", "minimum": 0, "maximum": high}
    return {"type": "array", "minItems": count, "maxItems": count, "items": number}


_ID = whole("Unique among the rooms, corridors and things on show", 1, model.LAST_ID)
_PLACE = {"id": _ID, "x": whole("Column", 0, _SIDE - 1), "y": whole("Row", 0, _SIDE - 1)}
_PINNED = {"pinned": typed("boolean", "Stays when the parameters change")}
_TEXTS = {"additionalProperties": {"type": "string"}}
_DETAILS = {
    "name": typed("string", "The designer's name for it"),
    "text": typed("string", "A description, or a note's words"),
    "properties": typed("object", "The designer's own names and values", **_TEXTS),
    **_PINNED,
}
_ROOMS = _records(
    model.MOST["rooms"],
    "Rectangles of room floor",
    ["id", "x", "y", "w", "h"],
    _PLACE | {side: whole("In tiles", model.SMALLEST_SIDE, _SIDE) for side in "wh"} | _DETAILS,
)
_CORRIDORS = _records(
    model.MOST["corridors"],
    "Corridor floor, which lies under the rooms",
    ["id", "path"],
    {
        "id": _ID,
        "path": typed(
            "array", "Ends and corners as [x, y]", minItems=2, items=_numbers(2, _SIDE - 1)
        ),
        "width": whole("In tiles; an even width leans right and down", 1, WIDEST_CORRIDOR),
        **_PINNED,
    },
)
THINGS = _records(
    model.MOST["things"],
    "What stands on the tiles",
    ["id", "type", "x", "y"],
    _PLACE
    | {
        "type": typed("string", f"{', '.join(model.BUILT_IN_TYPES)}, or a name from types"),
        "lock": whole("A key opens the locked doors that have its number", 0, model.LAST_LOCK),
        "secret": typed("boolean", "Left out of the players' version"),
    }
    | _DETAILS,
)
TYPES = _records(
    model.MOST["types"],
    "Types of thing that the designer has defined",
    ["name", "color"],
    {
        "name": typed("string", "Unique"),
        "color": COLOR,
        "sprite": typed("string", "A PNG file in base64"),
        "fields": typed("object", "Properties of every such thing, with their defaults", **_TEXTS),
    },
)
ROWS = typed(
    "array",
    "From the top left: # is rock, . room, a comma corridor, and a space nothing",
    maxItems=_SIDE,
    items={"type": "string", "maxLength": _SIDE, "pattern": "^[ #.,]*$"},
)
_LAYOUT = {"rooms": _ROOMS, "corridors": _CORRIDORS, "things": THINGS}
_SPLITS = typed(
    "array", "The cuts, each [depth, x1, y1, x2, y2]", maxItems=4095, items=_numbers(5, _SIDE)
)
_CLAIMS = typed(
    "array",
    "Generated items that were edited or deleted, and so are not shown",
    maxItems=sum(model.MOST.values()),
    items={
        "type": "object",
        "required": ["id", "was"],
        "properties": {
            "id": _ID,
            "was": typed("string", "Its type and place when it was generated"),
        },
    },
)
_BASE = {"splits": _SPLITS, "loops": whole("The extra loops that fitted", 0, MOST_LOOPS)}
_EDITS = {"claims": _CLAIMS, "paint": ROWS, "last_id": whole("Given by hand", 0, model.LAST_ID)}

FORMAT = OwnFormat(
    "level-workbench-dungeon",
    1,
    {
        "parameters": Options.schema(),
        "base": typed("object", "What was generated", properties=_BASE | _LAYOUT),
        "edits": typed("object", "The designer's work", properties=_LAYOUT | _EDITS),
        "types": TYPES,
        "tileset": typed("string", "A PNG file, from this file's folder", maxLength=4096),
    },
    ("parameters", "base"),
)


def write_dungeon(dungeon: Dungeon) -> bytes:
    content = {
        "parameters": asdict(dungeon.options),
        "base": {
            "splits": dungeon.splits,
            "loops": dungeon.loops_fitted,
            **_layout_records(dungeon.base),
        },
        "edits": {
            **_layout_records(dungeon.edits),
            "claims": [{"id": key, "was": shape} for key, shape in sorted(dungeon.claims.items())],
            "paint": [row.rstrip() for row in rows_of(dungeon.paint.trimmed(), _PAINT_SYMBOLS)],
            "last_id": dungeon.last_id,
        },
        "types": [type_record(each) for each in dungeon.types],
        "tileset": dungeon.tileset,
    }
    return FORMAT.write(content, dungeon.unknown)


def read_dungeon(data: bytes) -> Dungeon:
    content, unknown = FORMAT.read(data)
    with naming(place=at("parameters")):
        options = Options.from_mapping(content["parameters"])
    types = read_types(content.get("types", []))
    edits = content.get("edits", {})
    dungeon = Dungeon(
        options,
        tuple(Split(*each) for each in content["base"].get("splits", ())),
        _read_layout(content["base"], (), "base"),
        _read_layout(edits, types, "edits"),
        {claim["id"]: claim["was"] for claim in edits.get("claims", ())},
        Paint(read_only(read_rows(edits.get("paint", ())))),
        edits.get("last_id", 0),
        types,
        content.get("tileset", ""),
        content["base"].get("loops", 0),
        unknown,
    )
    _require_unique_ids(dungeon)
    return dungeon


def _room_record(room: Room) -> Json:
    return {"id": room.id, **room.rect._asdict(), **_details(room)}


def _corridor_record(corridor: Corridor) -> Json:
    return {"id": corridor.id, "path": corridor.path, "width": corridor.width, **_details(corridor)}


def thing_record(thing: Thing) -> Json:
    x, y = thing.cell
    return {"id": thing.id, "type": thing.type, "x": x, "y": y, **_details(thing)}


def type_record(defined: ThingType) -> Json:
    sprite = {"sprite": base64.b64encode(defined.sprite).decode()} if defined.sprite else {}
    record = {"name": defined.name, "color": defined.color, "fields": dict(defined.fields)}
    return {**record, **sprite, **defined.unknown}


def read_rows(rows: Sequence[str]) -> Tiles:
    """0 for a space or past the end of a row, and elsewhere the tile plus 1."""
    table = np.zeros(128, np.uint8)
    table[list(_PAINT_SYMBOLS.encode())] = range(len(_PAINT_SYMBOLS))
    codes = np.zeros((len(rows), max(map(len, rows), default=0)), np.uint8)
    for y, row in enumerate(rows):
        codes[y, : len(row)] = table[np.frombuffer(row.encode(), np.uint8)]
    return codes


def read_things(records: list[Json], types: Sequence[ThingType], place: str) -> tuple[Thing, ...]:
    known = {*model.BUILT_IN_TYPES, *(each.name for each in types)}
    things = []
    for index, record in enumerate(records):
        if record["type"] not in known:
            cause = Text("there is no type called {name}", name=record["type"])
            raise DocumentError(cause, at(f"{place}[{index}].type"))
        details = {name: record[name] for name in _OPTIONAL if name in record}
        if (record["type"] in (model.KEY, model.LOCKED_DOOR)) != bool(details.get("lock")):
            cause = Text("keys and locked doors need a lock number, and nothing else has one")
            raise DocumentError(cause, at(f"{place}[{index}].lock"))
        cell, unknown = (record["x"], record["y"]), _unknown_in(record, THINGS)
        things.append(Thing(record["id"], record["type"], cell, **details, unknown=unknown))
    return tuple(things)


def read_types(records: list[Json]) -> tuple[ThingType, ...]:
    types = []
    for index, record in enumerate(records):
        with naming(place=at(f"types[{index}].sprite")):
            try:
                sprite = base64.b64decode(record.get("sprite", ""))
            except ValueError as error:
                raise DocumentError(Text("the packed data is damaged")) from error
            if sprite:
                check_sprite(sprite)
        fields, unknown = record.get("fields", {}), _unknown_in(record, TYPES)
        types.append(ThingType(record["name"], record["color"], sprite, fields, unknown))
    with naming(place=at("types")):
        check_types(types)
    return tuple(types)


def check_sprite(png: bytes) -> None:
    side = max(png_size(png))
    limits.require_within(side, LARGEST_SPRITE, Text("the image's side in pixels"))


def _details(item: model.Item) -> Json:
    known = {name: value for name in _OPTIONAL if (value := getattr(item, name, None))}
    return {**known, **item.unknown}


def _layout_records(layout: Layout) -> Json:
    return {
        "rooms": [_room_record(room) for room in layout.rooms],
        "corridors": [_corridor_record(corridor) for corridor in layout.corridors],
        "things": [thing_record(thing) for thing in layout.things],
    }


def _read_layout(layer: Json, types: Sequence[ThingType], place: str) -> Layout:
    rooms = tuple(
        Room(
            record["id"],
            Rect(*(record[name] for name in Rect._fields)),
            **{name: record[name] for name in _DETAILS if name in record},
            unknown=_unknown_in(record, _ROOMS),
        )
        for record in layer.get("rooms", ())
    )
    corridors = []
    for index, record in enumerate(layer.get("corridors", ())):
        path = tuple(map(tuple, record["path"]))
        if any(one[0] != other[0] and one[1] != other[1] for one, other in pairwise(path)):
            cause = Text("each leg of a corridor must run along a row or a column")
            raise DocumentError(cause, at(f"{place}.corridors[{index}].path"))
        width, pinned = record.get("width", 1), record.get("pinned", False)
        corridors.append(
            Corridor(record["id"], path, width, pinned, _unknown_in(record, _CORRIDORS))
        )
    things = read_things(layer.get("things", []), types, f"{place}.things")
    return Layout(rooms, tuple(corridors), things)


def _require_unique_ids(dungeon: Dungeon) -> None:
    seen: set[int] = set()
    for place, layer in (("base", dungeon.base), ("edits", dungeon.edits)):
        seen -= dungeon.claims.keys()
        for item in layer:
            if item.id in seen:
                raise DocumentError(Text("the id {id} is used twice", id=item.id), at(place))
            seen.add(item.id)
