"""The JSON export: the boxes and their draw list, for a game to use without sorting."""

import base64
from dataclasses import asdict, replace

from workbench.art.numbered import Grid
from workbench.core import DocumentError, ExportRequest, Output, Text
from workbench.core.model.entities import properties_of
from workbench.core.model.sheets import Sheet
from workbench.io import links
from workbench.io.codec import Json, encode
from workbench.io.jsontext import format_json
from workbench.scene import edits
from workbench.scene.formats.file_properties import relink_properties
from workbench.scene.formats.letters import RAMP_LETTERS, rows_from_tiles
from workbench.scene.ground import LEVEL
from workbench.scene.materials import LETTERS, Material
from workbench.scene.model import COMPASS, Scene, SceneLayer, SceneObject, Sprite
from workbench.scene.sprites import recounted
from workbench.scene.stage import EVERYWHERE, SceneStage


def write_json(scene: Scene, request: ExportRequest) -> Output:
    """Write the scene for a game. A sprite that is placed nowhere is left out, with its picture."""
    scene = relink_properties(edits.tiles_to_objects(scene), links.seen_beside(request.target))
    placed = {thing.sprite for thing in scene.objects}
    scene = replace(scene, sprites=tuple(each for each in scene.sprites if each.id in placed))
    names = ["none", *(each.name for each in scene.materials)]
    warnings: list[Text] = []
    if scene.tileset.rules:
        warnings.append(Text("The ground's own tiles are left out; a .tmx export has them"))
    art = {sheet.id: sheet for sheet in scene.art}
    used = {sheet for each in scene.sprites for sheet in each.all_sheets}
    pictures = {each: _png_of(art[each], warnings) for each in sorted(used)}
    grids = {each: _grid_of(art[each], png) for each, png in pictures.items()}
    facing_pictures = {
        each.id: [base64.b64encode(pictures[sheet]).decode("ascii") for sheet in each.sheets]
        for each in scene.sprites
    }
    content = {
        "format": "level-workbench-scene-export",
        "version": 1,
        "width": scene.layout.width,
        "depth": scene.layout.depth,
        "projection": asdict(scene.layout.projection),
        "legend": dict(zip(LETTERS, names, strict=False)),
        "materials": list(map(_row_record, scene.materials)),
        "ground": rows_from_tiles(scene.terrain.materials, LETTERS),
        "heights": (scene.terrain.feet * LEVEL).tolist(),
        "ramps": rows_from_tiles(scene.terrain.ramps, RAMP_LETTERS),
        "layers": list(map(_row_record, scene.layers)),
        "types": [
            {**encode(replace(each, sprite=None)), "fields": list(map(encode, each.fields))}
            for each in scene.types
        ],
        "objects": [_object_record(scene, thing) for thing in scene.objects],
        "draw_list": _draw_list(scene),
        "sprites": [
            _sprite_record(each, art[each.sheet], grids[each.sheet], pictures.pop(each.sheet, None))
            | ({"facing_pngs": facing_pictures[each.id]} if each.sheets else {})
            for each in scene.sprites
        ],
    }
    return Output(format_json(content), tuple(warnings))


def _draw_list(scene: Scene) -> list[Json]:
    """The draw list, with hidden objects too: a game may show them later."""
    layers = tuple(replace(each, hidden=False) for each in scene.layers)
    things = tuple(replace(each, hidden=False) if each.hidden else each for each in scene.objects)
    stage = SceneStage(replace(scene, layers=layers, objects=things))
    pieces, owners, *_ = stage.all_pieces()
    if stage.refusal:
        raise stage.refusal
    drawn: list[Json] = [
        {"object": things[row].id, "box": things[row].box} for row in stage.backdrop_in(EVERYWHERE)
    ]
    for piece, owner in zip(pieces.round(9).tolist(), owners.tolist(), strict=True):
        if owner >= 0:
            drawn.append({"object": things[owner].id, "box": piece})
        else:
            y, x = divmod(~owner, scene.layout.width)
            drawn.append({"object": None, "tile": [x, y], "box": piece})
    return drawn


def _object_record(scene: Scene, thing: SceneObject) -> Json:
    record: Json = {"id": thing.id, "name": thing.name, "shape": thing.shape}
    if sprite := scene.sprite(thing.sprite):
        record |= {"sprite": sprite.id, "sprite_name": sprite.name}
    record |= {"box": thing.box, "facing": thing.facing, "color": thing.color, "layer": thing.layer}
    optional = {
        name: getattr(thing, name)
        for name in ("type", "veer", "group", "hidden", "locked", "platform")
    }
    optional["properties"] = dict(properties_of(thing, scene.types))
    optional["path"] = thing.path and asdict(thing.path)
    return record | {name: value for name, value in optional.items() if value}


def _row_record(row: Material | SceneLayer | Sprite) -> Json:
    return {name: value for name, value in asdict(row).items() if name not in ("unknown", "files")}


def _sprite_record(sprite: Sprite, sheet: Sheet, grid: Grid, png: bytes | None) -> Json:
    """A sprite's record. Only the first of those that are cut from one picture has its `png`."""
    sprite = recounted(sprite, grid) if all(grid) else sprite
    record = _row_record(sprite)
    if sprite.grid in (grid, (0, 0)):
        del record["grid"]
    record["facings"] = " ".join(COMPASS[each] for each in sprite.facings)
    record |= {"frame_size": sheet.frame_size, "margin": sheet.margin, "spacing": sheet.spacing}
    return record if png is None else record | {"png": base64.b64encode(png).decode("ascii")}


def _png_of(sheet: Sheet, warnings: list[Text]) -> bytes:
    # Imported late, so that a scene with no art does not wait for Pillow.
    from workbench.io.images import png_of, sheet_pixels

    try:
        is_png = sheet.data.startswith(b"\x89PNG") and not sheet.transparent
        png = sheet.data if is_png else png_of(sheet_pixels(sheet))
    except DocumentError as error:
        warnings.append(Text("A picture is missing: {why}", why=error.text))
        png = b""
    return png


def _grid_of(sheet: Sheet, png: bytes) -> Grid:
    from workbench.io.images import image_size

    return sheet.grid(*image_size(png)) if png else (0, 0)
