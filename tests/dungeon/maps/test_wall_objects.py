"""Walls that an imported map draws as objects follow those objects in its export."""

import json

import numpy as np
import pytest

import workbench
from tests.tiled_maps import layer, tileset, write_tmx

OBJECTS = (
    '<objectgroup name="Collision">'
    '<object id="1" name="fence" x="16" y="0" width="8" height="40"/>'
    '<object id="2" name="fence" x="64" y="0" width="8" height="40"/>'
    "</objectgroup>"
)


def edit(export, change):
    content = json.loads(export.read_text())
    change(next(it for it in content["layers"] if it["type"] == "objectgroup" and it["objects"]))
    export.write_text(json.dumps(content))


def walls(dungeon):
    return np.flatnonzero(~dungeon.walkable(0)[2]).tolist()


@pytest.mark.parametrize("blocking", ["Collision", "objects:fence"])
def test_walls_follow_their_objects_through_several_merges(tmp_path, blocking):
    source = write_tmx(tmp_path, tileset(), layer(np.ones((5, 9), int)), OBJECTS, size=(9, 5))
    dungeon, export = workbench.load(source, blocking=blocking), tmp_path / "export.tmj"
    assert walls(dungeon) == [2, 8]
    steps = [
        (lambda fences: fences["objects"][0].update(x=48), [6, 8]),
        (lambda fences: fences.update(name="Renamed"), [6, 8]),
        (lambda fences: fences["objects"].pop(), [6]),
        (lambda it: it["objects"].append({**it["objects"][0], "id": 90, "x": 0}), [0, 6]),
    ]
    for change, expected in steps:
        workbench.save(dungeon, export)
        assert workbench.merge(dungeon, export) is dungeon
        edit(export, change)
        dungeon = workbench.merge(dungeon, export)
        assert walls(dungeon) == expected
