"""Scenes as a kind of document."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from workbench.core import (
    Entities,
    Export,
    Format,
    Import,
    ImportRequest,
    Kind,
    Output,
    Parameters,
    Text,
    Tuning,
)
from workbench.core.model.sheets import relink_art
from workbench.scene import edits
from workbench.scene.checks import find_problems
from workbench.scene.example import toy_town
from workbench.scene.formats.boxes import write_json
from workbench.scene.formats.file_properties import relink_properties
from workbench.scene.formats.native import read_scene, record_of, scene_of, write_scene
from workbench.scene.kits.sharing import kit_warnings, with_kits_followed
from workbench.scene.model import Scene
from workbench.scene.sprites import with_sprites_placed


def _describe(scene: Scene) -> dict[str, Any]:
    return {
        "width": scene.layout.width,
        "depth": scene.layout.depth,
        "projection": asdict(scene.layout.projection),
        "highest_ground": scene.terrain.peak,
        "objects": len(scene.objects),
        "shapes": dict(Counter(thing.shape for thing in scene.objects)),
        "moving": len(scene.moving_rows),
        "sprites": len(scene.sprites),
        "layers": len(scene.layers),
        "tiles": sum(int((each.sprites > 0).sum()) for each in scene.tiles),
    }


def _relink(scene: Scene, convert: Callable[[str], str]) -> Scene:
    scene, tileset = relink_art(scene, convert), scene.tileset.relinked(convert)
    kits = tuple(replace(each, path=convert(each.path)) for each in scene.kits)
    source = scene.source and replace(scene.source, path=convert(scene.source.path))
    is_same = tileset is scene.tileset and (kits, source) == (scene.kits, scene.source)
    return scene if is_same else replace(scene, tileset=tileset, kits=kits, source=source)


# Tiled's reader is imported late, so that the window's first paint does not wait for it.
def _is_isometric_map(request: ImportRequest) -> bool:
    from workbench.io.maps.tiled.reader import orientation_of

    return orientation_of(request) in ("isometric", "staggered")


def _read_map(request: ImportRequest) -> Scene:
    from workbench.scene.formats.tiled.reading import read_tiled

    return read_tiled(request)


def _merge(scene: Scene, request: ImportRequest) -> object:
    from workbench.scene.formats.tiled.merging import merge

    return merge(scene, request)


def _map_files(scene: Scene) -> list[str]:
    if scene.source is None:
        return []
    from workbench.io.maps.tiled.pictures import linked_files
    from workbench.scene.formats.tiled.frame import MapFrame

    return linked_files(MapFrame.of_source(scene.source).tiled)


KIND = Kind[Scene](
    name="scene",
    formats=(Format(".scene", Text("Isometric scene")),),
    parameters=Parameters,
    generate=lambda parameters: toy_town(),
    new=Scene.empty,
    example=toy_town,
    read=lambda data, suffix: read_scene(data).prepared(),
    write=lambda scene, suffix: Output(write_scene(scene)),
    problems=find_problems,
    describe=_describe,
    imports=(Import((".tmx", ".tmj", ".json"), _read_map, recognises=_is_isometric_map),),
    exports=(Export(".json", Text("Boxes and draw list"), write_json),),
    tuning=Tuning(lambda scene: scene.layout, edits.with_layout),
    entities=Entities(
        lambda scene: scene.by_id,
        edits.revise,
        lambda scene: scene.types,
        edits.define_types,
        remove=edits.remove,
        copy=lambda scene, ids: record_of(edits.excerpt(scene, ids)),
        paste=lambda scene, clip, at, at_home: edits.paste(
            scene, scene_of(clip), at, at_home=at_home
        ),
    ),
    art=lambda scene: scene.art,
    relink=_relink,
    relink_properties=relink_properties,
    opened=lambda scene: with_kits_followed(with_sprites_placed(scene)),
    link_warnings=kit_warnings,
    merge=_merge,
    map_files=_map_files,
    prepared=Scene.prepared,
)
