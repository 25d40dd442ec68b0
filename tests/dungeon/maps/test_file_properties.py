"""A property of the type `file` leads to its file from wherever it is written."""

import json
from dataclasses import replace

import pytest

import workbench
from tests.dungeon.maps.samples import load, someones_map
from tests.tiled_maps import layer, read, tileset, write_tmx
from workbench.dungeon import revise
from workbench.dungeon.edits.templates import save_template, template_of
from workbench.dungeon.handouts.room_key import outside_rooms
from workbench.dungeon.model.floor import Parts

SOUND = '<properties><property name="sound" type="file" value="sfx/creak.wav"/></properties>'
CRATE = f'<object id="1" name="crate" x="12" y="12" width="8" height="8">{SOUND}</object>'


@pytest.fixture
def game(tmp_path):
    for name in ("maps", "out"):
        (tmp_path / "game" / name).mkdir(parents=True)
    return tmp_path / "game"


def source(game, orientation="orthogonal"):
    parts = SOUND, tileset(), layer(), f"<objectgroup>{CRATE}</objectgroup>"
    return write_tmx(game / "maps", *parts, orientation=orientation)


def sound_in(dungeon):
    return dungeon.parts[1].properties["sound"]


@pytest.mark.parametrize(
    ("orientation", "name"),
    [("orthogonal", name) for name in ("a.dungeon", "a.json", "a.ldtk", "a.tmx")]
    + [("isometric", name) for name in ("a.scene", "a.json", "a.tmx")],
)
def test_no_file_holds_the_absolute_path(game, orientation, name):
    workbench.save(load(source(game, orientation))[0], path := game / "out" / name)
    assert '"../maps/sfx/creak.wav"' in path.read_text("utf-8")
    assert f"{game.as_posix()}/maps/sfx" not in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("orientation", "own", "export"),
    [
        ("orthogonal", "a.dungeon", "out/a.ldtk"),
        ("orthogonal", "a.dungeon", "out/a.tmx"),
        ("isometric", "a.scene", "out/a.tmx"),
    ],
)
def test_a_merge_takes_only_an_edited_path_after_the_game_has_moved(game, orientation, own, export):
    workbench.save(load(source(game, orientation))[0], game / own)
    workbench.save(workbench.load(game / own), game / export)
    moved = game.rename(game.with_name("moved"))
    state, path = workbench.load(moved / own), moved / export

    def sound():
        merged = workbench.merge(state, path)
        (crate,) = merged.objects if own == "a.scene" else merged.floors[0].things
        return crate.properties["sound"]

    path.write_text(path.read_text("utf-8") + "\n", "utf-8")
    assert sound() == f"{moved.as_posix()}/maps/sfx/creak.wav"
    assert workbench.merge(state, path) is state
    path.write_text(path.read_text("utf-8").replace("creak", "thud"), "utf-8")
    assert sound() == f"{moved.as_posix()}/maps/sfx/thud.wav"
    if export.endswith(".tmx"):
        path.write_text(path.read_text("utf-8").replace(' type="file"', ""), "utf-8")
        assert sound() == "../maps/sfx/thud.wav"


def test_a_path_that_was_stored_as_text_is_known_again(game):
    dungeon = load(source(game))[0]
    floor = dungeon.floors[0]
    floor = replace(floor, base=Parts.of(replace(each, files=()) for each in floor.base))
    workbench.save(dungeon.with_floor(0, floor), game / "old.dungeon")
    workbench.save(workbench.load(game / "old.dungeon"), game / "a.json")
    (crate,) = json.loads((game / "a.json").read_text("utf-8"))["things"]
    assert crate["properties"] == {"sound": "maps/sfx/creak.wav"}


def test_a_path_in_a_scene_of_release_2_is_known_by_its_file(game):
    (sound := game / "maps" / "creak.wav").touch()
    properties = {"sound": sound.as_posix(), "command": "/say/hello.txt"}
    old = {"format": "level-workbench-scene", "version": 2, "layout": {"width": 4, "depth": 4}}
    old["ground"] = ["...."] * 4
    old["objects"] = [
        {"id": 1, "shape": "zone", "box": [0, 0, 0, 1, 1, 0], "properties": properties}
    ]
    (game / "old.scene").write_text(json.dumps(old))
    workbench.save(workbench.load(game / "old.scene"), path := game / "out" / "a.json")
    assert '"../maps/creak.wav"' in path.read_text("utf-8")
    assert '"/say/hello.txt"' in path.read_text("utf-8")


def test_an_export_may_replace_a_map_that_a_property_names(game):
    path = game / "out" / "a.tmx"
    dungeon = revise(load(source(game))[0], 1, properties={"sound": path.as_posix()})
    for _ in range(2):
        workbench.save(dungeon, path)
    assert sound_in(load(path)[0]) == path.as_posix()


def test_the_printed_key_has_only_the_files_name(game):
    (entry,) = outside_rooms(load(source(game))[0], 0)
    assert str(entry.what) == "crate: sound creak.wav"


def test_a_maps_title_is_kept_and_a_property_that_ours_replaces_is_named(game):
    path = someones_map(game)
    own = '<property name="title" value="Old Mill"/><property name="floor" value="oak"/>'
    path.write_text(path.read_text().replace("<tileset", f"<properties>{own}</properties><tileset"))
    warnings = workbench.save(load(path)[0], game / "a.tmx")
    assert list(map(str, warnings)) == ["The map's property floor is replaced by ours of that name"]
    assert read(game / "a.tmx").properties["title"] == "Old Mill"


def test_a_template_is_saved_with_relative_paths(game):
    room = f'<object id="2" type="room" width="32" height="32">{SOUND}</object>'
    parts = tileset(), layer(), f"<objectgroup>{CRATE}{room}</objectgroup>"
    dungeon = load(write_tmx(game / "maps", *parts))[0]
    template = template_of(dungeon, dungeon.parts[2], "Store")
    workbench.save(save_template(dungeon, template), path := game / "a.dungeon")
    assert template.things
    assert f"{game.as_posix()}/maps/sfx" not in path.read_text("utf-8")
    assert workbench.load(path).templates[-1] == template


def test_ldtk_gets_a_file_property_as_a_path(game):
    workbench.save(load(source(game))[0], path := game / "out" / "a.ldtk")
    (level,) = json.loads(path.read_text("utf-8"))["levels"]
    (crate,) = (each for layer in level["layerInstances"] for each in layer["entityInstances"])
    for holder in (crate, level):
        (sound,) = (each for each in holder["fieldInstances"] if each["__identifier"] == "sound")
        assert (sound["__type"], sound["__value"]) == ("FilePath", "../maps/sfx/creak.wav")
    assert sound_in(load(path)[0]) == f"{game.as_posix()}/maps/sfx/creak.wav"
