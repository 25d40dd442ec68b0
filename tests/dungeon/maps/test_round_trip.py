"""What people add to an export, and the dungeon has no use for, is in the next export too."""

import json

import pytest

import workbench
from tests.dungeon.maps.editors import LdtkFloor
from tests.dungeon.maps.test_merge import contents, small
from tests.tiled_maps import saved_by_tiled, write_noise
from workbench import dungeon as dg
from workbench.core import DocumentError
from workbench.io import seals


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
        (lambda it: it["layers"][-1]["objects"][0].update(gid=2**31 + 65), str(2**31 + 65)),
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


@pytest.mark.parametrize("suffix", [".tmx", ".dd2vtt"])
def test_a_floor_of_an_earlier_export_is_named_and_left_alone(tmp_path, suffix):
    two, path, old = small(floors=2), tmp_path / f"k{suffix}", tmp_path / f"k.floor2{suffix}"

    def names_it(dungeon, **options):
        return any(old.name in each for each in workbench.save(dungeon, path, **options))

    assert not names_it(two)
    before = old.read_bytes()
    assert not names_it(two)
    assert names_it(two, floor=1)
    assert names_it(workbench.new("dungeon", width=18, height=14, depth=1))
    assert old.read_bytes() == before


def test_edits_to_our_tileset_in_any_floors_map_reach_every_later_export(tmp_path):
    workbench.save(first := small(floors=2), path := tmp_path / "keep.tmj")
    second, frames = tmp_path / "keep.floor2.tmj", [{"tileid": 1, "duration": 100}]
    give((tiled := held(path))["tilesets"][0], "mood", "dark")
    give(tile := tiled["tilesets"][0]["tiles"][0], "sound", "sounds/thud.wav", "file")
    del tile["objectgroup"]
    store(path, tiled)
    (tiled := held(second))["tilesets"][0]["tiles"][1] |= {"animation": frames, "probability": 0.5}
    store(second, tiled)
    merged = round_trip(first, path)
    assert (merged.floors, len(merged.lineage.definitions)) == (first.floors, 3)
    for each in (path, second):
        (tileset,) = held(each)["tilesets"]
        one, other, plain = tileset["tiles"][:3]
        assert values(tileset)["mood"] == "dark"
        assert values(one) == values(plain) | {"sound": "sounds/thud.wav"}
        assert ("objectgroup" in one, "objectgroup" in other) == (False, True)
        assert (other["animation"], other["probability"]) == (frames, 0.5)
        assert len(tileset["wangsets"]) == len(tiled["tilesets"][0]["wangsets"])

    for each, sound in ((path, "a.wav"), (second, "b.wav")):
        tiled = held(each)
        named(tiled["tilesets"][0]["tiles"][0]["properties"], "sound")["value"] = sound
        store(each, tiled)
    with pytest.raises(ValueError, match="Tileset dungeon, wall #1: changed on both sides"):
        workbench.merge(merged, path)


def test_an_edit_to_the_file_of_our_tileset_is_taken_and_can_be_taken_back(tmp_path):
    workbench.save(first := small(floors=2), path := tmp_path / "keep.tmx")
    tileset, added = tmp_path / "keep.tmx.tsx", '<property name="mood" value="dark" />'
    tileset.write_text(tileset.read_text().replace("<properties>", f"<properties>{added}", 1))
    merged = round_trip(first, path)
    assert seals.is_untouched(tileset.read_bytes())
    assert added in tileset.read_text()
    tileset.write_text(tileset.read_text().replace(added, ""))
    assert round_trip(merged, path).lineage.definitions == {}


POINT, TILE = {"cx": 1, "cy": 2}, {"x": 16, "y": 0, "w": 16, "h": 16}
FIELDS = {
    "loot": ("Array<LocalEnum.Loot>", "F_Enum(9000)", ["Gold", "Rope"], ["Gold", "Rope"]),
    "patrol": ("Array<Point>", "F_Point", [POINT], ["1,2"]),
    "home": ("Point", "F_Point", POINT, ["1,2"]),
    "face": ("Tile", "F_Tile", TILE, ["16,0,16,16"]),
    "sound": ("FilePath", "F_Path", "sounds/creak.wav", ["sounds/creak.wav"]),
    "cries": ("Array<FilePath>", "F_Path", ["a.wav", "b/c.wav"], ["a.wav", "b/c.wav"]),
    "odds": ("Array<Int>", "F_Int", [1, 6], [1, 6]),
}


def with_fields_in_ldtk(path, dungeon):
    """Define an enum and fields, and give values to the first torch."""
    project = held(path)
    defs, (one, other, *_) = project["defs"], dungeon.of_type("torch")
    values = [{"id": each, "color": 0, "tileRect": None} for each in ("Gold", "Rope")]
    defs["enums"].append({"identifier": "Loot", "uid": 9000, "values": values, "tags": []})
    torch, atlas = named(defs["entities"], "torch", "identifier"), defs["tilesets"][0]["uid"]
    floor = LdtkFloor(project, project["levels"][0])
    link = {"entityIid": floor.object(other.id)["iid"]}
    fields = FIELDS | {"lights": ("Array<EntityRef>", "F_EntityRef", [link], [])}
    for uid, (name, (sort, code, value, _)) in enumerate(fields.items(), 9001):
        own = {"identifier": name, "uid": uid, "doc": "Mine", "__type": sort, "type": code}
        own |= {"isArray": "<" in sort, "tilesetUid": atlas if sort == "Tile" else None}
        torch["fieldDefs"].append(torch["fieldDefs"][0] | own)
        given = {"defUid": uid, "__type": sort, "__value": value}
        floor.object(one.id)["fieldInstances"].append(given)
    store(path, project)
    return one.id, other.id


def fields_of(path, key):
    project = held(path)
    entity = LdtkFloor(project, project["levels"][0]).object(key)
    return {each["__identifier"]: each for each in entity["fieldInstances"]}


def test_ldtks_arrays_points_tiles_and_files_go_back_as_they_were_defined(tmp_path):
    workbench.save(first := small(), path := tmp_path / "keep.ldtk")
    one, other = with_fields_in_ldtk(path, first)
    merged = round_trip(first, path, lambda it: dg.place(it, 0, "torch", (1, 1)))
    defs, fields = held(path)["defs"], fields_of(path, one)
    torch, atlas = named(defs["entities"], "torch", "identifier"), defs["tilesets"][0]["uid"]
    loot = named(defs["enums"], "Loot", "identifier")["uid"]
    for name, (sort, code, value, raw) in FIELDS.items():
        defined = named(torch["fieldDefs"], name, "identifier")
        assert (defined["__type"], defined["type"]) == (sort, code.replace("9000", str(loot)))
        assert defined["doc"].startswith("Mine\n")
        assert fields[name]["__value"] == (
            value | {"tilesetUid": atlas} if name == "face" else value
        )
        assert [each["params"][0] for each in fields[name]["realEditorValues"]] == raw
    assert [int(it["entityIid"][-8:], 16) for it in fields["lights"]["__value"]] == [other]
    assert fields_of(path, other)["odds"]["__value"] == []

    # A value that is edited here goes there, and as text if the field cannot hold it.
    properties = {**merged.parts[one].properties, "odds": "[2]", "home": "the inn"}
    workbench.save(dg.revise(merged, one, properties=properties), path)
    fields = fields_of(path, one)
    assert (fields["odds"]["__value"], fields["home"]["__value"]) == ([2], "the inn")


def test_settings_and_unplaced_entities_are_kept_in_ldtk(tmp_path):
    workbench.save(first := small(floors=2), path := tmp_path / "keep.ldtk")
    (project := held(path)).update(simplifiedExport=True)
    defs = project["defs"]
    (chest := named(defs["entities"], "chest", "identifier")).update(color="#ABCDEF", tags=["loot"])
    ghost = {"identifier": "Ghost", "uid": 9000, "doc": None, "fieldDefs": [], "width": 32}
    defs["entities"].append(chest | ghost)
    defs["layers"][0]["uiColor"] = "#123456"
    project["levels"][0] |= {"worldX": 1152, "worldY": 16, "bgColor": "#654321"}
    store(path, project)
    round_trip(first, path, lambda it: dg.add_floor(it, 2, width=32, height=24, depth=2))
    defs, levels = held(path)["defs"], held(path)["levels"]
    chest, ghost = (named(defs["entities"], it, "identifier") for it in ("chest", "Ghost"))
    assert (chest["color"], chest["tags"], ghost["width"]) == ("#ABCDEF", ["loot"], 32)
    assert (held(path)["simplifiedExport"], defs["layers"][0]["uiColor"]) == (True, "#123456")
    assert [each["bgColor"] for each in levels] == ["#654321", None, None]
    # The new floor would have stood where the first now does.
    assert [each["worldX"] for each in levels] == [1152, 576, 1728]


def test_a_project_in_which_our_rules_were_edited_is_not_replaced_unasked(tmp_path):
    workbench.save(first := small(), path := tmp_path / "keep.ldtk")
    ground = named((project := held(path))["defs"]["layers"], "Ground", "identifier")
    ground["autoRuleGroups"][0]["rules"][0]["chance"] = 0.5
    LdtkFloor(project, project["levels"][0]).paint((0, 0), "floor")
    store(path, project)
    with pytest.warns(UserWarning, match="Ground"):
        merged = workbench.merge(first, path)
    with pytest.raises(DocumentError, match="force"):
        workbench.save(merged, path)


def stored_and_exported(dungeon, folder, name):
    """Export to a folder below this one, by way of the dungeon's own file."""
    (folder / "out").mkdir(exist_ok=True)
    workbench.save(dungeon, own := folder / "keep.dungeon")
    assert folder.as_posix() not in own.read_text("utf-8")
    workbench.save(workbench.load(own), path := folder / "out" / name)
    return path


def test_a_file_property_of_our_tileset_leads_to_its_file_from_another_folder(tmp_path):
    workbench.save(first := small(), path := tmp_path / "keep.tmx")
    tileset, added = tmp_path / "keep.tmx.tsx", '<property name="a" type="file" value="a.wav"/>'
    member = added.replace("a.wav", "b.wav")
    added += f'<property name="b" type="class"><properties>{member}</properties></property>'
    tileset.write_text(tileset.read_text().replace("<properties>", f"<properties>{added}", 1))
    for dungeon in (workbench.merge(first, path), workbench.load(path)):
        other = stored_and_exported(dungeon, tmp_path, "keep.tmx")
        for name in "ab":
            assert f'"file" value="../{name}.wav"' in other.with_name(tileset.name).read_text()


def test_ldtks_paths_lead_to_their_files_from_another_folder(tmp_path):
    workbench.save(first := small(), path := tmp_path / "keep.ldtk")
    one, _ = with_fields_in_ldtk(path, first)
    (tmp_path / "loot.txt").write_text("Loot: Gold, Rope")
    named((project := held(path))["defs"]["enums"], "Loot", "identifier").update(
        externalRelPath="loot.txt"
    )
    torch = named(project["defs"]["entities"], "torch", "identifier")
    default = {"id": "V_String", "params": ["hiss.wav"]}
    named(torch["fieldDefs"], "sound", "identifier")["defaultOverride"] = default
    store(path, project)
    for dungeon in (workbench.load(path), workbench.merge(first, path)):
        other = stored_and_exported(dungeon, tmp_path, "keep.ldtk")
        sound = fields_of(other, one)["sound"]
        assert (sound["__type"], sound["__value"]) == ("FilePath", "../sounds/creak.wav")
        assert held(other)["defs"]["externalEnums"][0]["externalRelPath"] == "../loot.txt"
        assert fields_of(other, one)["cries"]["__value"] == ["../a.wav", "../b/c.wav"]
        torch = named(held(other)["defs"]["entities"], "torch", "identifier")
        default = named(torch["fieldDefs"], "sound", "identifier")["defaultOverride"]
        assert default["params"] == ["../hiss.wav"]
