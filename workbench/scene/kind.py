"""Scenes as a kind of document."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from workbench.core import Export, Format, Kind, Output, Parameters, Text, Tuning
from workbench.scene import edits
from workbench.scene.checks import find_problems
from workbench.scene.example import toy_town
from workbench.scene.formats.boxes import write_json
from workbench.scene.formats.native import read_scene, write_scene
from workbench.scene.model import Scene


def _describe(scene: Scene) -> dict[str, Any]:
    return {
        "width": scene.layout.width,
        "depth": scene.layout.depth,
        "projection": asdict(scene.layout.projection),
        "objects": len(scene.objects),
        "shapes": dict(Counter(thing.shape for thing in scene.objects)),
        "moving": len(scene.moving_rows),
        "sprites": len(scene.sprites),
    }


KIND = Kind[Scene](
    name="scene",
    formats=(Format(".scene", Text("Isometric scene")),),
    parameters=Parameters,
    generate=lambda parameters: toy_town(),
    new=Scene.empty,
    example=toy_town,
    read=lambda data, suffix: read_scene(data),
    write=lambda scene, suffix: Output(write_scene(scene)),
    problems=find_problems,
    describe=_describe,
    exports=(Export(".json", Text("Boxes and draw list"), write_json),),
    tuning=Tuning(lambda scene: scene.layout, edits.with_layout),
)
