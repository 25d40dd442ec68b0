"""What people add to an export, and the dungeon has no use for, is in the next export too."""

import json

import pytest

import workbench
from tests.dungeon.maps.test_merge import contents, small
from tests.tiled_maps import saved_by_tiled, write_noise
from workbench import dungeon as dg
from workbench.core import DocumentError


def held(path):
    return json.loads(path.read_bytes())


def store(path, content):
    content.pop("workbench_seal", None)
    path.write_text(json.dumps(content), "utf-8")
    if path.suffix == ".tmj":
        saved_by_tiled(path, path.name)


def named(items, name, key="name"):
    return next(each for each in items if each.get(key) == name)


def values(holder):
    return {each["name"]: each["value"] for each in holder.get("properties", ())}


def give(holder, name, value, sort="string"):
    holder.setdefault("properties", []).append({"name": name, "type": sort, "value": value})


def round_trip(dungeon, path, edit=lambda merged: merged):
    """Merge, edit, save, open and export. Saving that export again must then change nothing."""
    workbench.save(edit(workbench.merge(dungeon, path)), kept := path.with_name("keep.dungeon"))
    workbench.save(merged := workbench.load(kept), path)
    if path.suffix != ".tmx":
        store(path, held(path))
    assert workbench.merge(merged, path) is merged
    workbench.save(merged, path, force=True)
    return merged


def test_references_follow_an_object_whose_id_a_new_thing_takes(tmp_path):
    workbench.save(dungeon := small(), path := tmp_path / "keep.tmj")
    tiled = held(path)
    things, way = named(tiled["layers"], "Things")["objects"], tiled["nextobjectid"]
    point = {"id": way, "name": "way", "x": 9, "y": 9, "point": True, "visible": True}
    guard = {"id": way + 1, "name": "Bob", "type": "Guard", "x": 48, "y": 48, "visible": True}
    things.append(guard)
    tiled["layers"].append({"type": "objectgroup", "name": "AI", "objects": [point], "opacity": 1})
    for holder in (tiled, things[0], guard):
        give(holder, "way", way, "object")
    give(point, "guard", way + 1, "object")
    store(path, tiled)

    def with_chests(dungeon):
        return dg.place(dg.place(dungeon, 0, "chest", (1, 1)), 0, "chest", (2, 1))

    dungeon = with_chests(dungeon)
    for _ in range(2):
        dungeon, tiled = round_trip(dungeon, path, with_chests), held(path)
        (point,), things = (named(tiled["layers"], it)["objects"] for it in ("AI", "Things"))
        guard = named(things, "Bob")
        assert point["id"] not in dungeon.parts
        assert [values(it)["way"] for it in (tiled, things[0], guard)] == [point["id"]] * 3
        assert values(point) == {"guard": guard["id"]}
        point["x"] += 1
        store(path, tiled)


@pytest.mark.parametrize(
    ("edit", "mark"),
    [
        (lambda it: give(it["layers"][0], "depth", "deep"), '"deep"'),
        (lambda it: it["layers"][0].update(name="Boden"), '"Boden"'),
        (lambda it: it["layers"][1].update(opacity=0.25), '"opacity":0.25'),
        (lambda it: it.update(backgroundcolor="#112233"), "112233"),
        (lambda it: it["tilesets"].append(SPARE), '"noise.png"'),
    ],
)
def test_the_style_of_the_map_and_of_our_layers_is_kept(tmp_path, edit, mark):
    write_noise(tmp_path / "noise.png", 32, 32)
    workbench.save(first := small(), path := tmp_path / "keep.tmj")
    edit(tiled := held(path))
    store(path, tiled)
    assert contents(round_trip(first, path)) == contents(first)
    assert mark in path.read_text()


SPARE = {"firstgid": 5000, "name": "Mine", "image": "noise.png", "columns": 2, "tilecount": 4}
SPARE |= {"imagewidth": 32, "imageheight": 32, "tilewidth": 16, "tileheight": 16}


def test_the_file_of_a_deleted_floor_goes_into_the_backups(tmp_path):
    workbench.save(first := small(floors=3), path := tmp_path / "keep.tmj")
    last, other = tmp_path / "keep.floor3.tmj", tmp_path / "keep.floor4.tmj"
    workbench.save(first, other, floor=1)
    workbench.save(first, path, floor=1)
    before = last.read_bytes()
    workbench.save(fewer := dg.delete_floor(first, 1), path)
    assert (last.exists(), other.exists()) == (False, True)
    assert workbench.backups(last)[0].read_bytes() == before

    # Tiled still had it open, and saves it again.
    tiled = json.loads(before)
    named(named(tiled["layers"], "Things")["objects"], "chest", "type")["name"] = "Late"
    store(last, tiled)
    with pytest.raises(DocumentError, match=r"keep\.floor3\.tmj"):
        workbench.save(fewer, path)
    assert workbench.merge(fewer, path) is fewer
    with pytest.warns(UserWarning, match="left over"):
        assert len(workbench.load(last).floors) == 1
    with pytest.warns(UserWarning, match="left over"):
        merged = workbench.merge(fewer, last)
    assert [[it.name for it in each.things if it.name] for each in merged.floors] == [[], ["Late"]]
    workbench.save(merged, path)
    assert not last.exists()
