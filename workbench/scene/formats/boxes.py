"""The JSON export: the boxes and their draw list, for a game to use without sorting."""

from dataclasses import asdict

from workbench.core import ExportRequest, Output
from workbench.io.jsontext import format_json
from workbench.scene.formats.native import (
    GROUND_LETTERS,
    object_record,
    rows_from_ground,
    sprite_record,
)
from workbench.scene.model import Ground, Scene
from workbench.scene.sorting.order import draw_list


def write_json(scene: Scene, request: ExportRequest) -> Output:
    pieces, owners = draw_list(scene.boxes, scene.layout.projection)
    content = {
        "format": "level-workbench-scene-export",
        "version": 1,
        "width": scene.layout.width,
        "depth": scene.layout.depth,
        "projection": asdict(scene.layout.projection),
        "legend": {GROUND_LETTERS[each]: each.name.lower() for each in Ground},
        "ground": rows_from_ground(scene.terrain),
        "objects": [object_record(thing) for thing in scene.objects],
        "draw_list": [
            {"object": scene.objects[owner].id, "box": piece}
            for piece, owner in zip(pieces.round(9).tolist(), owners.tolist(), strict=True)
        ],
        "sprites": [sprite_record(sprite) for sprite in scene.sprites],
    }
    return Output(format_json(content))
