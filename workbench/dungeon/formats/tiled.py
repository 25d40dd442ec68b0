"""A dungeon as a Tiled map."""

from workbench.dungeon import entities, sheet
from workbench.dungeon.entities import Room, Thing
from workbench.dungeon.formats.plain import rooms_on_the_map
from workbench.dungeon.model import Dungeon
from workbench.dungeon.sheet import Slot
from workbench.io.tiled import tmx


def write_tiled(dungeon: Dungeon, floor: int, image: tmx.Image) -> bytes:
    """`image` is the tileset, with the designer's own types in rows below the usual ones."""
    side = image.width // sheet.COLUMNS
    level = dungeon.floors[floor]
    tiles = sheet.layers(dungeon, floor, level.bounds)._asdict().items()
    rooms = [_room(room, side) for room in rooms_on_the_map(level)]
    things = [_thing(dungeon, floor, thing, side) for thing in level.things_in(level.bounds)]
    layers: tuple[tmx.TileLayer | tmx.ObjectLayer, ...] = (
        *(tmx.TileLayer(name.capitalize(), slots + 1) for name, slots in tiles),
        tmx.ObjectLayer("Rooms", rooms, visible=False),
        tmx.ObjectLayer("Things", things),
    )
    tileset = tmx.Tileset("dungeon", (side, side), image, _ground_tiles())
    properties = {"seed": str(level.parameters.seed)}  # Tiled's integers stop at 2³¹.
    size = level.bounds[2:]
    return tmx.write_tmx(tmx.TiledMap(size, (side, side), [tileset], layers, False, properties))


def _ground_tiles() -> dict[int, tmx.Tile]:
    types = dict.fromkeys(range(len(sheet.EDGE_MASKS)), "wall")
    for first in (Slot.ROOM, Slot.CORRIDOR, Slot.ROCK):
        types |= dict.fromkeys(range(first, first + sheet.VARIANTS), first.name.lower())
    return {
        slot: tmx.Tile(name, {"solid": name in ("wall", "rock")}) for slot, name in types.items()
    }


def _room(room: Room, side: int) -> tmx.MapObject:
    x, y, w, h = (length * side for length in room.rect)
    properties = {**room.properties, **({"text": room.text} if room.text else {})}
    return tmx.MapObject(x, y, w, h, room.name, "room", properties=properties, id=room.id)


def _thing(dungeon: Dungeon, floor: int, thing: Thing, side: int) -> tmx.MapObject:
    x, y = thing.cell
    secret = thing.secret or thing.type == entities.SECRET_DOOR
    own: tmx.Properties = {"lock": thing.lock, "text": thing.text, "secret": secret}
    return tmx.MapObject(
        x * side,
        (y + 1) * side - round(sheet.lift_of(dungeon, floor, thing) * side),
        side,
        side,
        thing.name,
        thing.type,
        gid=sheet.slot_of(dungeon, floor, thing) + 1,
        properties={**dungeon.properties_of(thing), **{k: v for k, v in own.items() if v}},
        id=thing.id,
    )
