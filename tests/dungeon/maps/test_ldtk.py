import json
import subprocess

import numpy as np
import pytest

import workbench
from tests.dungeon.maps import samples
from tests.dungeon.maps.samples import assert_alike, load, rich_dungeon
from tests.programs import node_modules, program
from tests.tiled_maps import pixels_in, write_noise
from workbench.core import DocumentError
from workbench.dungeon import EntityType, TypedField, add_floor, add_type, paint


def read_by_excalibur(path):
    script = node_modules().with_name("read_ldtk.mjs")
    return json.loads(subprocess.check_output([program("node"), script, path]))


def layers_of(level):
    return {each["__identifier"]: each for each in level["layerInstances"]}


def test_an_independent_loader_finds_terrain_tiles_fields_and_references(tmp_path):
    dungeon = samples.with_a_png(rich_dungeon(), tmp_path)
    workbench.save(dungeon, path := tmp_path / "keep.ldtk")
    project = read_by_excalibur(path)
    levels = list(map(layers_of, project["levels"]))
    for layers, floor in zip(levels, dungeon.floors, strict=True):
        assert layers["Terrain"]["intGridCsv"] == (floor.tiles.ravel() + 1).tolist()
        assert [tuple(each["__grid"]) for each in layers["Things"]["entityInstances"]] == [
            thing.cell for thing in floor.things
        ]
    workbench.save(dungeon, picture := tmp_path / "ours.png", things=False)
    ours, atlas = (
        pixels_in(picture),
        pixels_in(tmp_path / project["defs"]["tilesets"][0]["relPath"]),
    )
    tiles = levels[0]["Ground"]["autoLayerTiles"]
    assert len(tiles) == 40 * 28
    for (x, y), (left, top) in ((tile["px"], tile["src"]) for tile in tiles):
        assert (ours[y : y + 12, x : x + 12] == atlas[top : top + 12, left : left + 12]).all()

    things = {
        each["iid"]: each for layers in levels for each in layers["Things"]["entityInstances"]
    }
    (trap,) = (each for each in things.values() if each["__identifier"] == "spike_trap")
    fields = {f["__identifier"]: (f["__type"], f["__value"]) for f in trap["fieldInstances"]}
    assert fields["damage"] == ("Int", 7)
    assert fields["tint"] == ("Color", "#102030")
    assert fields["sort"] == ("LocalEnum.sort", "bone")
    assert tuple(things[fields["switch"][1]["entityIid"]]["__grid"]) == dungeon.start.cell


def test_every_iid_and_uid_is_unique(tmp_path):
    workbench.save(rich_dungeon(), path := tmp_path / "keep.ldtk")
    records = []
    project = json.loads(path.read_bytes(), object_hook=lambda each: records.append(each) or each)
    iids, uids = ([each[key] for each in records if key in each] for key in ("iid", "uid"))
    assert (len(set(iids)), len(set(uids))) == (len(iids), len(uids))
    assert project["nextUid"] > max(uids)


def test_an_export_comes_back_with_what_was_changed(tmp_path):
    dungeon = rich_dungeon(generator="cave")
    workbench.save(dungeon, path := tmp_path / "keep.ldtk")
    assert_alike(load(path)[0], dungeon)
    assert workbench.merge(dungeon, path) is dungeon
    project = json.loads(path.read_bytes())
    layers = layers_of(project["levels"][2])
    layers["Terrain"]["intGridCsv"][1] = 6
    layers["Things"]["entityInstances"][0]["px"] = [32, 0]
    path.write_text(json.dumps(project))
    back = workbench.merge(dungeon, path)
    assert back.terrain_at(2, (1, 0)).name == "lava"
    assert back.parts[dungeon.floors[2].things[0].id].cell == (2, 0)


def drawn_by_rules(project, level, name):
    """The tiles that each cell may get, by LDtk's matching of patterns."""
    layers, defined = layers_of(level), {e["identifier"]: e for e in project["defs"]["layers"]}
    groups = {each["value"]: each["groupUid"] for each in defined["Terrain"]["intGridValues"]}
    values = np.reshape(layers["Terrain"]["intGridCsv"], (-1, layers["Terrain"]["__cWid"]))
    assert defined[name]["autoSourceLayerDefUid"] == defined["Terrain"]["uid"]
    found = {}
    for group in defined[name]["autoRuleGroups"]:
        is_on = not group["isOptional"] or group["uid"] in layers[name]["optionalRules"]
        for rule in group["rules"] * is_on:
            around = np.pad(values, 1, constant_values=rule["outOfBoundsValue"])
            matches = np.ones(values.shape, bool)
            for (y, x), wanted in np.ndenumerate(np.reshape(rule["pattern"], (3, 3))):
                meeting = [v for v, g in groups.items() if abs(wanted) in (v, (g + 1) * 1000)]
                near = around[y : y + len(values), x : x + values.shape[1]]
                matches &= (np.isin(near, meeting) == (wanted > 0)) | (wanted == 0)
            for place in np.flatnonzero(matches).tolist():
                found.setdefault(place, (rule["uid"], {t for (t,) in rule["tileRectsIds"]}))
    return found


@pytest.mark.parametrize("art", [lambda dungeon, _: dungeon, samples.with_a_png])
def test_the_rules_draw_the_tiles_that_are_stored(tmp_path, art):
    dungeon = add_floor(workbench.new("dungeon", width=40, height=28, depth=3), 1, generator="cave")
    x, y = dungeon.floors[0].rooms[0].rect[:2]
    dungeon = paint(dungeon, 0, [(x + 1, y + 1), (x + 2, y + 1), (x + 1, y + 2)], "lava")
    workbench.save(art(dungeon, tmp_path), path := tmp_path / "keep.ldtk")
    project = json.loads(path.read_bytes())
    for level in project["levels"]:
        for name, layer in layers_of(level).items():
            if layer["__type"] == "AutoLayer":
                expected, tiles = drawn_by_rules(project, level, name), layer["autoLayerTiles"]
                assert sorted(expected) == [tile["d"][1] for tile in tiles]
                assert all(tile["t"] in expected[tile["d"][1]][1] for tile in tiles)
    first, second = project["levels"]
    assert first["worldX"] + first["pxWid"] < second["worldX"]


def test_every_type_is_defined_with_its_defaults_and_a_usable_identifier(tmp_path):
    fields = (TypedField("Урон", "integer", 3), TypedField("path", default="a\\new"))
    dungeon = add_type(workbench.new("dungeon"), EntityType("보물 상자", fields=fields))
    workbench.save(dungeon, path := tmp_path / "keep.ldtk", tile_size=128)
    project = json.loads(path.read_bytes())
    defined = {
        entity["identifier"]: {
            each["identifier"]: (each["__type"], *(each["defaultOverride"] or {}).get("params", ()))
            for each in entity["fieldDefs"]
        }
        for entity in project["defs"]["entities"]
    }
    assert {*dungeon.all_types} - {*defined} == {"보물 상자"}
    assert (defined["BoMul_SangJa"]["Uron"], defined["key"]["lock"]) == (("Int", 3), ("Int", 1))
    assert defined["BoMul_SangJa"]["path"] == ("String", "a\\new")
    assert max(pixels_in(tmp_path / "keep.ldtk.png").shape) <= 2048


def someones_project(folder):
    """Two levels, the second in a file of its own, with stairs that refer to each other."""

    def level(name, other):
        link = {"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": other}}
        stairs = {"__identifier": "Stairs", "iid": name, "px": [12, 8], "__pivot": [0.5, 1]}
        stairs |= {"width": 8, "height": 8, "fieldInstances": [link]}
        tiles = [{"px": [8, 0], "src": [16, 8], "f": 1}, {"px": [16, 8], "src": [0, 0], "f": 0}]
        grid = {"__type": "IntGrid", "layerDefUid": 2, "__cWid": 3, "__tilesetDefUid": 1}
        grid |= {"intGridCsv": [1, 0, 0, 2, 0, 1], "autoLayerTiles": tiles}
        layers = [{"__type": "Entities", "entityInstances": [stairs]}, grid]
        head = {"identifier": name, "iid": f"level {name}", "pxWid": 24, "pxHei": 16}
        return head | {"layerInstances": [each | {"__gridSize": 8} for each in layers]}

    write_noise(folder / "noise.png")
    sheet = {"uid": 1, "relPath": "noise.png", "pxWid": 64, "pxHei": 64, "tileGridSize": 8}
    values = [{"value": 1, "identifier": "stone"}, {"value": 2, "identifier": "hedge"}]
    layer = {"uid": 2, "identifier": "Collisions", "intGridValues": values}
    (folder / "Cellar.ldtkl").write_text(json.dumps(level("Cellar", "Yard")))
    apart = {"identifier": "Cellar", "iid": "level Cellar", "externalRelPath": "Cellar.ldtkl"}
    project = {"jsonVersion": "1.5.3", "defs": {"tilesets": [sheet], "layers": [layer]}}
    path = folder / "game.ldtk"
    path.write_text(json.dumps(project | {"levels": [level("Yard", "Cellar"), apart]}))
    return path


def test_someones_levels_become_floors_with_their_values_tiles_and_links(tmp_path):
    dungeon, _ = load(someones_project(tmp_path))
    assert [floor.name for floor in dungeon.floors] == ["Yard", "Cellar"]
    names = [dungeon.terrain_at(1, cell).name for cell in ((0, 0), (1, 0), (0, 1))]
    assert names == ["stone", "floor", "hedge"]
    assert [dungeon.destination(each) for each in dungeon.with_role("link")] == [
        (1, 1, 0),
        (0, 1, 0),
    ]
    workbench.save(dungeon, picture := tmp_path / "ours.png", floor=2, things=False)
    flipped, drawn = pixels_in(tmp_path / "noise.png")[8:16, 23:15:-1], pixels_in(picture)[:8, 8:16]
    assert np.abs(drawn - flipped)[flipped[..., 3] > 0].max() <= 1


def test_someones_entities_keep_their_identifiers_and_the_types_of_their_fields(tmp_path):
    def door(x, is_locked):
        path = {"__identifier": "path", "__type": "Array<Int>", "__value": [x], "defUid": 4}
        locked = {"__identifier": "locked", "__type": "Bool", "__value": is_locked}
        head = {"__identifier": "Door", "iid": f"door {x}", "px": [x, 0], "width": 8, "height": 8}
        return head | {"fieldInstances": [path, locked]}

    project = json.loads((source := someones_project(tmp_path)).read_text())
    fields = [{"uid": 4, "identifier": "path", "__type": "Array<Int>"}]
    project["defs"]["entities"] = [{"uid": 3, "identifier": "Door", "fieldDefs": fields}]
    project["levels"][0]["layerInstances"][0]["entityInstances"] = [door(8, False), door(16, True)]
    source.write_text(json.dumps(project))
    workbench.save(dungeon := load(source)[0], out := tmp_path / "out.ldtk")
    things = layers_of(json.loads(out.read_text())["levels"][0])["Things"]["entityInstances"]
    paths = {
        each["__identifier"]: field["__value"]
        for each in things
        for field in each["fieldInstances"]
        if field["__identifier"] == "path"
    }
    assert paths == {"Door": [8], "Door_lock": [16]}
    assert workbench.merge(dungeon, out).floors[0].things == dungeon.floors[0].things


def test_a_missing_level_is_named(tmp_path):
    path = someones_project(tmp_path)
    (tmp_path / "Cellar.ldtkl").unlink()
    with pytest.raises(DocumentError, match=r"Cellar\.ldtkl.*no such file"):
        workbench.load(path)


def test_backgrounds_are_no_things_and_entities_need_no_iid(tmp_path):
    project = json.loads((path := someones_project(tmp_path)).read_text())
    yard = project["levels"][0]
    place = {"cropRect": [0, 0, 24, 16], "topLeftPx": [0, 0], "scale": [1, 1]}
    yard |= {"bgRelPath": "noise.png", "__bgPos": place}
    del yard["layerInstances"][0]["entityInstances"][0]["iid"]
    path.write_text(json.dumps(project | {"levels": [yard, yard | {"iid": "another"}]}))
    dungeon, _ = load(path)
    assert [[thing.type for thing in floor.things] for floor in dungeon.floors] == [["Stairs"]] * 2
