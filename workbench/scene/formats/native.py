"""The `.scene` file. `docs/formats/scene.md` describes it for users."""

import base64
import re
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

from workbench.core import DocumentError, Text, limits
from workbench.core.errors import naming
from workbench.io.ownformat import Json, OwnFormat, at
from workbench.io.schema import COLOR, record_of, typed, whole
from workbench.scene import routes, sprites
from workbench.scene.model import (
    LARGEST_ID,
    LONGEST,
    REACH,
    THINNEST,
    Box,
    Layout,
    Route,
    Scene,
    SceneObject,
    Sprite,
)
from workbench.scene.shapes import SHAPES, SPRITE

GROUND_LETTERS = ".grws#"
"""For each `Ground`."""
ANCHOR_REACH = 2 * sprites.LONGEST_SIDE
_BOX_FIELD = re.compile(rb'"box"\s*:\s*\[')


def _number(low: float, high: float) -> Json:
    return {"type": "number", "minimum": low, "maximum": high}


def _numbers(description: str, *items: Json) -> Json:
    return typed("array", description, minItems=len(items), maxItems=len(items), items=list(items))


def _records(description: str, most: int, required: list[str], **properties: Json) -> Json:
    return typed("array", description, maxItems=most, items=record_of(required, properties))


def _id(description: str) -> Json:
    return whole(description, 1, LARGEST_ID - 1)


_POSITION = [_number(-REACH, REACH)] * 3
_SIZE = [_number(THINNEST, LONGEST), _number(THINNEST, LONGEST), _number(0, LONGEST)]
_PATH = typed(
    "object",
    "Where the object travels",
    required=["points"],
    properties={
        "points": typed(
            "array",
            "The stops after the object's own place",
            minItems=1,
            maxItems=routes.MOST_POINTS,
            items=_numbers("An offset from the object: x, y, z", *_POSITION),
        ),
        "speed": typed("number", "Tiles a second", minimum=routes.SLOWEST, maximum=routes.FASTEST),
        "loop": typed("boolean", "Go on to the start, instead of back the same way"),
        "steer": typed("boolean", "Turn to face the way of travel"),
    },
)

FORMAT = OwnFormat(
    "level-workbench-scene",
    1,
    {
        "layout": Layout.schema() | {"required": ["width", "depth"]},
        "ground": typed(
            "array",
            "A row for each y and a letter for each x: . none, g grass, r road, w water, s sand,"
            " # stone. It may be larger than the layout",
            minItems=1,
            maxItems=limits.BOARD_SIDE,
            items={"type": "string", "maxLength": limits.BOARD_SIDE},
        ),
        "next_id": whole("The first id never used", 1, LARGEST_ID),
        "objects": _records(
            "What stands in the scene",
            limits.SCENE_OBJECTS,
            ["id", "shape", "box"],
            id=_id("Unique among the objects"),
            name=typed("string", "Free text"),
            shape=typed("string", "Which art fills the box", enum=list(SHAPES)),
            sprite=_id("The sprite's id, if the shape is sprite"),
            box=_numbers("x, y, z, w, d, h in tiles", *_POSITION, *_SIZE),
            facing=whole("The front looks along +x, +y, -x or -y", 0, 3),
            color=COLOR,
            properties=typed(
                "object", "The user's own names and values", additionalProperties={"type": "string"}
            ),
            path=_PATH,
        ),
        "sprites": _records(
            "Imported pictures",
            sprites.MOST_SPRITES,
            ["id", "size", "anchor", "tile_pixels", "png"],
            id=_id("Unique among the sprites"),
            name=typed("string", "Free text"),
            size=_numbers("w, d, h in tiles", *_SIZE),
            anchor=_numbers(
                "The pixel that stands on the middle of the footprint",
                *[_number(-ANCHOR_REACH, ANCHOR_REACH)] * 2,
            ),
            tile_pixels=typed(
                "number", "Pixels across one tile's diamond", minimum=1, maximum=ANCHOR_REACH
            ),
            png=typed("string", "A PNG file in base64"),
        ),
    },
    required=("layout", "ground"),
)


def read_scene(data: bytes) -> Scene:
    # Counted in the text, since parsing too many objects would take seconds before the refusal.
    count = len(_BOX_FIELD.findall(data))
    limits.require_within(count, limits.SCENE_OBJECTS, Text("the number of objects"), at("objects"))
    content, unknown = FORMAT.read(data)
    with naming(place=at("layout")):
        layout = Layout.from_mapping(content["layout"])
    ground = ground_from_rows(content["ground"])
    if ground.shape[0] < layout.depth or ground.shape[1] < layout.width:
        cause = Text(
            "the ground must cover {width} × {depth} tiles", width=layout.width, depth=layout.depth
        )
        raise DocumentError(cause, at("ground"))
    for name in ("objects", "sprites"):
        _require_unique_ids(content.setdefault(name, []), name)
    held = tuple(_read_sprite(record, row) for row, record in enumerate(content["sprites"]))
    with naming(place=at("sprites")):
        sprites.require_room(held)
    known = {sprite.id for sprite in held}
    things = tuple(_read_object(each, row, known) for row, each in enumerate(content["objects"]))
    return Scene(layout, ground, things, held, content.get("next_id", 1), unknown)


def write_scene(scene: Scene) -> bytes:
    content = {
        "layout": asdict(scene.layout),
        "ground": rows_from_ground(scene.ground),
        "next_id": scene.next_id,
        "objects": [object_record(thing) for thing in scene.objects],
        "sprites": [sprite_record(sprite) for sprite in scene.sprites],
    }
    return FORMAT.write(content, scene.unknown)


def ground_from_rows(rows: Sequence[str]) -> NDArray[np.uint8]:
    for y, row in enumerate(rows):
        if stray := row.lstrip(GROUND_LETTERS)[:1]:
            cause = Text(
                "{letter} is not one of {letters}", letter=repr(stray), letters=GROUND_LETTERS
            )
            raise DocumentError(cause, at(f"ground[{y}]"))
        if len(row) != len(rows[0]):
            raise DocumentError(Text("this row is not as long as the first"), at(f"ground[{y}]"))
    table = bytes.maketrans(GROUND_LETTERS.encode(), bytes(range(len(GROUND_LETTERS))))
    values = np.frombuffer("".join(rows).encode().translate(table), np.uint8)
    return values.reshape(len(rows), len(rows[0]))


def rows_from_ground(ground: NDArray[np.uint8]) -> list[str]:
    letters = np.frombuffer(GROUND_LETTERS.encode(), np.uint8)[ground]
    return [row.tobytes().decode() for row in letters]


def object_record(thing: SceneObject) -> Json:
    record: Json = {"id": thing.id, "name": thing.name, "shape": thing.shape}
    if thing.sprite is not None:
        record["sprite"] = thing.sprite
    record |= {"box": thing.box, "facing": thing.facing, "color": thing.color}
    if thing.properties:
        record["properties"] = dict(thing.properties)
    if thing.route:
        record["path"] = asdict(thing.route)
    return record


def sprite_record(sprite: Sprite) -> Json:
    return {
        "id": sprite.id,
        "name": sprite.name,
        "size": sprite.size,
        "anchor": sprite.anchor,
        "tile_pixels": sprite.tile_pixels,
        "png": base64.b64encode(sprite.png).decode("ascii"),
    }


def _require_unique_ids(records: list[Json], name: str) -> None:
    seen = set()
    for row, record in enumerate(records):
        if record["id"] in seen:
            cause = Text("the id {id} is used twice", id=record["id"])
            raise DocumentError(cause, at(f"{name}[{row}].id"))
        seen.add(record["id"])


def _read_object(record: Json, row: int, sprite_ids: set[int]) -> SceneObject:
    shape, sprite = record["shape"], record.get("sprite")
    if shape == SPRITE and sprite not in sprite_ids:
        raise DocumentError(Text("there is no such sprite"), at(f"objects[{row}].sprite"))
    route = None
    if path := record.get("path"):
        given = {name: path[name] for name in ("speed", "loop", "steer") if name in path}
        route = Route(tuple(map(tuple, path["points"])), **given)
    return SceneObject(
        record["id"],
        shape,
        Box(*record["box"]),
        record.get("color", SHAPES[shape].color).lower(),
        record.get("facing", 0),
        record.get("name", ""),
        tuple(record.get("properties", {}).items()),
        sprite if shape == SPRITE else None,
        route,
    )


def _read_sprite(record: Json, row: int) -> Sprite:
    with naming(place=at(f"sprites[{row}].png")):
        try:
            png = base64.b64decode(record["png"])
        except ValueError as error:
            raise DocumentError(Text("the packed data is damaged")) from error
        sprites.png_size(png)
    size, anchor = tuple(record["size"]), tuple(record["anchor"])
    return Sprite(record["id"], record.get("name", ""), png, size, anchor, record["tile_pixels"])
