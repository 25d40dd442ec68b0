"""Which of a game's maps a file is."""

import shutil

import workbench
from tests.dungeon.maps.samples import load
from tests.tiled_maps import layer, tileset, write_tmx
from workbench import game

OPENS = """maps = "*.tmx"
blocks = { layer = "Ground" }
opens = [
    { at = { class = "Boulder" } },
    { map = "map", area = "3,0,2,1" },
    { map = "other", area = "0,1,2,1" },
]"""


def test_a_single_map_is_open_where_the_game_opens_it(tmp_path):
    boulder = '<objectgroup><object id="1" type="Boulder" width="8" height="8"/></objectgroup>'
    path = write_tmx(tmp_path, tileset(), layer(), boulder)
    (rules := tmp_path / "workbench.toml").write_text(OPENS)
    walkable = load(path, blocking=game.blocking(rules, path))[0].walkable(0)
    assert walkable[:2].tolist() == [[1, 0, 1, 1, 1], [0, 0, 0, 0, 1]]
    assert (walkable == workbench.load(rules).survey("map").ground.costs).all()
    assert load(path, blocking=game.blocking(rules))[0].walkable(0)[0].tolist() == [1, 0, 1, 0, 0]


def test_maps_that_differ_only_in_extension_are_both_read(tmp_path):
    shutil.copy(write_tmx(tmp_path, tileset(), layer()), tmp_path / "map.xml")
    (rules := tmp_path / "workbench.toml").write_text('maps = "map.*"')
    assert workbench.load(rules).maps == ["map", "map.xml"]
