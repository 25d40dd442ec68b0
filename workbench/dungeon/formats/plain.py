"""The exports that need no art: plain JSON and text."""

from workbench.core import Export, ExportRequest, Output, Text
from workbench.dungeon import model
from workbench.dungeon.model import Dungeon, Room, Thing
from workbench.dungeon.tiles import SYMBOLS, rows_of
from workbench.io.jsontext import format_json
from workbench.io.ownformat import Json

_LETTERS = {
    model.STAIRS: "<",
    model.CHEST: "$",
    model.DOOR: "+",
    model.LOCKED_DOOR: "L",
    model.SECRET_DOOR: "S",
    model.KEY: "k",
    model.TORCH: "t",
    model.MONSTER: "M",
    model.NOTE: "?",
}
_OWN_TYPE = "*"


def as_text(dungeon: Dungeon) -> str:
    rows = [list(row) for row in rows_of(dungeon.tiles, SYMBOLS)]
    for thing in dungeon.things_in(dungeon.bounds):
        rows[thing.cell[1]][thing.cell[0]] = _LETTERS.get(thing.type, _OWN_TYPE)
    return "".join("".join(row) + "\n" for row in rows)


def as_json(dungeon: Dungeon) -> Json:
    """One flat map. Every record has every field, so a reader needs no defaults."""
    ends = {name: dungeon.first(name) for name in (model.STAIRS, model.CHEST)}
    return {
        "format": "level-workbench-dungeon-map",
        "version": 1,
        "seed": dungeon.options.seed,
        "width": dungeon.options.width,
        "height": dungeon.options.height,
        **{name: thing and thing.cell for name, thing in ends.items()},
        "tiles": dungeon.tiles.tolist(),
        "rooms": [
            {"id": room.id, **room.rect._asdict(), **_words(room), "properties": room.properties}
            for room in rooms_on_the_map(dungeon)
        ],
        "corridors": [{"id": c.id, "path": c.path, "width": c.width} for c in dungeon.corridors],
        "things": [_thing(dungeon, thing) for thing in dungeon.things_in(dungeon.bounds)],
        "types": [{"name": t.name, "color": t.color, "fields": t.fields} for t in dungeon.types],
    }


def rooms_on_the_map(dungeon: Dungeon) -> list[Room]:
    return [room for room in dungeon.rooms if dungeon.bounds.holds(room.rect[:2])]


def _words(item: Room | Thing) -> Json:
    return {"name": item.name, "text": item.text}


def _thing(dungeon: Dungeon, thing: Thing) -> Json:
    return {
        "id": thing.id,
        "type": thing.type,
        "x": thing.cell[0],
        "y": thing.cell[1],
        **_words(thing),
        "lock": thing.lock,
        "secret": thing.secret or thing.type == model.SECRET_DOOR,
        "properties": dungeon.properties_of(thing),
    }


def _write_json(dungeon: Dungeon, request: ExportRequest) -> Output:
    return Output(format_json(as_json(dungeon)))


def _write_text(dungeon: Dungeon, request: ExportRequest) -> Output:
    return Output(as_text(dungeon).encode("ascii"))


EXPORTS = (
    Export(".json", Text("Plain JSON"), _write_json),
    Export(".txt", Text("ASCII map"), _write_text),
)
