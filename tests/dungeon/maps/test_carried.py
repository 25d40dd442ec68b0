"""What Tiled's and LDtk's formats hold, and what our model holds, comes through or is named."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

import workbench
from tests.dungeon.maps.samples import FAULTS, assert_alike, editing, load, someones_map
from tests.tiled_maps import layer, pixels_in, rasterized, read, saved_by_tiled, tileset, write_tmx
from workbench import game
from workbench.core.model.types import EntityType
from workbench.dungeon import Thing, add, revise

RED, GREEN, BLUE, YELLOW = (200, 0, 0), (0, 160, 0), (0, 0, 220), (230, 200, 0)
RICH_TILESET = """<grid orientation="isometric" width="8" height="4"/>
<transformations hflip="1" rotate="1"/>
<wangsets><wangset name="w" class="Paths" type="mixed" tile="3">
<properties><property name="a" value="b"/></properties>
<wangcolor name="c" class="Mud" color="#102030" tile="2" probability="0.5">
<properties><property name="slow" type="bool" value="true"/></properties></wangcolor>
<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>"""


def exported(dungeon, folder, name="out.tmx"):
    workbench.save(dungeon, path := folder / name)
    return path


def content(element):
    return element.tag, element.attrib, list(map(content, element))


def test_what_is_new_in_tiled_is_written_again(tmp_path):
    source = FAULTS / "tiled-1.12/v112.tmx"
    old = ElementTree.parse(source).getroot()
    new = ElementTree.parse(exported(load(source)[0], tmp_path)).getroot()
    for name in ("class", "parallaxoriginx", "parallaxoriginy"):
        assert new.get(name) == old.get(name)
    assert new.find("layer[@name='Shade']").get("mode") == "multiply"
    assert new.find("objectgroup[@name='O']").get("color") == "#ff0000"
    assert new.find(".//object[@name='box']").get("opacity") == "0.25"
    for path in (".//object[@name='box']/properties", ".//object[@name='pill']/capsule"):
        assert content(new.find(path)) == content(old.find(path))


def test_an_item_of_a_list_can_be_edited(tmp_path):
    dungeon, _ = load(FAULTS / "tiled-1.12/list.tmj")
    (crate,) = dungeon.floors[0].things
    assert dungeon.properties_of(crate) == {"loot.1": 10, "loot.2": "sword"}
    dungeon = revise(dungeon, crate.id, properties={"loot.1": 11, "loot.2": "sword"})
    (written,) = read(exported(dungeon, tmp_path)).object_layers[0].objects
    assert written.properties == {"loot": [11, "sword"]}


def test_a_tileset_in_the_map_is_written_again(tmp_path):
    source = write_tmx(tmp_path, tileset(RICH_TILESET, attributes='class="Forest"'), layer())
    (old,), new = read(source).tilesets, read(exported(load(source)[0], tmp_path)).tilesets[-1]
    assert replace(new, first_gid=1) == old
    assert (old.carried, old.wang_sets[0].colors[0].properties) == (
        {"class": "Forest"},
        {"slow": True},
    )


def test_the_properties_of_a_tiles_shapes_are_written_again(tmp_path):
    sensor = '<properties><property name="sensor" type="bool" value="true"/></properties>'
    tile = f'<tile id="1"><objectgroup>{sensor}</objectgroup></tile>'
    dungeon, _ = load(write_tmx(tmp_path, tileset(tile), layer()))
    for name in ("out.tmx", "out.tmj"):
        written = read(exported(dungeon, tmp_path, name)).tilesets[-1]
        assert written.tiles[1].collision_properties == {"sensor": True}


def test_what_an_object_inherits_from_its_tile_keeps_its_type(tmp_path):
    tile = """<tile id="1"><properties><property name="sound" type="file" value="creak.wav"/>
    <property name="loot" type="list"><item type="int" value="3"/></property></properties></tile>"""
    crate = '<objectgroup><object id="1" name="crate" gid="2" x="8" y="16"/></objectgroup>'
    path = exported(load(write_tmx(tmp_path, tileset(tile), layer(), crate))[0], tmp_path)
    written = ElementTree.parse(path).find(".//object[@name='crate']/properties")
    assert written.find("*[@name='sound']").get("value") == "creak.wav"
    assert written.find("*[@name='loot']").get("type") == "list"


def test_a_project_gives_its_classes_to_the_maps_of_its_folders(tmp_path):
    facing = {"name": "facing", "type": "string", "propertyType": "Way", "value": "up"}
    types = [
        {"type": "class", "name": "Guard", "color": "#ff102030", "members": [facing]},
        {"type": "enum", "name": "Way", "values": ["up", "down"]},
    ]
    project = tmp_path / "game.tiled-project"
    (maps := tmp_path / "maps").mkdir()
    path = someones_map(maps, '<object id="1" type="Guard" x="12" y="12"/>')
    project.write_text(json.dumps({"folders": ["art"], "propertyTypes": types}))
    assert load(path)[0].types[0].fields == ()
    project.write_text(json.dumps({"folders": ["maps"], "propertyTypes": types}))
    (guard,) = load(path)[0].types
    assert (guard.color, guard.fields[0].choices) == ("#102030", ("up", "down"))
    project.write_text("{")
    assert "game.tiled-project" in load(path)[1][0]


def test_a_newer_map_is_warned_of(tmp_path):
    path = someones_map(tmp_path)
    path.write_text(path.read_text().replace('version="1.0"', 'version="1.13"'))
    assert "Tiled 1.13" in load(path)[1][0]
    path.write_text(path.read_text().replace('version="1.13"', 'version="2017.04.24"'))
    assert not any("1.12" in each for each in load(path)[1])


def picture(path, folder):
    workbench.save(load(path)[0], drawn := folder / "drawn.png", things=False)
    return pixels_in(drawn)


@pytest.mark.parametrize(
    ("name", "colors"),
    [
        ("aseprite.ldtk", [RED, GREEN, GREEN]),
        ("widened.ldtk", [BLUE, YELLOW]),
        ("alpha_order.ldtk", [BLUE]),
    ],
)
def test_the_tiles_of_ldtk(tmp_path, name, colors):
    assert list(map(tuple, picture(FAULTS / name, tmp_path)[4, 4::8, :3].tolist())) == colors


def test_blending_and_opacity_are_drawn(tmp_path):
    wall, floor = pixels_in(FAULTS / "tiled-1.12/t.png")[8, 8::16, :3]
    drawn = picture(FAULTS / "tiled-1.12/v112.tmx", tmp_path)[..., :3]
    assert np.abs(drawn[8, 8] - wall * floor / 255).max() <= 1
    assert np.abs(drawn[24, 40] - (wall + 3 * floor) / 4).max() <= 2


def test_without_things_the_maps_own_objects_are_still_drawn(tmp_path):
    text = (
        '<object id="5" x="2" y="2" width="60" height="30"><text color="#00ff00">Hi</text></object>'
    )
    path = someones_map(tmp_path, '<object id="1" type="Crate" gid="3" x="48" y="32"/>', text)
    differs = np.abs(picture(path, tmp_path) - rasterized(path)).max(axis=2) > 2
    # The letters are smoothed otherwise.
    assert not differs[:, 30:].any()
    assert (picture(path, tmp_path)[:24, :30] == (0, 255, 0, 255)).all(axis=2).sum() > 10


def test_a_map_with_no_pictures_shows_its_walls(tmp_path):
    path = someones_map(tmp_path)
    (tmp_path / "noise.png").unlink()
    for bare in (path, FAULTS / "intgrid_only.ldtk"):
        drawn = picture(bare, tmp_path)
        assert drawn[14, 12, :3].sum() > drawn[2, 2, :3].sum() + 100
        assert not (drawn == (255, 0, 0, 255)).all(axis=2).any()


def test_a_map_that_is_all_tile_objects_gets_no_ground_of_ours(tmp_path):
    path = write_tmx(
        tmp_path, tileset(), '<objectgroup name="o"><object gid="3" x="8" y="16"/></objectgroup>'
    )
    assert np.abs(picture(path, tmp_path) - rasterized(path)).max() <= 1


def test_ldtks_icons_are_named_and_its_enum_tags_can_block(tmp_path):
    project = json.loads((FAULTS / "aseprite.ldtk").read_text())
    (sheet,), path = project["defs"]["tilesets"], tmp_path / "game.ldtk"
    sheet["enumTags"] = [{"enumValueId": "Hedge", "tileIds": [1]}]
    path.write_text(json.dumps(project))
    assert load(path, blocking="property:Hedge")[0].walkable(0).tolist() == [[1, 0, 0]]
    sheet |= {"relPath": None, "embedAtlas": "LdtkIcons"}
    path.write_text(json.dumps(project))
    assert "LDtk's own icons" in load(path)[1][0]


def with_own_types():
    types = (
        EntityType("Portcullis", role="lock", series="boss", width=3),
        EntityType("Boss key", role="key", series="boss"),
        EntityType("Rope", role="link"),
    )
    dungeon = replace(workbench.new("dungeon", width=24, height=18, depth=1), types=types)
    loose = [{"loot": "2d6", "name": "x", "hot": True}, {"loot": 2.5}, {"loot": "7"}, {"loot": 7}]
    things = [
        Thing(0, (2, 2), 7, type="Portcullis"),
        Thing(0, (8, 2), 0, type="Portcullis", size=(1, 3)),
        Thing(0, (2, 8), 7, type="Boss key", single_use=True),
        Thing(0, (3, 8), type="Rope", leads_to=dungeon.start.id),
        *(Thing(0, (k, 12), type="chest", name="N", properties=p) for k, p in enumerate(loose)),
    ]
    for each in things:
        dungeon = add(dungeon, 0, each)
    return dungeon


@pytest.mark.parametrize("name", ["own.tmx", "own.ldtk"])
def test_the_users_own_types_and_loose_values_come_back_whole(tmp_path, name):
    dungeon = with_own_types()
    path = exported(dungeon, tmp_path, name)
    if name.endswith(".tmx"):
        saved_by_tiled(path, name)
    back, _ = load(path)
    assert back.types == dungeon.types
    assert_alike(back, dungeon)
    assert workbench.merge(dungeon, path) is dungeon


def test_a_gate_that_is_widened_in_tiled_is_wider_here(tmp_path):
    dungeon = with_own_types()
    gate = dungeon.of_type("Portcullis")[0]
    with editing(path := exported(dungeon, tmp_path)) as root:
        root.find(f".//object[@id='{gate.id}']").set("width", "64")
    back = workbench.merge(dungeon, path)
    assert back.rect_of(back.parts[gate.id]) == (2, 2, 4, 1)


def test_a_variant_is_exported_under_its_class(tmp_path):
    locked = '<properties><property name="locked" type="bool" value="true"/></properties>'
    doors = (
        f'<object id="{k}" type="Door" x="{8 * k}" y="9">{locked * (k - 1)}</object>'
        for k in (1, 2)
    )
    dungeon, _ = load(someones_map(tmp_path, *doors))
    assert [row.name for row in dungeon.types] == ["Door", "Door (lock)"]
    path = exported(dungeon, tmp_path)
    assert [each.type for each in read(path).object_layers[0].objects] == ["Door", "Door"]
    assert_alike(load(path)[0], dungeon)


def test_levels_keep_their_places_and_our_layers_may_be_renamed_in_ldtk(tmp_path):
    dungeon, _ = load(FAULTS / "neighbours.ldtk")
    project = json.loads((path := exported(dungeon, tmp_path, "out.ldtk")).read_text())
    assert [level["worldX"] for level in project["levels"]] == [0, 40]
    for each in project["defs"]["layers"]:
        each["identifier"] += "_mine"
    path.write_text(json.dumps(project))
    back, _ = load(path)
    assert_alike(back, dungeon)
    assert not workbench.check(back)


def test_a_single_map_is_read_by_the_ground_of_a_rule_file(tmp_path):
    path, rules = someones_map(tmp_path), tmp_path / "workbench.toml"
    rules.write_text('maps = "*.tmx"\nblocks = { layer = "Walls" }')
    by_blocks = load(path, blocking=game.blocking(rules))[0].walkable(0)
    rules.write_text('maps = "*.tmx"\nground = [{ layer = "Walls" }, { name = "none" }]')
    assert (load(path, blocking=game.blocking(rules))[0].walkable(0) == ~by_blocks).all()
